"""Equipping, by command or by button."""

from functools import partial

from bot.app.permissions import Permissions
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.item import Hands, Item
from bot.rules.play import Play
from bot.rules.treasure import equipping, item_names
from bot.srd import prices
from bot.views.treasure import gear
from cogs.shared.answers import Answered, act_with, usual_card
from cogs.shared.components import handles
from cogs.shared.flow import Change, Interaction

_ANSWERS = {gear.Counted.YES: True, gear.Counted.NO: False, gear.Counted.ASK: None}


def stack_named(owner: Character, text: str) -> Item:
    listed = prices.listed(text[:200])
    return item_names.find(owner, text, listed.item if listed else "")


async def act_or_ask(interaction: Interaction, action: Change) -> None:
    def asking(play: Play, asker: Permissions) -> bool | None:
        try:
            return action(play, asker)
        except equipping.MayBeCounted as doubt:
            raise Answered(gear.question(doubt)) from None

    await act_with(interaction, asking, partial(usual_card, interaction))


@handles(gear.Equip)
async def _equip(interaction: Interaction, pressed: gear.Equip) -> None:
    def action(play: Play, asker: Permissions) -> bool:
        owner = asker.require_control(asker.by_id(pressed.character))
        stack = next((each for each in owner.items if gear.fingerprint(each) == pressed.item), None)
        if stack is None:
            raise Refusal(f"{owner.name} no longer has that. /item list shows what they own.")
        if stack.equipped:
            raise Refusal(f"{owner.name} has {stack.item} equipped already.")
        hands = Hands.OFF if pressed.off_hand else Hands.TWO if pressed.two_hands else None
        equipping.equip(play, owner, stack, hands, counted=_ANSWERS[pressed.counted])
        return asker.is_secret(owner)

    await act_or_ask(interaction, action)

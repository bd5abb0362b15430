"""The buttons that equip an item, and the question whether a typed total holds it."""

from collections.abc import Sequence
from enum import StrEnum

import discord

from bot.core import names
from bot.core.value import replace
from bot.model.events import Event, of_kind
from bot.model.events.crafting import Worked
from bot.model.events.treasure import ItemBought, ItemMoved
from bot.model.item import Hands, Item
from bot.model.stats import BonusType
from bot.rules.stats import worn
from bot.rules.treasure import equipping, inventory
from bot.views import components
from bot.views.character.assumed import AskPart
from bot.views.components import Button, Id
from bot.views.reply import Reply, card
from bot.views.text import clipped, plain
from bot.views.treasure.treasure import GOLD
from bot.views.visibility import Seen

_MOST = 4


class Counted(StrEnum):
    YES = "yes"
    NO = "no"
    ASK = "ask"


class Equip(Id, frozen=True, tag="equip"):
    character: int
    item: int  # Its fingerprint.
    counted: Counted
    off_hand: bool = False
    two_hands: bool = False


def fingerprint(item: Item) -> int:
    return components.fingerprint(f"{names.key(item.item)}|{item.price}")


def offers(events: Sequence[Event], subjects: Sequence[Seen]) -> list[Button]:
    """For what has just been bought, finished or come by."""
    new: list[tuple[int, Item, bool]] = [(each.who.id, each.stack, True) for each in of_kind(ItemBought, events)]
    new += ((e.who.id, e.job.plan.product(1), True) for e in of_kind(Worked, events) if e.copies)
    new += ((each.who.id, each.stack, False) for each in of_kind(ItemMoved, events) if each.gained)
    sheets = {each.id: each.sheet for each in subjects}
    found = [
        (sheet, stack, fresh)
        for owner, like, fresh in dict.fromkeys(new)
        if (sheet := sheets.get(owner))
        for stack in sheet.items
        if inventory.same_kind(stack, like) and not stack.equipped and equipping.is_for_equipping(stack)
    ]
    buttons = []
    for sheet, stack, fresh in found[:_MOST]:
        # A typed total cannot include a new item, but a typed AC may include the armour that it replaces.
        counted = Counted.NO if fresh and not worn.armor_named(stack.item) else Counted.ASK
        whose = f" on {clipped(sheet.name, 20)}" * (len({each.id for each, _, _ in found}) > 1)
        label = "Equip" + f" {clipped(stack.item, 40)}{whose}" * (len(found) > 1)
        buttons.append(Button(label, Equip(sheet.id, fingerprint(stack), counted), discord.ButtonStyle.primary))
    return buttons


def question(doubt: equipping.MayBeCounted) -> Reply:
    character, item = doubt.character, doubt.item
    lines = [plain(str(doubt)), "If it is, the figures stay as they are, and drop when it comes off."]
    answer = Equip(character.id, fingerprint(item), Counted.YES, item.hands is Hands.OFF, item.hands is Hands.TWO)
    buttons = [Button("Already counted", answer), Button("Add it", replace(answer, counted=Counted.NO))]
    if armor := worn.armor_named(item.item):
        kind = BonusType.SHIELD if armor.is_shield else BonusType.ARMOR
        lines.append(f"If the AC holds another {kind} bonus, set that first, and only the difference is added.")
        buttons.append(Button(f"Set the old {kind} bonus", AskPart(character.id, kind)))
    return Reply([card("🎒 Nothing has changed yet", "\n".join(lines), GOLD)], buttons, private=True)

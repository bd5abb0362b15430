"""The buttons, menus and forms of an action that has paused."""

from bot.app.permissions import Permissions
from bot.model.action import Reach
from bot.model.use import Waits
from bot.parse import figures
from bot.rules.actions import resuming
from bot.rules.actions.resuming import Held
from bot.rules.play import Play
from bot.runtime.client import Gravesmith
from bot.views.actions.pending import Aim, Allow, AskForATarget, AskForTheAc, GiveAc
from bot.views.components import Box, Form
from cogs.shared.components import chosen, filled_in, handles
from cogs.shared.flow import Interaction, act, act_on_targets, show


@handles(Aim)
async def _aim(interaction: Interaction, pressed: Aim) -> None:
    def action(play: Play, asker: Permissions) -> None:
        held, typed, picked = _theirs_to_aim(asker, pressed), filled_in(interaction), chosen(interaction)
        target = asker.anyone(typed["target"]) if typed else asker.by_id(int(picked[0]) if picked else pressed.target)
        resuming.aim(play, held, target, asker.as_user)

    await act_on_targets(interaction, action)


@handles(AskForATarget)
async def _ask_for_a_target(interaction: Interaction, pressed: AskForATarget) -> None:
    def view(asker: Permissions) -> Form:
        _theirs_to_aim(asker, pressed)
        return Form("What is left", Aim(pressed.stamp, 0, pressed.holder), [Box("target", "Who is attacked?")])

    await show(interaction, view)


@handles(GiveAc)
async def _give_ac(interaction: Interaction, pressed: GiveAc) -> None:
    def action(play: Play, asker: Permissions) -> None:
        held, typed = _rolled_against_them(asker, pressed.stamp), filled_in(interaction)
        resuming.give_ac(play, held, figures.armor_class(typed["ac"]).normal if typed else pressed.ac)

    await act(interaction, action)


@handles(AskForTheAc)
async def _ask_for_the_ac(interaction: Interaction, pressed: AskForTheAc) -> None:
    def view(asker: Permissions) -> Form:
        _rolled_against_them(asker, pressed.stamp)
        return Form("What hits?", GiveAc(pressed.stamp), [Box("ac", "The AC against this attack, all told")])

    await show(interaction, view)


@handles(Allow)
async def _allow(interaction: Interaction, pressed: Allow) -> None:
    def action(play: Play, asker: Permissions) -> None:
        held = resuming.waiting(asker.table, pressed.stamp, Waits.LEAVE, pressed.target)
        # Whoever asked may think better of it.
        if pressed.allowed or held[0].pending.use.user.id != asker.user:
            asker.require_control(held[0].holder)
        if pressed.allowed and held[0].pending.use.action.reach is Reach.DEAD:
            asker.require_gm("allow a return from death")
        resuming.answer_request(play, held, allowed=pressed.allowed)

    await act(interaction, action)


def _theirs_to_aim(asker: Permissions, pressed: Aim | AskForATarget) -> list[Held]:
    """Only the attacker aims the rest of an attack. Hits left over from the GM's NPC are any player's to aim."""
    held = resuming.waiting(asker.table, pressed.stamp, Waits.TARGET, pressed.holder)
    holder, use = held[0].holder, held[0].pending.use
    if not use.action.attack_rolls and (use.user.id == asker.user or (holder.npc and holder.owner is None)):
        asker.require_a_character()
        return held[:1]
    asker.require_control(next((each.holder for each in held if asker.controls(each.holder)), holder))
    return [each for each in held if asker.controls(each.holder)]


def _rolled_against_them(asker: Permissions, stamp: int) -> list[Held]:
    held = resuming.waiting(asker.table, stamp, Waits.AC)
    asker.require_control(asker.by_id(held[0].pending.use.targets[0]))
    return held


async def setup(_bot: Gravesmith) -> None:
    """It has no commands."""

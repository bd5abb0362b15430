"""Ending a turn, which for a GM may stop at a hidden NPC's, and the buttons of that turn's card."""

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.core.refusal import Refusal
from bot.rules.combat import arrivals, hidden_turns, initiative, turns
from bot.rules.play import Play
from bot.runtime.hidden_turns import prompt_at
from bot.runtime.publishing.cues import ANSWERED_WITH_THE_CUE
from bot.views.combat import hidden_turn
from bot.views.reply import Reply
from bot.views.visibility import Scene
from cogs.shared.answers import usual_card
from cogs.shared.components import handles
from cogs.shared.flow import Change, Interaction, answer, carry_out, show


async def end_turn(interaction: Interaction, pressed_in: int | None = None) -> None:
    """`pressed_in` is the turn that a button names."""

    def action(play: Play, asker: Permissions) -> None:
        if pressed_in is not None:
            turns.refuse_if_stale(asker.table, pressed_in)
        initiative.current(asker.table)
        asker.require_turn()
        if asker.is_gm:
            hidden_turns.next_turn_by_a_gm(play, stops_again=pressed_in is not None)
        else:
            turns.next_turn(play)

    await _play(interaction, action, in_place=False)


async def _play(interaction: Interaction, action: Change, *, in_place: bool) -> None:
    def card(play: Play, scene: Scene) -> Reply:
        if scene.sees_all:
            interaction.extras[ANSWERED_WITH_THE_CUE] = True
            # No Next turn takes the place of Done, where a second tap would end a player's turn.
            return prompt_at(play.table) or Reply([hidden_turn.receipt()], private=True)
        return usual_card(interaction, play, scene)

    async def work(caller: Caller) -> Reply:
        reply = await carry_out(interaction, caller, action, card)
        reply.receipt = hidden_turn.receipt() if in_place and not reply.private else None
        return reply

    await answer(interaction, work, in_place=in_place)


@handles(hidden_turn.ShowHiddenTurns)
async def _show(interaction: Interaction, _: hidden_turn.ShowHiddenTurns) -> None:
    def view(asker: Permissions) -> Reply:
        asker.require_gm()
        if prompt := prompt_at(asker.table):
            return prompt
        raise Refusal("No hidden turn is waiting any more.")

    await show(interaction, view)


@handles(hidden_turn.EndHiddenTurns)
async def _end(interaction: Interaction, pressed: hidden_turn.EndHiddenTurns) -> None:
    def action(play: Play, asker: Permissions) -> None:
        asker.require_gm()
        hidden_turns.finish(play, pressed.up_to)

    await _play(interaction, action, in_place=True)


@handles(hidden_turn.Reveal)
async def _reveal(interaction: Interaction, pressed: hidden_turn.Reveal) -> None:
    def action(play: Play, asker: Permissions) -> None:
        asker.require_gm()
        arrivals.reveal(play, [asker.by_id(pressed.character)])

    await _play(interaction, action, in_place=False)

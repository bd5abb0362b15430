"""The presses of the GM's desk, and of the next steps on other cards. Each calls the rule that its command does."""

from dataclasses import replace

from bot.app.permissions import Permissions
from bot.core import limits
from bot.core.refusal import Refusal
from bot.model.health import Rest
from bot.rules.character import experience, roster
from bot.rules.combat import turns
from bot.rules.crafting import downtime
from bot.rules.damage import rest
from bot.rules.play import Play
from bot.srd import monsters
from bot.views.actions.details import untold
from bot.views.combat import fight
from bot.views.components import Form
from bot.views.reply import Reply
from bot.views.table import desk
from bot.views.table.desk_ids import AskAtDesk, AtDesk, EndFight, OpenDesk, RestParty, ShowTurn, Task
from bot.views.visibility import Scene
from cogs.shared.answers import Answered, act_with, usual_card
from cogs.shared.components import chosen, filled_in, handles, whole_number
from cogs.shared.flow import Interaction, act, show

_TO = "run fights, or give XP and downtime"
_STALE = "⚠️ The table had changed, so nothing was done. This is how it stands now."


@handles(OpenDesk)
async def _open(interaction: Interaction, pressed: OpenDesk) -> None:
    await show(interaction, lambda asker: desk.shown(_behind_the_screen(asker), pressed.page), in_place=pressed.here)


@handles(AskAtDesk)
async def _ask(interaction: Interaction, pressed: AskAtDesk) -> None:
    def view(asker: Permissions) -> Form:
        asker.require_gm(_TO)
        return desk.form(pressed)

    await show(interaction, view)


@handles(AtDesk)
async def _do(interaction: Interaction, pressed: AtDesk) -> None:
    after: list[Scene] = []

    def action(play: Play, asker: Permissions) -> bool:
        scene = _behind_the_screen(asker)
        if desk.task_id(scene, pressed.task) != pressed:
            raise Answered(desk.shown(scene, desk.page_of(pressed.task), _STALE))
        private = _carry_out(play, asker, pressed.task, interaction)
        after.append(_behind_the_screen(replace(asker, table=play.table)))
        return private

    def card(play: Play, scene: Scene) -> Reply:
        redrawn = desk.shown(after[-1])
        # The desk lists the monsters, and a card of their figures would push it off a phone's screen.
        if pressed.task is Task.ADD and scene.revealed and not play.table.fight:
            return redrawn
        reply = usual_card(interaction, play, scene)
        reply.receipt, reply.aside = redrawn, untold(scene, after[-1], play.events)
        return reply

    await act_with(interaction, action, card, in_place=True, heavy=pressed.task is Task.PASS_DAYS)


def _carry_out(play: Play, asker: Permissions, task: Task, interaction: Interaction) -> bool:
    """True when the card must be private."""
    match task:
        case Task.ADD:
            number, name = _given(interaction, limits.CHARACTERS)
            sheet = monsters.find(name)
            roster.add_npcs(play, sheet, number)
            return asker.is_secret(sheet)
        case Task.REMOVE:
            roster.delete(play, [asker.by_id(int(each)) for each in chosen(interaction)])
        case Task.CLEAR:
            roster.clear_npcs(play, everyone=False)
        case Task.START:
            turns.start(play, asker.user, together=True)
        case Task.END:
            turns.end(play)
        case Task.REST:
            rest.rest(play, asker.table.party, Rest.NIGHT, whole_party=True)
        case Task.GIVE:
            amount, reason = _given(interaction, limits.EXPERIENCE)
            experience.give(play, asker.table.party, amount, reason.lower())
        case Task.PASS_DAYS:
            downtime.downtime(play, _given(interaction, limits.DAYS)[0])
    return False


def _given(interaction: Interaction, most: int) -> tuple[int, str]:
    """A number and what it is of, from a menu or a form."""
    if boxes := filled_in(interaction):
        number, words = boxes["number"], boxes.get("monster", "")
    else:
        number, _, words = chosen(interaction)[0].partition(" ")
    return whole_number(number, 1, most, f"Give a whole number from 1 to {most:,}."), words


def _behind_the_screen(asker: Permissions) -> Scene:
    asker.require_gm(_TO)
    return asker.scene_of(asker.table, private=True)


@handles(ShowTurn)
async def _show_the_turn(interaction: Interaction, _: ShowTurn) -> None:
    await show(interaction, lambda asker: fight.shown(asker.scene))


@handles(EndFight)
async def _end(interaction: Interaction, pressed: EndFight) -> None:
    def action(play: Play, asker: Permissions) -> None:
        asker.require_gm("end a fight")
        if asker.table.fight is None:
            raise Refusal("That fight is over already.")
        turns.refuse_if_stale(asker.table, pressed.turn)
        turns.end(play)

    await act(interaction, action)


@handles(RestParty)
async def _rest(interaction: Interaction, pressed: RestParty) -> None:
    def action(play: Play, asker: Permissions) -> None:
        asker.require_gm("rest the whole party")
        if asker.table.day != pressed.day:
            raise Refusal(f"That night has passed, and it is day {asker.table.day}. /rest gives another.")
        rest.rest(play, asker.table.party, Rest.NIGHT, whole_party=True)

    await act(interaction, action)

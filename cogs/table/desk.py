"""The presses of the GM's desk, and of the next steps on other cards. Each calls the rule that its command does."""

import re
from dataclasses import replace

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.model.health import Rest
from bot.rules.character import experience, roster
from bot.rules.combat import turns
from bot.rules.crafting import downtime
from bot.rules.damage import rest
from bot.rules.play import Play
from bot.srd import monsters
from bot.views import outcome
from bot.views.combat import fight
from bot.views.components import Form
from bot.views.reply import Reply
from bot.views.table import desk
from bot.views.table.desk_ids import AskAtDesk, AtDesk, Deed, EndFight, OpenDesk, RestParty, ShowTurn
from bot.views.visibility import Scene
from cogs.shared.components import chosen, filled_in, handles
from cogs.shared.flow import Interaction, act, answer, carry_out, show

_TO = "run fights, or give XP and downtime"
_STALE = "⚠️ The table had changed, so nothing was done. This is how it stands now."


class _Stale(Exception):
    pass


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
        if desk.control(_behind_the_screen(asker), pressed.deed) != pressed:
            raise _Stale
        private = _carry_out(play, asker, pressed.deed, interaction)
        after.append(_behind_the_screen(replace(asker, table=play.table)))
        return private

    def card(play: Play, scene: Scene) -> Reply:
        redrawn = desk.shown(after[-1])
        # The desk lists the monsters, and a card of their figures would push it off a phone's screen.
        if pressed.deed is Deed.ADD and scene.revealed and not play.table.fight:
            return redrawn
        reply = outcome.announce(scene, play.events, play.stamp, interaction.user.id)
        reply.receipt = redrawn
        return reply

    async def work(caller: Caller) -> Reply:
        try:
            return await carry_out(interaction, caller, action, card, heavy=pressed.deed is Deed.PASS_DAYS)
        except _Stale:
            page = desk.page_of(pressed.deed)
            return await interaction.client.tables.show(
                caller, lambda a: desk.shown(_behind_the_screen(a), page, _STALE)
            )

    await answer(interaction, work, in_place=True)


def _carry_out(play: Play, asker: Permissions, deed: Deed, interaction: Interaction) -> bool:
    """True when the card must be private."""
    match deed:
        case Deed.ADD:
            number, name = _given(interaction, limits.CHARACTERS)
            sheet = monsters.find(name)
            roster.add_npcs(play, sheet, number)
            return asker.is_secret(sheet)
        case Deed.REMOVE:
            roster.delete(play, [asker.by_id(int(each)) for each in chosen(interaction)])
        case Deed.CLEAR:
            roster.clear_npcs(play, everyone=False)
        case Deed.START:
            turns.start(play, asker.user, together=True)
        case Deed.END:
            turns.end(play)
        case Deed.REST:
            rest.rest(play, asker.table.party, Rest.NIGHT, whole_party=True)
        case Deed.GIVE:
            amount, reason = _given(interaction, limits.EXPERIENCE)
            experience.give(play, asker.table.party, amount, reason.lower())
        case Deed.PASS_DAYS:
            downtime.downtime(play, _given(interaction, limits.DAYS)[0])
    return False


def _given(interaction: Interaction, most: int) -> tuple[int, str]:
    """A number and what it is of, from a menu or a form."""
    if boxes := filled_in(interaction):
        number, words = names.key(boxes["number"]), boxes.get("monster", "")
    else:
        number, _, words = chosen(interaction)[0].partition(" ")
    if not re.fullmatch(r"[0-9]{1,9}|[0-9]{1,3}(,[0-9]{3}){1,2}", number) or not (
        1 <= (value := int(number.replace(",", ""))) <= most
    ):
        raise Refusal(f"Give a whole number from 1 to {most:,}.")
    return value, words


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

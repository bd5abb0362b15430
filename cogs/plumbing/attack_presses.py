"""The buttons and forms of an attack's card."""

from bot.app.permissions import Seat
from bot.parse import figures
from bot.rules.action import Play
from bot.rules.attack import attacks
from bot.rules.roster import company
from bot.store.log_reader import LogReader
from bot.views.details import details
from bot.views.reply import Box, Form, Press, Reply, custom_id
from cogs.plumbing import pages
from cogs.plumbing.flow import Interaction, act, show, show_log


async def aim(interaction: Interaction, stamp: int, target: int | str) -> None:
    def action(play: Play, seat: Seat) -> None:
        holders = attacks.holders(seat.table, stamp, awaiting=False)
        own = [each for each in holders if seat.controls(each)] or [seat.require_control(holders[0])]
        victim = seat.victim(seat.anyone(target) if isinstance(target, str) else seat.by_id(target))
        company.spring(play, (), [victim])
        attacks.aim_the_rest(play, own, play.get(victim.id))

    await act(interaction, action)


async def ask_for_a_target(interaction: Interaction, stamp: int) -> None:
    def view(seat: Seat) -> Form:
        holders = attacks.holders(seat.table, stamp, awaiting=False)
        seat.require_control(next(filter(seat.controls, holders), holders[0]))
        return Form("The rest of the attack", custom_id(Press.AIM_FORM, stamp), [Box("target", "Who is attacked?")])

    await show(interaction, view)


async def give_ac(interaction: Interaction, stamp: int, ac: int | str) -> None:
    def action(play: Play, seat: Seat) -> None:
        holders = attacks.holders(seat.table, stamp, awaiting=True)
        seat.require_control(seat.by_id(attacks.awaited(holders)))
        attacks.give_ac(play, holders, ac if isinstance(ac, int) else figures.armor_class(ac).normal)

    await act(interaction, action)


async def ask_for_the_ac(interaction: Interaction, stamp: int) -> None:
    def view(seat: Seat) -> Form:
        seat.require_control(seat.by_id(attacks.awaited(attacks.holders(seat.table, stamp, awaiting=True))))
        return Form("What hits?", custom_id(Press.AC_FORM, stamp), [Box("ac", "The AC against this attack, all told")])

    await show(interaction, view)


async def show_details(interaction: Interaction, stamp: int) -> None:
    def view(seat: Seat, reader: LogReader) -> Reply:
        return details(seat.scene_of(seat.table, private=True), pages.standing_entry(reader, stamp).events)

    await show_log(interaction, view)

"""A character's jobs, items and ledger, which both a command and its page buttons show."""

from collections.abc import Callable

from bot.app.permissions import Seat
from bot.app.tables import Caller, Tables
from bot.model.character import Character
from bot.rules.treasure.purse import ledger as balanced
from bot.store.log_reader import LogReader
from bot.views import craft, treasure
from bot.views.reply import Reply
from bot.views.visibility import concealment
from cogs.components import handles, turn_page
from cogs.plumbing.flow import Interaction


def jobs(seat: Seat, character: Character | None, page: int) -> Reply:
    """With no character, everyone's that are not secret."""
    if character is None:
        crafters = [each for each in seat.table.characters if (each.jobs or each.made) and not seat.is_secret(each)]
        return craft.queue(seat.scene, crafters, 0, page)
    return _guarded(seat, character, craft.queue(seat.scene, [character], character.id, page))


def items(seat: Seat, character: Character, page: int) -> Reply:
    return _guarded(seat, character, treasure.inventory(character, page))


async def ledger(tables: Tables, caller: Caller, whose: Callable[[Seat], Character], page: int) -> Reply:
    def view(seat: Seat, reader: LogReader) -> Reply:
        character = whose(seat)
        movements = reader.movements(character.id)
        book = balanced(character.gold, movements if character.hidden else concealment.of_a_ledger(movements))
        return _guarded(seat, character, treasure.ledger(character, book, page))

    # The table is held so that no payment comes between reading the purse and reading the log.
    async with tables.hold(caller.place):
        return await tables.show_log(caller, view)


@handles(craft.JobsPage)
async def _jobs_page(interaction: Interaction, page: craft.JobsPage) -> None:
    def view(seat: Seat) -> Reply:
        return jobs(seat, seat.by_id(page.subject) if page.subject else None, page.number)

    await turn_page(interaction, lambda caller: interaction.client.tables.show(caller, view))


@handles(treasure.ItemsPage)
async def _items_page(interaction: Interaction, page: treasure.ItemsPage) -> None:
    def view(seat: Seat) -> Reply:
        return items(seat, seat.by_id(page.subject), page.number)

    await turn_page(interaction, lambda caller: interaction.client.tables.show(caller, view))


@handles(treasure.LedgerPage)
async def _ledger_page(interaction: Interaction, page: treasure.LedgerPage) -> None:
    tables = interaction.client.tables
    await turn_page(interaction, lambda caller: ledger(tables, caller, lambda s: s.by_id(page.subject), page.number))


def _guarded(seat: Seat, character: Character, reply: Reply) -> Reply:
    """A list of a secret character's is for their player or a GM, privately."""
    if seat.is_secret(character):
        seat.require_control(character)
        reply.private = True
    return reply

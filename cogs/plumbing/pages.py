"""Paged views, which both a command and its page buttons show."""

from collections.abc import Callable

from bot.app.permissions import Seat
from bot.app.tables import Caller, Tables
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.events import Entry, Mark
from bot.model.events.base import Who
from bot.rules.goods.ledger import ledger as balanced
from bot.srd import appraisal
from bot.store.log_reader import LogReader
from bot.views import craft, fight, goods, history, outcome, party, screen
from bot.views.reply import Press, Reply
from bot.views.visibility import concealment
from cogs.plumbing.access import add_gms_and_links
from cogs.plumbing.flow import Interaction, answer


async def turn(interaction: Interaction, press: Press, subject: int, page: int) -> None:
    """A page replaces its message, and so is seen by whoever sees that."""
    in_private = bool(interaction.message and interaction.message.flags.ephemeral)

    async def work(caller: Caller) -> Reply:
        reply = await _page(interaction, caller, press, subject, page, in_private=in_private)
        # The message may have been posted while NPCs' numbers were open to all.
        if reply.private and not in_private:
            raise Refusal("Those figures are secret now. Use the command, and it answers privately.")
        return reply

    await answer(interaction, work, in_place=True)


def jobs(seat: Seat, character: Character | None, page: int) -> Reply:
    """With no character, everyone's that are not secret."""
    if character is None:
        crafters = [each for each in seat.table.characters if (each.jobs or each.made) and not seat.is_secret(each)]
        return craft.queue(seat.scene, crafters, 0, page)
    return _guarded(seat, character, craft.queue(seat.scene, [character], character.id, page))


def items(seat: Seat, character: Character, page: int) -> Reply:
    return _guarded(seat, character, goods.belongings(appraisal.appraised(character), page))


async def ledger(tables: Tables, caller: Caller, whose: Callable[[Seat], Character], page: int) -> Reply:
    def view(seat: Seat, reader: LogReader) -> Reply:
        character = whose(seat)
        movements = reader.movements(character.id)
        book = balanced(character.gold, movements if character.hidden else concealment.of_a_ledger(movements))
        return _guarded(seat, character, goods.ledger(character, book, page))

    # The table is held so that no payment comes between reading the purse and reading the log.
    async with tables.hold(caller.place):
        return await tables.show_log(caller, view)


def log(seat: Seat, reader: LogReader, character: Who | None, page: int) -> Reply:
    entries = reader.newest_first(character.id if character else None, skip=page * history.ENTRIES_PER_PAGE)
    return history.log(seat.scene, entries, character, page)


def standing_entry(reader: LogReader, stamp: int) -> Entry:
    found = reader.entry(stamp)
    if found is None or found.mark is Mark.UNDONE:
        raise Refusal("That change has been undone or erased. /log has what stands.")
    return found


async def gm_screen(interaction: Interaction, caller: Caller, page: int) -> Reply:
    def view(seat: Seat) -> Reply:
        seat.require_gm("look behind the screen")
        return screen.screen(seat.scene_of(seat.table, private=True), page)

    reply = await interaction.client.tables.show(caller, view)
    if not page:
        await add_gms_and_links(reply.embeds[-1], interaction, caller)
    return reply


async def _page(
    interaction: Interaction, caller: Caller, press: Press, subject: int, page: int, *, in_private: bool
) -> Reply:
    """`subject` is a change's stamp, a character's id, or 0 for everyone."""
    if press is Press.SCREEN_PAGE:
        return await gm_screen(interaction, caller, page)
    tables = interaction.client.tables
    if press is Press.LEDGER_PAGE:
        return await ledger(tables, caller, lambda seat: seat.by_id(subject), page)
    of_the_log: dict[Press, Callable[[Seat, LogReader], Reply]] = {
        Press.LOG_PAGE: lambda seat, reader: log(seat, reader, _remembered(seat, subject) if subject else None, page),
        Press.ENTRY_PAGE: lambda seat, reader: outcome.told(
            seat.scene_of(seat.table, private=in_private), standing_entry(reader, subject).events, subject, page
        ),
    }
    of_the_table: dict[Press, Callable[[Seat], Reply]] = {
        Press.JOBS_PAGE: lambda seat: jobs(seat, seat.by_id(subject) if subject else None, page),
        Press.ITEMS_PAGE: lambda seat: items(seat, seat.by_id(subject), page),
        Press.PARTY_PAGE: lambda seat: party.party(seat.scene, page),
        Press.FIGHT_PAGE: lambda seat: fight.shown(seat.scene, page),
        Press.GRAVES_PAGE: lambda seat: history.graveyard(seat.scene, page),
    }
    if press in of_the_log:
        return await tables.show_log(caller, of_the_log[press])
    return await tables.show(caller, of_the_table[press])


def _remembered(seat: Seat, character_id: int) -> Who:
    found = next((each for each in seat.everyone_remembered if each.id == character_id), None)
    if found is None:
        raise Refusal("That character is no longer at this table.")
    return found


def _guarded(seat: Seat, character: Character, reply: Reply) -> Reply:
    """A list of a secret character's is for their player or a GM, privately."""
    if seat.is_secret(character):
        seat.require_control(character)
        reply.private = True
    return reply

"""One table and its undo records, as they would be without a member."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial
from typing import NamedTuple

from bot.app.caller import Caller
from bot.app.tables import Tables
from bot.core import names
from bot.model.table import Table
from bot.rules.action import Play
from bot.rules.roster import roster
from bot.store import documents
from bot.store.documents import Document
from bot.store.erasing import Erasure
from bot.store.games import Stored, Undoable
from bot.store.log_reader import LogReader


class Forgotten(NamedTuple):
    characters: int
    unreadable_tables: int  # Those that still name the member.


async def erasure_of(caller: Caller, held: Stored, tables: Tables) -> tuple[Erasure, Forgotten]:
    """Undo records are kept without the member, so that their leaving costs nobody else an undo."""
    their_id, now = b"%d" % caller.user, held.document
    naming_them = (each async for each in tables.undoable(held) if their_id in each.before)
    gone: dict[int, set[int]] = defaultdict(set)
    known_as: set[str] = set()
    kept: dict[int, bytes | None] = {}

    def without_them(table: Table, history: int, handed_on: Collection[int] = ()) -> Document:
        play = Play(table, tables.dice, caller.interaction)
        gone[history] |= roster.forget(play, caller.user, handed_on, known_as)
        return documents.of_table(play.table, table)

    def rewritten(record: Undoable) -> bytes | None:
        was = documents.read(record.before).table
        remaining = now.table.characters if now.table and record.history == held.history else ()
        return without_them(was, record.history, {each.id for each in remaining}).text if was else None

    if table := held.table_if_readable:
        known_as = await tables.read_log(caller, held, partial(_names_of, caller.user, table))
        now = await tables.heavy(caller, partial(without_them, table, held.history))
        kept = {record.id: await tables.heavy(caller, partial(rewritten, record)) async for record in naming_them}
        outcome = Forgotten(sum(each.owner == caller.user for each in table.characters), 0)
    else:
        # Its undo records stay whole, since they are the way back to a readable table.
        outcome = Forgotten(0, their_id in now.text or await anext(naming_them, None) is not None)
    entries = await tables.read_log(caller, held, lambda log: log.edits_without(caller.user, gone, known_as))
    return Erasure(held.place.channel, now.text, kept, entries), outcome


def _names_of(user: int, table: Table, log: LogReader) -> set[str]:
    """The keys of every name that their characters have gone by, bar those that someone else bears now."""
    theirs = {(each.id, each.name) for each in table.characters if each.owner == user}
    buried = (grave.death.who for grave in table.graves if grave.owner == user)
    theirs |= {(each.id, each.name) for each in buried if table.character(each.id) is None}
    ids = {each for each, _ in theirs}
    logged = log.names_of(ids) if ids else ()
    known_as = set(map(names.key, (*logged, *(name for _, name in theirs))))
    borne = {names.key(each.name) for each in table.characters if each.owner != user}
    return known_as - borne

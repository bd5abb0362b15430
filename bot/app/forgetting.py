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
from bot.store import packing
from bot.store.erasing import Erasure
from bot.store.games import Stored, Undoable
from bot.store.log_reader import LogReader
from bot.store.packing import Packed


class Forgotten(NamedTuple):
    characters: int
    unreadable_tables: int  # Those that still name the member.


async def erasure_of(caller: Caller, held: Stored, tables: Tables) -> tuple[Erasure, Forgotten]:
    """Undo records are kept without the member, so that their leaving costs nobody else an undo."""
    naming_them = (each async for each in tables.undoable(held) if str(caller.user) in each.before.document)
    if held.table_if_readable is None:
        # Its undo records stay whole, since they are the way back to a readable table.
        named = str(caller.user) in held.packed.document or await anext(naming_them, None) is not None
        return Erasure(caller.user, held.packed.outline, {}, {}, {}), Forgotten(0, named)

    known_as, naming_rows = await tables.read_log(caller, held, partial(_names_of, caller.user, held.table))
    gone: dict[int, set[int]] = defaultdict(set)
    new_parts: dict[str, str] = {}

    def without_them(packed: Packed, history: int, handed_on: Collection[int] = ()) -> Packed:
        assert packed.table
        play = Play(packed.table, tables.dice, caller.interaction)
        gone[history] |= roster.forget(play, caller.user, handed_on, known_as)
        repacked, parts = packing.pack(play.table, packed)
        new_parts.update(parts)
        return repacked

    now = await tables.heavy(caller, partial(without_them, held.packed, held.history))
    assert now.table
    remaining = {held.history: {each.id for each in now.table.characters}}

    def rewritten(record: Undoable) -> str | None:
        was = packing.unpack(record.before)
        return without_them(was, record.history, remaining.get(record.history, ())).outline if was.table else None

    kept = {record.id: await tables.heavy(caller, partial(rewritten, record)) async for record in naming_them}
    deleted = sum(each.owner == caller.user for each in held.table.characters)
    return Erasure(caller.user, now.outline, kept, new_parts, gone, known_as, naming_rows), Forgotten(deleted, 0)


def _names_of(user: int, table: Table, log: LogReader) -> tuple[set[str], dict[int, set[int]]]:
    """The keys of every name that their characters have gone by, bar those that someone else bears now.

    With them come the rows of the log that it takes to learn those names again.
    """
    theirs = {(each.id, each.name) for each in table.characters if each.owner == user}
    buried = (grave.death.who for grave in table.graves if grave.owner == user)
    theirs |= {(each.id, each.name) for each in buried if table.character(each.id) is None}
    ids = {each for each, _ in theirs}
    logged = log.names_of(ids) if ids else {}
    known_as = set(map(names.key, (*logged, *(name for _, name in theirs))))
    borne = {names.key(each.name) for each in table.characters if each.owner != user}
    return known_as - borne, dict.fromkeys(logged.values(), ids)

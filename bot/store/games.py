"""Each table's document, log and undo records."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from bot.core import limits
from bot.model.table import Table
from bot.store import bulk, documents, packing
from bot.store.cache import TableCache
from bot.store.database import Database, StoreError, inserting
from bot.store.log import ENTRY_COLUMNS, Logged, Row, logged_in, note_in_log
from bot.store.log_reader import LogReader
from bot.store.packing import Packed, Packing, Rows

# Inserting into this view makes any number of whole changes one statement: atomic, and one trip to SQLite's thread.
_CHANGE_VIEW = """
CREATE TEMP VIEW change (table_id, server, parent, old_history, old_document, history, document, parts,
                         interaction, user, time, mark, subjects, events, used_dice)
AS SELECT 0, 0, 0, 0, '', 0, '', '', 0, 0, 0, '', '', '', 0
"""
_CHANGE_TRIGGER = f"""
CREATE TEMP TRIGGER apply_change INSTEAD OF INSERT ON change BEGIN
    INSERT INTO tables VALUES (NEW.table_id, NEW.server, NEW.parent, NEW.history, NEW.document)
        ON CONFLICT (id) DO UPDATE SET history = NEW.history, document = NEW.document;
    INSERT OR REPLACE INTO parts SELECT NEW.table_id, key, value FROM json_each(NEW.parts);
    INSERT INTO log VALUES (NULL, NEW.table_id, NEW.server, NEW.history, NEW.interaction, NEW.user,
                            NEW.time, NEW.mark, NEW.subjects, NEW.events);
    INSERT INTO undo SELECT NULL, NEW.table_id, NEW.server, NEW.interaction, NEW.used_dice,
                            NEW.old_history, NEW.old_document WHERE NEW.mark = 'done';
    DELETE FROM undo WHERE id = (
        SELECT id FROM undo WHERE table_id = NEW.table_id ORDER BY id DESC LIMIT 1 OFFSET {limits.UNDO_DEPTH});
END
"""
ENSURE_TABLE = "INSERT OR IGNORE INTO tables VALUES (?, ?, ?, 0, ?)"
EMPTY = documents.encoded(Table())
_ENTRIES_A_COMMIT = 1_000
_CHANGES_BETWEEN_CLEARINGS = 25


class Place(NamedTuple):
    server: int
    channel: int
    parent: int


class Stored(NamedTuple):
    place: Place
    packed: Packed
    history: int
    gms: frozenset[int]
    already_applied: bool

    @property
    def table_if_readable(self) -> Table | None:
        return self.packed.table

    @property
    def table(self) -> Table:
        if self.packed.table is None:
            raise documents.Unreadable
        return self.packed.table


class Change(NamedTuple):
    packing: Packing
    interaction: int
    entry: Row
    used_dice: bool = False


class Undoable(NamedTuple):
    id: int
    interaction: int
    before: Rows  # `packing.unpack` makes a table of them.
    history: int
    logged: Logged
    used_dice: bool


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache = TableCache()
        self._decoding = asyncio.Lock()

    async def prepare(self) -> None:
        await self._database.write(_CHANGE_VIEW)
        await self._database.write(_CHANGE_TRIGGER)

    async def load(self, place: Place, interaction: int = 0) -> Stored:
        if stored := self._load_at_once(place, interaction):
            return stored
        # One at a time, or a burst of commands would each decode a copy of a large table.
        async with self._decoding:
            while not (stored := self._load_at_once(place, interaction)):
                for (outline,) in await self._database.read(
                    "SELECT document FROM tables WHERE id = ?", (place.channel,)
                ):
                    rows = await self._rows(place, outline)
                    self._cache.put(place.channel, await asyncio.to_thread(packing.unpack, rows))
        return stored

    async def commit(self, before: Stored, change: Change) -> None:
        if before.packed.parts and before.packed.changes % _CHANGES_BETWEEN_CLEARINGS == 0:
            await bulk.drop_unnamed_parts(self._database, before.place.channel)
        await self._database.insert_with_others("change", _change_row(before, change, before.history))
        self._cache.put(before.place.channel, change.packing.packed)

    async def note(self, stored: Stored, interaction: int, logged: Logged) -> None:
        async with self._database.transaction() as sql:
            await note_in_log(sql, stored.place.channel, interaction, logged)

    async def undoable(self, place: Place) -> AsyncIterator[Undoable]:
        """Each change that undo can reach, newest first. The table's lock must be held throughout."""
        newer = 2**63 - 1
        while found := await self._database.read(
            f"""SELECT undo.id, interaction, document, undo.history, used_dice, {ENTRY_COLUMNS}
                FROM undo JOIN log USING (interaction) WHERE undo.table_id = ? AND undo.id < ?
                ORDER BY undo.id DESC LIMIT 1""",
            (place.channel, newer),
        ):
            [(newer, interaction, outline, history, used_dice, *entry)] = found
            yield Undoable(newer, interaction, await self._rows(place, outline), history, logged_in(entry), used_dice)

    async def commit_undo(self, before: Stored, undone: Undoable, change: Change) -> None:
        """Any later records, of changes to the hidden that a player's undo has passed over, go too."""
        async with self._database.transaction() as sql:
            await sql.execute("DELETE FROM undo WHERE table_id = ? AND id >= ?", (before.place.channel, undone.id))
            await sql.execute("UPDATE log SET mark = 'undone' WHERE interaction = ?", (undone.interaction,))
            if undone.history != before.history:
                # Appointments and links made since the restore still stand, so their entries must too.
                await sql.execute(
                    """UPDATE log SET history = ? WHERE table_id = ? AND history = ?
                       AND mark = 'done' AND interaction IS NOT NULL""",
                    (undone.history, before.place.channel, before.history),
                )
            await sql.execute(*inserting("change", [_change_row(before, change, undone.history)]))
        self._cache.put(before.place.channel, change.packing.packed)

    async def commit_restore(self, before: Stored, change: Change, log: Sequence[Row]) -> None:
        """The file's log becomes a new history, and the old one stays for as long as undo can reach it.

        A long log goes in by many commits, between which other tables have theirs. It shows only after the last.
        """
        place, history = before.place, change.interaction
        try:
            await self._database.write(ENSURE_TABLE, table_row(place))
            for start in range(0, len(log), _ENTRIES_A_COMMIT):
                entries = log[start : start + _ENTRIES_A_COMMIT]
                rows = [(None, place.channel, place.server, history, None, *entry) for entry in entries]
                await self._database.write(*inserting("log", rows))
            await self._database.write(*inserting("change", [_change_row(before, change, history)]))
            self._cache.put(place.channel, change.packing.packed)
        finally:
            # Whatever is left over cannot be seen, and the next restore clears it out.
            with suppress(StoreError):
                await bulk.drop_unreachable(self._database, place.channel)

    @contextmanager
    def log_reader(self, stored: Stored) -> Iterator[LogReader]:
        with self._database.own_reader() as sql:
            yield LogReader(sql, stored.place.channel, stored.history)

    def _load_at_once(self, place: Place, interaction: int) -> Stored | None:
        """None for a large table that has yet to be decoded."""
        outline, history, gms, applied = self._database.look_up(
            """SELECT coalesce(document, :empty), history,
                      (SELECT group_concat(appointee) FROM gms WHERE table_id = :id),
                      EXISTS (SELECT 1 FROM log WHERE interaction = :interaction)
               FROM (SELECT 1) LEFT JOIN tables ON id = :id""",
            {"id": place.channel, "interaction": interaction, "empty": EMPTY},
        )
        packed = self._cache.get(place.channel, outline)
        if packed is None:
            if not packing.is_small(outline):
                return None
            self._cache.put(place.channel, packed := packing.unpack(Rows(outline)))
        return Stored(place, packed, history or 0, frozenset(map(int, gms.split(",") if gms else ())), applied)

    async def _rows(self, place: Place, outline: str) -> Rows:
        sql = "SELECT key, text FROM parts WHERE table_id = ? AND key IN (SELECT value FROM json_each(?))"
        keys = packing.keys_in(outline)
        return Rows(outline, dict(await self._database.read(sql, (place.channel, documents.encoded(keys)))))


def table_row(place: Place) -> Row:
    return place.channel, place.server, place.parent, EMPTY


def _change_row(before: Stored, change: Change, history: int) -> Row:
    place, (packed, new_parts) = before.place, change.packing
    return (
        *(place.channel, place.server, place.parent, before.history, before.packed.outline),
        *(history, packed.outline, documents.encoded(new_parts) if new_parts else None),
        *(change.interaction, *change.entry, change.used_dice),
    )

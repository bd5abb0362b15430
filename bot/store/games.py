"""Each table's document, log and undo records."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

from bot.core import limits
from bot.model.table import Table
from bot.store import documents, salvage
from bot.store.database import Database, StoreError, inserting
from bot.store.documents import EMPTY, Document, TableCache
from bot.store.log import ENTRY_COLUMNS, Logged, LogReader, Row, logged_in

# Inserting into this view makes any number of whole changes one statement: atomic, and one trip to SQLite's thread.
_CHANGE_VIEW = """
CREATE TEMP VIEW change (table_id, server, parent, history, document, depth,
                         interaction, user, time, mark, subjects, events, used_dice)
AS SELECT 0, 0, 0, 0, '', 0, 0, 0, 0, '', '', '', 0
"""
_PAST_DEPTH = """SELECT id FROM undo WHERE table_id = NEW.table_id AND hidden = {}
                 ORDER BY id DESC LIMIT 1 OFFSET NEW.depth"""
# An open change's record takes all older ones with it, as undoing any of them would undo that change too.
_CHANGE_TRIGGER = f"""
CREATE TEMP TRIGGER apply_change INSTEAD OF INSERT ON change BEGIN
    INSERT OR IGNORE INTO tables VALUES (NEW.table_id, NEW.server, NEW.parent, 0, '{EMPTY}');
    INSERT INTO undo SELECT NULL, id, server, NEW.interaction, NEW.used_dice, history, document, NEW.subjects = ''
        FROM tables WHERE id = NEW.table_id AND NEW.mark = 'done';
    UPDATE tables SET history = NEW.history, document = CAST(NEW.document AS TEXT) WHERE id = NEW.table_id;
    INSERT INTO log VALUES (NULL, NEW.table_id, NEW.server, NEW.history, NEW.interaction, NEW.user,
                            NEW.time, NEW.mark, NEW.subjects, NEW.events);
    DELETE FROM undo WHERE table_id = NEW.table_id AND NEW.mark = 'done' AND id <= ({_PAST_DEPTH.format(0)});
    DELETE FROM undo WHERE table_id = NEW.table_id AND NEW.mark = 'done' AND id <= ({_PAST_DEPTH.format(1)}) AND hidden;
END
"""
_DROP_REPLACED_LOGS = """DELETE FROM log WHERE table_id = {0} AND history IN (
    SELECT history FROM log WHERE table_id = {0}
    EXCEPT SELECT history FROM tables WHERE id = {0} EXCEPT SELECT history FROM undo WHERE table_id = {0})"""
_REPLACED_LOG_TRIGGER = f"""
CREATE TEMP TRIGGER drop_replaced_log AFTER DELETE ON undo
WHEN OLD.history != (SELECT history FROM tables WHERE id = OLD.table_id)
BEGIN {_DROP_REPLACED_LOGS.format("OLD.table_id")}; END
"""
ENSURE_TABLE = f"INSERT OR IGNORE INTO tables VALUES (?2, ?1, ?3, 0, '{EMPTY}')"  # Given a `Place`.
_ENTRIES_A_COMMIT = 1_000
_DECODED_ON_THE_LOOP_BYTES = 64_000


class Place(NamedTuple):
    server: int
    channel: int
    parent: int


class Stored(NamedTuple):
    place: Place
    document: Document
    history: int
    gms: frozenset[int]
    already_applied: bool

    @property
    def table(self) -> Table:
        if self.document.table is None:
            raise documents.Unreadable
        return self.document.table


class Change(NamedTuple):
    document: Document
    interaction: int
    entry: Row
    used_dice: bool = False


class Undoable(NamedTuple):
    id: int
    interaction: int
    before: bytes
    history: int
    logged: Logged
    used_dice: bool


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache = TableCache()
        self._decoding = asyncio.Lock()

    async def prepare(self) -> None:
        for statement in (_CHANGE_VIEW, _CHANGE_TRIGGER, _REPLACED_LOG_TRIGGER):
            await self._database.write(statement)

    async def load(self, place: Place, interaction: int = 0) -> Stored:
        if stored := self._load_at_once(place, interaction):
            return stored
        # One at a time, or a burst of commands would each decode a copy of a large table.
        async with self._decoding:
            while not (stored := self._load_at_once(place, interaction)):
                query = "SELECT CAST(document AS BLOB) FROM tables WHERE id = ?"
                for (text,) in await self._database.read(query, (place.channel,)):
                    self._cache.put(place.channel, await asyncio.to_thread(documents.read, text))
        return stored

    async def commit(self, before: Stored, change: Change) -> None:
        await self._database.insert_with_others("change", _change_row(before, change, before.history))
        self._cache.put(before.place.channel, change.document)

    async def undoable(self, place: Place) -> AsyncIterator[Undoable]:
        """Each change that undo can reach, newest first. The table's lock must be held throughout."""
        newer = 2**63 - 1
        while found := await self._database.read(
            f"""SELECT undo.id, interaction, CAST(document AS BLOB), undo.history, used_dice, {ENTRY_COLUMNS}
                FROM undo JOIN log USING (interaction) WHERE undo.table_id = ? AND undo.id < ?
                ORDER BY undo.id DESC LIMIT 1""",
            (place.channel, newer),
        ):
            [(newer, interaction, text, history, used_dice, *entry)] = found
            yield Undoable(newer, interaction, text, history, logged_in(entry), used_dice)

    async def commit_undo(self, before: Stored, undone: Undoable, change: Change) -> None:
        """Any later records, of changes to the hidden that a player's undo has passed over, go too."""
        async with self._database.transaction() as sql:
            await sql.execute("UPDATE log SET mark = 'undone' WHERE interaction = ?", (undone.interaction,))
            if undone.history != before.history:
                # Appointments and links made since the restore still stand, so their entries must too.
                await sql.execute(
                    """UPDATE log SET history = ? WHERE table_id = ? AND history = ?
                       AND mark = 'done' AND interaction IS NOT NULL""",
                    (undone.history, before.place.channel, before.history),
                )
            await sql.execute(*inserting("change", [_change_row(before, change, undone.history)]))
            await sql.execute("DELETE FROM undo WHERE table_id = ? AND id >= ?", (before.place.channel, undone.id))
            if undone.history != before.history:
                await sql.execute(_DROP_REPLACED_LOGS.format("?1"), (before.place.channel,))
        self._cache.put(before.place.channel, change.document)

    async def commit_restore(self, before: Stored, change: Change, log: Sequence[Row]) -> None:
        """The file's log becomes a new history, and the old one stays for as long as undo can reach it.

        A long log goes in by many commits, between which other tables have theirs. It shows only after the last.
        """
        place, history = before.place, change.interaction
        try:
            await self._database.write(ENSURE_TABLE, place)
            for start in range(0, len(log), _ENTRIES_A_COMMIT):
                entries = log[start : start + _ENTRIES_A_COMMIT]
                rows = [(None, place.channel, place.server, history, None, *entry) for entry in entries]
                await self._database.write(*inserting("log", rows))
            await self._database.write(*inserting("change", [_change_row(before, change, history)]))
            self._cache.put(place.channel, change.document)
        finally:
            # Whatever is left over cannot be seen, and the next restore clears it out.
            with suppress(StoreError):
                await self._database.write(_DROP_REPLACED_LOGS.format("?1"), (place.channel,))

    def gms(self, place: Place) -> frozenset[int]:
        rows = self._database.look_up("SELECT appointee FROM gms WHERE table_id = ?", (place.channel,))
        return frozenset(appointee for (appointee,) in rows)

    def contents(self, place: Place) -> salvage.Contents:
        """In a thread, with the table held."""
        with self._database.own_reader() as sql:
            return salvage.contents(sql, place.channel)

    @contextmanager
    def log_reader(self, stored: Stored) -> Iterator[LogReader]:
        with self._database.own_reader() as sql:
            yield LogReader(sql, stored.place.channel, stored.history)

    def _load_at_once(self, place: Place, interaction: int) -> Stored | None:
        """None for a large table that has yet to be decoded."""
        [(text, history, applied, gms)] = self._database.look_up(
            """SELECT CAST(coalesce(document, ?3) AS BLOB), coalesce(history, 0),
                      ?2 AND EXISTS (SELECT 1 FROM log WHERE interaction = ?2),
                      (SELECT coalesce(group_concat(appointee, ' '), '') FROM gms WHERE table_id = ?1)
               FROM (SELECT 1) LEFT JOIN tables ON id = ?1""",
            (place.channel, interaction, EMPTY),
        )
        document = self._cache.get(place.channel, text)
        if document is None:
            if len(text) > _DECODED_ON_THE_LOOP_BYTES:
                return None
            self._cache.put(place.channel, document := documents.read(text))
        return Stored(place, document, history, frozenset(map(int, gms.split())), applied)


def _change_row(before: Stored, change: Change, history: int) -> Row:
    place, depth = before.place, min(limits.UNDO_DEPTH, limits.UNDO_BYTES // max(1, len(before.document.text)))
    return (
        *(place.channel, place.server, place.parent, history, change.document.text, depth),
        *(change.interaction, *change.entry, change.used_dice),
    )

"""Each table's document, log and undo record."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import aiosqlite

from bot.core import limits
from bot.core.value import replace
from bot.model.events import Entry, Event, Mark
from bot.model.events.base import Personal
from bot.model.events.goods import without_partners
from bot.model.events.injury import FirstAid
from bot.model.events.table import AndMore, DiceRolled, Illegible, Postponed, Warned
from bot.model.table import Table
from bot.store import documents
from bot.store.database import Database

_ENTRY_COLUMNS = "events, time, mark, user"

# Inserting into this view makes a whole change one statement: atomic, and one trip to SQLite's thread.
_CHANGE_VIEW = """
CREATE TEMP VIEW change (table_id, server, parent, old_history, old_document, history, document,
                         interaction, user, time, mark, subjects, events, used_dice)
AS SELECT 0, 0, 0, 0, '', 0, '', 0, 0, 0, '', '', '', 0
"""
_CHANGE_TRIGGER = f"""
CREATE TEMP TRIGGER apply_change INSTEAD OF INSERT ON change BEGIN
    INSERT INTO tables VALUES (NEW.table_id, NEW.server, NEW.parent, NEW.history, NEW.document)
        ON CONFLICT (id) DO UPDATE SET history = NEW.history, document = NEW.document;
    INSERT INTO log VALUES (NULL, NEW.table_id, NEW.server, NEW.history, NEW.interaction, NEW.user,
                            NEW.time, NEW.mark, NEW.subjects, NEW.events);
    INSERT INTO undo SELECT NULL, NEW.table_id, NEW.server, NEW.interaction, NEW.used_dice,
                            NEW.old_history, NEW.old_document WHERE NEW.mark = 'done';
    DELETE FROM undo WHERE id = (
        SELECT id FROM undo WHERE table_id = NEW.table_id ORDER BY id DESC LIMIT 1 OFFSET {limits.UNDO_DEPTH});
END
"""
_CHANGE = "INSERT INTO change VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
DROP_UNREACHABLE_HISTORIES = """DELETE FROM log WHERE table_id = :id AND history != :history
                                AND history NOT IN (SELECT history FROM undo WHERE table_id = :id)"""


class Place(NamedTuple):
    server: int
    channel: int
    parent: int


class Logged(NamedTuple):
    entry: Entry
    user: int | None


@dataclass(frozen=True)
class Stored:
    place: Place
    document: str
    history: int
    gms: frozenset[int]
    already_applied: bool

    @cached_property
    def table_if_readable(self) -> Table | None:
        return documents.table_in(self.document)

    @property
    def table(self) -> Table:
        if self.table_if_readable is None:
            raise documents.Unreadable
        return self.table_if_readable


@dataclass(frozen=True)
class Change:
    document: str
    interaction: int
    logged: Logged
    used_dice: bool = False


@dataclass(frozen=True)
class Undoable:
    id: int
    interaction: int
    document: str
    history: int
    logged: Logged
    used_dice: bool


EMPTY = documents.of_table(Table())


class Games:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def prepare(self) -> None:
        await self._database.write(_CHANGE_VIEW)
        await self._database.write(_CHANGE_TRIGGER)

    async def load(self, place: Place, interaction: int = 0) -> Stored:
        [(document, history, gms, applied)] = await self._database.read(
            """SELECT document, history, (SELECT group_concat(appointee) FROM gms WHERE table_id = :id),
                      EXISTS (SELECT 1 FROM log WHERE interaction = :interaction)
               FROM (SELECT 1) LEFT JOIN tables ON id = :id""",
            {"id": place.channel, "interaction": interaction},
        )
        appointed = frozenset(map(int, gms.split(",") if gms else ()))
        return Stored(place, document or EMPTY, history or 0, appointed, applied)

    async def commit(self, before: Stored, change: Change) -> None:
        await self._database.write(_CHANGE, _change_row(before, change, before.history))

    async def latest_change(self, place: Place) -> Undoable | None:
        rows = await self._database.read(
            f"""SELECT undo.id, interaction, document, undo.history, used_dice, {_ENTRY_COLUMNS}
                FROM undo JOIN log USING (interaction) WHERE undo.table_id = ? ORDER BY undo.id DESC LIMIT 1""",
            (place.channel,),
        )
        for undo_id, interaction, document, history, used_dice, *entry in rows:
            return Undoable(undo_id, interaction, document, history, _logged(entry), used_dice)
        return None

    async def commit_undo(self, before: Stored, undone: Undoable, change: Change) -> None:
        async with self._database.transaction() as sql:
            await sql.execute("DELETE FROM undo WHERE id = ?", (undone.id,))
            await sql.execute("UPDATE log SET mark = 'undone' WHERE interaction = ?", (undone.interaction,))
            if undone.history != before.history:
                # Appointments and links made since the restore still stand, so their entries must too.
                await sql.execute(
                    """UPDATE log SET history = ? WHERE table_id = ? AND history = ?
                       AND mark = 'done' AND interaction IS NOT NULL""",
                    (undone.history, before.place.channel, before.history),
                )
            await sql.execute(_CHANGE, _change_row(before, change, undone.history))

    async def commit_restore(self, before: Stored, change: Change, log: Sequence[Logged]) -> None:
        """The file's log becomes a new history, and the old one stays for as long as undo can reach it."""
        place, history = before.place, change.interaction
        rows = await asyncio.to_thread(lambda: [(place.channel, place.server, history, *_log_row(x)) for x in log])
        async with self._database.transaction() as sql:
            await sql.execute("PRAGMA defer_foreign_keys = ON")
            await sql.executemany("INSERT INTO log VALUES (NULL, ?, ?, ?, NULL, ?, ?, ?, ?, ?)", rows)
            await sql.execute(_CHANGE, _change_row(before, change, history))
            await sql.execute(DROP_UNREACHABLE_HISTORIES, {"id": place.channel, "history": history})

    async def log(self, stored: Stored, *, skip: int, most: int, character: int | None = None) -> list[Logged]:
        """Newest first."""
        rows = await self._database.read(
            f"""SELECT {_ENTRY_COLUMNS} FROM log WHERE table_id = ? AND history = ? AND instr(subjects, ?)
                ORDER BY id DESC LIMIT ? OFFSET ?""",
            (stored.place.channel, stored.history, "," if character is None else f",{character},", most, skip),
        )
        return await asyncio.to_thread(lambda: [_logged(row) for row in rows])

    async def recent_log(self, stored: Stored, size: int) -> list[Logged]:
        """Newest first, to one entry past this many characters of events."""
        rows = await self._database.read(
            f"""SELECT {_ENTRY_COLUMNS} FROM log WHERE id IN (
                    SELECT id FROM (SELECT id, sum(length(events)) OVER (ORDER BY id DESC) - length(events) AS newer
                                    FROM log WHERE table_id = ? AND history = ?) WHERE newer <= ?)
                ORDER BY id DESC""",
            (stored.place.channel, stored.history, size),
        )
        return await asyncio.to_thread(lambda: [_logged(row) for row in rows])

    async def entry(self, place: Place, interaction: int) -> Entry | None:
        rows = await self._database.read(
            f"SELECT {_ENTRY_COLUMNS} FROM log WHERE interaction = ? AND table_id = ?", (interaction, place.channel)
        )
        return _logged(rows[0]).entry if rows else None


async def note_in_log(sql: aiosqlite.Connection, table_id: int, interaction: int, logged: Logged) -> None:
    """An entry with no undo record, which /undo therefore passes over."""
    await sql.execute(
        "INSERT INTO log SELECT NULL, id, server, history, ?, ?, ?, ?, ?, ? FROM tables WHERE id = ?",
        (interaction, *_log_row(logged), table_id),
    )


async def strike_from_log(sql: aiosqlite.Connection, table_id: int, history: int, characters: Collection[int]) -> None:
    """An entry that these characters shared with others keeps the others' part."""

    def rewritten(rows: Iterable[Any]) -> list[tuple[str, str, int]]:
        kept = ((_without(characters, documents.events_in(events)), row_id) for row_id, events in rows)
        return [(_subjects(events), documents.encoded(events), row_id) for events, row_id in kept]

    for character in characters:
        rows = await sql.execute_fetchall(
            "SELECT id, events FROM log WHERE table_id = ? AND history = ? AND instr(subjects, ?)",
            (table_id, history, f",{character},"),
        )
        entries = await asyncio.to_thread(rewritten, rows)
        await sql.executemany("UPDATE log SET subjects = ?, events = ? WHERE id = ?", entries)
        await sql.executemany("DELETE FROM log WHERE events = '[]' AND id = ?", [entry[2:] for entry in entries])


def _without(characters: Collection[int], events: Sequence[Event]) -> list[Event]:
    kept = [
        replace(event, healer=None)
        if isinstance(event, FirstAid) and event.healer and event.healer.id in characters
        else without_partners(characters, event)
        for event in events
        if not (isinstance(event, Personal) and event.who.id in characters)
    ]
    # What else the entry did to the table, such as a day gone by, is still there to be told and undone.
    return (
        [] if all(isinstance(event, DiceRolled | Warned | Postponed | Illegible | AndMore) for event in kept) else kept
    )


def _change_row(before: Stored, change: Change, history: int) -> tuple[object, ...]:
    place = before.place
    return (
        *(place.channel, place.server, place.parent, before.history, before.document),
        *(history, change.document, change.interaction, *_log_row(change.logged), change.used_dice),
    )


def _log_row(logged: Logged) -> tuple[object, ...]:
    entry = logged.entry
    return logged.user, entry.time, entry.mark.value, _subjects(entry.events), documents.of_events(entry.events)


def _subjects(events: Sequence[Event]) -> str:
    subjects = {event.who.id for event in events if isinstance(event, Personal)}
    subjects |= {event.healer.id for event in events if isinstance(event, FirstAid) and event.healer}
    return "," + "".join(f"{subject}," for subject in sorted(subjects))


def _logged(row: Sequence[Any]) -> Logged:
    events, time, mark, user = row
    return Logged(Entry(documents.events_in(events), time, Mark(mark)), user)

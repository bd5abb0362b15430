"""A table's log, as rows."""

import sqlite3
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from bot.core import limits
from bot.model.events import Entry, Event, Mark, is_wholly_hidden, of_kind
from bot.model.events.base import Personal
from bot.model.events.injury import FirstAid
from bot.model.events.treasure import GoldMoved
from bot.store import documents

ENTRY_COLUMNS = "events, time, mark, user"
_IN_VIEW = "FROM log WHERE table_id = ? AND history = ?"

Row = tuple[object, ...]


class Logged(NamedTuple):
    entry: Entry
    user: int | None


def row_of(logged: Logged) -> Row:
    entry = logged.entry
    return logged.user, entry.time, entry.mark.value, subjects_of(entry.events), documents.of_events(entry.events)


def logged_in(row: Sequence[Any]) -> Logged:
    events, time, mark, user = row
    return Logged(Entry(documents.events_in(events), time, Mark(mark)), user)


def subjects_of(events: Sequence[Event]) -> str:
    if is_wholly_hidden(events):
        return ""  # No page of the log holds it, or counts it.
    subjects = {event.who.id for event in events if isinstance(event, Personal)}
    subjects |= {event.healer.id for event in events if isinstance(event, FirstAid) and event.healer}
    return "," + "".join(f"{subject}," for subject in sorted(subjects))


class StoredEntry(NamedTuple):
    id: int
    history: int
    user: int | None
    mark: str
    subjects: str
    events: str


class LogReader:
    """For a thread. One entry can run to megabytes, so they are decoded one at a time."""

    def __init__(self, sql: sqlite3.Connection, table_id: int, history: int) -> None:
        self._sql, self._table_id, self._history = sql, table_id, history

    def newest_first(self, character: int | None) -> Iterator[Logged]:
        rows = self._sql.execute(
            f"SELECT {ENTRY_COLUMNS} {_IN_VIEW} AND instr(subjects, ?) ORDER BY id DESC",
            (self._table_id, self._history, "," if character is None else f",{character},"),
        )
        return map(logged_in, rows)

    def entry(self, interaction: int) -> Entry | None:
        sql = f"SELECT {ENTRY_COLUMNS} FROM log WHERE interaction = ? AND table_id = ?"
        row = self._sql.execute(sql, (interaction, self._table_id)).fetchone()
        return logged_in(row).entry if row else None

    def movements(self, character: int) -> list[GoldMoved]:
        """A purse's, newest first, from the entries that stand."""
        rows = self._sql.execute(
            f"SELECT events {_IN_VIEW} AND mark = 'done' AND instr(subjects, ?) AND instr(events, ?) ORDER BY id DESC",
            (self._table_id, self._history, f",{character},", '"GoldMoved"'),
        )
        movements = (moved for (text,) in rows for moved in reversed(of_kind(GoldMoved, documents.events_in(text))))
        return list(islice((moved for moved in movements if moved.who.id == character), limits.LEDGER_ENTRIES))

    def every_history(self) -> Iterator[StoredEntry]:
        """Oldest first, with the logs that a restore has replaced."""
        query = f"SELECT {', '.join(StoredEntry._fields)} FROM log WHERE table_id = ? ORDER BY history, id"
        return map(StoredEntry._make, self._sql.execute(query, (self._table_id,)))

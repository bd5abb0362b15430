"""A table's log, read in a thread. One entry can run to megabytes, so they are decoded one at a time."""

import sqlite3
from collections.abc import Collection, Iterator, Mapping
from itertools import islice

from bot.core import limits
from bot.model.events import Entry, of_kind
from bot.model.events.base import Personal
from bot.model.events.treasure import GoldMoved
from bot.store import documents
from bot.store.log import ENTRY_COLUMNS, Logged, Row, concerns_any, logged_in, struck_out

_IN_VIEW = "FROM log WHERE table_id = ? AND history = ?"


class LogReader:
    def __init__(self, sql: sqlite3.Connection, table_id: int, history: int) -> None:
        self._sql, self._table_id, self._history = sql, table_id, history

    def newest_first(self, character: int | None, *, skip: int) -> Iterator[Logged]:
        rows = self._sql.execute(
            f"SELECT {ENTRY_COLUMNS} {_IN_VIEW} AND instr(subjects, ?) ORDER BY id DESC LIMIT -1 OFFSET ?",
            (self._table_id, self._history, "," if character is None else f",{character},", skip),
        )
        return map(logged_in, rows)

    def recent_rows(self, size: int) -> list[Row]:
        """Newest first, to one entry past this many characters of events."""
        rows = []
        for row in self._sql.execute(
            f"SELECT {ENTRY_COLUMNS} {_IN_VIEW} ORDER BY id DESC", (self._table_id, self._history)
        ):
            rows.append(row)
            if (size := size - len(row[0])) < 0:
                break
        return rows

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

    def names_of(self, characters: Collection[int]) -> set[str]:
        """All that these characters have been called."""
        rows = self._sql.execute(f"SELECT subjects, events {_IN_VIEW}", (self._table_id, self._history))
        theirs = (documents.events_in(text) for subjects, text in rows if concerns_any(subjects, characters))
        return {each.who.name for events in theirs for each in of_kind(Personal, events) if each.who.id in characters}

    def edits_without(
        self, user: int, characters: Mapping[int, Collection[int]], known_as: Collection[str]
    ) -> list[Row]:
        """The entries that change when a member goes, with their characters in each history."""
        query = "SELECT id, history, user, subjects, events FROM log WHERE table_id = ?"
        edits: list[Row] = []
        for row_id, history, author, subjects, text in self._sql.execute(query, (self._table_id,)):
            now = None if author == user else author, *struck_out(subjects, text, characters.get(history, ()), known_as)
            if now != (author, subjects, text):
                edits.append((*now, row_id))
        return edits

"""Log entries as rows."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import aiosqlite

from bot.model.events import Entry, Event, Mark, is_wholly_hidden
from bot.model.events.base import Personal
from bot.model.events.injury import FirstAid
from bot.store import documents

ENTRY_COLUMNS = "events, time, mark, user"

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


async def note_in_log(sql: aiosqlite.Connection, table_id: int, interaction: int, entry: Row) -> None:
    """An entry with no undo record, which /undo therefore passes over."""
    await sql.execute(
        "INSERT INTO log SELECT NULL, id, server, history, ?, ?, ?, ?, ?, ? FROM tables WHERE id = ?",
        (interaction, *entry, table_id),
    )


def subjects_of(events: Sequence[Event]) -> str:
    if is_wholly_hidden(events):
        return ""  # No page of the log holds it, or counts it.
    subjects = {event.who.id for event in events if isinstance(event, Personal)}
    subjects |= {event.healer.id for event in events if isinstance(event, FirstAid) and event.healer}
    return "," + "".join(f"{subject}," for subject in sorted(subjects))

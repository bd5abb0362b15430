"""Log entries as rows."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import aiosqlite

from bot.core.value import replace
from bot.model import sources
from bot.model.events import Entry, Event, Mark, is_wholly_hidden
from bot.model.events.base import Personal
from bot.model.events.injury import FirstAid
from bot.model.events.table import AndMore, DiceRolled, Illegible, Postponed, Warned
from bot.model.events.treasure import without_partners
from bot.store import documents

ENTRY_COLUMNS = "events, time, mark, user"

Row = tuple[object, ...]


class Logged(NamedTuple):
    entry: Entry
    user: int | None


def row_of(logged: Logged) -> Row:
    entry = logged.entry
    return logged.user, entry.time, entry.mark.value, _subjects(entry.events), documents.of_events(entry.events)


def logged_in(row: Sequence[Any]) -> Logged:
    events, time, mark, user = row
    return Logged(Entry(documents.events_in(events), time, Mark(mark)), user)


async def note_in_log(sql: aiosqlite.Connection, table_id: int, interaction: int, logged: Logged) -> None:
    """An entry with no undo record, which /undo therefore passes over."""
    await sql.execute(
        "INSERT INTO log SELECT NULL, id, server, history, ?, ?, ?, ?, ?, ? FROM tables WHERE id = ?",
        (interaction, *row_of(logged), table_id),
    )


def concerns_any(subjects: str, characters: Collection[int]) -> bool:
    return any(int(subject) in characters for subject in subjects.split(",") if subject)


def struck_out(subjects: str, text: str, characters: Collection[int], known_as: Collection[str]) -> tuple[str, str]:
    """An entry's subjects and events without these characters. One that they shared with others keeps the others' part.

    A save or a death may come entries after the blow, so those that name its dealer are not known by subject.
    """
    is_theirs = concerns_any(subjects, characters)
    if not (is_theirs or known_as):
        return subjects, text
    was = documents.events_in(text)
    now = sources.without(known_as, tuple(_without(characters, was)) if is_theirs else was)
    return (subjects, text) if now == was else (_subjects(now), documents.encoded(now))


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


def _subjects(events: Sequence[Event]) -> str:
    if is_wholly_hidden(events):
        return ""  # No page of the log holds it, or counts it.
    subjects = {event.who.id for event in events if isinstance(event, Personal)}
    subjects |= {event.healer.id for event in events if isinstance(event, FirstAid) and event.healer}
    return "," + "".join(f"{subject}," for subject in sorted(subjects))

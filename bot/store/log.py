"""Log entries as rows."""

import asyncio
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import aiosqlite

from bot.core.value import replace
from bot.model import sources
from bot.model.events import Entry, Event, Mark, is_wholly_hidden, of_kind
from bot.model.events.base import Personal
from bot.model.events.goods import without_partners
from bot.model.events.injury import FirstAid
from bot.model.events.table import AndMore, DiceRolled, Illegible, Postponed, Warned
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


def names_of(character: int, rows: Iterable[Any]) -> set[str]:
    events = (event for (text,) in rows for event in of_kind(Personal, documents.events_in(text)))
    return {event.who.name for event in events if event.who.id == character}


async def strike_sources(sql: aiosqlite.Connection, table_id: int, keys: Collection[str]) -> None:
    """A save or a death may come entries after the blow, so those that name its dealer are not known by subject."""

    def rewritten(rows: Iterable[Any]) -> list[tuple[str, int]]:
        entries = ((documents.events_in(events), row_id) for row_id, events in rows)
        return [
            (documents.encoded(now), row_id) for was, row_id in entries if (now := sources.without(keys, was)) != was
        ]

    if keys:
        rows = await sql.execute_fetchall("SELECT id, events FROM log WHERE table_id = ?", (table_id,))
        await sql.executemany("UPDATE log SET events = ? WHERE id = ?", await asyncio.to_thread(rewritten, rows))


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

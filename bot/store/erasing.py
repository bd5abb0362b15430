"""Wiping a table, and taking a member out of one. Each is one commit, unless that would hold up the other tables."""

import asyncio
import logging
from collections.abc import AsyncIterator, Collection, Iterable, Mapping
from typing import Any, NamedTuple

import aiosqlite

from bot.store import bulk, documents, packing
from bot.store.database import Database, StoreError
from bot.store.games import EMPTY
from bot.store.log import Row, struck_out

_log = logging.getLogger(__name__)

_SMALL_HOLDINGS = ("undo", "gms", "links", "reminders", "troubles")


class Erasure(NamedTuple):
    """A table and its undo records without one member, and by history the ids of their characters."""

    user: int
    outline: str
    undo_outlines: Mapping[int, str | None]  # None drops a record that cannot be read.
    new_parts: Mapping[str, str]
    characters: Mapping[int, Collection[int]]
    known_as: Collection[str] = ()  # The keys of their names, which others' wounds may be put down to.
    naming_rows: Mapping[int, Collection[int]] = {}  # Enough of the log to tell those names, and whose they are.


class _Edits(NamedTuple):
    first: list[Row]
    last: list[Row]  # These take the names out of the naming rows.


class PartlyErased(StoreError):
    """Unlike its base, something was changed."""


async def wipe(database: Database, table_id: int) -> bool:
    """Whether `finish_wipe` must follow: a bulky table is only made an empty one, marked by a history below 0."""
    if not await bulk.is_bulky(database, table_id):
        await database.write("DELETE FROM tables WHERE id = ?", (table_id,))
        return False
    async with database.transaction() as sql:
        await sql.execute(
            """UPDATE tables SET document = ?2,
               history = (SELECT min(coalesce(min(history), 0), 0) - 1 FROM log WHERE table_id = ?1) WHERE id = ?1""",
            (table_id, EMPTY),
        )
        for holding in _SMALL_HOLDINGS:
            await sql.execute(f"DELETE FROM {holding} WHERE table_id = ?", (table_id,))
    return True


async def finish_wipe(database: Database, table_id: int) -> None:
    try:
        await bulk.drop_unreachable(database, table_id)
        # Play may have begun again since.
        await database.write(
            """DELETE FROM tables WHERE id = ?1 AND document = ?2
               AND NOT EXISTS (SELECT 1 FROM log WHERE table_id = ?1)""",
            (table_id, EMPTY),
        )
    except StoreError as error:
        _log.error("What a wiped table held stays in the file until my next start or purge, as %s.", error)


async def forget(database: Database, table_id: int, erasure: Erasure) -> None:
    """What says whose the characters are, and what they were called, goes last: so it can be asked for again."""
    await bulk.drop_unreachable(database, table_id)
    if not await bulk.is_bulky(database, table_id):
        entries = [entry async for first, last in _edited_log(database, table_id, erasure) for entry in first + last]
        async with database.transaction() as sql:
            await _edit_log(sql, entries)
            await _edit_undo(sql, table_id, erasure, erasure.undo_outlines)
            await _edit_table(sql, table_id, erasure)
        return
    held_back: list[Row] = []
    try:
        async for first, last in _edited_log(database, table_id, erasure):
            held_back += last
            if first:
                async with database.transaction() as sql:
                    await _edit_log(sql, first)
        for record in erasure.undo_outlines:
            async with database.transaction() as sql:
                await _edit_undo(sql, table_id, erasure, [record])
                await bulk.drop_unnamed_parts_at_once(sql, table_id)
        async with database.transaction() as sql:
            await _edit_log(sql, held_back)
            await _edit_table(sql, table_id, erasure)
    except StoreError as error:
        raise PartlyErased(str(error)) from error


async def _edited_log(database: Database, table_id: int, erasure: Erasure) -> AsyncIterator[_Edits]:
    """The entries that change, a commit's worth at a time."""

    def without(characters: Collection[int], row_id: int, user: int | None, subjects: str, events: str) -> list[Row]:
        now = None if user == erasure.user else user, *struck_out(subjects, events, characters, erasure.known_as)
        return [(*now, row_id)] * (now != (user, subjects, events))

    def edited(rows: Iterable[Any], characters: Collection[int]) -> _Edits:
        edits = _Edits([], [])
        for row in rows:
            spared = erasure.naming_rows.get(row[0])
            edits.first.extend(without(set(characters).difference(spared) if spared else characters, *row))
            edits.last.extend(without(characters, *row) if spared else ())
        return edits

    query = """SELECT length(events), id, user, subjects, events FROM log
               WHERE table_id = ? AND history = ? AND id > ? ORDER BY id"""
    for (history,) in await database.read("SELECT DISTINCT history FROM log WHERE table_id = ?", (table_id,)):
        last = 0
        while rows := (await bulk.first_batch(database, query, (table_id, history, last))).rows:
            last = rows[-1][0]
            yield await asyncio.to_thread(edited, rows, erasure.characters.get(history, ()))


async def _edit_log(sql: aiosqlite.Connection, entries: Collection[Row]) -> None:
    emptied = [row_id for *_, events, row_id in entries if events == "[]"]
    await sql.execute("DELETE FROM log WHERE id IN (SELECT value FROM json_each(?))", (documents.encoded(emptied),))
    kept = (entry for entry in entries if entry[-2] != "[]")
    await sql.executemany("UPDATE log SET user = ?, subjects = ?, events = ? WHERE id = ?", kept)


async def _edit_undo(sql: aiosqlite.Connection, table_id: int, erasure: Erasure, records: Iterable[int]) -> None:
    for record in records:
        if (outline := erasure.undo_outlines[record]) is None:
            await sql.execute("DELETE FROM undo WHERE id = ?", (record,))
        else:
            await _add_parts(sql, table_id, erasure, outline)
            await sql.execute("UPDATE undo SET document = ? WHERE id = ?", (outline, record))


async def _edit_table(sql: aiosqlite.Connection, table_id: int, erasure: Erasure) -> None:
    await _add_parts(sql, table_id, erasure, erasure.outline)
    await sql.execute("UPDATE tables SET document = ? WHERE id = ?", (erasure.outline, table_id))
    await sql.execute("DELETE FROM gms WHERE table_id = ? AND appointee = ?", (table_id, erasure.user))
    # A change that concerned only their characters leaves nothing to undo.
    await sql.execute(
        "DELETE FROM undo WHERE table_id = ? AND NOT EXISTS (SELECT 1 FROM log WHERE interaction = undo.interaction)",
        (table_id,),
    )
    await sql.execute(
        f"DELETE FROM log WHERE table_id = :id AND history IN ({bulk.UNREACHABLE_HISTORIES})", {"id": table_id}
    )
    await bulk.drop_unnamed_parts_at_once(sql, table_id)


async def _add_parts(sql: aiosqlite.Connection, table_id: int, erasure: Erasure, outline: str) -> None:
    parts = [(table_id, key, erasure.new_parts[key]) for key in packing.keys_in(outline) if key in erasure.new_parts]
    await sql.executemany("INSERT OR REPLACE INTO parts VALUES (?, ?, ?)", parts)

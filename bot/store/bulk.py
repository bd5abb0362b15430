"""Deleting much, by commits small enough that other tables have theirs in between. Hold the table throughout."""

import asyncio
from collections.abc import Iterable
from typing import Any, NamedTuple

import aiosqlite

from bot.store import documents, packing
from bot.store.database import Database, Parameters

BYTES_A_COMMIT = 2_000_000
_BYTES_A_ROW = 200  # With its entries in the indexes.
UNREACHABLE_HISTORIES = """SELECT DISTINCT history FROM log WHERE table_id = :id
    EXCEPT SELECT history FROM tables WHERE id = :id EXCEPT SELECT history FROM undo WHERE table_id = :id"""
_OUTLINES = "SELECT document FROM tables WHERE id = ?1 UNION ALL SELECT document FROM undo WHERE table_id = ?1"
_UNNAMED = "FROM parts WHERE table_id = ? AND key NOT IN (SELECT value FROM json_each(?))"


class Batch(NamedTuple):
    rows: list[Any]
    is_full: bool


async def first_batch(database: Database, query: str, parameters: Parameters) -> Batch:
    """As many rows as one commit should change. The query's first column is each one's size."""

    def read() -> Batch:
        rows, room = [], BYTES_A_COMMIT
        with database.own_reader() as sql:
            for size, *row in sql.execute(query, parameters):
                rows.append(row)
                room -= size + _BYTES_A_ROW
                if room <= 0:
                    break
        return Batch(rows, room <= 0)

    return await asyncio.to_thread(read)


async def is_bulky(database: Database, table_id: int) -> bool:
    """Whether its log and parts are too much for one commit."""
    query = """SELECT length(events) FROM log WHERE table_id = ?1
               UNION ALL SELECT length(text) FROM parts WHERE table_id = ?1"""
    return (await first_batch(database, query, (table_id,))).is_full


async def drop_unreachable(database: Database, table_id: int) -> None:
    """What neither the table nor its undo records lead to."""
    await drop_unnamed_parts(database, table_id)
    for (history,) in await database.read(UNREACHABLE_HISTORIES, {"id": table_id}):
        query = "SELECT length(events), id FROM log WHERE table_id = ? AND history = ?"
        await _drop(database, "log", query, (table_id, history))


async def drop_unnamed_parts(database: Database, table_id: int) -> None:
    named = _keys_in(await database.read(_OUTLINES, (table_id,)))
    await _drop(database, "parts", f"SELECT length(text), rowid {_UNNAMED}", (table_id, named))


async def drop_unnamed_parts_at_once(sql: aiosqlite.Connection, table_id: int) -> None:
    await sql.execute(f"DELETE {_UNNAMED}", (table_id, _keys_in(await sql.execute_fetchall(_OUTLINES, (table_id,)))))


def _keys_in(outlines: Iterable[Any]) -> str:
    return documents.encoded({key for (outline,) in outlines for key in packing.keys_in(outline)})


async def _drop(database: Database, table: str, query: str, parameters: Parameters) -> None:
    more = True
    while more:
        rows, more = await first_batch(database, query, parameters)
        if rows:
            rowids = documents.encoded([rowid for (rowid,) in rows])
            await database.write(f"DELETE FROM {table} WHERE rowid IN (SELECT value FROM json_each(?))", (rowids,))

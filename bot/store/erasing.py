"""Taking a member out of a table's rows."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import aiosqlite

from bot.store.log import Row


class Erasure(NamedTuple):
    """What changes in one table when a member goes."""

    table_id: int
    document: bytes
    undo_documents: Mapping[int, bytes | None] = {}  # None drops a record that cannot be read.
    entries: Collection[Row] = ()  # User, subjects, events and id. One that is left with no events goes.


async def forget(sql: aiosqlite.Connection, user: int, erasure: Erasure) -> None:
    table_id = erasure.table_id
    await sql.execute("UPDATE tables SET document = CAST(? AS TEXT) WHERE id = ?", (erasure.document, table_id))
    await sql.execute("DELETE FROM gms WHERE table_id = ? AND appointee = ?", (table_id, user))
    await sql.executemany("UPDATE log SET user = ?, subjects = ?, events = ? WHERE id = ?", erasure.entries)
    await sql.execute("DELETE FROM log WHERE table_id = ? AND events = '[]'", (table_id,))
    await sql.executemany(
        "UPDATE undo SET document = CAST(?2 AS TEXT) WHERE id = ?1",
        [(record, document or b"") for record, document in erasure.undo_documents.items()],
    )
    # A change that concerned only their characters leaves nothing to undo.
    await sql.execute(
        """DELETE FROM undo WHERE table_id = ?
           AND (document = '' OR NOT EXISTS (SELECT 1 FROM log WHERE interaction = undo.interaction))""",
        (table_id,),
    )

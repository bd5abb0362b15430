"""What undo never rewinds: GM appointments, links, and erasure."""

from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiosqlite

from bot.store.database import Database
from bot.store.games import ENSURE_TABLE, Place
from bot.store.log import Row

_LINKS = "SELECT channel, table_id FROM links"
# An entry with no undo record, which /undo therefore passes over. Where there is no table, there is no log.
_NOTE = "INSERT INTO log SELECT NULL, id, server, history, ?, ?, ?, ?, ?, ? FROM tables WHERE id = ?"
_EXPIRED = "SELECT channel FROM departed WHERE since <= ?1"
# A table lives on while a linked channel still plays at it.
_DUE = f"SELECT server, id, parent FROM tables WHERE id IN ({_EXPIRED}) AND id NOT IN (SELECT table_id FROM links)"
_CLOSE_DEPARTURES = "DELETE FROM departed WHERE since <= ? AND channel NOT IN (SELECT id FROM tables)"
_MOVE = (
    "UPDATE tables SET (history, document) = (SELECT history, document FROM tables WHERE id = :old) WHERE id = :new",
    "UPDATE log SET history = (SELECT history FROM tables WHERE id = :old) WHERE table_id = :new",
    "DELETE FROM links WHERE channel = :new",
    *(
        f"UPDATE OR REPLACE {rows} SET table_id = :new WHERE table_id = :old"
        for rows in ("log", "undo", "gms", "links", "trackers")
    ),
    "DELETE FROM tables WHERE id = :old",
    "DELETE FROM departed WHERE channel = :old",
)


class Erasure(NamedTuple):
    """What changes in one table when a member goes."""

    table_id: int
    document: bytes
    undo_documents: Mapping[int, bytes | None] = {}  # None drops a record that cannot be read.
    entries: Collection[Row] = ()  # User, subjects, events and id. One that is left with no events goes.


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._links: dict[int, int] = {}

    async def prepare(self) -> None:
        """Links are few and every command needs them, so they are kept in memory as well."""
        self._links = dict(await self._database.read(_LINKS))

    def home(self, place: Place) -> Place:
        """Where this channel's table is. A linked table's row exists already, so its parent is never needed."""
        table_id = self._links.get(place.channel)
        return place if table_id is None else Place(place.server, table_id, table_id)

    async def guests(self, home: Place) -> list[int]:
        """The channels that still exist and are linked to this table."""
        sql = "SELECT channel FROM links WHERE table_id = ? AND channel NOT IN (SELECT channel FROM departed)"
        return sorted(channel for (channel,) in await self._database.read(sql, (home.channel,)))

    async def is_lost(self, place: Place) -> bool:
        return bool(await self._database.read("SELECT 1 FROM departed WHERE channel = ?", (place.channel,)))

    async def note(self, home: Place, note: Row) -> None:
        """A note is an interaction's id, and then its entry."""
        await self._database.write(_NOTE, (*note, home.channel))

    async def link(self, place: Place, home: Place, note: Row) -> None:
        async with self._changing(home, note) as sql:
            await sql.execute("INSERT OR REPLACE INTO links VALUES (?2, ?1, ?3, ?4)", (*place, home.channel))

    async def unlink(self, place: Place, home: Place, note: Row) -> None:
        async with self._changing(home, note) as sql:
            await sql.execute("DELETE FROM links WHERE channel = ?", (place.channel,))

    async def appoint(self, home: Place, appointee: int, note: Row = ()) -> None:
        async with self._changing(home, note) as sql:
            await sql.execute("INSERT OR IGNORE INTO gms VALUES (?, ?, ?)", (home.channel, home.server, appointee))

    async def dismiss(self, home: Place, appointee: int, note: Row) -> None:
        async with self._changing(home, note) as sql:
            await sql.execute("DELETE FROM gms WHERE table_id = ? AND appointee = ?", (home.channel, appointee))

    async def wipe(self, home: Place) -> None:
        async with self._changing() as sql:
            await sql.execute("DELETE FROM tables WHERE id = ?", (home.channel,))
        await self._database.scrub()

    async def dates_from_before(self, home: Place, interaction: int) -> bool:
        """False for a table that has been wiped since, whether or not play has begun again."""
        sql = "SELECT (SELECT min(interaction) FROM log WHERE table_id = ?1) FROM tables WHERE id = ?1"
        return any((first or 0) < interaction for (first,) in await self._database.read(sql, (home.channel,)))

    async def tables_naming(self, server: int, user: int) -> list[Place]:
        rows = await self._database.read(
            """SELECT server, id, parent FROM tables WHERE server = ?1 AND (instr(document, ?2)
               OR EXISTS (SELECT 1 FROM gms WHERE table_id = tables.id AND appointee = ?2)
               OR EXISTS (SELECT 1 FROM log WHERE table_id = tables.id AND user = ?2)
               OR EXISTS (SELECT 1 FROM undo WHERE table_id = tables.id AND instr(document, ?2))) ORDER BY id""",
            (server, user),
        )
        return [Place(*row) for row in rows]

    async def lost_tables(self, server: int) -> dict[Place, int]:
        """Each with when its channel went, the latest first."""
        sql = "SELECT id, parent, since FROM tables JOIN departed ON channel = id WHERE tables.server = ?"
        rows = await self._database.read(f"{sql} ORDER BY since DESC, id DESC", (server,))
        return {Place(server, channel, parent): since for channel, parent, since in rows}

    async def move(self, lost: Place, to: Place, note: Row) -> None:
        """The channel's own table has seen no play. Its GMs, links and log entries join those that come."""
        async with self._changing(to, note) as sql:
            for statement in _MOVE:
                await sql.execute(statement, {"old": lost.channel, "new": to.channel})

    async def forget(self, user: int, erasures: Collection[Erasure]) -> None:
        async with self._database.transaction() as sql:
            for table_id, document, undo_documents, entries in erasures:
                await sql.execute("UPDATE tables SET document = CAST(? AS TEXT) WHERE id = ?", (document, table_id))
                await sql.execute("DELETE FROM gms WHERE table_id = ? AND appointee = ?", (table_id, user))
                await sql.executemany("UPDATE log SET user = ?, subjects = ?, events = ? WHERE id = ?", entries)
                await sql.execute("DELETE FROM log WHERE table_id = ? AND events = '[]'", (table_id,))
                await sql.executemany(
                    "UPDATE undo SET document = CAST(?2 AS TEXT) WHERE id = ?1",
                    [(record, text or b"") for record, text in undo_documents.items()],
                )
                # A change that concerned only their characters leaves nothing to undo.
                await sql.execute(
                    """DELETE FROM undo WHERE table_id = ?
                       AND (document = '' OR NOT EXISTS (SELECT 1 FROM log WHERE interaction = undo.interaction))""",
                    (table_id,),
                )
        await self._database.scrub()

    async def places(self, server: int | None) -> list[Place]:
        """Every channel that has a table or a link, in one server or in all."""
        where, values = ("", ()) if server is None else ("WHERE server = ?1", (server,))
        rows = await self._database.read(
            f"SELECT server, id, parent FROM tables {where} UNION SELECT server, channel, parent FROM links {where}",
            values,
        )
        return [Place(*row) for row in rows]

    async def note_departures(
        self, lost: Collection[Place], present: Collection[Place], now: int, *, deleted: bool = False
    ) -> None:
        returned = {row[0] for row in await self._database.read("SELECT channel FROM departed WHERE NOT deleted")}
        returned &= {place.channel for place in present}
        if not (lost or returned):
            return
        async with self._database.transaction() as sql:
            await sql.executemany(
                "INSERT INTO departed VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET deleted = deleted OR ?4",
                [(place.channel, place.server, now, deleted) for place in lost],
            )
            await sql.executemany("DELETE FROM departed WHERE channel = ?", [(channel,) for channel in returned])

    async def expire(self, lost_before: int) -> list[Place]:
        """Unlinks the channels that have been lost that long, and gives the tables that are then due to be purged."""
        if not await self._database.read(f"{_EXPIRED} LIMIT 1", (lost_before,)):
            return []
        async with self._changing() as sql:
            await sql.execute(f"DELETE FROM links WHERE channel IN ({_EXPIRED})", (lost_before,))
            await sql.execute(_CLOSE_DEPARTURES, (lost_before,))
        await self._database.scrub()
        return [Place(*row) for row in await self._database.read(_DUE, (lost_before,))]

    async def purge(self, home: Place, lost_before: int) -> bool:
        """Erases a held table, unless it has been found again since `expire` gave it."""
        if not await self._database.read(f"{_DUE} AND id = ?2", (lost_before, home.channel)):
            return False
        async with self._changing() as sql:
            await sql.execute("DELETE FROM trackers WHERE table_id = ?", (home.channel,))
            await sql.execute("DELETE FROM tables WHERE id = ?", (home.channel,))
            await sql.execute(_CLOSE_DEPARTURES, (lost_before,))
        await self._database.scrub()
        return True

    @asynccontextmanager
    async def _changing(self, home: Place | None = None, note: Row = ()) -> AsyncIterator[aiosqlite.Connection]:
        """A transaction, after which the links are known afresh. A table that is named is made if need be."""
        async with self._database.transaction() as sql:
            if home:
                await sql.execute(ENSURE_TABLE, home)
            yield sql
            if home and note:
                await sql.execute(_NOTE, (*note, home.channel))
            links = await sql.execute_fetchall(_LINKS)
        self._links = {link[0]: link[1] for link in links}

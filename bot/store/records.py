"""What undo never rewinds: GM appointments, links, and erasure."""

from collections.abc import Collection
from typing import NamedTuple

from bot.store import erasing
from bot.store.database import Database
from bot.store.erasing import Erasure
from bot.store.games import ENSURE_TABLE, Place, table_row
from bot.store.log import Row, note_in_log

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


class LogNote(NamedTuple):
    interaction: int
    entry: Row


class Records:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._links: dict[int, int] = {}

    async def prepare(self) -> None:
        """Links are few and every command needs them, so they are kept in memory as well."""
        self._links = dict(await self._database.read("SELECT channel, table_id FROM links"))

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

    async def link(self, place: Place, home: Place, note: LogNote) -> None:
        async with self._database.transaction() as sql:
            await sql.execute(ENSURE_TABLE, table_row(home))
            await sql.execute(
                "INSERT OR REPLACE INTO links VALUES (?, ?, ?, ?)",
                (place.channel, place.server, place.parent, home.channel),
            )
            await note_in_log(sql, home.channel, *note)
        self._links[place.channel] = home.channel

    async def unlink(self, place: Place, home: Place, note: LogNote) -> None:
        async with self._database.transaction() as sql:
            await sql.execute("DELETE FROM links WHERE channel = ?", (place.channel,))
            await note_in_log(sql, home.channel, *note)
        self._links.pop(place.channel, None)

    async def appoint(self, home: Place, appointee: int, note: LogNote | None = None) -> None:
        async with self._database.transaction() as sql:
            await sql.execute(ENSURE_TABLE, table_row(home))
            await sql.execute("INSERT OR IGNORE INTO gms VALUES (?, ?, ?)", (home.channel, home.server, appointee))
            if note:
                await note_in_log(sql, home.channel, *note)

    async def dismiss(self, home: Place, appointee: int, note: LogNote) -> None:
        async with self._database.transaction() as sql:
            await sql.execute("DELETE FROM gms WHERE table_id = ? AND appointee = ?", (home.channel, appointee))
            await note_in_log(sql, home.channel, *note)

    async def wipe(self, home: Place) -> None:
        await self._database.write("DELETE FROM tables WHERE id = ?", (home.channel,))
        self._links = {channel: table_id for channel, table_id in self._links.items() if table_id != home.channel}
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

    async def move(self, lost: Place, to: Place, note: LogNote) -> None:
        """The channel's own table has seen no play. Its GMs, links and log entries join those that come."""
        ids = {"old": lost.channel, "new": to.channel}
        async with self._database.transaction() as sql:
            await sql.execute(ENSURE_TABLE, table_row(to))
            for statement in _MOVE:
                await sql.execute(statement, ids)
            await note_in_log(sql, to.channel, *note)
        self._links.pop(to.channel, None)
        self._links |= {channel: to.channel for channel, home in self._links.items() if home == lost.channel}

    async def forget(self, user: int, erasures: Collection[Erasure]) -> None:
        async with self._database.transaction() as sql:
            for erasure in erasures:
                await erasing.forget(sql, user, erasure)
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
        async with self._database.transaction() as sql:
            unlinked = await sql.execute_fetchall(
                f"DELETE FROM links WHERE channel IN ({_EXPIRED}) RETURNING channel", (lost_before,)
            )
            await sql.execute(_CLOSE_DEPARTURES, (lost_before,))
        for (channel,) in unlinked:
            self._links.pop(channel, None)
        await self._database.scrub()
        return [Place(*row) for row in await self._database.read(_DUE, (lost_before,))]

    async def purge(self, home: Place, lost_before: int) -> bool:
        """Erases a held table, unless it has been found again since `expire` gave it."""
        if not await self._database.read(f"{_DUE} AND id = ?2", (lost_before, home.channel)):
            return False
        await self._database.write("DELETE FROM trackers WHERE table_id = ?", (home.channel,))
        await self.wipe(home)
        await self._database.write(_CLOSE_DEPARTURES, (lost_before,))
        await self._database.scrub()
        return True

"""What undo never rewinds: GM appointments, links, and erasure."""

import asyncio
from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.store.database import Database
from bot.store.games import ENSURE_TABLE, UNREACHABLE_HISTORIES, Place, Stored, drop_unnamed_parts, table_row
from bot.store.log import Logged, names_of, note_in_log, strike_from_log, strike_sources


class LogNote(NamedTuple):
    interaction: int
    logged: Logged


class Erasure(NamedTuple):
    """A table and its undo records without one member, and by history the ids of their characters."""

    user: int
    outline: str
    undo_outlines: Mapping[int, str | None]  # None drops a record that cannot be read.
    new_parts: Mapping[str, str]
    characters: Mapping[int, Collection[int]]
    known_as: Collection[str] = ()  # The keys of their names, which others' wounds may be put down to.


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

    async def appoint(self, home: Place, appointee: int, note: LogNote) -> None:
        async with self._database.transaction() as sql:
            await sql.execute(ENSURE_TABLE, table_row(home))
            await sql.execute("INSERT OR IGNORE INTO gms VALUES (?, ?, ?)", (home.channel, home.server, appointee))
            await note_in_log(sql, home.channel, *note)

    async def dismiss(self, home: Place, appointee: int, note: LogNote) -> None:
        async with self._database.transaction() as sql:
            await sql.execute("DELETE FROM gms WHERE table_id = ? AND appointee = ?", (home.channel, appointee))
            await note_in_log(sql, home.channel, *note)

    async def wipe(self, home: Place) -> None:
        await self._database.write("DELETE FROM tables WHERE id = ?", (home.channel,))
        self._links = {channel: table_id for channel, table_id in self._links.items() if table_id != home.channel}
        await self.scrub()

    async def tables_in(self, server: int) -> list[Place]:
        rows = await self._database.read("SELECT server, id, parent FROM tables WHERE server = ?", (server,))
        return [Place(*row) for row in rows]

    async def names_in_log(self, stored: Stored, characters: Collection[int]) -> set[str]:
        """All that these characters have been called."""
        sql = "SELECT events FROM log WHERE table_id = ? AND history = ? AND instr(subjects, ?)"
        found: set[str] = set()
        for character in characters:
            rows = await self._database.read(sql, (stored.place.channel, stored.history, f",{character},"))
            found |= await asyncio.to_thread(names_of, character, rows)
        return found

    async def forget(self, stored: Stored, erasure: Erasure) -> None:
        table_id = stored.place.channel
        values = {"id": table_id, "user": erasure.user}
        async with self._database.transaction() as sql:
            await sql.execute("UPDATE tables SET document = ? WHERE id = ?", (erasure.outline, table_id))
            parts = [(table_id, *part) for part in erasure.new_parts.items()]
            await sql.executemany("INSERT OR REPLACE INTO parts VALUES (?, ?, ?)", parts)
            records = erasure.undo_outlines.items()
            await sql.executemany("DELETE FROM undo WHERE id = ?1 AND ?2 IS NULL", records)
            await sql.executemany("UPDATE undo SET document = ?2 WHERE id = ?1", records)
            await sql.execute("UPDATE log SET user = NULL WHERE table_id = :id AND user = :user", values)
            await sql.execute("DELETE FROM gms WHERE table_id = :id AND appointee = :user", values)
            for history, characters in erasure.characters.items():
                await strike_from_log(sql, table_id, history, characters)
            await strike_sources(sql, table_id, erasure.known_as)
            # A change that concerned only their characters leaves nothing to undo.
            await sql.execute(
                """DELETE FROM undo WHERE table_id = :id
                   AND NOT EXISTS (SELECT 1 FROM log WHERE interaction = undo.interaction)""",
                values,
            )
            await sql.execute(f"DELETE FROM log WHERE table_id = :id AND history IN ({UNREACHABLE_HISTORIES})", values)
            await drop_unnamed_parts(sql, table_id)

    async def scrub(self) -> None:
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

    async def purge(self, lost_before: int) -> int:
        """Erase what has been lost that long. A table lives on while a linked channel still plays at it."""
        expired = "(SELECT channel FROM departed WHERE since <= ?1)"
        if not await self._database.read(f"SELECT 1 FROM {expired} LIMIT 1", (lost_before,)):
            return 0
        async with self._database.transaction() as sql:
            await sql.execute(f"DELETE FROM links WHERE channel IN {expired}", (lost_before,))
            purged = await sql.execute_fetchall(
                f"DELETE FROM tables WHERE id IN {expired} AND id NOT IN (SELECT table_id FROM links) RETURNING id",
                (lost_before,),
            )
            await sql.executemany("DELETE FROM trackers WHERE table_id = ?", purged)
            await sql.execute(
                "DELETE FROM departed WHERE since <= ? AND channel NOT IN (SELECT id FROM tables)", (lost_before,)
            )
        await self.prepare()
        await self.scrub()
        return len(list(purged))

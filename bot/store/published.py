"""The rows behind the messages that the bot sends of its own accord. Undo never rewinds them."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec

from bot.store.database import Database
from bot.store.games import Place, Stored


class Venue(NamedTuple):
    channel: int  # Where a message goes, which may be a thread.
    place: int  # The channel that says which table it plays at.


class Tracker(NamedTuple):
    venue: Venue
    interaction: int  # The one that called for it.
    newest_entry: int  # Slots are numbered upwards, so a fight with only newer ones is another fight.
    permissions: int  # The bot's own there, as last seen.
    message: int = 0
    digest: str = ""  # Of what the message shows.
    pinned: bool | None = None  # None until it has been tried.
    halted: bool = False


class Reminder(NamedTuple):
    wait: str
    venue: Venue
    since: int
    sent: bool = False


class Published:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def tables(self, server: int | None) -> list[Place]:
        """Those with a tracker or with reminders on, in one server or in all."""
        where, values = ("", ()) if server is None else ("AND server = ?1", (server,))
        rows = await self._database.read(
            f"""SELECT server, table_id FROM trackers WHERE true {where}
                UNION SELECT server, table_id FROM reminders WHERE true {where}
                UNION SELECT server, id FROM tables WHERE instr(document, '"remind_hours":') {where}""",
            values,
        )
        return [Place(server, table_id, table_id) for server, table_id in rows]

    def tracker(self, home: Place) -> Tracker | None:
        channel, place, *rest = self._database.look_up(
            """SELECT channel, place, interaction, newest_entry, permissions, message, digest, pinned, halted
               FROM (SELECT 1) LEFT JOIN trackers ON table_id = ?""",
            (home.channel,),
        )
        return None if channel is None else Tracker(Venue(channel, place), *rest)

    async def keep_tracker(self, home: Place, tracker: Tracker) -> None:
        if tracker != self.tracker(home):
            await self._database.write(
                "INSERT OR REPLACE INTO trackers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (home.channel, home.server, *tracker.venue, *tracker[1:]),
            )

    async def drop_tracker(self, home: Place) -> None:
        await self._database.write("DELETE FROM trackers WHERE table_id = ?", (home.channel,))

    def reminders(self, home: Place) -> list[Reminder]:
        [rows] = self._database.look_up(
            "SELECT json_group_array(json_array(wait, channel, place, since, sent)) FROM reminders WHERE table_id = ?",
            (home.channel,),
        )
        return [
            Reminder(wait, Venue(channel, place), since, bool(sent))
            for wait, channel, place, since, sent in msgspec.json.decode(rows)
        ]

    async def keep_reminders(self, home: Place, reminders: Collection[Reminder]) -> None:
        """These replace all that the table had, unless it has been wiped meanwhile."""
        async with self._database.transaction() as sql:
            await sql.execute("DELETE FROM reminders WHERE table_id = ?", (home.channel,))
            await sql.executemany(
                "INSERT INTO reminders SELECT id, server, ?, ?, ?, ?, ? FROM tables WHERE id = ?",
                [(each.wait, *each.venue, each.since, each.sent, home.channel) for each in reminders],
            )

    def last_changed(self, stored: Stored) -> int | None:
        """An undo or a restore counts, though the stamps that it brings back are old."""
        [time] = self._database.look_up(
            "SELECT (SELECT time FROM log WHERE table_id = ? AND history = ? ORDER BY id DESC LIMIT 1)",
            (stored.place.channel, stored.history),
        )
        return None if time is None else int(time)

    def troubles(self, home: Place) -> dict[str, bool]:
        """Each with whether a GM has been told."""
        sql = "SELECT json_group_object(trouble, told) FROM troubles WHERE table_id = ?"
        [troubles] = self._database.look_up(sql, (home.channel,))
        return {trouble: bool(told) for trouble, told in msgspec.json.decode(troubles).items()}

    async def note_trouble(self, home: Place, trouble: str, *, present: bool) -> None:
        """One that has cleared is forgotten, so a GM is told again if it comes back."""
        if present != (trouble in self.troubles(home)):
            await self._database.write(
                "INSERT OR IGNORE INTO troubles SELECT id, server, ?2, 0 FROM tables WHERE id = ?1"
                if present
                else "DELETE FROM troubles WHERE table_id = ?1 AND trouble = ?2",
                (home.channel, trouble),
            )

    async def note_told(self, home: Place, troubles: Collection[str]) -> None:
        await self._database.write(
            "UPDATE troubles SET told = 1 WHERE table_id = ? AND trouble IN (SELECT value FROM json_each(?))",
            (home.channel, msgspec.json.encode(troubles).decode()),
        )

"""The rows behind the messages that the bot sends of its own accord. Undo never rewinds them."""

from collections.abc import Collection
from typing import NamedTuple

from bot.store.database import Database
from bot.store.games import Place, Stored


class Venue(NamedTuple):
    channel: int  # Where a message goes, which may be a thread.
    place: int  # The channel that says which table it plays at.


class Tracker(NamedTuple):
    venue: Venue
    interaction: int  # The one that called for it.
    newest_entry: int  # Initiative entries are numbered upwards, so a fight with only newer ones is another.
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
        """Those with a tracker, with reminders on or with a hidden turn to play, in one server or in all."""
        where, values = ("", ()) if server is None else ("AND server = ?1", (server,))
        rows = await self._database.read(
            f"""SELECT server, table_id FROM trackers WHERE true {where}
                UNION SELECT server, table_id FROM reminders WHERE true {where}
                UNION SELECT server, id FROM tables
                WHERE (instr(document, '"remind_hours":') OR instr(document, '"unplayed":')) {where}""",
            values,
        )
        return [Place(server, table_id, table_id) for server, table_id in rows]

    def tracker(self, home: Place) -> Tracker | None:
        rows = self._database.look_up("SELECT * FROM trackers WHERE table_id = ?", (home.channel,))
        return next((Tracker(Venue(channel, place), *rest) for _, _, channel, place, *rest in rows), None)

    async def keep_tracker(self, home: Place, tracker: Tracker) -> None:
        if tracker != self.tracker(home):
            await self._database.write(
                "INSERT OR REPLACE INTO trackers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (home.channel, home.server, *tracker.venue, *tracker[1:]),
            )

    async def drop_tracker(self, home: Place) -> None:
        await self._database.write("DELETE FROM trackers WHERE table_id = ?", (home.channel,))

    def reminders(self, home: Place) -> list[Reminder]:
        sql = "SELECT wait, channel, place, since, sent FROM reminders WHERE table_id = ?"
        rows = self._database.look_up(sql, (home.channel,))
        return [Reminder(wait, Venue(channel, place), since, bool(sent)) for wait, channel, place, since, sent in rows]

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
        sql = "SELECT time FROM log WHERE table_id = ? AND history = ? ORDER BY id DESC LIMIT 1"
        return next((time for (time,) in self._database.look_up(sql, (stored.place.channel, stored.history))), None)

    def troubles(self, home: Place) -> dict[str, bool]:
        """Each with whether a GM has been told."""
        return dict(self._database.look_up("SELECT trouble, told FROM troubles WHERE table_id = ?", (home.channel,)))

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
        sql = f"UPDATE troubles SET told = 1 WHERE table_id = ? AND trouble IN ({', '.join('?' * len(troubles))})"
        await self._database.write(sql, (home.channel, *troubles))

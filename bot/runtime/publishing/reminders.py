"""Keeping a row for each thing that a table waits for, and pinging once when one has waited too long."""

import asyncio
import hashlib
from collections.abc import Sequence
from contextlib import suppress

from bot.app.waits import waits_at
from bot.runtime import messages
from bot.runtime.clock import DiscordClock
from bot.runtime.publishing.outbox import Archived, Barred, Gone, Outbox, Unavailable
from bot.runtime.publishing.passes import RETRY_SECONDS, Cause, Next
from bot.runtime.publishing.trackers import plays_at
from bot.store.games import Games, Place, Stored
from bot.store.published import Published, Reminder, Venue
from bot.store.records import Records
from bot.views.combat.reminder import MOST_WAITS, reminder
from bot.views.combat.tracker import Trouble
from bot.views.combat.wait import Wait
from bot.views.reply import Reply
from bot.views.visibility import Scene

_HOUR = 3_600
_SOONEST_ALARM = 1.0


class Reminders:
    def __init__(
        self, outbox: Outbox, published: Published, records: Records, games: Games, clock: DiscordClock
    ) -> None:
        self._outbox, self._published, self._records, self._games = outbox, published, records, games
        self._clock = clock
        self._sending: dict[Place, asyncio.Timeout] = {}

    def interrupt(self, home: Place) -> None:
        """A reminder that is waiting out a rate limit may be about to go stale. The next pass decides afresh."""
        if (sending := self._sending.get(home)) and not sending.expired():
            sending.reschedule(0)

    async def update(self, stored: Stored, causes: Sequence[Cause]) -> Next:
        home, table = stored.place, stored.document.table
        if table is None:
            return Next()
        patience = table.settings.remind_hours * _HOUR
        waits = {wait.key: wait for wait in waits_at(table) if wait.member} if patience else {}
        rows = await self._rows_for(stored, waits, causes)
        unsent = sorted((row for row in rows if not row.sent), key=lambda row: (row.since, row.wait))
        if not unsent:
            return Next()
        now = self._clock.now
        due = [row for row in unsent if row.since + patience <= now][:MOST_WAITS]
        if not due:
            # A timer stands still while the host sleeps, so none is trusted for long.
            return Next(alarm=min(max(unsent[0].since + patience - now, _SOONEST_ALARM), _HOUR))

        due = [row for row in due if row.venue == due[0].venue]
        reply = reminder(Scene(table), [(waits[row.wait], row.since) for row in due])
        try:
            async with asyncio.timeout(None) as self._sending[home]:
                if (await self._games.load(home)).document.text != stored.document.text:
                    return Next(alarm=0)
                delivered = await self._send(home, due, reply)
        except (Unavailable, TimeoutError):
            return Next(alarm=RETRY_SECONDS)
        finally:
            del self._sending[home]
        await self._published.keep_reminders(home, [row._replace(sent=row.sent or row in due) for row in rows])
        await self._published.note_trouble(home, Trouble.CANNOT_REMIND, present=not delivered)
        return Next(alarm=0)

    async def _rows_for(self, stored: Stored, waits: dict[str, Wait], causes: Sequence[Cause]) -> list[Reminder]:
        """A wait is timed from the change that brought it, so one that is undone or restored begins again."""
        home = stored.place
        known = {row.wait: row for row in self._published.reminders(home)}
        rows = [row for key, row in known.items() if key in waits and (row.sent or not waits[key].excused)]
        if new := [wait for key, wait in waits.items() if key not in known and not wait.excused]:
            since = self._published.last_changed(stored) or int(self._clock.now)
            venues = {cause.interaction.id: cause.venue for cause in causes}
            latest = causes[-1].venue if causes else Venue(home.channel, home.channel)
            rows += [Reminder(wait.key, venues.get(wait.stamp, latest), since) for wait in new]
        if set(rows) != set(known.values()):
            await self._published.keep_reminders(home, rows)
        return rows

    async def _send(self, home: Place, due: Sequence[Reminder], reply: Reply) -> bool:
        """To the first that takes it of the tracker's channel, the one where the wait began and the table's own."""
        tracker = self._published.tracker(home)
        venues = [*([tracker.venue] if tracker else []), due[0].venue, Venue(home.channel, home.channel)]
        # It is marked as sent only afterwards, so the nonce is what stops a repeat after a crash in between.
        nonce = hashlib.sha256(repr(due).encode()).hexdigest()[:25]
        for venue in dict.fromkeys(venues):
            if plays_at(self._records, home, venue):
                with suppress(Gone, Barred, Archived):
                    await self._outbox.post(venue.channel, messages.as_text(reply), nonce)
                    return True
        return False

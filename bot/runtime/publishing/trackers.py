"""Bringing a table's tracker into line with its fight: posting, editing, pinning and closing it."""

import asyncio
import hashlib
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.model.table import Fight, Table
from bot.runtime import messages
from bot.runtime.messages import Message
from bot.runtime.publishing.outbox import Archived, Barred, Gone, Outbox, Unavailable
from bot.runtime.publishing.passes import RETRY_SECONDS, Cause, Next
from bot.store.games import Place, Stored
from bot.store.published import Published, Tracker, Venue
from bot.store.records import Records
from bot.views.combat.tracker import Closing, Trouble, live
from bot.views.visibility import Scene

# All that the invite asks for. Replies need none of it.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, pin_messages=True
)
_LARGE_CAST = 30
_ERASED = "The tracker in this thread has been brought up to date."


def plays_at(records: Records, home: Place, venue: Venue) -> bool:
    return records.home(Place(home.server, venue.place, venue.place)).channel == home.channel


class Trackers:
    def __init__(self, outbox: Outbox, published: Published, records: Records, edit_seconds: float) -> None:
        self._outbox, self._published, self._records = outbox, published, records
        self._edit_seconds = edit_seconds
        self._erased_from: set[Place] = set()

    def note_erasure(self, home: Place) -> None:
        """Its tracker may show a name that has to go, so its next update does not wait for a thread to reopen."""
        self._erased_from.add(home)

    async def update(self, stored: Stored, causes: Sequence[Cause]) -> Next:
        home, table = stored.place, stored.document.table
        tracker, is_urgent = self._published.tracker(home), home in self._erased_from
        if table is None or not (tracker or (table.fight and table.settings.tracker)):
            return Next()
        try:
            if tracker := await self._current(home, table, tracker, causes):
                await self._follow(home, table, _with_news(tracker, causes))
        except Unavailable:
            return Next(self._edit_seconds, RETRY_SECONDS)
        if is_urgent:
            self._erased_from.discard(home)
        return Next(self._edit_seconds)

    async def _current(self, home: Place, table: Table, old: Tracker | None, causes: Sequence[Cause]) -> Tracker | None:
        """The tracker that the table should have now, after closing one that it should not."""
        fight = table.fight
        if fight is None or not table.settings.tracker:
            await self._close(home, old, Closing.SWITCHED_OFF if fight else Closing.OVER)
            return None
        here = [cause for cause in causes if plays_at(self._records, home, cause.venue)]
        asking = next((cause for cause in reversed(here) if cause.asks_for_tracker), None)
        if old:
            same_fight = any(entry.id <= old.newest_entry for entry in fight.order)
            asked_anew = asking and asking.interaction.id != old.interaction
            if same_fight and not asked_anew and plays_at(self._records, home, old.venue):
                return old._replace(newest_entry=max(old.newest_entry, _newest_slot(fight)))
            await self._close(home, old, Closing.MOVED if same_fight else Closing.OVER)
        if asking:
            await self._published.note_trouble(home, Trouble.CANNOT_POST, present=False)
        began_the_turn = (cause for cause in here if cause.interaction.id == fight.turn)
        if cause := asking or next(began_the_turn, here[-1] if here else None):
            return Tracker(cause.venue, cause.interaction.id, _newest_slot(fight), _permissions(cause))
        if old:  # Its channel was unlinked, so the table's own is the best guess.
            return Tracker(Venue(home.channel, home.channel), old.message, _newest_slot(fight), old.permissions)
        return None

    async def _follow(self, home: Place, table: Table, tracker: Tracker) -> None:
        # Each step is stored before the next, so a restart takes up from there.
        await self._published.keep_tracker(home, tracker)
        if tracker.halted:
            return
        try:
            tracker = await self._show(home, table, tracker)
            if tracker.pinned is None:
                await self._pin(home, tracker)
        except Archived:
            pass
        except (Gone, Barred) as failure:
            trouble = Trouble.DELETED if isinstance(failure, Gone) else Trouble.CANNOT_POST
            await self._published.note_trouble(home, trouble, present=True)
            await self._published.keep_tracker(home, tracker._replace(halted=True))

    async def _show(self, home: Place, table: Table, tracker: Tracker) -> Tracker:
        may, scene = discord.Permissions(tracker.permissions), Scene(table)
        if len(table.characters) > _LARGE_CAST:
            reply = await asyncio.to_thread(live, scene, brief=not may.embed_links)
        else:
            reply = live(scene, brief=not may.embed_links)
        shown = [embed.to_dict() for embed in reply.embeds], reply.buttons, may.embed_links
        digest = hashlib.sha256(repr(shown).encode()).hexdigest()
        if digest == tracker.digest:
            return tracker
        message = messages.as_cards(reply) if may.embed_links else messages.as_text(reply)
        if tracker.message:
            try:
                await self._edit(tracker, message, reopening_with=_ERASED if home in self._erased_from else "")
            except Unavailable:
                # The edit may have got through, so what the message shows is no longer known.
                await self._published.keep_tracker(home, tracker._replace(digest=""))
                raise
        elif may.view_channel and may.send_messages:
            posted = await self._outbox.post(tracker.venue.channel, message, f"t{tracker.interaction}")
            tracker = tracker._replace(message=posted)
        else:
            raise Barred
        await self._published.keep_tracker(home, tracker := tracker._replace(digest=digest))
        for trouble in (Trouble.DELETED, Trouble.CANNOT_POST):
            await self._published.note_trouble(home, trouble, present=False)
        await self._published.note_trouble(home, Trouble.CANNOT_EMBED, present=not may.embed_links)
        return tracker

    async def _edit(self, tracker: Tracker, message: Message, *, reopening_with: str) -> None:
        """An archived thread takes no edit until a message reopens it. That is worth doing only to remove something."""
        try:
            await self._outbox.edit(tracker.venue.channel, tracker.message, message)
        except Archived:
            if not reopening_with:
                raise
            await self._outbox.post(tracker.venue.channel, {"content": reopening_with}, f"r{tracker.message}")
            await self._outbox.edit(tracker.venue.channel, tracker.message, message)

    async def _pin(self, home: Place, tracker: Tracker) -> None:
        pinned = False
        if discord.Permissions(tracker.permissions).pin_messages:
            with suppress(Barred):
                await self._outbox.pin(tracker.venue.channel, tracker.message)
                pinned = True
        await self._published.note_trouble(home, Trouble.CANNOT_PIN, present=not pinned)
        await self._published.keep_tracker(home, tracker._replace(pinned=pinned))

    async def _close(self, home: Place, tracker: Tracker | None, closing: Closing) -> None:
        if tracker is None:
            return
        if tracker.message:
            with suppress(Gone, Barred, Archived):
                await self._edit(tracker, {"content": closing.value}, reopening_with=closing.value)
                if tracker.pinned:
                    await self._outbox.unpin(tracker.venue.channel, tracker.message)
        await self._published.note_trouble(home, Trouble.DELETED, present=False)
        await self._published.drop_tracker(home)


def _newest_slot(fight: Fight) -> int:
    return max((entry.id for entry in fight.order), default=0)


def _permissions(cause: Cause) -> int:
    """`send_messages` stands for whichever permission it takes to post there."""
    may = cause.interaction.app_permissions & PERMISSIONS
    if isinstance(cause.interaction.channel, discord.Thread):
        may.send_messages = may.send_messages_in_threads
    return may.value


def _with_news(tracker: Tracker, causes: Sequence[Cause]) -> Tracker:
    """Each command tells what the bot may do in its channel. What failed is tried again once that changes."""
    latest = next((cause for cause in reversed(causes) if cause.venue == tracker.venue), None)
    if latest is None or _permissions(latest) == tracker.permissions:
        return tracker
    return tracker._replace(permissions=_permissions(latest), pinned=tracker.pinned or None, halted=False)

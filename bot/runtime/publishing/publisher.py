"""The one way from a change to the messages that follow it: after its commit and its reply, and under no lock."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import discord

from bot.app.caller import Caller, member
from bot.model.table import Table
from bot.runtime import messages
from bot.runtime.answer import failure_of
from bot.runtime.clock import DiscordClock
from bot.runtime.publishing.cues import Cues, has_hidden_fighters
from bot.runtime.publishing.outbox import Outbox
from bot.runtime.publishing.passes import Cause, Next, Passes
from bot.runtime.publishing.reminders import Reminders
from bot.runtime.publishing.trackers import Trackers
from bot.store.database import StoreError
from bot.store.games import Games, Place, Stored
from bot.store.published import Published
from bot.store.records import Records
from bot.views.combat.tracker import advice

_log = logging.getLogger(__name__)

_ASKS_FOR_TRACKER, _NO_NEWS, _HIDDEN = "asks for tracker", "no news", "hidden fighters"


def ask_for_tracker(interaction: discord.Interaction[Any]) -> None:
    """If this command changes the table, a fight gets a fresh tracker in its channel."""
    interaction.extras[_ASKS_FOR_TRACKER] = True


def note_change(interaction: discord.Interaction[Any], before: Table, after: Table) -> None:
    """With no fight and no reminders there is nothing to publish. Finding that out later costs a tenth of a command."""
    interaction.extras[_NO_NEWS] = not any(table.fight or table.settings.remind_hours for table in (before, after))
    interaction.extras[_HIDDEN] = has_hidden_fighters(before) or has_hidden_fighters(after)


class Publisher:
    def __init__(
        self,
        client: discord.Client,
        clock: DiscordClock,
        games: Games,
        records: Records,
        published: Published,
        edit_seconds: float,
    ) -> None:
        """`edit_seconds` is the least time between two edits of one tracker."""
        outbox = Outbox(client)
        self._records, self._published = records, published
        self._trackers = Trackers(outbox, published, records, edit_seconds)
        self._reminders = Reminders(outbox, published, records, games, clock)
        # Apart, so that a tracker waiting out a rate limit holds up no reminder.
        self._passes = (Passes(games, self._track_and_advise), Passes(games, self._reminders.update))
        self._cues = Passes(games, Cues(client, clock).update)

    @contextmanager
    def after_reply(self, interaction: discord.Interaction[Any]) -> Iterator[Callable[[Caller], None]]:
        """Around a command and its reply. Gives what to call just before the command changes its table."""
        changed: list[tuple[Place, Cause]] = []

        def expect_change(caller: Caller) -> None:
            if interaction.extras.get(_NO_NEWS):
                return
            table_id = self._records.home(caller.place).channel
            home = Place(caller.place.server, table_id, table_id)
            cause = Cause(interaction, caller, _ASKS_FOR_TRACKER in interaction.extras)
            changed.append((home, cause))
            self._reminders.interrupt(home)
            for passes in self._passes:
                passes.expect(home, cause)
            if interaction.extras.get(_HIDDEN):
                self._cues.expect(home, cause)

        try:
            yield expect_change
        finally:
            for home, cause in changed:
                cause.answered.set()
                self._wake(home)
                if interaction.extras.get(_HIDDEN):
                    self._cues.wake(home)

    async def review(self, server: int | None = None, *, erased: bool = False) -> None:
        """For what no one table's command tells of: a start, or an erasure throughout a server."""
        try:
            for home in await self._published.tables(server):
                if erased and self._published.tracker(home):
                    self._trackers.note_erasure(home)
                self._wake(home)
                self._cues.wake(home)
                await asyncio.sleep(0)
        except StoreError as error:
            _log.error("Trackers and reminders must wait, as the database cannot be used: %s.", error)

    async def stop(self, patience: float = 0) -> None:
        await asyncio.gather(*(passes.stop(patience) for passes in (*self._passes, self._cues)))

    def _wake(self, home: Place) -> None:
        self._reminders.interrupt(home)
        for passes in self._passes:
            passes.wake(home)

    async def _track_and_advise(self, stored: Stored, causes: Sequence[Cause]) -> Next:
        """Advice follows a GM's own command, which is private and needs no permission. It waits for one if need be."""
        after = await self._trackers.update(stored, causes)
        gm = next((cause for cause in reversed(causes) if member(cause.caller, stored).is_gm), None)
        if gm and (untold := [each for each, told in self._published.troubles(stored.place).items() if not told]):
            telling = gm.interaction.followup.send(**messages.as_cards(advice(untold)), ephemeral=True)
            if await failure_of(telling) is None:
                await self._published.note_told(stored.place, untold)
        return after

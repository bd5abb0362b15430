"""One background job for each table, run again for as long as there is news. Changes that pile up share a pass."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord

from bot.app.caller import Caller
from bot.store.database import StoreError
from bot.store.games import Games, Place, Stored
from bot.store.published import Venue

_log = logging.getLogger(__name__)

RETRY_SECONDS = 60.0


@dataclass(eq=False)
class Cause:
    """A command that changes a table, from just before its commit."""

    interaction: discord.Interaction[Any]
    caller: Caller
    asks_for_tracker: bool
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def venue(self) -> Venue:
        return Venue(self.interaction.channel_id or self.caller.place.channel, self.caller.place.channel)


class Next(NamedTuple):
    """In seconds: how long the next pass must wait, and when one is needed even with no change."""

    pause: float = 0
    alarm: float | None = None


Job = Callable[[Stored, Sequence[Cause]], Awaitable[Next]]


class Passes:
    def __init__(self, games: Games, job: Job) -> None:
        self._games, self._job = games, job
        self._causes: dict[Place, list[Cause]] = {}
        self._stale: set[Place] = set()
        self._alarms: dict[Place, asyncio.TimerHandle] = {}
        self._running: dict[Place, asyncio.Task[None]] = {}
        self._stopping = False

    def expect(self, home: Place, cause: Cause) -> None:
        self._causes.setdefault(home, []).append(cause)

    def wake(self, home: Place) -> None:
        if self._stopping:
            return
        self._stale.add(home)
        if home not in self._running:
            self._running[home] = asyncio.create_task(self._run(home))

    async def stop(self, patience: float) -> None:
        """What is left undone is found again at the next start."""
        self._stopping = True
        if patience and self._running:
            await asyncio.wait(self._running.values(), timeout=patience)
        for alarm in self._alarms.values():
            alarm.cancel()
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def _run(self, home: Place) -> None:
        try:
            while home in self._stale:
                self._stale.remove(home)
                if alarm := self._alarms.pop(home, None):
                    alarm.cancel()
                after = await self._pass(home)
                if after.alarm is not None:
                    self._alarms[home] = asyncio.get_running_loop().call_later(after.alarm, self.wake, home)
                if after.pause:
                    await asyncio.sleep(after.pause)
        finally:
            del self._running[home]

    async def _pass(self, home: Place) -> Next:
        # A cause that is still unanswered may commit after the table is read, so the next pass gets it too.
        spent = {cause for cause in self._causes.get(home, ()) if cause.answered.is_set()}
        try:
            stored = await self._games.load(home)
            causes = list(self._causes.get(home, ()))
            for cause in causes:
                await cause.answered.wait()
            after = await self._job(stored, causes)
        except StoreError as error:
            _log.error("A tracker or reminder must wait, as the database cannot be used: %s.", error)
            return Next(alarm=RETRY_SECONDS)
        except Exception:
            _log.exception("A tracker or reminder failed.")
            after = Next()
        if left := [cause for cause in self._causes.pop(home, ()) if cause not in spent]:
            self._causes[home] = left
        return after

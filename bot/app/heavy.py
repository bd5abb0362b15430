"""Taking turns at heavy work, so that no member can queue ahead of the others or without end."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from bot.app.worker import Worker
from bot.core.refusal import Refusal

_Result = TypeVar("_Result")
QUEUE_LENGTH = 6
# Threads share one interpreter with the event loop, so each one slows every table's commands.
_THREADS = 2


class HeavyWork:
    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._queued: set[int] = set()
        self._thread_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._newest: dict[int, object] = {}
        self._threads = asyncio.Semaphore(_THREADS)

    @contextmanager
    def place_in_queue(self, user: int) -> Iterator[Worker]:
        """Taken before a job's input is fetched, since that is what fills memory."""
        if user in self._queued:
            raise Refusal("I am still working on your last heavy job. Ask again once it is answered.")
        if len(self._queued) >= QUEUE_LENGTH:
            raise Refusal("I have too many heavy jobs waiting just now. Try again in a minute.")
        self._queued.add(user)
        try:
            yield self._worker
        finally:
            self._queued.remove(user)

    async def in_thread(self, user: int, job: Callable[[], _Result]) -> _Result:
        """For play, which cannot be pickled and is never refused: a member's jobs wait for one another."""
        async with self.turn(user):
            return await asyncio.to_thread(job)

    async def unless_overtaken(self, user: int, job: Callable[[], _Result]) -> _Result | None:
        """As `in_thread`, but None if the member has asked this way again before its turn comes."""
        self._newest[user] = job
        async with self.turn(user):
            if self._newest.get(user) is not job:
                return None
            del self._newest[user]
            return await asyncio.to_thread(job)

    @asynccontextmanager
    async def turn(self, user: int) -> AsyncIterator[None]:
        """To run one thread. Take no table's lock within it, as those who hold one wait here."""
        async with self._thread_turns.setdefault(user, asyncio.Lock()), self._threads:
            yield

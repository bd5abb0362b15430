"""How many commands one member may send."""

import asyncio
import math
import time
from collections import Counter, OrderedDict, deque
from collections.abc import Iterator
from contextlib import contextmanager
from weakref import WeakValueDictionary

from bot.core.refusal import Refusal

_WINDOW_SECONDS = 10
_REFUSALS_AT_ONCE = 4


class Flooding(Refusal):
    pass


class FloodGate:
    def __init__(self, limit: int) -> None:
        """A limit of 0 is none."""
        self._limit = limit
        self._admitted: OrderedDict[int, deque[float]] = OrderedDict()  # The longest silent member first.
        self._running: Counter[int] = Counter()
        self._refusing: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()

    @contextmanager
    def admit(self, user: int) -> Iterator[None]:
        if self._limit:
            self._count(user)
        self._running[user] += 1
        try:
            yield
        finally:
            self._running[user] -= 1
            if not self._running[user]:
                del self._running[user]

    def turn_to_refuse(self, user: int) -> asyncio.Semaphore:
        """A refusal costs nearly what a command does, so a flood of them goes out a few at a time."""
        return self._refusing.setdefault(user, asyncio.Semaphore(_REFUSALS_AT_ONCE))

    def _count(self, user: int) -> None:
        now = time.monotonic()
        while self._admitted and next(iter(self._admitted.values()))[-1] <= now - _WINDOW_SECONDS:
            self._admitted.popitem(last=False)
        if self._running[user] >= self._limit:
            raise Flooding("That is too many commands at once, so nothing was changed. Wait for my answers.")
        times = self._admitted.setdefault(user, deque())
        while times and times[0] <= now - _WINDOW_SECONDS:
            times.popleft()
        if len(times) >= self._limit:
            raise Flooding(
                f"That is too many commands: the limit is {self._limit} in {_WINDOW_SECONDS} seconds. "
                f"Nothing was changed. Try again in {math.ceil(times[0] + _WINDOW_SECONDS - now)} s."
            )
        times.append(now)
        self._admitted.move_to_end(user)

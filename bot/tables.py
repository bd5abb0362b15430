"""One action at a time for each table: load, act, build the reply, commit."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from typing import TypeVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.rules import combat, limits
from bot.rules.dice import DiceSource
from bot.rules.events import DiceRolled, Died, Entry, Event, Mark, Restored, Standing, Warned
from bot.rules.play import Play
from bot.rules.refusal import Refusal
from bot.rules.table import Table
from bot.seat import Seat
from bot.store import archive
from bot.store.games import Change, Games, Logged, Place, Stored
from bot.store.records import Records

_Reply = TypeVar("_Reply")
# Threads share one interpreter with the event loop, so each one slows every table's commands.
_HEAVY_THREADS = 2


class AlreadyApplied(Exception):
    """Discord sent this interaction before, and it was answered then."""


@dataclass(frozen=True)
class Caller:
    place: Place
    user: int
    roles: frozenset[int]
    manages: bool
    interaction: int
    time: int


class Tables:
    def __init__(self, games: Games, records: Records, dice: DiceSource) -> None:
        self.dice = dice
        self._games = games
        self._records = records
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._heavy_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._heavy_threads = asyncio.Semaphore(_HEAVY_THREADS)

    def table_id(self, caller: Caller) -> int:
        """The id of the channel whose table the caller plays at."""
        return self._records.home(caller.place).channel

    async def heavy(self, caller: Caller, job: Callable[[], _Reply]) -> _Reply:
        """Off the event loop, and one at a time for each table, so that no table can queue ahead of the others."""
        async with self._heavy_turns.setdefault(self.table_id(caller), asyncio.Lock()), self._heavy_threads:
            return await asyncio.to_thread(job)

    async def seat(self, caller: Caller) -> Seat:
        """A look at the table as last committed."""
        return seated(caller, await self._load(caller))

    def hold(self, place: Place, interaction: int = 0) -> AbstractAsyncContextManager[Stored]:
        """The table that plays at this place, which nobody else can change meanwhile."""
        return self.hold_own(self._records.home(place), interaction)

    @asynccontextmanager
    async def hold_own(self, home: Place, interaction: int = 0) -> AsyncIterator[Stored]:
        """A channel's own table, even one that a link has set aside."""
        async with self._locks.setdefault(home.channel, asyncio.Lock()):
            stored = await self._games.load(home, interaction)
            if stored.already_applied:
                raise AlreadyApplied
            yield stored

    async def act(
        self,
        caller: Caller,
        action: Callable[[Play, Seat], bool | None],
        present: Callable[[Play, bool], _Reply],
        *,
        heavy: bool = False,
    ) -> _Reply:
        """`action` returns true when its result is for the caller's eyes only."""
        async with self.hold(caller.place, caller.interaction) as stored:
            play = Play(stored.table, self.dice, caller.interaction)

            def run() -> _Reply:
                private = action(play, seated(caller, stored))
                combat.end_if_deserted(play)
                return present(play, bool(private))

            reply = await self.heavy(caller, run) if heavy else run()
            await self._games.commit(stored, _change(caller, play.table, play.events, used_dice=play.used_dice))
        return reply

    async def undo(self, caller: Caller, present: Callable[[Table, Table, Entry], _Reply]) -> _Reply:
        async with self.hold(caller.place, caller.interaction) as stored:
            latest = await self._games.latest_change(stored.place)
            if latest is None:
                raise Refusal(f"There is nothing to undo. Undo reaches back {limits.UNDO_DEPTH} changes.")
            if latest.logged.user != caller.user:
                seated(caller, stored).require_gm("undo someone else's change")
            if latest.used_dice:
                seated(caller, stored).require_gm("undo a change in which a die was rolled or entered")
            # The log still knows the ids that were handed out, so they are never used again.
            table = replace(latest.table, next_id=max(latest.table.next_id, stored.table.next_id))
            change = _change(caller, table, _gist(latest.logged.entry), Mark.UNDO)
            reply = present(stored.table, table, change.logged.entry)
            await self._games.commit_undo(stored, latest, change)
        return reply

    async def export(self, caller: Caller) -> tuple[bytes, int, bool]:
        """The file, the log entries in it, and whether older ones were left out."""
        async with self.hold(caller.place) as stored:
            seated(caller, stored).require_gm("export the table")
            log = await self._games.recent_log(stored, limits.RESTORE_BYTES)
        content, fitted = await self.heavy(caller, lambda: archive.write(caller.place.server, stored.table, log))
        return content, fitted, fitted < len(log)

    async def restore(self, caller: Caller, content: bytes, present: Callable[[Play], _Reply]) -> _Reply:
        table, log = await self.heavy(caller, lambda: archive.read(content, caller.place.server))
        play = Play(table, self.dice, caller.interaction)
        unowned = sum(each.owner is None and not each.npc for each in table.characters)
        play.emit(Restored(len(table.characters), unowned))
        async with self.hold(caller.place, caller.interaction) as stored:
            seated(caller, stored).require_gm("restore a table")
            reply = present(play)
            await self._games.commit_restore(stored, _change(caller, table, play.events), log)
        return reply

    async def log(self, caller: Caller, character: int | None, *, skip: int, most: int) -> list[Logged]:
        return await self._games.log(await self._load(caller), skip=skip, most=most, character=character)

    async def entry(self, caller: Caller, interaction: int) -> Entry | None:
        return await self._games.entry(self._records.home(caller.place), interaction)

    async def _load(self, caller: Caller) -> Stored:
        return await self._games.load(self._records.home(caller.place))


def seated(caller: Caller, stored: Stored) -> Seat:
    appointed = caller.user in stored.gms or not stored.gms.isdisjoint(caller.roles)
    return Seat(stored.table, caller.user, caller.manages or appointed)


def _change(
    caller: Caller, table: Table, events: list[Event], mark: Mark = Mark.DONE, *, used_dice: bool = False
) -> Change:
    assert events, "every change tells what happened"
    return Change(table, caller.interaction, Logged(Entry(tuple(events), caller.time, mark), caller.user), used_dice)


def _gist(entry: Entry) -> list[Event]:
    """Enough of an entry to say what an undo took back."""
    telling: list[Event] = [event for event in entry.events if not isinstance(event, DiceRolled | Standing | Warned)]
    deaths = [event for event in telling[6:] if isinstance(event, Died)]
    return [*telling[:6], *deaths[:4]] or [entry.events[0]]

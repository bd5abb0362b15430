"""One action at a time for each table: load, act, build the reply, commit."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.app.heavy import HeavyWork
from bot.app.permissions import Member, Seat
from bot.app.worker import Worker
from bot.core import limits
from bot.core.dice import DiceSource
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.events import Entry, Event, Mark
from bot.model.events.injury import Died, Standing
from bot.model.events.table import AndMore, DiceRolled, Restored, Warned
from bot.model.table import Table
from bot.rules import validate
from bot.rules.action import Play
from bot.rules.combat import turns
from bot.store import archive, documents
from bot.store.games import Change, Games, Logged, Place, Stored
from bot.store.records import Records

_Reply = TypeVar("_Reply")
_Arguments = ParamSpec("_Arguments")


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


class Export(NamedTuple):
    content: bytes
    entries: int
    trimmed: bool  # Older log entries were left out.
    damaged: bool


class Tables:
    def __init__(self, games: Games, records: Records, dice: DiceSource, worker: Worker) -> None:
        self.dice = dice
        self._games = games
        self._records = records
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._heavy = HeavyWork(worker)

    def table_id(self, caller: Caller) -> int:
        """The id of the channel whose table the caller plays at."""
        return self._records.home(caller.place).channel

    async def heavy(self, caller: Caller, job: Callable[[], _Reply]) -> _Reply:
        """In a thread, for a job that needs the dice or a closure."""
        return await self._heavy.in_thread(caller.user, job)

    async def in_worker(
        self, caller: Caller, job: Callable[_Arguments, _Reply], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Reply:
        """A top-level function, in the worker process. Its arguments and result must pickle; a Refusal comes back."""
        with self._heavy.place_in_queue(caller.user) as worker:
            return await worker.run(partial(job, *args, **kwargs))

    async def seat(self, caller: Caller) -> Seat:
        """A look at the table as last committed."""
        return seated(caller, await self._load(caller))

    async def member(self, caller: Caller) -> Member:
        return member(caller, await self._load(caller))

    async def table_if_readable(self, caller: Caller) -> Table | None:
        return (await self._load(caller)).table_if_readable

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

            def run() -> tuple[_Reply, Change]:
                private = action(play, seated(caller, stored))
                turns.end_if_deserted(play)
                document = _storable(stored.table, play.table)
                return present(play, bool(private)), _change(caller, document, play.events, used_dice=play.used_dice)

            reply, change = await self.heavy(caller, run) if heavy else run()
            await self._games.commit(stored, change)
        return reply

    async def undo(self, caller: Caller, present: Callable[[Table | None, Table | None, Logged], _Reply]) -> _Reply:
        """`present` is given the table as it was and as it is now, or None for one that cannot be read."""
        async with self.hold(caller.place, caller.interaction) as stored:
            latest = await self._games.latest_change(stored.place)
            if latest is None:
                raise Refusal(f"There is nothing to undo. Undo reaches back {limits.UNDO_DEPTH} changes.")
            if latest.logged.user != caller.user:
                member(caller, stored).require_gm("undo someone else's change")
            if latest.used_dice:
                member(caller, stored).require_gm("undo a change in which a die was rolled or entered")
            table, document = documents.table_in(latest.document), latest.document
            if table:
                # The log still knows the ids that were handed out, so they are never used again.
                table = replace(table, next_id=max(table.next_id, documents.next_id_in(stored.document)))
                document = documents.of_table(table)
            elif stored.table_if_readable:
                raise Refusal("The table from before that change is damaged, so undo cannot reach past it.")
            change = _change(caller, document, _gist(latest.logged.entry), Mark.UNDO)
            reply = present(stored.table_if_readable, table, latest.logged)
            await self._games.commit_undo(stored, latest, change)
        return reply

    async def export(self, caller: Caller) -> Export:
        async with self.hold(caller.place) as stored:
            member(caller, stored).require_gm("export the table")
            log = await self._games.recent_log(stored, limits.RESTORE_BYTES)
        table = stored.table_if_readable or stored.document
        content, fitted = await self.heavy(caller, lambda: archive.write(caller.place.server, table, log))
        return Export(content, fitted, fitted < len(log), stored.table_if_readable is None)

    async def restore(self, caller: Caller, content: bytes, present: Callable[[Play], _Reply]) -> _Reply:
        table, log = await self.heavy(caller, lambda: archive.read(content, caller.place.server))
        play = Play(table, self.dice, caller.interaction)
        unowned = sum(each.owner is None and not each.npc for each in table.characters)
        play.emit(Restored(len(table.characters), unowned))
        async with self.hold(caller.place, caller.interaction) as stored:
            member(caller, stored).require_gm("restore a table")
            reply = present(play)
            await self._games.commit_restore(stored, _change(caller, documents.of_table(table), play.events), log)
        return reply

    async def log(self, caller: Caller, character: int | None, *, skip: int, most: int) -> list[Logged]:
        return await self._games.log(await self._load(caller), skip=skip, most=most, character=character)

    async def entry(self, caller: Caller, interaction: int) -> Entry | None:
        return await self._games.entry(self._records.home(caller.place), interaction)

    async def _load(self, caller: Caller) -> Stored:
        return await self._games.load(self._records.home(caller.place))


def member(caller: Caller, stored: Stored) -> Member:
    appointed = caller.user in stored.gms or not stored.gms.isdisjoint(caller.roles)
    return Member(caller.user, caller.manages or appointed)


def seated(caller: Caller, stored: Stored) -> Seat:
    return Seat(caller.user, member(caller, stored).is_gm, stored.table)


def _storable(before: Table, after: Table) -> str:
    try:
        validate.verify_change(before, after)
    except Refusal as cause:
        raise documents.Unstorable(cause) from cause
    return documents.of_table(after)


def _change(
    caller: Caller, document: str, events: list[Event], mark: Mark = Mark.DONE, *, used_dice: bool = False
) -> Change:
    assert events, "every change tells what happened"
    logged = Logged(Entry(tuple(events), caller.time, mark), caller.user)
    return Change(document, caller.interaction, logged, used_dice)


def _gist(entry: Entry) -> list[Event]:
    """Enough of an entry to say what an undo took back."""
    telling: list[Event] = [event for event in entry.events if not isinstance(event, DiceRolled | Standing | Warned)]
    deaths = [event for event in telling[6:] if isinstance(event, Died)]
    untold = [AndMore()] * (len(telling[6:]) > len(deaths[:4]))
    return [*telling[:6], *deaths[:4], *untold] or [entry.events[0]]

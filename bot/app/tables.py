"""One action at a time for each table: load, act, build the reply, commit."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from functools import partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from bot.app import entries, undoing
from bot.app.caller import Caller, member, member_among, permissions_at
from bot.app.heavy import HeavyWork
from bot.app.permissions import Member, Permissions
from bot.app.seeded_dice import SeededDice
from bot.app.worker import Worker
from bot.core import limits
from bot.core.dice import DiceSource
from bot.core.refusal import Refusal
from bot.model.events import Event, Mark, is_wholly_hidden
from bot.model.events.table import Restored
from bot.model.table import Table
from bot.model.table_data import Export
from bot.rules import validate
from bot.rules.combat import turns
from bot.rules.play import Play
from bot.store import archive, documents
from bot.store.database import StoreError
from bot.store.documents import Document
from bot.store.games import Change, Games, Place, Stored, Undoable
from bot.store.log import Logged, LogReader
from bot.store.records import Records
from bot.views.visibility import Scene

__all__ = ["AlreadyApplied", "Caller", "Tables"]

_Reply = TypeVar("_Reply")
_Arguments = ParamSpec("_Arguments")
_TakingBack = Callable[[Table, Table, Logged, Sequence[Event]], _Reply]
_LARGE_BYTES = 64_000


class AlreadyApplied(Exception):
    """Discord sent this interaction before, and it was answered then."""


class _Lock(asyncio.Lock):
    holds = 0


class Tables:
    def __init__(self, games: Games, records: Records, dice: DiceSource, worker: Worker) -> None:
        self.dice = dice
        self._games = games
        self._records = records
        self._locks: WeakValueDictionary[int, _Lock] = WeakValueDictionary()
        self._heavy = HeavyWork(worker)

    def table_id(self, caller: Caller) -> int:
        """The id of the channel whose table the caller plays at."""
        return self._records.home(caller.place).channel

    async def heavy(self, caller: Caller, job: Callable[[], _Reply]) -> _Reply:
        """In a thread, for a job that needs the dice or a closure."""
        return await self._heavy.in_thread(caller.user, job)

    def place_in_queue(self, caller: Caller) -> AbstractContextManager[Worker]:
        """For a job whose input must be fetched first. A member has one place at most, and there are few in all."""
        return self._heavy.place_in_queue(caller.user)

    async def in_worker(
        self, caller: Caller, job: Callable[_Arguments, _Reply], /, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> _Reply:
        """A top-level function, in the worker process. Its arguments and result must pickle; a Refusal comes back."""
        with self.place_in_queue(caller) as worker:
            return await worker.run(partial(job, *args, **kwargs))

    async def permissions(self, caller: Caller) -> Permissions:
        """A look at the table as last committed. To search it, use `show`: a near miss among many names is slow."""
        return permissions_at(caller, await self._load(caller))

    async def member(self, caller: Caller) -> Member:
        return member(caller, await self._load(caller))

    async def table_if_readable(self, caller: Caller) -> Table | None:
        return (await self._load(caller)).document.table

    @asynccontextmanager
    async def hold(self, place: Place, interaction: int = 0) -> AsyncIterator[Stored]:
        """The table that plays at this place, which nobody else can change meanwhile."""
        while True:
            async with self.hold_own(home := self._records.home(place), interaction) as stored:
                # What it waited for may have been a link, an unlink or a wipe.
                if home == self._records.home(place):
                    yield stored
                    return

    @asynccontextmanager
    async def hold_own(self, home: Place, interaction: int = 0) -> AsyncIterator[Stored]:
        """A channel's own table, even one that a link has set aside."""
        async with (lock := self._locks.setdefault(home.channel, _Lock())):
            lock.holds += 1
            stored = await self._games.load(home, interaction)
            if stored.already_applied:
                raise AlreadyApplied
            yield stored

    def holds_since(self, home: Place) -> Callable[[], int]:
        """Counts the times that a table is held from now on. Every change to it takes one."""
        lock = self._locks.setdefault(home.channel, _Lock())
        so_far = lock.holds
        return lambda: lock.holds - so_far

    async def act(
        self,
        caller: Caller,
        action: Callable[[Play, Permissions], bool | None],
        present: Callable[[Play, Scene], _Reply],
        *,
        heavy: bool = False,
    ) -> _Reply:
        """`action` returns true when its result is for the caller's eyes only."""
        async with self.hold(caller.place, caller.interaction) as stored:
            play = Play(stored.table, self.dice, caller.interaction)

            def run() -> tuple[_Reply, Change]:
                asker = permissions_at(caller, stored)
                private = action(play, asker)
                turns.settle(play)
                scene = asker.scene_of(play.table, private=bool(private) or is_wholly_hidden(play.events))
                storable = _storable(stored, play.table)
                return present(play, scene), _change(caller, storable, play.events, used_dice=play.used_dice)

            reply, change = await self.heavy(caller, run) if heavy or _is_large(stored) else run()
            await caller.still_waiting()
            await self._games.commit(stored, change)
        return reply

    async def show(self, caller: Caller, view: Callable[[Permissions], _Reply]) -> _Reply:
        stored = await self._load(caller)
        run = partial(view, permissions_at(caller, stored))
        return await self.heavy(caller, run) if _is_large(stored) else run()

    async def suggest(self, caller: Caller, offers: Callable[[Permissions], list[_Reply]]) -> list[_Reply]:
        """No rate limit counts these, so at a large table only a member's newest request is worked out."""
        stored = await self._load(caller)
        run = partial(offers, permissions_at(caller, stored))
        return (await self._heavy.unless_overtaken(caller.user, run) or []) if _is_large(stored) else run()

    async def undo(self, caller: Caller, present: Callable[[Table | None, Table | None, Logged], _Reply]) -> _Reply:
        """`present` is given the table as it was and as it is now, or None for one that cannot be read."""
        async with self.hold(caller.place, caller.interaction) as stored:
            latest = await undoing.latest(self.undoable(stored), member(caller, stored))
            logged = latest.change.logged

            def run() -> tuple[_Reply, Change]:
                change = _change(caller, undoing.table_before(stored, latest), undoing.gist(logged.entry), Mark.UNDO)
                return present(stored.document.table, change.document.table, logged), change

            reply, change = await self.heavy(caller, run)
            await caller.still_waiting()
            await self._games.commit_undo(stored, latest.change, change)
        return reply

    async def undo_for(self, caller: Caller, name: str, present: _TakingBack[_Reply]) -> _Reply:
        """The last change to one character. It is a change of its own, which a plain undo takes back in turn."""
        async with self.hold(caller.place, caller.interaction) as stored:
            asker, play = permissions_at(caller, stored), Play(stored.table, self.dice, caller.interaction)
            character = await self.heavy(caller, partial(asker.anyone, name))
            alone = await undoing.one_character(play, character, self.undoable(stored), stored, asker)
            return await self._commit_taking_back(caller, stored, play, alone, present)

    async def own_last_change(self, caller: Caller) -> undoing.Alone:
        """What `undo_own` would take back, found by a trial with dice that do not count."""
        async with self.hold(caller.place) as stored:
            trial = Play(stored.table, SeededDice(0), caller.interaction)
            return await undoing.own_last(trial, self.undoable(stored), stored, member(caller, stored))

    async def undo_own(self, caller: Caller, stamp: int, present: _TakingBack[_Reply]) -> _Reply:
        async with self.hold(caller.place, caller.interaction) as stored:
            play = Play(stored.table, self.dice, caller.interaction)
            alone = await undoing.own_last(play, self.undoable(stored), stored, member(caller, stored))
            if alone.stamp != stamp:
                raise Refusal("That is no longer your last change. Use /undo again.")
            return await self._commit_taking_back(caller, stored, play, alone, present)

    async def note(self, caller: Caller, events: Sequence[Event]) -> None:
        """Logs what changes nothing, and so cannot be undone. Where there is no table, there is no log."""
        async with self.hold(caller.place, caller.interaction) as stored:
            await caller.still_waiting()
            await self._records.note(stored.place, (caller.interaction, *entries.row(caller, events)))

    async def export(self, caller: Caller) -> Export:
        """It loads no table, so that it works however much of the database is damaged."""
        home, gms = self._records.home(caller.place), frozenset[int]()
        with suppress(StoreError):
            gms = self._games.gms(home)
        member_among(caller, gms).require_gm("export the table")
        with self.place_in_queue(caller) as worker:
            async with self._locks.setdefault(home.channel, _Lock()):
                contents = await self.heavy(caller, partial(self._games.contents, home))
            return await worker.run(partial(archive.exported, home.server, contents))

    async def export_held(self, caller: Caller, held: Stored) -> Export:
        with self.place_in_queue(caller) as worker:
            contents = await self.heavy(caller, partial(self._games.contents, held.place))
            return await worker.run(partial(archive.exported, held.place.server, contents))

    async def look_at(self, home: Place) -> Stored:
        """As last committed, with no wait."""
        return await self._games.load(home)

    async def restore(
        self, caller: Caller, download: Callable[[], Awaitable[bytes]], present: Callable[[Table | None, Play], _Reply]
    ) -> _Reply:
        """`present` is also given the table that is replaced, or None if that cannot be read."""

        def prepare(text: bytes, replaced: Table | None) -> tuple[_Reply, Change]:
            document = documents.read(text)
            assert document.table, "the worker has read it back"
            play, characters = Play(document.table, self.dice, caller.interaction), document.table.in_view
            play.emit(Restored(len(characters), sum(each.owner is None and not each.npc for each in characters)))
            return present(replaced, play), _change(caller, document, play.events)

        with self.place_in_queue(caller) as worker:
            text, log = await worker.run(partial(archive.restorable, await download(), caller.place.server))
            async with self.hold(caller.place, caller.interaction) as stored:
                member(caller, stored).require_gm("restore a table")
                reply, change = await self.heavy(caller, partial(prepare, text, stored.document.table))
                await caller.still_waiting()
                await self._games.commit_restore(stored, change, log)
        return reply

    async def show_log(self, caller: Caller, view: Callable[[Permissions, LogReader], _Reply]) -> _Reply:
        # The table is read only after the wait, or entries made since would be shown under its old secrets.
        async with self._heavy.turn(caller.user):
            stored = await self._load(caller)
            return await asyncio.to_thread(self._with_log, stored, partial(view, permissions_at(caller, stored)))

    async def read_log(self, caller: Caller, held: Stored, job: Callable[[LogReader], _Reply]) -> _Reply:
        return await self.heavy(caller, partial(self._with_log, held, job))

    def undoable(self, held: Stored) -> AsyncIterator[Undoable]:
        """Each change that undo can reach at a held table, newest first, with the table as it was before."""
        return self._games.undoable(held.place)

    async def _commit_taking_back(
        self, caller: Caller, stored: Stored, play: Play, alone: undoing.Alone, present: _TakingBack[_Reply]
    ) -> _Reply:
        reply = present(stored.table, play.table, alone.taken_back, alone.since)
        change = _change(caller, _storable(stored, play.table), play.events, used_dice=play.used_dice)
        await caller.still_waiting()
        await self._games.commit(stored, change)
        return reply

    def _with_log(self, stored: Stored, job: Callable[[LogReader], _Reply]) -> _Reply:
        with self._games.log_reader(stored) as log:
            return job(log)

    async def _load(self, caller: Caller) -> Stored:
        return await self._games.load(self._records.home(caller.place))


def _is_large(stored: Stored) -> bool:
    """Whether one command could hold the event loop for long enough that a burst of them would be felt."""
    return len(stored.document.text) > _LARGE_BYTES


def _storable(before: Stored, after: Table) -> Document:
    try:
        validate.verify_change(before.table, after)
    except Refusal as cause:
        raise documents.Unstorable(cause) from cause
    storable = documents.of_table(after, before.document)
    size = len(storable.text)
    if size > max(len(before.document.text), limits.FULL_TABLE_BYTES) and (
        size > limits.TABLE_BYTES or _holdings(after) > _holdings(before.table)
    ):
        raise Refusal(
            f"This table is full, at {size / 1e6:.1f} MB, so nothing was changed. "
            "Delete some characters, weapons or queued jobs first."
        )
    return storable


def _holdings(table: Table) -> int:
    return sum(1 + len(each.weapons) + len(each.jobs) for each in table.characters)


def _change(
    caller: Caller, document: Document, events: list[Event], mark: Mark = Mark.DONE, *, used_dice: bool = False
) -> Change:
    return Change(document, caller.interaction, entries.row(caller, events, mark), used_dice)

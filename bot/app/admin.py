"""Looking after tables from outside the game: GMs, links, and erasing on request or after 30 days."""

from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from datetime import timedelta
from typing import NamedTuple

from bot.app import entries
from bot.app.caller import Caller, member
from bot.app.forgetting import erasure_of, stake_in
from bot.app.tables import Tables
from bot.core.refusal import NeedsGm, Refusal
from bot.model.events import Event
from bot.model.events.table import GmsChanged, LinkChanged, TableRecovered
from bot.model.table import Table
from bot.model.table_data import Export, Lost, Stake
from bot.store.games import Place
from bot.store.log import Row
from bot.store.records import Records

RETENTION = timedelta(days=30)


class Access(NamedTuple):
    home: int
    links: list[int]
    gms: frozenset[int]


class Forgotten(NamedTuple):
    characters: int
    unreadable_tables: int  # Those that still name the member.


class Admin:
    def __init__(self, tables: Tables, records: Records) -> None:
        self._tables = tables
        self._records = records

    async def access(self, caller: Caller) -> Access:
        async with self._tables.hold(caller.place) as stored:
            return Access(stored.place.channel, await self._records.guests(stored.place), stored.gms)

    async def appoint(self, caller: Caller, appointee: int, *, role: bool) -> None:
        async with self._tables.hold(caller.place, caller.interaction) as stored:
            if not (caller.manages and appointee in (caller.user, *caller.roles)):
                member(caller, stored).require_gm("appoint GMs")
            if appointee in stored.gms:
                raise Refusal("They are already appointed at this table.")
            await caller.still_waiting()
            await self._records.appoint(stored.place, appointee, _note(caller, GmsChanged(appointed=True, role=role)))

    async def make_gm(self, caller: Caller) -> bool:
        """For a manager who has just acted as the GM. False if they are one by now."""
        async with self._tables.hold(caller.place) as stored:
            if is_new := not member(caller, stored).is_gm:
                await self._records.appoint(stored.place, caller.user)
        return is_new

    async def dismiss(self, caller: Caller, appointee: int, *, role: bool) -> None:
        async with self._tables.hold(caller.place, caller.interaction) as stored:
            member(caller, stored).require_gm("dismiss GMs")
            if appointee not in stored.gms:
                raise Refusal(
                    "They were not appointed at this table. A GM through a role is one until the role is dismissed."
                )
            await caller.still_waiting()
            await self._records.dismiss(stored.place, appointee, _note(caller, GmsChanged(appointed=False, role=role)))

    async def link(self, here: Caller, there: Caller) -> int:
        """Gives the channel whose table it is, which is a third one if `there` is linked itself."""
        home = self._records.home(there.place)
        async with self._tables.hold(here.place, here.interaction) as stored:
            member(here, stored).require_gm("link channels")
            if not (await self._tables.member(there)).is_gm:
                raise NeedsGm("You must be a GM of that channel's table too.")
            if home.channel == stored.place.channel:
                raise Refusal("This channel already plays at that table.")
            if stored.place.channel != here.place.channel:
                raise Refusal("This channel is linked to another table. Use /gm unlink first.")
            if stored.table.characters:
                raise Refusal("This channel has characters of its own. Save them with /gm export, then /gm wipe.")
            if await self._records.guests(here.place):
                raise Refusal("Other channels play at this one's table. Use /gm unlink in each of them first.")
            await here.still_waiting()
            await self._records.link(here.place, home, _note(here, LinkChanged(here.place.channel, linked=True)))
        return home.channel

    async def unlink(self, caller: Caller) -> int:
        """Gives the channel whose table was left."""
        async with self._tables.hold(caller.place, caller.interaction) as stored:
            if not caller.manages:
                member(caller, stored).require_gm("unlink a channel")
            if stored.place.channel == caller.place.channel:
                raise Refusal("This channel is not linked. Use /gm unlink where /gm link was used.")
            if await self._records.is_lost(stored.place) and len(await self._records.guests(stored.place)) == 1:
                raise Refusal(
                    "That table's own channel is gone, so only this link keeps it. /gm recover moves it here for good."
                )
            note = _note(caller, LinkChanged(caller.place.channel, linked=False))
            await caller.still_waiting()
            await self._records.unlink(caller.place, stored.place, note)
        return stored.place.channel

    async def wipe(
        self, caller: Caller, table_id: int, asked: int, hand_over: Callable[[Export], Awaitable[None]]
    ) -> list[int]:
        """Gives the other channels that played at the table. Nothing is deleted unless `hand_over` returns."""
        async with self._tables.hold(caller.place) as stored:
            if stored.place.channel != table_id:
                raise Refusal("This channel plays at another table now, so nothing was deleted. Ask again.")
            if not await self._records.dates_from_before(stored.place, asked):
                raise Refusal("That table was empty, or has been wiped already, so nothing was deleted.")
            member(caller, stored).require_gm("wipe the table")
            channels = [table_id, *await self._records.guests(stored.place)]
            await caller.still_waiting()
            await hand_over(await self._tables.export_held(caller, stored))
            await self._records.wipe(stored.place)
        return [channel for channel in channels if channel != caller.place.channel]

    async def lost_tables(self, caller: Caller) -> list[Lost]:
        _require_manager(caller)
        lost, kept_for = await self._records.lost_tables(caller.place.server), int(RETENTION.total_seconds())
        found = []
        for place, since in lost.items():
            table = (await self._tables.look_at(place)).document.table
            cast = tuple(each.name for each in sorted(table.in_view, key=lambda each: each.npc)) if table else None
            until = None if await self._records.guests(place) else since + kept_for
            found.append(Lost(place.channel, cast, since, until))
        return found

    async def recover(self, caller: Caller, table_id: int) -> None:
        _require_manager(caller)
        here, lost = caller.place, Place(caller.place.server, table_id, table_id)
        async with AsyncExitStack() as stack:
            held = {
                place.channel: await stack.enter_async_context(self._tables.hold_own(place, caller.interaction))
                for place in sorted({lost.channel: lost, here.channel: here}.values())
            }
            if all(place.channel != table_id for place in await self._records.lost_tables(here.server)):
                raise Refusal("That table has been recovered or erased since. /gm recover lists those that are left.")
            if self._records.home(here).channel not in (here.channel, table_id):
                raise Refusal("This channel is linked to another table. Use /gm unlink first.")
            own = held[here.channel]
            if own.table != Table() or await anext(self._tables.undoable(own), None) is not None:
                raise Refusal("This channel has a table of its own. Use a new channel, or /gm wipe this one first.")
            await caller.still_waiting()
            await self._records.move(lost, here, _note(caller, TableRecovered()))

    async def stakes(self, caller: Caller) -> list[Stake]:
        """What /forget-me would take."""
        places = await self._records.tables_naming(caller.place.server, caller.user)
        return [stake_in(await self._tables.look_at(place), caller.user) for place in places]

    async def forget(self, caller: Caller, agreed: Callable[[list[Stake]], bool]) -> Forgotten:
        """From every table at once. They are held in the order of their ids, so that two holders cannot deadlock."""
        async with AsyncExitStack() as stack:
            stack.enter_context(self._tables.place_in_queue(caller))
            places = await self._records.tables_naming(caller.place.server, caller.user)
            # Each is worked out alone first, so that a long log keeps no other table waiting.
            drafts = []
            for place in places:
                async with self._tables.hold_own(place) as stored:
                    drafts.append((await erasure_of(caller, stored, self._tables), self._tables.holds_since(place)))
            held = [await stack.enter_async_context(self._tables.hold_own(place)) for place in places]
            if not agreed(stakes := [stake_in(stored, caller.user) for stored in held]):
                raise Refusal("What you have here has changed since that list, so nothing was deleted. Ask again.")
            found = [
                draft if holds() == 1 else await erasure_of(caller, stored, self._tables)
                for stored, (draft, holds) in zip(held, drafts, strict=True)
            ]
            await caller.still_waiting()
            await self._records.forget(caller.user, [erasure for erasure, _ in found])
        return Forgotten(sum(len(each.characters) for each in stakes), sum(is_named for _, is_named in found))

    async def take_stock(self, server: int | None, now: int, exists: Callable[[Place], bool]) -> None:
        """Start the clock on places that are gone and stop it for those that are back."""
        answers = [(place, exists(place)) for place in await self._records.places(server)]
        lost = [place for place, answer in answers if not answer]
        await self._records.note_departures(lost, [place for place, answer in answers if answer], now)

    async def note_deleted(self, server: int, channel: int, now: int) -> None:
        lost = [place for place in await self._records.places(server) if channel in (place.channel, place.parent)]
        await self._records.note_departures(lost, [], now, deleted=True)

    async def purge(self, now: int) -> int:
        lost_before, purged = now - int(RETENTION.total_seconds()), 0
        for place in await self._records.expire(lost_before):
            async with self._tables.hold_own(place):
                purged += await self._records.purge(place, lost_before)
        return purged


def _note(caller: Caller, event: Event) -> Row:
    return caller.interaction, *entries.row(caller, [event])


def _require_manager(caller: Caller) -> None:
    if not caller.manages_server:
        raise Refusal("Only someone whose role has Manage Server or Manage Channels can recover a table.")

"""Looking after tables from outside the game: GMs, links, and erasing on request or after 30 days."""

from collections.abc import Callable
from contextlib import AsyncExitStack
from datetime import timedelta
from typing import NamedTuple

from bot.app.caller import Caller, member
from bot.app.forgetting import Forgotten, erasure_of
from bot.app.tables import Tables
from bot.core.refusal import Refusal
from bot.model.events import Entry, Event
from bot.model.events.table import GmsChanged, LinkChanged
from bot.store.games import Place
from bot.store.log import Logged
from bot.store.records import LogNote, Records

RETENTION = timedelta(days=30)


class Access(NamedTuple):
    home: int
    links: list[int]
    gms: frozenset[int]


class Admin:
    def __init__(self, tables: Tables, records: Records) -> None:
        self._tables = tables
        self._records = records

    async def access(self, caller: Caller) -> Access:
        async with self._tables.hold(caller.place) as stored:
            return Access(stored.place.channel, await self._records.guests(stored.place), stored.gms)

    async def appoint(self, caller: Caller, appointee: int, *, role: bool) -> None:
        async with self._tables.hold(caller.place, caller.interaction) as stored:
            member(caller, stored).require_gm("appoint GMs")
            if appointee in stored.gms:
                raise Refusal("They are already appointed at this table.")
            await caller.still_waiting()
            await self._records.appoint(stored.place, appointee, _note(caller, GmsChanged(appointed=True, role=role)))

    async def dismiss(self, caller: Caller, appointee: int, *, role: bool) -> None:
        async with self._tables.hold(caller.place, caller.interaction) as stored:
            member(caller, stored).require_gm("dismiss GMs")
            if appointee not in stored.gms:
                raise Refusal(
                    "They were not appointed at this table. Anyone with Manage Server or Manage Channels is a GM "
                    "until they lose that permission, and one appointed through a role until the role is dismissed."
                )
            await caller.still_waiting()
            await self._records.dismiss(stored.place, appointee, _note(caller, GmsChanged(appointed=False, role=role)))

    async def link(self, here: Caller, there: Caller) -> int:
        """Gives the channel whose table it is, which is a third one if `there` is linked itself."""
        home = self._records.home(there.place)
        async with self._tables.hold(here.place, here.interaction) as stored:
            member(here, stored).require_gm("link channels")
            if not (await self._tables.member(there)).is_gm:
                raise Refusal("You must be a GM of that channel's table too. Ask one of its GMs.")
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
                    "That table's own channel is gone, so only this link keeps it. To move it here for good, use "
                    "/gm export, /gm wipe and then /gm restore."
                )
            note = _note(caller, LinkChanged(caller.place.channel, linked=False))
            await caller.still_waiting()
            await self._records.unlink(caller.place, stored.place, note)
        return stored.place.channel

    async def wipe(self, caller: Caller, table_id: int) -> list[int]:
        """Gives the other channels that played at the table."""
        async with self._tables.hold(caller.place) as stored:
            member(caller, stored).require_gm("wipe the table")
            if stored.place.channel != table_id:
                raise Refusal("This channel plays at another table now, so nothing was deleted. Ask again.")
            channels = [table_id, *await self._records.guests(stored.place)]
            await caller.still_waiting()
            await self._records.wipe(stored.place)
        return [channel for channel in channels if channel != caller.place.channel]

    async def forget(self, caller: Caller) -> Forgotten:
        """From every table of the server at once. They are held in the order of their ids, so two cannot deadlock."""
        async with AsyncExitStack() as held:
            held.enter_context(self._tables.place_in_queue(caller))
            found = [
                await erasure_of(caller, await held.enter_async_context(self._tables.hold_own(place)), self._tables)
                for place in await self._records.tables_in(caller.place.server)
            ]
            await caller.still_waiting()
            await self._records.forget(caller.user, [erasure for erasure, _ in found])
        return Forgotten(sum(each.characters for _, each in found), sum(each.unreadable_tables for _, each in found))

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


def _note(caller: Caller, event: Event) -> LogNote:
    return LogNote(caller.interaction, Logged(Entry((event,), caller.time), caller.user))

"""Which change an undo takes back, who may ask for it, and the table that results. `tables` locks and commits."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from bot.app.permissions import Member
from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events import Entry, Event, is_wholly_hidden, of_kind
from bot.model.events.base import Personal
from bot.model.events.injury import Died, Standing
from bot.model.events.roster import TakenBack
from bot.model.events.table import AndMore, DiceRolled, Warned
from bot.model.table import Table
from bot.rules.action import Play
from bot.rules.combat import turns
from bot.rules.roster import taking_back
from bot.store import documents
from bot.store.documents import Document
from bot.store.games import Stored, Undoable
from bot.store.log import Logged
from bot.views.visibility import concealment


class Latest(NamedTuple):
    change: Undoable
    passed_over: set[int]  # The hidden who have changed since, unknown to the asker.


class Alone(NamedTuple):
    taken_back: Logged
    since: Sequence[Event]  # What came of it, such as the next turn beginning.


async def latest(changes: AsyncIterator[Undoable], asker: Member) -> Latest:
    """The last change that the asker knows of."""
    passed_over: set[int] = set()
    async for change in changes:
        events = change.logged.entry.events
        if asker.is_gm or not is_wholly_hidden(events):
            _require_say(asker, change)
            return Latest(change, passed_over)
        passed_over |= _named_in(events)
    raise Refusal(f"There is nothing to undo. Undo reaches back {limits.UNDO_DEPTH} changes.")


def table_before(stored: Stored, undone: Latest) -> Document:
    change = undone.change
    was = documents.read(change.before)
    if was.table is None:
        if stored.table_if_readable:
            raise Refusal("The table from before that change is damaged, so undo cannot reach past it.")
        return was
    # The log still knows the ids that were handed out, so they are never used again.
    now = stored.table_if_readable
    next_id = now.next_id if now else documents.next_id_in(stored.document.text)
    table = replace(was.table, next_id=max(was.table.next_id, next_id))
    if now and change.history == stored.history:
        table = replace(table, next_hidden_id=max(table.next_hidden_id, now.next_hidden_id))
        table = taking_back.around_the_hidden(table, now, _named_in(change.logged.entry.events) - undone.passed_over)
    return documents.of_table(table, was.table)


async def one_character(
    play: Play, character: Character, changes: AsyncIterator[Undoable], stored: Stored, asker: Member
) -> Alone:
    found, before, after = await _last_change_to(character, changes, stored)
    _require_say(asker, found)
    told = taking_back.one_character(play, character, before, after, found.logged.entry.events)
    turns.settle(play)
    entry = replace(found.logged.entry, events=tuple(told or play.events[:1]))
    return Alone(Logged(entry, found.logged.user), play.events[1 + len(told) :])


def gist(entry: Entry) -> list[Event]:
    """Enough of an entry to say what an undo took back."""
    events = entry.events if is_wholly_hidden(entry.events) else concealment.of_events(entry.events)
    telling: list[Event] = [event for event in events if not isinstance(event, DiceRolled | Standing | Warned)]
    deaths = [event for event in telling[6:] if isinstance(event, Died)]
    untold = [AndMore()] * (len(telling[6:]) > len(deaths[:4]))
    return [*telling[:6], *deaths[:4], *untold] or [entry.events[0]]


async def _last_change_to(
    character: Character, changes: AsyncIterator[Undoable], stored: Stored
) -> tuple[Undoable, Table, Table]:
    after, taken_back = stored.table, 0
    async for change in changes:
        before = (await asyncio.to_thread(documents.read, change.before)).table
        if before is None or change.history != stored.history:
            break
        events = change.logged.entry.events
        if isinstance(events[0], TakenBack) and events[0].who.id == character.id:
            taken_back += 1
        elif taking_back.concerns(character.id, before, after):
            if character.hidden and character.id not in _named_in(events):
                break  # The change that did it has lost its record.
            if not taken_back:
                return change, before, after
            taken_back -= 1
        after = before
    raise Refusal(f"None of the last {limits.UNDO_DEPTH} changes that undo can reach is to {character.name}.")


def _require_say(asker: Member, change: Undoable) -> None:
    if change.logged.user != asker.user:
        asker.require_gm("undo someone else's change")
    if change.used_dice:
        asker.require_gm("undo a change in which a die was rolled or entered")


def _named_in(events: Sequence[Event]) -> set[int]:
    return {event.who.id for event in of_kind(Personal, events)}

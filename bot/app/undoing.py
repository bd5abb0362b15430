"""Which change an undo takes back, who may ask for it, and the table that results. `tables` locks and commits."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from bot.app.permissions import Member
from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events import Entry, Event, is_wholly_hidden, of_kind
from bot.model.events.base import Personal
from bot.model.events.injury import Died, Standing
from bot.model.events.roster import TakenBack
from bot.model.events.table import AndMore, DiceRolled, Warned
from bot.model.events.treasure import TreasureEvent
from bot.model.table import Table
from bot.rules.character import partial_undo
from bot.rules.combat import turns
from bot.rules.play import Play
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
    stamp: int  # Of the change that was taken back.


class SomeoneElses(Refusal):
    """The table's last change is not the asker's, though an earlier one may be."""


class _Step(NamedTuple):
    change: Undoable
    before: Table
    after: Table
    changed: set[int]  # Characters' ids.
    standing: set[int]  # Those for whom it has not been taken back.


async def latest(changes: AsyncIterator[Undoable], asker: Member) -> Latest:
    """The last change that the asker knows of."""
    passed_over: set[int] = set()
    async for change in changes:
        events = change.logged.entry.events
        if asker.is_gm or not is_wholly_hidden(events):
            if change.logged.user != asker.user and not (asker.is_gm or asker.may_take_the_seat):
                raise SomeoneElses("The last change is someone else's. Only a GM can undo that.")
            _require_say(asker, change)
            return Latest(change, passed_over)
        passed_over |= _named_in(events)
    raise Refusal(f"There is nothing to undo. Undo reaches back {limits.UNDO_DEPTH} changes.")


def table_before(stored: Stored, undone: Latest) -> Document:
    change = undone.change
    was = documents.read(change.before)
    if was.table is None:
        if stored.document.table:
            raise Refusal("The table from before that change is damaged, so undo cannot reach past it.")
        return was
    # The log still knows the ids that were handed out, so they are never used again.
    now = stored.document.table
    next_id = now.next_id if now else documents.next_id_in(stored.document.text)
    table = replace(was.table, next_id=max(was.table.next_id, next_id))
    if now and change.history == stored.history:
        table = replace(table, next_hidden_id=max(table.next_hidden_id, now.next_hidden_id))
        table = partial_undo.around_the_hidden(table, now, _named_in(change.logged.entry.events) - undone.passed_over)
    return documents.of_table(table, was)


async def one_character(
    play: Play, character: Character, changes: AsyncIterator[Undoable], stored: Stored, asker: Member
) -> Alone:
    async for step in _steps(changes, stored):
        if character.hidden and character.id in step.changed - _named_in(step.change.logged.entry.events):
            break  # The change that did it has lost its record.
        if character.id in step.standing:
            _require_say(asker, step.change)
            return _take_back(play, step, [character])
    raise Refusal(f"None of the last {limits.UNDO_DEPTH} changes that undo can reach is to {character.name}.")


async def own_last(play: Play, changes: AsyncIterator[Undoable], stored: Stored, asker: Member) -> Alone:
    """The asker's last change to any characters in view, taken back for all of them."""
    changed_since: set[int] = set()
    async for step in _steps(changes, stored):
        theirs = step.standing & {each.id for each in (*step.before.in_view, *step.after.in_view)}
        entry, user = step.change.logged
        if user == asker.user and theirs and not of_kind(TakenBack, entry.events):
            _require_say(asker, step.change)
            characters = [each for each in play.table.characters if each.id in theirs]
            if len(characters) < len(theirs):
                raise Refusal("Your own last change concerned someone who has left the table, so ask a GM.")
            if overtaken := [each.name for each in characters if each.id in changed_since]:
                raise Refusal(f"More has happened to {names.listed(overtaken)} since your last change, so ask a GM.")
            if any(isinstance(event, TreasureEvent) for event in entry.events):
                raise Refusal("Your own last change moved gold or items, so set it right with /gold or /item.")
            return _take_back(play, step, characters)
        changed_since |= step.standing
    raise Refusal("No change of yours to a character is within reach.")


def gist(entry: Entry) -> list[Event]:
    """Enough of an entry to say what an undo took back."""
    events = entry.events if is_wholly_hidden(entry.events) else concealment.of_events(entry.events)
    telling: list[Event] = [event for event in events if not isinstance(event, DiceRolled | Standing | Warned)]
    deaths = [event for event in telling[6:] if isinstance(event, Died)]
    untold = [AndMore()] * (len(telling[6:]) > len(deaths[:4]))
    return [*telling[:6], *deaths[:4], *untold] or [entry.events[0]]


async def _steps(changes: AsyncIterator[Undoable], stored: Stored) -> AsyncIterator[_Step]:
    after, taken_back = stored.table, Counter[int]()
    async for change in changes:
        before = (await asyncio.to_thread(documents.read, change.before)).table
        if before is None or change.history != stored.history:
            return
        undone = {event.who.id for event in of_kind(TakenBack, change.logged.entry.events)}
        changed = await asyncio.to_thread(partial_undo.concerned, before, after) - undone
        yield _Step(change, before, after, changed, changed - taken_back.keys())
        after, taken_back = before, taken_back - Counter(changed) + Counter(undone)


def _take_back(play: Play, step: _Step, characters: Sequence[Character]) -> Alone:
    (entry, user), told = step.change.logged, list[Event]()
    for each in characters:
        if character := play.table.character(each.id):
            told += partial_undo.one_character(play, character, step.before, step.after, entry.events)
    turns.settle(play)
    since = [event for event in play.events if not (isinstance(event, TakenBack) or any(event is t for t in told))]
    logged = Logged(replace(entry, events=tuple(told or play.events[:1])), user)
    return Alone(logged, since, step.change.interaction)


def _require_say(asker: Member, change: Undoable) -> None:
    if change.logged.user != asker.user:
        asker.require_gm("undo someone else's change")
    if change.used_dice:
        asker.require_gm("undo a change in which a die was rolled or entered")


def _named_in(events: Sequence[Event]) -> set[int]:
    return {event.who.id for event in of_kind(Personal, events)}

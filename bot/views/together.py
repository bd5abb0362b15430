"""Shortens a card's story for a phone: many alike take one line, and what the card shows elsewhere takes none."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import cast

from bot.core.names import listed
from bot.core.value import replace
from bot.model.effect_template import Assumption
from bot.model.events import Event, of_kind
from bot.model.events.base import Personal
from bot.model.events.combat import EffectAdded, EffectEnded, Fought, Joined, TurnBegan
from bot.model.events.crafting import DaysLost, Helped, HelpOffered, StillStalled, TimeLeft, Worked
from bot.model.events.injury import Died, LeaveAsked, Standing
from bot.model.events.roster import Created, Deleted
from bot.model.events.table import FightStarted
from bot.model.health import InjuryState
from bot.model.who import Who
from bot.views.actions import leave
from bot.views.combat import effects
from bot.views.crafting import crafting_story
from bot.views.telling import as_ranges
from bot.views.text import GAP, bold, plain, whole

_MOST_IN_A_LINE = 10
_CROWD = 3
_EACH = Who(0, "Each")
_Retold = Iterator[tuple[Sequence[Event], list[str]]]  # Events, and the lines that stand in place of the last of them.


def folded(events: Sequence[Event]) -> Sequence[Event]:
    """In a crowd, NPCs who all fared the same are told of once: "Each of Goblin 1-4 takes 16 damage"."""
    if sum(each.who.npc for each in of_kind(Standing, events)) < _CROWD:
        return events
    counts = Counter(each.who.id for each in of_kind(Personal, events))
    runs = [list(run) for _, run in groupby(events, lambda each: isinstance(each, Personal) and each.who.id)]
    alike: dict[str, list[list[Event]]] = {}
    for run in runs:
        # Only a run that holds all that befell one NPC can be moved.
        if isinstance(last := run[-1], Standing | Died) and last.who.npc and counts[last.who.id] == len(run):
            fate = [replace(each, who=_EACH) for each in of_kind(Personal, run) if not isinstance(each, Died)]
            alike.setdefault(repr(fate), []).append(run)
    for first, *others in alike.values():
        if _fit_a_line(heads := of_kind(Personal, [run[0] for run in (first, *others)])):
            whom = listed(as_ranges([each.who.name for each in heads]))
            for place, each in enumerate(of_kind(Personal, first)):
                name = whom if isinstance(each, Standing) else "Each" if place else f"Each of {whom}"
                first[place] = cast(Event, replace(each, who=replace(each.who, name=name)))
            for run in others:
                run.clear()
    return [each for run in runs for each in run]


def lines(events: Sequence[Event]) -> dict[int, list[str]]:
    """By an event's `id`, what is told in place of its own lines."""
    told: dict[int, list[str]] = {}
    kinds = set(map(type, events))
    for retell in [retell for retell, wanted in _RETELLERS.items() if not kinds.isdisjoint(wanted)]:
        for alike, instead in retell(events):
            told |= {id(each): [] for each in alike} | {id(each): instead for each in alike[-1:]}
    return told


def _arrivals(events: Sequence[Event]) -> _Retold:
    created = of_kind(Created, events)
    if _fit_a_line(created):
        yield created[::-1], [f"{_names(created)} come to the table."]
    if of_kind(FightStarted, events):
        # The order below has everyone's count, so only a die that was seen, or a surprise, is news.
        unseen = [each for each in of_kind(Joined, events) if each.die is None]
        surprised = [each for each in unseen if each.surprised]
        yield unseen, [f"Surprised: {_names(surprised)}."] * bool(surprised)


def _departures(events: Sequence[Event]) -> _Retold:
    empty_handed = [each for each in of_kind(Deleted, events) if each == Deleted(each.who)]
    if _fit_a_line(empty_handed):
        yield empty_handed[::-1], [f"🗑️ {_names(empty_handed)} leave the table."]


def _turn(events: Sequence[Event]) -> _Retold:
    """The headline and the order say whose turn it is. A line is needed only to part it from other events."""
    began = of_kind(TurnBegan, events)
    is_one_turn = began and all(each.sharing for each in began[1:])
    if is_one_turn and (began[0] is events[0] or began[-1] is events[-1]):
        yield began, []


def _effects(events: Sequence[Event]) -> _Retold:
    for _, run in groupby(events, _as_if_for_anyone):
        alike = of_kind(EffectAdded, list(run))
        if _fit_a_line(alike, least=3):
            yield alike, list(effects.added(alike[-1], f"{_names(alike)} gain"))


def _as_if_for_anyone(event: Event) -> object:
    """Equal for those who gain one effect alike. `effects.condensed` has left its explanation to the last."""
    if isinstance(event, EffectAdded) and not (event.overlaps or Assumption.OUTDONE in event.assumed):
        return effects.heading(event.effect), event.replaced
    return id(event)


def _endings(events: Sequence[Event]) -> _Retold:
    by_name: dict[str, list[EffectEnded]] = {}
    for each in of_kind(EffectEnded, events):
        if not (each.spent or each.temporary_hp or each.another):
            by_name.setdefault(each.name, []).append(each)
    for name, alike in by_name.items():
        if _fit_a_line(alike, least=3):
            yield alike[::-1], [f"⌛ {plain(name)} ends on {_names(alike)}."]


def _requests(events: Sequence[Event]) -> _Retold:
    for _, run in groupby(of_kind(LeaveAsked, events), lambda each: (each.action, each.source)):
        if _fit_a_line(alike := list(run)):
            yield alike, list(leave.request(alike))


def _the_fallen(events: Sequence[Event]) -> _Retold:
    dead = [each for each in of_kind(Fought, events) if each.who.npc and each.status.condition is InjuryState.DEAD]
    if _fit_a_line(dead, least=3):
        yield dead, [f"💀 Dead: {_names(dead)}."]


def _crafters(events: Sequence[Event]) -> _Retold:
    lost = of_kind(DaysLost, events)
    if 1 < len(lost) <= _MOST_IN_A_LINE:
        losses = (f"{plain(each.who.name)}{whole(f' {each.days:,}')}" for each in lost)
        yield lost, [f"⌛ Days saved for crafting are lost: {listed(losses)}."]
    busy = {each.who.id for each in events if isinstance(each, Worked | Helped | HelpOffered | StillStalled)}
    idle: dict[str, list[TimeLeft]] = {}
    for each in of_kind(TimeLeft, events):
        if each.who.id not in busy and (left := "; ".join(crafting_story.time_left(each, brief=False))):
            idle.setdefault(left, []).append(each)
    for left, alike in idle.items():
        if _fit_a_line(alike):
            yield alike, [f"{_names(alike)}, each: {left}.", GAP]


def _fit_a_line(events: Sequence[Personal], least: int = 2) -> bool:
    """Whether they are enough to join, and so few that everyone is named."""
    return len(events) >= least and len(as_ranges([each.who.name for each in events])) <= _MOST_IN_A_LINE


def _names(events: Sequence[Personal]) -> str:
    return listed(map(bold, as_ranges([each.who.name for each in events])), most=_MOST_IN_A_LINE)


# With the events that each looks for, since most cards have none of them.
_RETELLERS: dict[Callable[[Sequence[Event]], _Retold], tuple[type, ...]] = {
    _arrivals: (Created, FightStarted),
    _departures: (Deleted,),
    _turn: (TurnBegan,),
    _effects: (EffectAdded,),
    _endings: (EffectEnded,),
    _requests: (LeaveAsked,),
    _the_fallen: (Fought,),
    _crafters: (DaysLost, TimeLeft),
}

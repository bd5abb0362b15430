"""Characters coming, changing and going, as text."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from bot.core.names import listed
from bot.core.numbers import plural
from bot.model.events import Event, of_kind
from bot.model.events.roster import (
    Adjusted,
    Assumed,
    Chosen,
    Created,
    Deleted,
    Edited,
    ExperienceGiven,
    Imported,
    Learnt,
    LevelChanged,
    MaximumLowered,
    RosterEvent,
    TakenBack,
)
from bot.views.amounts import gold, label, xp
from bot.views.reply import NEUTRAL
from bot.views.telling import Said, named
from bot.views.text import bold, dotted, plain, whole


def told(event: RosterEvent) -> Iterator[str]:
    name = bold(event.who.name)
    match event:
        case Created():
            yield f"{name} comes to the table."
        case Edited():
            changes = ", ".join(f"{plain(option)}: {bold(value)}" for option, value in event.changes)
            yield dotted([f"✏️ {name} is edited", changes]) if changes else f"✏️ {name} is edited."
        case Imported():
            yield f"📥 {name}'s sheet is read from {plain(event.source)}."
        case MaximumLowered():
            held = f"{name} is held at 1 hp: an" if event.held_at_one else "An"
            yield f"ℹ️ {held} edit drops nobody. For lost Constitution use `/damage` with `2 con`, or `/effect`."
        case TakenBack():
            yield f"↩️ **Undo** for {name} alone, taking back:"
        case Chosen():
            yield f"{name} is now their player's active character."
        case Deleted():
            yield f"🗑️ {name} leaves the table.{_what_goes(event)}"
        case Adjusted():
            yield f"🔧 {name} {_adjustments(event)}."
        case Assumed():
            yield from (f"*{plain(note)}*" for note in event.notes)
        case ExperienceGiven():
            yield from _experience(event)
        case LevelChanged():
            yield from _level(event)
        case Learnt():
            yield f"📖 {name}: {plain(event.what)}."
            yield from _changes(event.changes)
        case _:
            assert_never(event)


def _what_goes(event: Deleted) -> str:
    parts = [gold(event.gold)] * bool(event.gold) + [label(item) for item in event.items]
    parts += [plural(event.more_items, "more item")] * bool(event.more_items)
    parts += [plural(event.jobs, "unfinished job")] * bool(event.jobs)
    return f" Gone with them: {'; '.join(parts)}." if parts else ""


def _adjustments(event: Adjusted) -> str:
    changes = {
        f"goes from {event.raised_from} hp to **0**": event.raised_from,
        f"loses **{event.temporary_lost}** temporary hp": event.temporary_lost,
        "has their Stamina back": event.stamina_back,
    }
    return listed(change for change, happened in changes.items() if happened) or "is adjusted to fit the new rule"


def headline(events: Sequence[Event]) -> Said | None:
    if events and isinstance(events[0], Deleted):
        return f"🗑️ {named([each.who for each in of_kind(Deleted, events)], 'leaves', 'leave')} the table", NEUTRAL
    if not (given := of_kind(ExperienceGiven, events)):
        return None
    amount, ready = given[0].amount, [each.who for each in given if each.can_reach]
    text = f"⭐ {xp(abs(amount))} {'for' if amount >= 0 else 'from'} {named([each.who for each in given])}"
    whom = "All" if len(ready) == len(given) > 1 else named(ready) if ready else ""
    return text + f". {whom} can advance" * bool(ready), NEUTRAL


def _experience(event: ExperienceGiven) -> Iterator[str]:
    change = whole(f"{event.amount:+,} XP") + f" ({plain(event.reason)})" * bool(event.reason)
    total = f": **{event.total:,}**" * bool(event.total)
    start = f", counted from their level's {event.started_at:,}" if event.started_at else ""
    yield f"⭐ {bold(event.who.name)} {change}{total}{start}"
    if event.can_reach:
        yield f"↳ **Can advance** to level {event.can_reach}"


def _level(event: LevelChanged) -> Iterator[str]:
    now = f"level {event.level}" if event.level else "a new level"
    yield f"⬇️ {bold(event.who.name)} loses a level." if event.lost else f"⬆️ {bold(event.who.name)} reaches {now}."
    if event.levels:
        yield "↳ " + dotted([plain(event.levels), *[f"d{event.die} hit die: **{event.face}**"] * bool(event.die)])
    yield from _changes(event.changes)


def _changes(changes: tuple[str, ...]) -> Iterator[str]:
    return (f"↳ {plain(each)}" for each in changes)

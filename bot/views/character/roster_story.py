"""Characters coming, changing and going, as text."""

from collections.abc import Iterator
from typing import assert_never

from bot.core.names import listed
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
from bot.views.text import bold, dotted, plain, plural


def told(event: RosterEvent) -> Iterator[str]:
    name = bold(event.who.name)
    match event:
        case Created():
            yield f"{name} comes to the table."
        case Edited():
            changes = ", ".join(f"{plain(option)}: {bold(value)}" for option, value in event.changes)
            yield f"✏️ {name} is edited. {changes}".strip()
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


def _experience(event: ExperienceGiven) -> Iterator[str]:
    total = f", and has {xp(event.total)}" * bool(event.total)
    reason = f" for {plain(event.reason)}" * bool(event.reason)
    verb = "gains" if event.amount >= 0 else "loses"
    yield f"⭐ {bold(event.who.name)} {verb} **{xp(abs(event.amount))}**{reason}{total}."
    if event.started_at:
        yield f"*Their count starts from {xp(event.started_at)}, the least for their level.*"
    if event.can_reach:
        yield f"↳ **Can advance** to level {event.can_reach}, with `/character level`."


def _level(event: LevelChanged) -> Iterator[str]:
    now = f"level {event.level}" if event.level else "a new level"
    yield f"⬇️ {bold(event.who.name)} loses a level." if event.lost else f"⬆️ {bold(event.who.name)} reaches {now}."
    if event.levels:
        yield "↳ " + dotted([plain(event.levels), *[f"d{event.die} hit die: **{event.face}**"] * bool(event.die)])
    yield from _changes(event.changes)


def _changes(changes: tuple[str, ...]) -> Iterator[str]:
    return (f"↳ {plain(each)}" for each in changes)

"""Characters coming, changing and going, as text."""

from collections.abc import Iterator
from typing import assert_never

from bot.core.names import listed
from bot.model.events.roster import (
    Adjusted,
    Chosen,
    Created,
    Deleted,
    Edited,
    Imported,
    MaximumLowered,
    RosterEvent,
    TakenBack,
)
from bot.views.amounts import gold, label
from bot.views.text import bold, plain, plural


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

"""Characters coming, changing and going, as text."""

from collections.abc import Iterator
from typing import assert_never

from bot.model.events.roster import Chosen, Created, Deleted, Edited, Imported, MaximumLowered, RosterEvent, TakenBack
from bot.views.text import bold, plain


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
            yield f"🗑️ {name} leaves the table."
        case _:
            assert_never(event)

"""Characters coming, changing and going, as text."""

from collections.abc import Iterator
from typing import assert_never

from bot.model.events.roster import Chosen, Created, Deleted, Edited, RosterEvent
from bot.views.text import bold, plain


def told(event: RosterEvent) -> Iterator[str]:
    name = bold(event.who.name)
    match event:
        case Created():
            yield f"{name} comes to the table."
        case Edited():
            changes = ", ".join(f"{plain(option)}: {bold(value)}" for option, value in event.changes)
            yield f"✏️ {name} is edited. {changes}".strip()
        case Chosen():
            yield f"{name} is now their player's active character."
        case Deleted():
            yield f"🗑️ {name} leaves the table."
        case _:
            assert_never(event)

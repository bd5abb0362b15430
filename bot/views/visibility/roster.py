"""Events of characters coming and changing, without an NPC's numbers. The match is exhaustive."""

from typing import assert_never

from bot.core.value import replace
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

# What an edit can change that is none of an NPC's numbers.
PUBLIC_OPTIONS = frozenset(("name", "away", "owner", "acts_with"))


def of_an_npc(event: RosterEvent) -> RosterEvent | None:
    match event:
        case MaximumLowered() | Assumed() | Learnt():
            return None
        case ExperienceGiven():
            return ExperienceGiven(event.who, event.amount, 0, event.reason)
        case LevelChanged():
            return LevelChanged(event.who, 0, event.lost)
        case Edited():
            return replace(event, changes=tuple(change for change in event.changes if change[0] in PUBLIC_OPTIONS))
        case Deleted() | Adjusted():
            return type(event)(event.who)
        case Created() | Chosen() | TakenBack() | Imported():
            return event
        case _:
            assert_never(event)

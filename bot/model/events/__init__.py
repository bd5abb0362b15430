"""What happened. Cards, the log and the graveyard are views of these. They hold no user ids."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, TypeVar

from msgspec import Meta

from bot.core.value import Value
from bot.model.events.attack import AttackEvent
from bot.model.events.base import Personal
from bot.model.events.combat import CombatEvent
from bot.model.events.crafting import CraftingEvent
from bot.model.events.injury import InjuryEvent
from bot.model.events.powers import PowerEvent
from bot.model.events.roster import RosterEvent
from bot.model.events.table import AndMore, DiceRolled, Postponed, TableEvent
from bot.model.events.treasure import TreasureEvent

Event = InjuryEvent | AttackEvent | PowerEvent | CombatEvent | RosterEvent | CraftingEvent | TreasureEvent | TableEvent


_Kind = TypeVar("_Kind")


def of_kind(kind: type[_Kind], events: Sequence[Event]) -> list[_Kind]:
    return [event for event in events if isinstance(event, kind)]


def is_wholly_hidden(events: Sequence[Event]) -> bool:
    """Whether they concern hidden NPCs and nobody else, so that players must not know that anything happened."""
    telling = [event for event in events if not isinstance(event, DiceRolled | Postponed | AndMore)]
    return bool(telling) and all(isinstance(event, Personal) and event.who.hidden for event in telling)


class Mark(StrEnum):
    DONE = "done"
    UNDONE = "undone"
    UNDO = "undo"


class Entry(Value, frozen=True):
    """One action in the log."""

    events: Annotated[tuple[Event, ...], Meta(min_length=1)]
    time: Annotated[int, Meta(ge=0, le=10**11)]
    mark: Mark = Mark.DONE

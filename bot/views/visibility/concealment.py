"""Events with no trace of the hidden NPCs."""

from collections.abc import Sequence

from bot.core.value import replace
from bot.model.events import Event
from bot.model.events.base import Personal
from bot.model.events.injury import FirstAid
from bot.model.events.treasure import GoldMoved, ItemMoved, without_partners
from bot.views.visibility.masks import SECRET_DIE


def of_events(events: Sequence[Event]) -> list[Event]:
    return [_alone(event) for event in events if not (isinstance(event, Personal) and event.who.hidden)]


def of_a_ledger(movements: Sequence[GoldMoved]) -> list[GoldMoved]:
    """Every movement stays, so that it adds up."""
    return [replace(each, other=None) if each.other and each.other.hidden else each for each in movements]


def _alone(event: Event) -> Event:
    if isinstance(event, FirstAid) and event.healer and event.healer.hidden:
        return replace(event, healer=None, die=SECRET_DIE)
    if isinstance(event, GoldMoved | ItemMoved) and event.other and event.other.hidden:
        return without_partners({event.other.id}, event)
    return event

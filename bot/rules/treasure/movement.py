"""Whether an event moves gold or items, for whatever would take one change back out of order."""

from enum import IntEnum

from bot.model.events import Event
from bot.model.events.crafting import JobChanged, JobStarted, Worked
from bot.model.events.roster import Edited
from bot.model.events.treasure import GoldMoved, ItemMoved, ItemSold, MovedBy


class Movement(IntEnum):
    """Only NONE is false, and an entry's movement is the `max` of its events'."""

    NONE = 0
    OWN = 1  # Into or out of one character's purse or belongings.
    BETWEEN_CHARACTERS = 2


def moves_treasure(event: Event) -> Movement:
    match event:
        case GoldMoved() | ItemMoved():
            return Movement.BETWEEN_CHARACTERS if event.cause is MovedBy.TRANSFER else Movement.OWN
        case ItemSold():
            return Movement.OWN
        # Entries from format 1 have only these to show for a payment or a finished item.
        case JobStarted():
            moved = event.gold is not None and event.job.cost > 0
        case JobChanged():
            moved = bool(event.paid or event.refund or event.kept)
        case Worked():
            moved = bool(event.paid or (event.copies and not event.job.plan.repair))
        case Edited():
            moved = any(option == "gold" for option, _ in event.changes)
        case _:
            moved = False
    return Movement.OWN if moved else Movement.NONE

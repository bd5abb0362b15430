"""Events of characters coming, changing and going."""

from typing import Annotated

from msgspec import Meta

from bot.core.limits import Label, Note, Signed, Tally
from bot.model.events.base import Personal

MOST_ITEMS_NAMED = 10


class Created(Personal, frozen=True, tag="Created"):
    pass


class Edited(Personal, frozen=True, tag="Edited"):
    changes: Annotated[tuple[tuple[Label, Label], ...], Meta(max_length=20)]


class Imported(Personal, frozen=True, tag="Imported"):
    """Says only where the figures came from. The events beside it tell what they changed."""

    source: Label


class MaximumLowered(Personal, frozen=True, tag="MaximumLowered"):
    """By an edit, which unlike lost Constitution drops nobody."""

    held_at_one: bool = False


class TakenBack(Personal, frozen=True, tag="TakenBack"):
    """An undo for one character. The events that follow it are those that no longer stand."""


class Chosen(Personal, frozen=True, tag="Chosen"):
    pass


class Deleted(Personal, frozen=True, tag="Deleted"):
    """With what went with them."""

    gold: Tally = 0
    items: Annotated[tuple[Note, ...], Meta(max_length=MOST_ITEMS_NAMED)] = ()
    more_items: Tally = 0
    jobs: Tally = 0


class Adjusted(Personal, frozen=True, tag="Adjusted"):
    """A change of the table's settings changed them."""

    raised_from: Signed = 0  # Hit points below 0, which now stop there.
    temporary_lost: Tally = 0
    stamina_back: bool = False


RosterEvent = Created | Edited | Imported | MaximumLowered | TakenBack | Chosen | Deleted | Adjusted

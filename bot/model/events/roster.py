"""Events of characters coming, changing and going."""

from typing import Annotated

from msgspec import Meta

from bot.core.limits import Label, Note, Signed, Tally
from bot.model.events.base import Personal

MOST_ITEMS_NAMED = 10


class Created(Personal, frozen=True, tag="Created"):
    pass


class Edited(Personal, frozen=True, tag="Edited"):
    changes: Annotated[tuple[tuple[Label, Label], ...], Meta(max_length=25)]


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


_Notes = Annotated[tuple[Note, ...], Meta(max_length=30)]


class Assumed(Personal, frozen=True, tag="Assumed"):
    """What was taken for granted in making or changing a sheet, or kept as only a name."""

    notes: _Notes


class ExperienceGiven(Personal, frozen=True, tag="ExperienceGiven"):
    amount: Signed
    total: Tally
    reason: Label = ""
    can_reach: Tally = 0  # The level that they can now advance to, if any.
    started_at: Tally | None = None  # Where it was not tracked before.


class LevelChanged(Personal, frozen=True, tag="LevelChanged"):
    level: Tally  # 0 where it is secret.
    lost: bool = False
    levels: Label = ""
    die: Tally = 0
    face: Tally = 0
    changes: _Notes = ()


class Learnt(Personal, frozen=True, tag="Learnt"):
    """A choice that a level left open, or a part of a typed total."""

    what: Note
    changes: _Notes = ()


RosterEvent = (
    Created
    | Edited
    | Imported
    | MaximumLowered
    | TakenBack
    | Chosen
    | Deleted
    | Adjusted
    | Assumed
    | ExperienceGiven
    | LevelChanged
    | Learnt
)

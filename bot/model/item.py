"""Something that a character owns."""

import re
from enum import StrEnum

from bot.core.limits import Label, Note, Tally
from bot.core.value import Value

# As a name gives it: (CL 5), caster level 5, or (5th).
CASTER_LEVEL = re.compile(
    r",? ?(?:\(?\b(?:cl|caster level):? ?([1-9][0-9]?)(?:st|nd|rd|th)?\b\)?|\(([1-9][0-9]?)(?:st|nd|rd|th)\))",
    re.IGNORECASE,
)
_BATCH = re.compile(r"\b(arrows|bolts|bullets|shuriken) ?\(([1-9][0-9]{0,5})\)", re.IGNORECASE)


def without_batch(name: str) -> tuple[str, int | None]:
    """The name and size of a batch of ammunition, such as Arrows (20)."""
    batch = _BATCH.search(name)
    return (_BATCH.sub(r"\1", name, count=1), int(batch[2])) if batch else (name, None)


class Hands(StrEnum):
    TWO = "two"
    OFF = "off"


class Item(Value, frozen=True):
    """A stack of things with one name and one price."""

    item: Label
    count: Tally = 1
    price: Tally | None = None  # Of one. None is unknown, which is not the same as free.
    equipped: bool = False  # One of them is worn or wielded.
    hands: Hands | None = None  # Where a weapon is not held in the usual way.
    gives: Note = ""  # The modifiers that were typed for it.
    settled: bool = False  # It was taken off, so no typed total holds it.

    @property
    def label(self) -> str:
        return self.item + f" ×{self.count:,}" * (self.count > 1)

    def in_pieces(self) -> "Item":
        """Ammunition is owned by the piece, unless that would leave a part of a copper in its price."""
        name, size = without_batch(self.item)
        if size is None or (self.price or 0) % size:
            return self
        return Item(name, self.count * size, self.price and self.price // size)

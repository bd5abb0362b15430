"""What a character has prepared, learnt and spent."""

from typing import Annotated

from msgspec import Meta

from bot.core.limits import Label, Name, Tally
from bot.core.value import Value, replace

MOST_SLOTS = 400
MOST_KNOWN = 700


class Slot(Value, frozen=True):
    """One spell slot, with whatever was prepared in it."""

    class_name: Name
    level: Annotated[int, Meta(ge=0, le=9)]
    special: bool = False  # A cleric's for a domain, or a specialist's for their school.
    spell: Label = ""
    metamagic: Annotated[str, Meta(max_length=120)] = ""  # As a card has it: empowered maximized.


class Magic(Value, frozen=True, kw_only=True):
    used: Annotated[tuple[tuple[Label, Tally], ...], Meta(max_length=300)] = ()  # Of daily uses, by name.
    prepared: Annotated[tuple[Slot, ...], Meta(max_length=MOST_SLOTS)] = ()  # It stands from day to day.
    spent: Annotated[tuple[Slot, ...], Meta(max_length=2 * MOST_SLOTS)] = ()
    known: Annotated[tuple[tuple[Name, Name], ...], Meta(max_length=MOST_KNOWN)] = ()  # A class and a spell.

    def rested(self) -> "Magic":
        return replace(self, used=(), spent=())

"""A spell, from the SRD or from a table's own list."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core.limits import Label, Name, Note, Tally
from bot.core.value import Value

MOST_DEFINED = 100


class Mark(StrEnum):
    """How much of a spell the bot does. The rest is left to the table."""

    APPLIED = "applied"
    PARTLY = "partly"
    NARRATIVE = "narrative"


class Spell(Value, frozen=True, kw_only=True):
    name: Name
    # A class in lower case, or a domain with a capital.
    levels: Annotated[tuple[tuple[Name, Annotated[int, Meta(ge=0, le=9)]], ...], Meta(max_length=30)] = ()
    school: Label = ""
    descriptors: Annotated[tuple[Label, ...], Meta(max_length=10)] = ()  # With its subschool.
    components: Annotated[tuple[Label, ...], Meta(max_length=8)] = ("V", "S")
    casting_time: Label = ""  # Where it is not a standard action.
    line: Annotated[str, Meta(max_length=3_000)] = ""  # What it does, in the words of `bot.rules.lines`.
    xp: Tally = 0  # For a table's own.
    mark: Mark = Mark.APPLIED
    left: Note = ""

    @property
    def immunities(self) -> tuple[str, ...]:
        """Its descriptors, in the words that a defence uses."""
        return tuple("death effects" if each == "death" else each for each in self.descriptors)

    @property
    def takes_a_round(self) -> bool:
        """Or longer. A full-round action is over on the turn that it begins."""
        return bool(self.casting_time) and "action" not in self.casting_time

    @property
    def level(self) -> int:
        """Where no class is known: a wizard's, a cleric's, a druid's, or else the lowest."""
        levels = dict(self.levels)
        usual = (levels[each] for each in ("wizard", "cleric", "druid") if each in levels)
        return next(usual, min(levels.values(), default=0))

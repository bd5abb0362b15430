"""Scrolls, potions, oils and wands: the one name and price of each."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.core import names
from bot.core.money import GP
from bot.core.refusal import Refusal

CHARGES = 50
_OF_A_BARD = (1, 2, 4, 7, 10, 13, 16)  # The class level that brings each level of spell.


class SpellItem(StrEnum):
    SCROLL = "scroll"
    POTION = "potion"
    OIL = "oil"
    WAND = "wand"


class Making(NamedTuple):
    feat: str
    gold: int  # For each spell level and caster level.
    highest_level: int


MAKING = {
    SpellItem.SCROLL: Making("Scribe Scroll", 25, 9),
    SpellItem.POTION: Making("Brew Potion", 50, 3),
    SpellItem.OIL: Making("Brew Potion", 50, 3),
    SpellItem.WAND: Making("Craft Wand", 750, 4),
}


def lowest_caster_level(spell_level: int) -> int:
    return max(1, 2 * spell_level - 1)


@dataclass(frozen=True)
class StoredSpell:
    form: SpellItem
    spell: str
    stated_caster_level: int | None = None
    stated_level: int | None = None
    listed_level: int | None = None  # The spell's level, where it is one of the SRD's.
    component: int = 0  # What a costly component adds to the price of one casting.
    tradition: str = ""  # Arcane or divine, for a scroll that says which.
    bardic: bool = False  # It is arcane, and no wizard could have written it.

    @property
    def level(self) -> int | None:
        return self.listed_level if self.stated_level is None else self.stated_level

    @property
    def caster_level(self) -> int | None:
        return self.stated_caster_level or self._usual_caster_level

    @property
    def _usual_caster_level(self) -> int | None:
        if self.level is None:
            return None
        if self.bardic and self.level < len(_OF_A_BARD):
            return _OF_A_BARD[self.level]
        return lowest_caster_level(self.level)

    @property
    def name(self) -> str:
        """It leaves out the spell's usual level, and the lowest caster level for that."""
        name = names.bracketed(f"{self.form.capitalize()} of {self.spell}", self.tradition)
        if self.level != self.listed_level:
            name += f" (spell level {self.level})"
        return name if self.caster_level == self._usual_caster_level else f"{name} (CL {self.caster_level})"

    @property
    def base_price(self) -> int | None:
        """A spell of level 0 counts as half a level."""
        if self.level is None or self.caster_level is None:
            return None
        return MAKING[self.form].gold * GP * self.caster_level * (2 * self.level or 1) // 2

    @property
    def components(self) -> int:
        return self.component * (CHARGES if self.form is SpellItem.WAND else 1)

    @property
    def price(self) -> int | None:
        return None if self.base_price is None else self.base_price + self.components

    @property
    def fault(self) -> str:
        """Why there can be no such item, if there cannot."""
        if self.level is None or self.caster_level is None:
            return ""
        highest, lowest = MAKING[self.form].highest_level, lowest_caster_level(self.level)
        if self.level > highest:
            return f"The {self.form}'s spell can be of level {highest} at most, not {self.level}."
        if self.caster_level < lowest:
            return f"A spell of level {self.level} needs caster level {lowest} or more, not {self.caster_level}."
        return ""

    def refuse_unless_possible(self) -> None:
        if self.fault:
            raise Refusal(self.fault)

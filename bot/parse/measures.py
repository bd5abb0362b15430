"""Gear that is sold by a measure: 100 ft of silk rope is two of the list's 50-foot ropes."""

import re
from typing import NamedTuple


class _Sold(NamedTuple):
    thing: str  # A pattern, as the unit is.
    unit: str
    per_item: int
    listed_as: str


_FEET = r"ft\.?|feet|foot|'|’"
_SOLD_BY_MEASURE = (
    _Sold(r"silk(?:en)? rope|rope,? \(?silk\)?", _FEET, 50, "silk rope"),
    _Sold(r"(?:hemp(?:en)? )?rope|rope,? \(?hemp(?:en)?\)?", _FEET, 50, "hempen rope"),
    _Sold("chain", _FEET, 10, "chain (10 ft.)"),
    _Sold("pole", _FEET, 10, "10-foot pole"),
    _Sold("ladder", _FEET, 10, "10-foot ladder"),
    _Sold(r"(?:trail |iron )?rations?|rations, trail", r"days?(?:['’]s?)?(?: worth)?", 1, "trail rations"),
    _Sold(r"(?:lamp |lantern )?oil", r"pints?|pt\.? flask|flasks?", 1, "oil (1-pint flask)"),
    _Sold("paper", "sheets?", 1, "paper"),
    _Sold("parchment", "sheets?", 1, "parchment"),
    _Sold("chalk", "pieces?|sticks?", 1, "chalk"),
    _Sold("soap", r"lbs?\.?|pounds?", 1, "soap"),
)
_WORDS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "ten": 10, "fifty": 50}
_NUMBER = rf"([1-9][0-9]{{0,3}}|{'|'.join(_WORDS)})"


def counted(text: str) -> tuple[str, int] | None:
    """The listed name and how many. None for 30 ft of rope, which is no whole number of them."""
    for thing, unit, per_item, listed_as in _SOLD_BY_MEASURE:
        measure = rf"{_NUMBER}[ -]?(?:{unit})"
        forms = rf"(?:an? )?{measure} (?:of )?(?:{thing})|(?:{thing})[,:]? ?\(?{measure}\)?"
        if found := re.fullmatch(forms, text, re.IGNORECASE | re.ASCII):
            number = (found[1] or found[2]).lower()
            count, left_over = divmod(_WORDS.get(number) or int(number), per_item)
            return None if left_over else (listed_as, count)
    return None

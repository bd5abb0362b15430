"""The special abilities of magic arms and armour, found in the words around an item's name."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from bot.core.money import GP
from bot.rules.crafting.designs import Design, SpecialAbility
from bot.rules.crafting.orders import ARMOUR, Category, Equipment
from bot.srd.index import csv_rows

_LONGEST_NAME = 3  # In words.
_FILLERS = ("of", "and", "the")
_ALSO_CALLED = {"shocking": "shock", "fortified": "fortification", "disrupting": "disruption", "elve": "elf"}


def recognised(design: Design) -> Design:
    """With its abilities spelt and ordered one way. Unchanged if any word is not the SRD's for such an item."""
    words, sort = _words(" ".join(design.abilities)), sort_of(design.item)
    # In "shadow improved slick" the grade is slick's, but in "fire resistance, improved" it comes last.
    found = _read(words, sort, in_order=True) or _read(words, sort, in_order=False)
    return bearing(design, found) if found else design


def bearing(design: Design, abilities: Iterable[SpecialAbility]) -> Design:
    special = tuple(sorted(set(abilities), key=lambda each: each.name))
    before = " ".join(each.name for each in special if not each.follows)
    after = " and ".join(each.name for each in special if each.follows)
    return replace(design, abilities=(before, after and f"of {after}"), special=special)


def named(name: str, item: Equipment) -> SpecialAbility | None:
    return _fitting(_words(name), sort_of(item))


def sort_of(item: Equipment) -> str:
    if item.category is Category.SHIELD:
        return "shield"
    return "armor" if item.category in ARMOUR else "weapon"


def _read(words: list[str], sort: str, *, in_order: bool) -> list[SpecialAbility] | None:
    if not words:
        return []
    for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
        first = _fitting(words[:length], sort)
        fits = first and (not in_order or _words(first.name) == words[:length])
        if first and fits and (rest := _read(words[length:], sort, in_order=in_order)) is not None:
            return [first, *rest]
    return None


def _fitting(words: list[str], sort: str) -> SpecialAbility | None:
    return next((each for each in _by_words().get(tuple(sorted(words)), ()) if sort in each.goes_on), None)


def _words(text: str) -> list[str]:
    words = (word.removesuffix("s") for word in re.findall(r"\w+", re.sub(r"(?<=\w)bane\b", " bane", text.lower())))
    return [_ALSO_CALLED.get(word, word) for word in words if word not in _FILLERS]


@cache
def _by_words() -> dict[tuple[str, ...], list[SpecialAbility]]:
    found: dict[tuple[str, ...], list[SpecialAbility]] = {}
    for row in csv_rows("special_abilities.csv"):
        ability = SpecialAbility(
            row["name"],
            frozenset(row["goes_on"].split(";")),
            int(row["plus"] or 0),
            int(row["price_gp"] or 0) * GP,
            int(row["caster_level"]),
            row["family"] or row["name"],
            bool(row["follows"]),
        )
        found.setdefault(tuple(sorted(_words(row["name"]))), []).append(ability)
    return found

"""The SRD's spells."""

import re
from functools import cache

from bot.model.spell import Mark, Spell
from bot.srd.index import Row, barred_rows, spelling

_FILES = ("a-e.txt", "f-o.txt", "p-z.txt")
_NUMERALS = dict(zip(("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"), "123456789", strict=True))
_ALSO = {"improvedinvisibility": "Greater invisibility", "shieldspell": "Shield", "blessed": "Bless"} | {
    "hasted": "Haste", "slowed": "Slow", "enlarged": "Enlarge person", "blurred": "Blur", "displaced": "Displacement"
}  # fmt: skip


@cache
def every() -> dict[str, Spell]:
    return {row["name"]: _spell(row) for name in _FILES for row in barred_rows("spells", name)}


def exact(text: str) -> Spell | None:
    """In any case or spacing, with Greater or Mass at either end, and with or without a possessive."""
    return by_spelling().get(spelling(text))


@cache
def by_spelling() -> dict[str, Spell]:
    others = {spelling(each): spell for name, spell in every().items() for each in _other_names(name)}
    return others | {also: every()[name] for also, name in _ALSO.items()} | {spelling(n): s for n, s in every().items()}


def _other_names(name: str) -> list[str]:
    first, *rest = name.split()
    found = [name.replace("'s ", " "), *(name.split("/") if not rest else ())]
    found += [" ".join((*rest, first))] * (first in ("Greater", "Lesser", "Mass"))
    return [*found, re.sub(r"\b[IVX]+$", lambda numeral: _NUMERALS[numeral[0]], name)]


def _spell(row: Row) -> Spell:
    levels = (each.rpartition(" ") for each in row["levels"].split(", "))
    return Spell(
        name=row["name"],
        levels=tuple((name, int(level)) for name, _, level in levels),
        school=row["school"],
        descriptors=tuple(filter(None, row["descriptors"].split(", "))),
        components=tuple(row["components"].split(", ")),
        casting_time=row["time"],
        line=row["does"],
        mark=Mark(row["mark"] or "narrative"),
        left=row["left"],
    )

"""The SRD's spells."""

import re
from collections.abc import Sequence
from functools import cache
from operator import attrgetter

from bot.core import names
from bot.core.numbers import ROMAN
from bot.core.refusal import Refusal
from bot.model.spell import Mark, Spell
from bot.srd import spell_names
from bot.srd.index import Row, barred_rows, csv_rows, spelling

_NEAR = 80  # Among so many names, anything looser is like something.
_CURE = "A GM adds one from another book with /spell define."
_FILES = ("a-e.txt", "f-o.txt", "p-z.txt")
_ALSO = {"improvedinvisibility": "Greater invisibility", "shieldspell": "Shield", "blessed": "Bless"} | {
    "hasted": "Haste", "slowed": "Slow", "enlarged": "Enlarge person", "blurred": "Blur", "displaced": "Displacement"
}  # fmt: skip


@cache
def every() -> dict[str, Spell]:
    return {row["name"]: _spell(row) for name in _FILES for row in barred_rows("spells", name)}


def exact(text: str, defined: Sequence[Spell] = ()) -> Spell | None:
    """In any case or spacing, with Greater or Mass at either end, and with or without a possessive."""
    wanted = spelling(text)
    return by_spelling().get(wanted) or next((each for each in defined if spelling(each.name) == wanted), None)


def meant(text: str, defined: Sequence[Spell] = ()) -> Spell | None:
    """Also by a short form, a plural or the rulebook's name for it."""
    found = (exact(each, defined) for each in spell_names.readings(text))
    return exact(text, defined) or next(filter(None, found), None)


def find(text: str, defined: Sequence[Spell] = ()) -> Spell:
    """`defined` are a table's own."""
    if spell := meant(text, defined):
        return spell
    among, start = [*every().values(), *defined], names.key(text).strip("\"' ")
    if start and any(names.key(each.name).startswith(start) for each in among):
        return names.find(text, among, attrgetter("name"), "spell", _CURE)
    hint = names.did_you_mean(text, [each.name for each in among], _NEAR)
    raise Refusal(f"There is no spell called {names.quoted(text)}.{hint} {_CURE}")


def with_a_choice(text: str, defined: Sequence[Spell] = ()) -> tuple[Spell, str] | None:
    """A name that holds its choice: Resist fire, or Polymorph (troll)."""
    if exact(text, defined):
        return None
    bracketed = re.fullmatch(r"(.+?) ?\((.+)\)", text[:200])
    name, choice = spell_names.of_one_energy(text) or (bracketed.groups() if bracketed else ("", ""))
    spell = meant(name, defined) if name else None
    return (spell, choice) if spell and "choose " in spell.line else None


def levels_of(spell: Spell) -> dict[str, int]:
    """By class or Domain, with the classes whose lists are printed apart from the spells."""
    return dict(spell.levels) | _listed_apart().get(spell.name, {})


def component_gp(spell: Spell) -> int:
    return int(_costs().get(spell.name, {}).get("component_gp") or 0)


def least_xp(spell: Spell) -> int:
    """What every casting of it costs."""
    return spell.xp or int(_costs().get(spell.name, {}).get("xp") or 0)


@cache
def _costs() -> dict[str, Row]:
    return {row["name"]: row for row in csv_rows("spell_costs.csv")}


@cache
def _listed_apart() -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = {}
    for row in barred_rows("spell_lists.txt"):
        for name in row["spells"].split(", "):
            found.setdefault(name, {})[row["class"]] = int(row["level"])
    return found


@cache
def by_spelling() -> dict[str, Spell]:
    others = {spelling(each): spell for name, spell in every().items() for each in _other_names(name)}
    return others | {also: every()[name] for also, name in _ALSO.items()} | {spelling(n): s for n, s in every().items()}


def _other_names(name: str) -> list[str]:
    first, *rest = name.split()
    found = [name.replace("'s ", " "), *(name.split("/") if not rest else ())]
    if first in ("Greater", "Lesser", "Mass"):
        found.append(" ".join((*rest, first)))
    return [*found, re.sub(r"\b[IVX]+$", lambda numeral: str(ROMAN.index(numeral[0]) + 1), name)]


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
        mark=Mark(row["mark"]),
        left=row["left"],
    )

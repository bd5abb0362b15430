"""The spells that a listed monster has by nature, and the classes that it casts as."""

import re
from functools import cache
from typing import NamedTuple

from bot.srd.index import Row, barred_rows

_ENTRY = re.compile(r"(?P<spell>.+?)(?P<own> \(self\))?(?: DC (?P<dc>\d+))?(?: CL (?P<level>\d+))?")


class Ability(NamedTuple):
    spell: str
    uses: str  # at will, 3/day, 1/hour, or once in a week, a month or a year.
    level: int
    dc: int  # With none printed, 0.
    self_only: bool


@cache
def _rows() -> dict[str, Row]:
    return {row["monster"]: row for row in barred_rows("spell_like.txt")}


def abilities(monster: str) -> list[Ability]:
    row = _rows().get(monster, {})
    level = row.get("caster level", "")
    groups = (group.partition(": ") for group in row.get("spell-like abilities", "").split("; ") if group)
    return [
        Ability(found["spell"], uses, int(found["level"] or level), int(found["dc"] or 0), bool(found["own"]))
        for uses, _, entries in groups
        for entry in entries.split(", ")
        if (found := _ENTRY.fullmatch(entry))
    ]


def casts_as(monster: str) -> dict[str, int]:
    classes = _rows().get(monster, {}).get("casts as", "")
    return {name: int(level) for name, level in (each.split() for each in classes.split(", ") if each)}

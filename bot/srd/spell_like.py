"""The spells that a listed monster has by nature, and the classes that it casts as."""

import re
from functools import cache
from importlib import resources
from typing import NamedTuple

_ENTRY = re.compile(r"(?P<spell>.+?)(?P<own> \(self\))?(?: DC (?P<dc>\d+))?(?: CL (?P<level>\d+))?")


class Ability(NamedTuple):
    spell: str
    uses: str  # at will, 3/day, 1/hour, or once in a week, a month or a year.
    level: int
    dc: int  # With none printed, 0.
    self_only: bool


@cache
def _rows() -> dict[str, list[str]]:
    lines = resources.files("bot.srd").joinpath("data", "spell_like.txt").read_text(encoding="utf-8").splitlines()
    return {monster: rest for monster, *rest in (line.split("|") for line in lines[1:])}


def abilities(monster: str) -> list[Ability]:
    _, level, groups = _rows().get(monster, ("", "", ""))
    return [
        Ability(found["spell"], uses, int(found["level"] or level), int(found["dc"] or 0), bool(found["own"]))
        for uses, _, entries in (group.partition(": ") for group in groups.split("; ") if group)
        for entry in entries.split(", ")
        if (found := _ENTRY.fullmatch(entry))
    ]


def casts_as(monster: str) -> dict[str, int]:
    classes = _rows().get(monster, ("",))[0]
    return {name: int(level) for name, level in (each.split() for each in classes.split(", ") if each)}

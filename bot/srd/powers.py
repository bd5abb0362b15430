"""The table of monsters' powers. docs/architecture.md says what its columns mean."""

import re
from fnmatch import fnmatchcase
from functools import cache, lru_cache
from typing import NamedTuple

from bot.srd.index import barred_rows

_TEMPLATES = re.compile(r"^(?:Celestial|Fiendish) (?!Charger)")


class Power(NamedTuple):
    name: str
    when: str  # Its first word: hit, use, breath.
    words: tuple[str, ...]  # The rest: the strikes that it rides on, or the spells that set it off.
    uses: str
    does: str
    left: str

    @property
    def a_day(self) -> int:
        """For one whose uses are written 3/day."""
        return int(self.uses.removesuffix("/day"))

    @property
    def written(self) -> str:
        return "|".join((self.name, f"{self.when} {', '.join(self.words)}".strip(), self.uses, self.does, self.left))


@lru_cache(maxsize=256)
def read(written: str) -> Power:
    """A row without its monsters."""
    name, when, uses, does, left = (*written.split("|"), "", "", "", "")[:5]
    first, _, words = when.partition(" ")
    return Power(name, first, tuple(filter(None, words.split(", "))), uses, does, left)


@cache
def rows() -> list[tuple[list[str], str]]:
    return [(row.pop("monsters").split(", "), "|".join(row.values())) for row in barred_rows("powers.txt")]


@cache
def wordings() -> dict[str, str]:
    return {row["wording"]: row["line"] for row in barred_rows("power_wordings.txt")}


def base_creature(monster: str) -> str:
    return _TEMPLATES.sub("", monster)


@lru_cache(maxsize=256)
def of(monster: str, size: str) -> tuple[Power, ...]:
    base = base_creature(monster)

    def matches(pattern: str) -> bool:
        if pattern[0].islower():
            return fnmatchcase(f"{size} {base}", pattern)
        return pattern in (monster, base) or ("*" in pattern and any(fnmatchcase(n, pattern) for n in (monster, base)))

    return tuple(
        read(written)
        for patterns, written in rows()
        if any(matches(each) for each in patterns if each[0] != "!")
        and not any(matches(each[1:]) for each in patterns if each[0] == "!")
    )

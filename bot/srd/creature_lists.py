"""The creatures that a spell may call, and those whose shape it may give."""

import re
from collections.abc import Collection
from functools import cache

from bot.model.stats import Size
from bot.srd import monsters
from bot.srd.index import Row, csv_rows
from bot.srd.npc import npc_sheet

_BY_LEVELS_BELOW = ("1", "1d3", "1d4+1")
# No change of shape gives a body like these, or that of a creature with a template.
_BODILESS = {"incorporeal", "swarm"}
_TEMPLATED = re.compile(r"Were|Skeleton|Zombie|Demilich|Celestial|Abyssal|Golden Protector|Pseudonatural|Paragon")


def summonable(of_list: str, level: int) -> list[tuple[str, str]]:
    """Each creature with how many of it come, the spell's own level first."""
    rows = (row for row in _summons() if row["list"] == of_list and int(row["level"]) <= level)
    found: dict[str, str] = {}
    for row in sorted(rows, key=lambda row: -int(row["level"])):
        found.setdefault(row["creature"], _BY_LEVELS_BELOW[min(2, level - int(row["level"]))])
    return list(found.items())


def forms(most_hit_dice: int, kinds: Collection[str], smallest: str | None, largest: str | None) -> list[str]:
    """The mightiest first."""
    least, most = Size((smallest or Size.FINE).lower()), Size((largest or Size.COLOSSAL).lower())
    sizes = [each for each in Size if least.rank <= each.rank <= most.rank]
    return [name for dice, name, kind, size in _shapes() if dice <= most_hit_dice and kind in kinds and size in sizes]


@cache
def alignment(creature: str, of_list: str) -> str:
    """As that list gives it, or else the creature's own. Empty for a name that is no creature's."""
    listed = (row["alignment"] for row in _summons() if (row["list"], row["creature"]) == (of_list, creature))
    return next(filter(None, listed), "") or _alignments().get(creature, "")


@cache
def _alignments() -> dict[str, str]:
    return {row["name"]: monsters.figures_of(row).get("alignment") or "" for row in monsters.index().rows}


@cache
def _summons() -> list[Row]:
    return csv_rows("summons.csv")


@cache
def _shapes() -> list[tuple[int, str, str, str]]:
    found = []
    for row in monsters.index().rows:
        figures = monsters.figures_of(row)
        if _BODILESS.isdisjoint(figures.get("subtypes", ())) and not _TEMPLATED.search(row["name"]):
            dice = npc_sheet(row["name"], figures["type"], figures["hit_dice"], 1).levels.level
            found.append((dice, row["name"], figures["type"], figures["size"]))
    return sorted(found, key=lambda each: -each[0])

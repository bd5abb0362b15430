"""The SRD's seven races."""

from functools import cache
from typing import NamedTuple

from bot.core import names
from bot.model.stats import Size
from bot.parse.modifiers import Changes
from bot.rules.stats.grants import granted
from bot.srd.index import csv_rows


class Race(NamedTuple):
    size: Size
    subtype: str
    gives: Changes
    proficient: tuple[str, ...]
    martial: tuple[str, ...]  # Exotic weapons that are martial to them.


@cache
def listed() -> dict[str, Race]:
    return {
        row["name"]: Race(
            Size(row["size"]),
            row["subtype"],
            granted(row["gives"], row["name"]),
            tuple(row["proficient"].split(";")),
            tuple(row["martial"].split(";")),
        )
        for row in csv_rows("races.csv")
    }


def of(name: str) -> Race | None:
    return listed().get(name)


def named(text: str) -> str:
    typed = names.key(text).replace("half ", "half-").replace("halfelf", "half-elf").replace("halforc", "half-orc")
    typed = {"dwarven": "dwarf", "elven": "elf"}.get(typed, typed)
    if typed == "none":
        return ""
    return names.find(typed, list(listed()), str, "race", f"The races are {names.listed(listed())}.")

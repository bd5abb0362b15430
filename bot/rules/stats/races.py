"""The SRD's seven races."""

import re
from functools import cache
from typing import NamedTuple

from bot.core import names
from bot.model.stats import Size
from bot.parse.modifiers import Changes
from bot.rules.stats.grants import granted
from bot.srd.index import csv_rows

_USUAL_SORTS = re.compile(r"\b(?:rock|hill|high|lightfoot|male|female|standard)\b")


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


def exact(text: str) -> str | None:
    """Any spelling of one of the seven: half elf, dwarven, hill dwarf. A wood elf is none of them."""
    letters = "".join(re.findall("[a-z]+", _USUAL_SORTS.sub("", names.key(text))))
    letters = re.sub("ve[ns]$", "f", letters).removesuffix("s")
    return next((each for each in listed() if each.replace("-", "") == letters), None)


def named(text: str) -> str:
    if names.key(text) == "none":
        return ""
    typed = names.key(text).replace("half ", "half-")
    return exact(text) or names.find(typed, list(listed()), str, "race", f"The races are {names.listed(listed())}.")

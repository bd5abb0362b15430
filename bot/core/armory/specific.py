"""The SRD's arms and armour that have names of their own, and what each one is."""

import csv
import re
from collections.abc import Collection
from functools import cache, lru_cache

from bot.core import data_files, names


@cache
def _rows() -> dict[str, dict[str, str]]:
    return {_letters(row["name"]): row for row in csv.DictReader(data_files.lines("specific_arms.csv"))}


def _letters(name: str) -> str:
    return re.sub(r"\([^()]*\)|\W", "", names.srd_key(name)).removesuffix("s")


@lru_cache(maxsize=1_024)
def _row(name: str) -> dict[str, str]:
    return _rows().get(_letters(name), {})


def named(name: str) -> str:
    """As the SRD spells it. Empty for any other item."""
    return _row(name).get("name", "")


def described(name: str, wielder: Collection[str] = ()) -> str:
    """A flame tongue is a +1 flaming burst longsword, and any other name is itself. Some are more in some hands."""
    row = _row(name)
    return (row["becomes"] if row["for"] in wielder else row["is"]) if row else name

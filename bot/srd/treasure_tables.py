"""The SRD's tables of random treasure.

A row holds the highest d% that gives it. Its result is one of several alternatives, split by semicolons, each a name or
@another table. Its dice give how many or, for a gem or a work of art, the gold that it is worth.
"""

import re
from bisect import bisect_left
from functools import cache
from typing import NamedTuple

from bot.core.dice import DiceSource
from bot.srd.index import csv_rows

_DICE = re.compile(r"(\d+)(?:d(\d+))?(?:x(\d+))?")


class Result(NamedTuple):
    text: str
    number: int


class Row(NamedTuple):
    up_to: int
    dice: str
    alternatives: tuple[str, ...]


def roll_on(table: str, dice: DiceSource) -> Result:
    rows = tables()[table]
    row = rows[bisect_left(rows, dice.roll(100), key=lambda each: each.up_to)]
    text = row.alternatives[dice.roll(len(row.alternatives)) - 1] if len(row.alternatives) > 1 else row.alternatives[0]
    return Result(text, _rolled(row.dice, dice))


@cache
def tables() -> dict[str, list[Row]]:
    found: dict[str, list[Row]] = {}
    for row in csv_rows("treasure.csv"):
        found.setdefault(row["table"], []).append(Row(int(row["up_to"]), row["dice"], tuple(row["result"].split(";"))))
    return found


def _rolled(text: str, dice: DiceSource) -> int:
    match = _DICE.fullmatch(text or "1")
    assert match, text
    count, sides, times = (int(each or 0) for each in match.groups())
    return (sum(dice.roll(sides) for _ in range(count)) if sides else count) * (times or 1)

"""One side of an opposed check."""

from typing import NamedTuple

from bot.model.character import Character
from bot.model.stats import Stat
from bot.rules.stats.stacking import Breakdown


class Side(NamedTuple):
    roller: Character | None
    stat: Stat
    total: Breakdown


Sides = tuple[Side, Side]

"""Gold, XP, days and counted items, kept whole across line ends."""

import re

from bot.core.money import written
from bot.core.numbers import plural
from bot.views.text import plain, whole


def gold(copper: int) -> str:
    return whole(written(copper))


def coins(copper: int) -> str:
    """For a column too narrow for a whole sum: a line breaks only between coins."""
    return re.sub(r"(?<=\d) ", whole(" "), written(copper))


def xp(points: int) -> str:
    return whole(f"{points:,} XP")


def days(count: int) -> str:
    return whole(plural(count, "day"))


def label(text: str) -> str:
    """A job's or a stack's label, with its count kept beside its item."""
    return plain(text).replace(" ×", whole(" ×"))

"""How much room a story has."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import names
from bot.model.who import Source, Who, name_of
from bot.views.text import plain

_MOST_NAMED = 3  # Or one more, since "1 more" is no shorter than a name.


class Telling(NamedTuple):
    brief: bool  # For the log: no advice.
    terse: bool  # For the log or a summary of days: no long runs of checks.
    several: bool  # About more than one character.
    one_save: bool = False  # Several save for half against one blow, so its DC is said once.
    many_strikes: bool = False  # Swings of more than one kind, so each is named.
    many_attackers: bool = False


Said = tuple[str, int]  # Part of a headline, with its colour.


def named(whom: Sequence[Who], one: str = "", several: str = "") -> str:
    """With the verb that agrees. Player characters come first, since a long list is cut short."""
    each = list(dict.fromkeys(who.name for who in sorted(whom, key=lambda who: who.npc)))
    short = as_ranges(each)
    listed = names.listed(map(plain, short), most=_MOST_NAMED + (len(short) == _MOST_NAMED + 1))
    return f"{listed} {several if len(each) > 1 else one}".strip()


def as_ranges(each: Sequence[str]) -> list[str]:
    """Three or more that are numbered in a row, as they would be typed: Goblin 1-6."""
    runs: list[list[str]] = []
    for name in each:
        stem, _, number = name.rpartition(" ")
        if runs and number.isdecimal() and runs[-1][-1] == f"{stem} {int(number) - 1}":
            runs[-1].append(name)
        else:
            runs.append([name])
    return [name for run in runs for name in (run if len(run) < 3 else [f"{run[0]}-{run[-1].rpartition(' ')[2]}"])]


def from_whom(source: Source) -> str:
    """With a space before, or nothing. A trap's name has its capital only for the start of a sentence."""
    name = name_of(source)
    return f" from {'a trap' if name == 'A trap' else plain(name)}" if name else ""

"""How much room a story has."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import names
from bot.model.who import Source, Who, name_of
from bot.views.text import plain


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
    each = dict.fromkeys(plain(who.name) for who in sorted(whom, key=lambda who: who.npc))
    return f"{names.listed(each, most=3)} {several if len(each) > 1 else one}".strip()


def from_whom(source: Source) -> str:
    """With a space before, or nothing. A trap's name has its capital only for the start of a sentence."""
    name = name_of(source)
    return f" from {'a trap' if name == 'A trap' else plain(name)}" if name else ""

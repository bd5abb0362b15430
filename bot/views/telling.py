"""How much room a story has."""

from typing import NamedTuple


class Telling(NamedTuple):
    brief: bool  # For the log: no advice.
    terse: bool  # For the log or a summary of days: no long runs of checks.
    several: bool  # About more than one character.
    one_save: bool = False  # Several save for half against one blow, so its DC is said once.
    many_strikes: bool = False  # Swings of more than one kind, so each is named.
    many_attackers: bool = False

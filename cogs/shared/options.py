"""Types, descriptions and helpers for the options that several commands take."""

from collections.abc import Iterable
from typing import Any

from discord import app_commands

from bot.core import limits

SmallInt = app_commands.Range[int, -limits.BONUS, limits.BONUS]
Rating = app_commands.Range[int, 0, limits.BONUS]
Face = app_commands.Range[int, 1, 20]
OneToHundred = app_commands.Range[int, 1, 100]
Days = app_commands.Range[int, 1, limits.DAYS]

OWN = "Which character (default: your active one)"
TARGETS = "Names split by commas, a range like Goblin 1-6, or party"
SAVE_FOR_HALF = "A save for half damage, like Reflex 17"
NONLETHAL = "The damage is nonlethal"
IGNORE_DR = "The attack overcomes damage reduction"
FLAT_FOOTED = "The target is flat-footed, and so cannot spend Stamina"
PHYSICAL_DIE = "The face of a d20 that you rolled yourself"


def choices(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=str(value), value=str(value)) for value in values]


def given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}

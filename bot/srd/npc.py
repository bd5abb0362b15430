"""The figures that every monster's sheet starts from, listed or pasted."""

import re

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.model.character import RANKS_PER_HIT_DIE, Character, Levels

UNLIVING = ("undead", "construct")
POOL = r"(\d+/\d+|\d+) ?d(\d+)"


def npc_sheet(name: str, kind: str, hit_dice: str, hp: int) -> Character:
    return Character(
        id=0,
        name=names.character_name(name),
        max_hp=hp,
        levels=_levels(hit_dice),
        creature_type=kind,
        unliving=kind in UNLIVING,
        npc=True,
    )


def _levels(hit_dice: str) -> Levels:
    pools = [(count, int(die)) for count, die in re.findall(POOL, hit_dice, re.IGNORECASE | re.ASCII)]
    if not pools or any(die not in RANKS_PER_HIT_DIE for _, die in pools):
        raise Refusal(f"I cannot read the hit dice in {names.quoted(hit_dice)}. They look like 4d8+11 or 4 HD.")
    # A fraction of a hit die is still one level, and too little for any Stamina.
    whole = [(within("hit dice", count, 1, limits.LEVEL), die) for count, die in pools if "/" not in count]
    level = within("hit dice", str(max(1, sum(count for count, _ in whole))), 1, limits.LEVEL)
    text = " / ".join(f"{count} d{die}" if "/" in count else f"{count}d{die}" for count, die in pools)
    return Levels(text[:100], level, sum(count * RANKS_PER_HIT_DIE[die] for count, die in whole))


def within(what: str, digits: str, low: int, high: int) -> int:
    digits = digits.replace(",", "").replace(" ", "")
    if len(digits) > 9 or not low <= int(digits) <= high:
        raise Refusal(f"That block's {what} is {names.quoted(digits)}, outside the range {low:,} to {high:,}.")
    return int(digits)

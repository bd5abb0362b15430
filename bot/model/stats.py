"""The statistics that rolls are built on, and what changes them."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Bonus, Label, Score, Signed
from bot.core.value import Value


class Stat(StrEnum):
    FORT = "fort"
    REF = "ref"
    WILL = "will"
    INIT = "init"
    HEAL = "heal"
    CRAFT = "craft"
    ROLL = "roll"  # A d20 whose purpose the bot is not told.

    AC = "ac"
    MELEE_AC = "ac_melee"
    RANGED_AC = "ac_ranged"
    MISS_CHANCE = "miss_chance"
    RANGED_MISS_CHANCE = "ranged_miss_chance"
    MELEE_ATTACK = "melee_attack"
    RANGED_ATTACK = "ranged_attack"
    DAMAGE = "damage"

    STR = "str"
    DEX = "dex"
    CON = "con"
    INT = "int"
    WIS = "wis"
    CHA = "cha"

    # Only modifiers name these. Each reaches several of the others.
    ATTACK = "attack"
    SAVES = "saves"
    CHECKS = "checks"
    SKILLS = "skills"


ABILITIES = (Stat.STR, Stat.DEX, Stat.CON, Stat.INT, Stat.WIS, Stat.CHA)
SAVES = {Stat.FORT: "Fortitude", Stat.REF: "Reflex", Stat.WILL: "Will"}

# An ability that is left out is unknown. None is no score at all, as with the undead's Constitution.
Scores = Annotated[tuple[tuple[Stat, Score | None], ...], Meta(max_length=len(ABILITIES))]
_Ac = Annotated[int, Meta(ge=limits.LOWEST_AC, le=limits.HIGHEST_AC)]


class ArmorClass(Value, frozen=True):
    normal: _Ac
    touch: _Ac | None = None
    flat_footed: _Ac | None = None


class Modifier(Value, frozen=True):
    target: Stat
    amount: Bonus
    type: Label = ""  # Empty is untyped.


class Share(Value, frozen=True):
    """One source's part in a total."""

    source: Label
    amount: Signed


def ac_written(ac: ArmorClass) -> str:
    others = (("touch", ac.touch), ("flat-footed", ac.flat_footed))
    return ", ".join([str(ac.normal), *(f"{name} {figure}" for name, figure in others if figure is not None)])


def scores_written(scores: Scores) -> str:
    return ", ".join(f"{ability.capitalize()} {'—' if score is None else score}" for ability, score in scores)

"""The statistics that rolls are built on, and what changes them."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Label, Score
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
    MISS_CHANCE = "miss_chance"
    ATTACK = "attack"
    DAMAGE = "damage"

    STR = "str"
    DEX = "dex"
    CON = "con"
    INT = "int"
    WIS = "wis"
    CHA = "cha"

    # Only bonuses name these. Each reaches several of the others.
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


class BonusType(StrEnum):
    UNTYPED = ""
    ABILITY = "ability"
    ALCHEMICAL = "alchemical"
    ARMOR = "armor"
    CIRCUMSTANCE = "circumstance"
    COMPETENCE = "competence"
    CONCEALMENT = "concealment"
    COVER = "cover"
    DEFLECTION = "deflection"
    DODGE = "dodge"
    ENHANCEMENT = "enhancement"
    FLANKING = "flanking"
    INHERENT = "inherent"
    INSIGHT = "insight"
    LUCK = "luck"
    MORALE = "morale"
    NATURAL = "natural"
    NATURAL_ENHANCEMENT = "natural_enhancement"
    PROFANE = "profane"
    RACIAL = "racial"
    RESISTANCE = "resistance"
    SACRED = "sacred"
    SHIELD = "shield"
    SIZE = "size"
    # What is left of the gaps between a typed AC and its touch and flat-footed figures.
    OTHER_ARMOR = "other_armor"
    OTHER_DODGE = "other_dodge"


class When(StrEnum):
    """What a bonus is limited to. Those past the first two are descriptors of the action that is being resisted."""

    MELEE = "melee"
    RANGED = "ranged"
    FEAR = "fear"
    POISON = "poison"


class Bonus(Value, frozen=True):
    """One part of a figure. A penalty is a bonus below 0."""

    stat: Stat
    amount: Annotated[int, Meta(ge=-100_000, le=100_000)]
    type: BonusType = BonusType.UNTYPED
    source: Label = ""
    when: When | None = None


Bonuses = Annotated[tuple[Bonus, ...], Meta(max_length=300)]


class SaveKind(StrEnum):
    DEATH = "death"
    DYING = "dying"
    BLEEDING = "bleeding"
    TRAUMA = "trauma"
    MASSIVE = "massive"
    COUP_DE_GRACE = "coup_de_grace"
    # Those that an action calls for.
    PLAIN = "plain"
    FOR_HALF = "for_half"
    NEGATES = "negates"
    SECOND = "second"


class Size(StrEnum):
    FINE = "fine"
    DIMINUTIVE = "diminutive"
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"


def ac_written(ac: ArmorClass) -> str:
    others = (("touch", ac.touch), ("flat-footed", ac.flat_footed))
    return ", ".join([str(ac.normal), *(f"{name} {figure}" for name, figure in others if figure is not None)])


def scores_written(scores: Scores) -> str:
    return ", ".join(f"{ability.capitalize()} {'—' if score is None else score}" for ability, score in scores)

"""Events of weapons and attacks. Each names one character, so that either can be erased without the other."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from bot.core import limits
from bot.core.dice import Pool
from bot.core.limits import Label, Name, Signed, Tally
from bot.core.value import Value
from bot.model.action import ActionKind
from bot.model.die import Die
from bot.model.events.base import Personal
from bot.model.stats import Bonuses
from bot.model.weapon import Weapon


class Armed(Personal, frozen=True, tag="Armed"):
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=limits.WEAPONS)]
    replaced: Annotated[tuple[Name, ...], Meta(max_length=limits.WEAPONS)] = ()


class Disarmed(Personal, frozen=True, tag="Disarmed"):
    name: Name


class Attacked(Personal, frozen=True, tag="Attacked"):
    weapon: Name
    manner: ActionKind = ActionKind.ATTACK
    dropped: Tally = 0  # Swings that an earlier attack had left.
    resumed: bool = False


class Declared(Personal, frozen=True, tag="Declared"):
    """The tactics of an attack, and what each adds."""

    names: Annotated[tuple[Label, ...], Meta(max_length=40)]
    changes: Bonuses = ()


class Targeted(Personal, frozen=True, kw_only=True, tag="Targeted"):
    """The AC for the swings that follow. None is unknown, or not needed."""

    ac: Signed | None = None
    changes: Bonuses = ()
    touch: bool = False
    denied: Literal["flat-footed", "denied Dex", "helpless"] | None = None
    normal_stands_in: bool = False  # The flat-footed figure is missing.
    given: bool = False  # Somebody said which rolls hit.
    unflankable: bool = False
    taken_as: Label = ""  # The alignment that a smite needs, where the sheet has none.


class Result(StrEnum):
    MISS = "miss"
    CONCEALED = "concealed"
    IMAGE = "image"
    DEFLECTED = "deflected"
    HIT = "hit"
    CRITICAL = "critical"
    UNKNOWN = "unknown"


class DamageRoll(Value, frozen=True):
    """A hit's damage roll."""

    expression: Annotated[str, Meta(max_length=1_000)]
    pools: tuple[Pool, ...]
    total: Signed
    changes: Bonuses = ()


class AttackRolled(Personal, frozen=True, kw_only=True, tag="Swung"):
    strike: Name
    result: Result
    die: Die | None = None
    confirmation: Die | None = None
    immune_to_criticals: bool = False
    unneeded_face: Tally = 0
    percentile: Tally = 0
    miss_chance: Tally = 0
    rerolled: Tally = 0  # The percentile that Blind-Fight set aside.
    fortified: bool = False
    shield_failed: bool = False  # The target's shield of arrow deflection was tried in vain.
    granted_by: Label = ""
    sneak_dice: Tally = 0
    damage: DamageRoll | None = None
    sneak_concealed: bool = False
    riders: Annotated[tuple[Label, ...], Meta(max_length=limits.RIDERS)] = ()


class SwingsLeft(Personal, frozen=True, tag="SwingsLeft"):
    count: Tally
    faces: Tally = 0


class CleaveOffered(Personal, frozen=True, tag="CleaveOffered"):
    pass


class AcWanted(Personal, frozen=True, tag="AcWanted"):
    touch: bool = False


AttackEvent = Armed | Disarmed | Attacked | Declared | Targeted | AttackRolled | SwingsLeft | CleaveOffered | AcWanted

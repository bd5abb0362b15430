"""Events of damage, saves, healing and death."""

from typing import Literal

from bot.core.limits import Label, Signed, Tally
from bot.model.events.base import Die, Personal, Who
from bot.model.health import Check, Condition, Rest, Status


class Struck(Personal, frozen=True, kw_only=True, tag="Struck"):
    dealt: Tally
    reduced: Tally = 0
    absorbed: Tally = 0
    halved: bool = False
    nonlethal: bool = False
    joined: bool = False
    source: Label = ""


class HitsUnused(Personal, frozen=True, tag="HitsUnused"):
    amounts: tuple[Label, ...]


class PassedOver(Personal, frozen=True, tag="PassedOver"):
    reason: Literal["dead", "immune"]


class Saved(Personal, frozen=True, tag="Saved"):
    """A save was made. No die means that Stamina paid for it."""

    check: Check
    die: Die | None
    margin: Signed
    condition: Condition


class Standing(Personal, frozen=True, tag="Standing"):
    """Where a character is left once the dust settles."""

    status: Status


class Died(Personal, frozen=True, kw_only=True, tag="Died"):
    day: Tally
    damage: Tally = 0
    source: Label = ""
    save: Saved | None = None
    destroyed: bool = False
    by_fiat: bool = False


class Healed(Personal, frozen=True, tag="Healed"):
    offered: Tally
    healed: Tally
    temporary: bool = False


class StaminaRegained(Personal, frozen=True, tag="StaminaRegained"):
    pass


class FirstAid(Personal, frozen=True, tag="FirstAid"):
    healer: Who | None
    die: Die
    success: bool


class Strained(Personal, frozen=True, tag="Strained"):
    pass


class Rested(Personal, frozen=True, tag="Rested"):
    length: Rest
    healed: Tally


class Overridden(Personal, frozen=True, tag="Overridden"):
    revived: bool = False


InjuryEvent = (
    Struck
    | HitsUnused
    | PassedOver
    | Saved
    | Standing
    | Died
    | Healed
    | StaminaRegained
    | FirstAid
    | Strained
    | Rested
    | Overridden
)

"""Events of damage, saves, healing and death."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from bot.core.limits import Label, Name, Signed, Tally
from bot.core.value import Value
from bot.model.action import Action
from bot.model.die import Die
from bot.model.events.base import Personal
from bot.model.health import DueSave, InjuryState, Rest, Status
from bot.model.who import Source, Who


class Why(StrEnum):
    SAVED = "saved"
    EVASION = "evasion"
    INCORPOREAL = "incorporeal"
    PASSED_THROUGH = "passed_through"
    IMMUNE = "immune"
    HALVES = "halves"
    HEALS = "heals"
    SOAKED = "soaked"
    SPARED = "spared"
    RESISTS = "resists"
    VULNERABLE = "vulnerable"
    REDUCED = "reduced"
    BYPASSED = "bypassed"
    REGENERATES = "regenerates"
    SHARED = "shared"


class Step(Value, frozen=True):
    """One defence at work on a hit, or on its part of one kind."""

    why: Why
    before: Tally = 0
    after: Tally = 0
    kind: Label = ""


class Assumed(StrEnum):
    """What a hit was taken to be, where a label would have changed it."""

    ORDINARY_WEAPON = "ordinary_weapon"
    NO_FORM = "no_form"
    NOT_AN_AREA = "not_an_area"
    NOT_A_SPELL = "not_a_spell"


class Struck(Personal, frozen=True, kw_only=True, tag="Struck"):
    dealt: Tally
    nonlethal: Tally = 0  # The part of `dealt` that is.
    steps: Annotated[tuple[Step, ...], Meta(max_length=200)] = ()
    assumed: Assumed | None = None
    percentile: Tally = 0  # The d% against the incorporeal, if one was rolled.
    absorbed: Tally = 0
    untouched: Annotated[tuple[tuple[Label, Tally], ...], Meta(max_length=40)] = ()  # Beside parts that had a step.
    joined: bool = False
    source: Source = ""
    secret: bool = False  # The amount would give away one of an NPC's numbers.


class Weakened(Personal, frozen=True, tag="Weakened"):
    """Ability damage or drain, or negative levels. `now` is the score, or the negative levels in all."""

    kind: Label
    amount: Tally
    now: Tally | None = None
    spared: Literal["immune", "unknown"] | None = None
    helpless: bool = False  # It took the last of their Strength or Dexterity, which anyone can see.


class Strengthened(Personal, frozen=True, tag="Strengthened"):
    kind: Label
    amount: Tally
    now: Tally | None = None


class MaximumMoved(Personal, frozen=True, tag="MaximumMoved"):
    """Constitution or negative levels moved current and maximum hit points together."""

    change: Signed
    level_assumed: bool = False


class Mended(Personal, frozen=True, tag="Mended"):
    amount: Tally
    by: Literal["fast healing", "regeneration"]


class Poisoned(Personal, frozen=True, tag="Poisoned"):
    """A second save is to come."""

    name: Name
    in_a_fight: bool = False


class Afflicted(Personal, frozen=True, tag="Afflicted"):
    """What a poison does that is left to the GM."""

    note: Label


class HitsUnused(Personal, frozen=True, tag="HitsUnused"):
    amounts: tuple[Label, ...]


class PassedOver(Personal, frozen=True, tag="PassedOver"):
    reason: Literal["dead", "immune", "poison", "unable"]


class Unaffected(Personal, frozen=True, tag="Unaffected"):
    action: Label
    immunity: Label = ""


class LeaveAsked(Personal, frozen=True, tag="LeaveAsked"):
    """Nothing is done to them until their player or a GM allows it."""

    action: Action
    source: Source = ""


class LeaveAnswered(Personal, frozen=True, tag="LeaveAnswered"):
    allowed: bool


class Saved(Personal, frozen=True, tag="Saved"):
    """A save was made. No die means that Stamina paid for it."""

    check: DueSave
    die: Die | None
    margin: Signed
    condition: InjuryState


class Standing(Personal, frozen=True, tag="Standing"):
    """Where a character is left once the dust settles."""

    status: Status
    as_before: bool = False  # They were in this condition already, and it is not health.


class Died(Personal, frozen=True, kw_only=True, tag="Died"):
    day: Tally
    damage: Tally = 0
    source: Source = ""
    other_cause: Label = ""
    save: Saved | None = None
    destroyed: bool = False
    by_fiat: bool = False


class Healed(Personal, frozen=True, tag="Healed"):
    offered: Tally
    healed: Tally
    temporary: bool = False
    by_their_figures: bool = False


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
    stamina_still_spent: bool = False


class Overridden(Personal, frozen=True, tag="Overridden"):
    revived: bool = False
    saves_cancelled: Tally = 0


InjuryEvent = (
    Struck
    | Weakened
    | Strengthened
    | MaximumMoved
    | Mended
    | Poisoned
    | Afflicted
    | HitsUnused
    | PassedOver
    | Unaffected
    | LeaveAsked
    | LeaveAnswered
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

"""Attacks and poisons as they are stored. Their figures are the sheet's own totals, before effects."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core import limits
from bot.core.dice import Dice, Expression, Term
from bot.core.limits import Amount, Label, Name
from bot.core.value import Value
from bot.model.stats import Stat


class DamageDice(Value, frozen=True):
    """Dice and a bonus of one kind of damage. With no dice it is a plain number."""

    count: Annotated[int, Meta(ge=0, le=100)] = 0
    sides: Annotated[int, Meta(ge=1, le=100)] = 1
    bonus: Annotated[int, Meta(ge=-1_000, le=1_000)] = 0
    kind: Label = ""

    @property
    def expression(self) -> Expression:
        rolled = [Term(Dice(self.count, self.sides, self.count), label=self.kind)] if self.count else []
        flat = [Term(abs(self.bonus), -1 if self.bonus < 0 else 1, label=self.kind)] if self.bonus or not rolled else []
        return (*rolled, *flat)


DamageParts = Annotated[tuple[DamageDice, ...], Meta(max_length=limits.PARTS)]


class Affliction(StrEnum):
    UNCONSCIOUS = "unconscious"
    ASLEEP = "asleep"
    PARALYZED = "paralyzed"
    HALF_CON = "half con"
    DEATH = "death"


class PoisonDamage(Value, frozen=True, kw_only=True):
    """What one failed save against a poison costs. Hit points lost are of the kind "untyped"."""

    parts: DamageParts = ()
    affliction: Affliction | None = None
    lasts: Expression = ()  # How long the affliction does, in units of so many rounds.
    unit: Annotated[int, Meta(ge=1, le=limits.LONGEST_ROUNDS)] = 1
    note: Label = ""  # What is left to the GM.


class Poison(Value, frozen=True, kw_only=True):
    name: Name
    dc: Amount
    initial: PoisonDamage = PoisonDamage()
    secondary: PoisonDamage = PoisonDamage()


class SaveForHalf(Value, frozen=True):
    stat: Stat
    dc: Amount


class Attack(Value, frozen=True, kw_only=True):
    """Each of its `count` limbs or weapons swings once for every bonus. With no bonus it needs no attack roll."""

    name: Name
    count: Annotated[int, Meta(ge=1, le=limits.STRIKES)] = 1
    bonuses: Annotated[tuple[Annotated[int, Meta(ge=-200, le=200)], ...], Meta(max_length=limits.ITERATIVES)] = ()
    damage: DamageDice | None = None  # Multiplied by a critical hit.
    extra: DamageParts = ()  # Never multiplied, but for ability loss and negative levels.
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    multiplier: Annotated[int, Meta(ge=2, le=10)] = 2
    qualities: Annotated[tuple[Label, ...], Meta(max_length=20)] = ()
    enhancement: Amount = 0  # Inside the bonuses and the damage, as masterwork is inside the bonuses.
    masterwork: bool = False
    ranged: bool = False
    thrown: bool = False  # Ranged, with Strength behind its damage.
    touch: bool = False
    two_handed: bool = False
    # These four are filled in for whoever wields it, by `weapon_lines`.
    light: bool = False
    finesse: bool = False  # Dexterity is behind its attack roll.
    strength_halves: Annotated[int, Meta(ge=0, le=3)] | None = None  # Its share of a Strength bonus to damage.
    strength_rating: Amount | None = None  # The most Strength that a bow adds.
    nonlethal: bool = False
    # Its special abilities, where its name does not tell them all, as with a bow's special ammunition.
    abilities: Annotated[tuple[Label, ...], Meta(max_length=20)] = ()
    ammunition: Label = ""  # The item that it uses up.
    poison: Poison | None = None
    save: SaveForHalf | None = None  # A breath weapon's.
    riders: Annotated[tuple[Label, ...], Meta(max_length=limits.RIDERS)] = ()  # Left to the GM: "improved grab".


class Weapon(Value, frozen=True, kw_only=True):
    """One alternative of an attack line."""

    name: Name
    routine: Annotated[tuple[Attack, ...], Meta(min_length=1, max_length=limits.ROUTINE)]
    single: Attack | None = None  # Where one attack is not simply the routine's first swing.
    worked_out: bool = False  # From its name and the sheet, afresh each time.

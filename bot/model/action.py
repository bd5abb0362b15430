"""What anyone does, as steps. An attack, a poison or a spell is data of these types, and has no code of its own."""

from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from bot.core import limits
from bot.core.dice import Expression, Hit
from bot.core.limits import Amount, Label, SmallInt, Snowflake, Tally
from bot.core.value import Value, replace
from bot.model.die import Die
from bot.model.effect_template import Assumption, EffectTemplate
from bot.model.stats import SaveKind, Stat
from bot.model.weapon import Attack, DamageParts, SaveForHalf
from bot.model.who import Source

_Labels = Annotated[tuple[Label, ...], Meta(max_length=20)]
Figure = Expression | Hit  # Dice, or what they came to.


class _Step(Value, frozen=True, tag_field="step", tag="untagged"):
    @property
    def inner(self) -> "Steps":
        """Every step that this one may lead to."""
        return ()


class AttackRoll(_Step, frozen=True, tag="attack_roll"):
    """`attack` has one bonus at most, and brings its own damage. Dice rolled before the AC was known are kept."""

    attack: Attack
    hit: "Steps" = ()  # After a hit that wounds, or one that is not meant to.
    die: Die | None = None
    confirmation: Die | None = None

    @property
    def inner(self) -> "Steps":
        return self.hit


class SavingThrow(_Step, frozen=True, tag="saving_throw"):
    """For half, the damage in `fail` is dealt either way. A DC of 0 is none, or a save made away from the bot."""

    stat: Stat
    dc: Amount
    kind: SaveKind = SaveKind.NEGATES
    fail: "Steps" = ()
    success: "Steps" = ()

    @property
    def inner(self) -> "Steps":
        return self.fail + self.success

    def after(self, *, succeeded: bool) -> "Steps":
        if self.kind is not SaveKind.FOR_HALF:
            return self.success if succeeded else self.fail
        save = SaveForHalf(self.stat, self.dc)
        damage = tuple(replace(each, save=save, halved=succeeded) for each in self.fail if isinstance(each, Damage))
        return damage + (self.success if succeeded else tuple(s for s in self.fail if not isinstance(s, Damage)))


class Damage(_Step, frozen=True, tag="damage"):
    """One hit."""

    amount: Figure
    nonlethal: bool = False
    stays_lethal: _Labels = ()  # The kinds that `nonlethal` leaves as they are.
    ignore_dr: bool = False
    save: SaveForHalf | None = None  # The one that has been made against it.
    halved: bool = False


class Heal(_Step, frozen=True, tag="heal"):
    amounts: Annotated[tuple[Figure, ...], Meta(min_length=1, max_length=limits.ROLLS)]
    temporary: bool = False


class Span(StrEnum):
    """Where an effect's rounds come from."""

    FIXED = "fixed"
    BY_LEVEL = "by_level"
    BY_CONSTITUTION = "by_constitution"
    TO_THEIR_TURN = "to_their_turn"


class ApplyEffect(_Step, frozen=True, tag="apply_effect"):
    """An effect, and what about it is not settled until it has a target."""

    effect: EffectTemplate
    level: Annotated[int, Meta(ge=1, le=limits.LEVEL)] | None = None
    custom: bool = False  # Its modifiers were typed.
    span: Span = Span.FIXED
    rolled_rounds: Expression = ()
    rounds_each: Annotated[int, Meta(ge=1, le=limits.LONGEST_ROUNDS)] = 1  # 10 where that roll is of minutes.
    rolled_amount: Expression = ()  # Multiplies each modifier.
    temporary_hp: Expression = ()
    assumed: Annotated[tuple[Assumption, ...], Meta(max_length=len(Assumption))] = ()
    resembles: Label = ""  # The listed name that a label is close to.

    def assuming(self, assumption: Assumption) -> "ApplyEffect":
        return replace(self, assumed=(*self.assumed, assumption))

    @property
    def tells_of_its_target(self) -> bool:
        """Whether, from the hand that runs an NPC, it holds figures beyond the catalogue's."""
        return self.custom or self.level is not None or self.span is Span.BY_CONSTITUTION


class Later(_Step, frozen=True, tag="later"):
    rounds: Annotated[int, Meta(ge=1, le=limits.LONGEST_ROUNDS)]
    steps: "Steps"

    @property
    def inner(self) -> "Steps":
        return self.steps


class Special(_Step, frozen=True, tag="special"):
    """Names a rule that is written in Python."""

    rule: Literal["death", "half con"]


class Note(_Step, frozen=True, tag="note"):
    """What is left to the GM."""

    text: Label


class ActionKind(StrEnum):
    OTHER = "other"
    ATTACK = "single"
    FULL_ATTACK = "full"
    COUP_DE_GRACE = "coup_de_grace"


class Action(_Step, frozen=True, tag="action"):
    """One can be a step of another, as a poison is of a bite. Whoever is immune to a descriptor escapes all of it."""

    name: Label
    steps: "Steps"
    descriptors: _Labels = ()
    kind: ActionKind = ActionKind.OTHER
    riders: _Labels = ()  # Left to the GM, and said once for all the targets.

    @property
    def inner(self) -> "Steps":
        return self.steps

    @property
    def is_an_attack(self) -> bool:
        return self.kind is not ActionKind.OTHER

    @property
    def attack_rolls(self) -> list[AttackRoll]:
        return [step for step in self.steps if isinstance(step, AttackRoll)]


Step = AttackRoll | SavingThrow | Damage | Heal | ApplyEffect | Later | Special | Note | Action
Steps = Annotated[tuple[Step, ...], Meta(max_length=limits.SWINGS)]


def every_step(steps: Steps) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from every_step(step.inner)


class User(Value, frozen=True):
    """The member who asks. With no id it is the rules themselves, or a member who has been forgotten."""

    id: Snowflake | None = None
    is_gm: bool = False

    def speaks_for(self, owner: int | None) -> bool:
        return self.is_gm or (owner is not None and owner == self.id)


class Situation(Value, frozen=True, kw_only=True):
    """What the players say of this one use."""

    faces: Annotated[tuple[Annotated[int, Meta(ge=1, le=20)], ...], Meta(max_length=2 * limits.SWINGS)] = ()
    modifier: SmallInt = 0
    extra: DamageParts = ()
    qualities: _Labels = ()
    flat_footed: bool = False
    touch: bool = False
    nonlethal: bool | None = None  # None is as the weapon deals it.
    same_incident: bool = False
    saved: Annotated[tuple[Tally, ...], Meta(max_length=limits.CHARACTERS + limits.HIDDEN_NPCS)] = ()  # Elsewhere.
    ac: limits.Signed | None = None  # Given by the target's player, where the sheet has none.
    weapon: Label | None = None  # For an effect that belongs to one.


class Use(Value, frozen=True):
    action: Action
    targets: Annotated[tuple[Tally, ...], Meta(max_length=limits.CHARACTERS + limits.HIDDEN_NPCS)] = ()
    user: User = User(is_gm=True)
    actor: Tally | None = None
    situation: Situation = Situation()
    source: Source = ""
    secret: bool = False  # Its DCs and dice are among an NPC's numbers.
    allowed: bool = False  # By the target's player.
    resumed: bool = False

    def with_steps(self, steps: Steps) -> "Use":
        return replace(self, action=replace(self.action, steps=steps))


class Waits(StrEnum):
    SAVE = "save"
    TIME = "time"
    LEAVE = "leave"
    AC = "ac"
    TARGET = "target"


class Pending(Value, frozen=True):
    """A use that has paused, with the steps that it has left and their figures fixed.

    A due save or a timed effect holds the one that waits for it. Any other is held by whoever it concerns.
    """

    use: Use
    waits: Waits
    stamp: Snowflake  # The command that left it, which its buttons name.

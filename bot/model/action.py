"""What anyone does, as steps. An attack, a poison or a spell is data of these types, and has no code of its own."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta, structs

from bot.core import limits
from bot.core.dice import Expression, Hit
from bot.core.limits import Amount, Label, Tally
from bot.core.value import Value, replace
from bot.model.cost import Cost
from bot.model.die import Die
from bot.model.effect_template import Assumption, EffectTemplate
from bot.model.stats import Bonuses, SaveKind, Stat
from bot.model.weapon import Attack, DamageDice, SaveForHalf

Labels = Annotated[tuple[Label, ...], Meta(max_length=limits.DESCRIPTORS)]
_Rounds = Annotated[int, Meta(ge=1, le=limits.LONGEST_ROUNDS)]
_SPELL_LEVELS = {f"level {level}": level for level in range(10)}
Figure = Expression | Hit  # Dice, or what they came to.


class _Step(Value, frozen=True, tag_field="step", tag="untagged"):
    branches: ClassVar[tuple[str, ...]] = ()  # The fields that hold steps.

    @property
    def inner(self) -> "Steps":
        """Every step that this one may lead to."""
        inner: Steps = ()
        for branch in self.branches:
            inner += getattr(self, branch)
        return inner

    @property
    def leads_on(self) -> bool:
        """Whether it only governs other steps, and does nothing of its own."""
        return bool(self.branches)

    def mapped(self, change: Callable[["Steps"], "Steps"]) -> Self:
        return structs.replace(self, **{branch: change(getattr(self, branch)) for branch in self.branches})


class ExtraDice(Value, frozen=True):
    """Damage that only some hits add. It is never multiplied."""

    dice: DamageDice
    against: Labels = ()  # The target must be one of these, if there are any: undead, evil.
    on_a_critical: bool = False  # Even against those who are immune to the critical hit itself.


class AttackRoll(_Step, frozen=True, tag="attack_roll"):
    """`attack` has one bonus at most, and brings its own damage. Dice rolled before the AC was known are kept."""

    attack: Attack
    hit: "Steps" = ()  # After a hit that wounds, or one that is not meant to.
    die: Die | None = None
    confirmation: Die | None = None
    unstated: bool = False  # The bonus is the actor's own, and is filled in once a roll is needed.
    apart: bool = False  # Nothing of the actor's adds to the bonus, as with a spiritual weapon.
    added: Bonuses = ()  # To this swing's attack and damage, in place of any effect that has a source's name.
    dice: Annotated[tuple[ExtraDice, ...], Meta(max_length=limits.PARTS)] = ()
    critical: "Steps" = ()  # Besides, after a critical hit.
    granted_by: Label = ""  # For an extra attack: Haste, Cleave.
    branches = ("hit", "critical")


class SpellResistance(_Step, frozen=True, tag="spell_resistance"):
    bonus: limits.Signed
    steps: "Steps"
    branches = ("steps",)


class SavingThrow(_Step, frozen=True, tag="saving_throw"):
    """For half, the damage in `fail` is dealt either way. A DC of 0 is none, or a save made away from the bot."""

    stat: Stat
    dc: Amount
    kind: SaveKind = SaveKind.NEGATES
    fail: "Steps" = ()
    success: "Steps" = ()
    plus_hit_dice: bool = False  # The target adds theirs to the roll.
    living_only: bool = False  # Undead and constructs escape all of it.
    branches = ("fail", "success")

    def after(self, *, succeeded: bool) -> "Steps":
        if self.kind is not SaveKind.FOR_HALF:
            return self.success if succeeded else self.fail
        save = SaveForHalf(self.stat, self.dc)
        damage = tuple(replace(each, save=save, halved=succeeded) for each in self.fail if isinstance(each, Damage))
        return damage + (self.success if succeeded else tuple(s for s in self.fail if not isinstance(s, Damage)))


class Check(_Step, frozen=True, tag="check"):
    """The target's own check against a DC or, with `against`, the actor's against the target's best of those."""

    stat: Stat
    dc: limits.Signed | None = None
    against: Annotated[tuple[Stat, ...], Meta(max_length=4)] = ()
    stated: limits.Signed | None = None  # In place of the roller's own bonus.
    extra: Bonuses = ()  # For the roller.
    success: "Steps" = ()
    fail: "Steps" = ()
    speciality: Label = ""
    branches = ("success", "fail")


class Damage(_Step, frozen=True, tag="damage"):
    """One hit."""

    amount: Figure
    nonlethal: bool = False
    stays_lethal: Labels = ()  # The kinds that `nonlethal` leaves as they are.
    ignore_dr: bool = False
    save: SaveForHalf | None = None  # The one that has been made against it.
    halved: bool = False
    ranged: bool = False
    divided_by: Annotated[int, Meta(ge=1, le=100)] = 1  # Before anything else, as for a secondary bolt.
    half_as: Label = ""  # The kind of the other half.
    leaves_one: bool = False  # It never takes the last hit point.
    by_their_figures: bool = False  # The amount was worked out from the target's sheet, so an NPC's is secret.
    each_loss: "Steps" = ()  # Follows for each level or point of a score that it takes.
    feeds: bool = False  # The actor gains what it deals, as temporary hit points.


class Heal(_Step, frozen=True, tag="heal"):
    amounts: Annotated[tuple[Figure, ...], Meta(min_length=1, max_length=limits.ROLLS)]
    temporary: bool = False
    per: Literal["", "hit die", "point lost"] = ""


class Restore(_Step, frozen=True, tag="restore"):
    """Ability damage, drain or negative levels. With no amount, all that was lost."""

    kinds: Labels
    amount: Expression = ()
    worst_only: bool = False


class Span(StrEnum):
    """Where an effect's rounds come from."""

    FIXED = "fixed"
    BY_LEVEL = "by_level"
    BY_CONSTITUTION = "by_constitution"
    TO_THEIR_TURN = "to_their_turn"
    BY_VICTIM = "by_victim"  # So many for each Hit Die of the action's target.
    REST_OF_ITS_SOURCE = "rest_of_its_source"  # What is left of the effect that lets the actor do it again.


class Moment(StrEnum):
    USE = "use"  # When its holder chooses, as an action of theirs.
    TURN = "each turn"  # To its holder, as their turn begins.
    END = "when it ends"  # To its holder, as its time runs out.
    STRUCK = "when struck"  # To whoever hits its holder in melee.
    HIT = "on a hit"  # To whoever its holder hits with a weapon.


class Trigger(Value, frozen=True):
    """What an effect goes on doing while it lasts."""

    on: Moment
    action: "Action"
    uses: Tally | None = None


Triggers = Annotated[tuple[Trigger, ...], Meta(max_length=8)]


class ApplyEffect(_Step, frozen=True, tag="apply_effect"):
    """An effect, and what about it is not settled until it has a target."""

    effect: EffectTemplate
    level: Annotated[int, Meta(ge=1, le=limits.LEVEL)] | None = None
    custom: bool = False  # Its modifiers were typed.
    span: Span = Span.FIXED
    rolled_rounds: Expression = ()
    rounds_each: _Rounds = 1  # 10 where that roll is of minutes.
    rolled_amount: Expression = ()  # Multiplies each modifier.
    temporary_hp: Expression = ()
    rolled_points: Expression = ()  # Of its ward.
    form: Label = ""  # The listed creature whose shape it gives.
    triggers: Triggers = ()
    assumed: Annotated[tuple[Assumption, ...], Meta(max_length=len(Assumption))] = ()
    resembles: Label = ""  # The listed name that a label is close to.

    @property
    def tells_of_its_target(self) -> bool:
        """Whether, from the hand that runs an NPC, it holds figures beyond the catalogue's."""
        return self.custom or self.level is not None or self.span is Span.BY_CONSTITUTION


class RemoveEffect(_Step, frozen=True, tag="remove_effect"):
    """Ends those with one of these names or descriptors. With a `check`, each spell holds out by its caster level."""

    matching: Labels
    check: limits.Signed | None = None
    only_one: bool = False
    only_harmful: bool = False
    eases: bool = False  # It leaves what a rest would.


class Later(_Step, frozen=True, tag="later"):
    rounds: _Rounds
    steps: "Steps"
    times: Tally = 1  # With so many rounds between.
    rolled: Expression = ()  # Multiplies the rounds.
    branches = ("steps",)


class Fact(Value, frozen=True):
    """Something that a creature is, such as undead or evil, or has, or a figure of theirs that is at most so much."""

    word: Label
    at_most: limits.Signed | None = None
    had: bool = False  # The word names an effect.
    negated: bool = False


class If(_Step, frozen=True, tag="if"):
    """It holds if the target has every fact of any one alternative."""

    alternatives: Annotated[tuple[Annotated[tuple[Fact, ...], Meta(max_length=8)], ...], Meta(max_length=20)]
    then: "Steps"
    otherwise: "Steps" = ()
    branches = ("then", "otherwise")


class OneOf(_Step, frozen=True, tag="one_of"):
    """A die picks the outcome: the first whose figure in `up_to` it does not pass."""

    sides: limits.OneToHundred
    up_to: Annotated[tuple[limits.OneToHundred, ...], Meta(max_length=100)]
    outcomes: "Steps"
    dice: Annotated[int, Meta(ge=1, le=2)] = 1  # Their sum is the figure.
    branches = ("outcomes",)


class OnActor(_Step, frozen=True, tag="on_actor"):
    steps: "Steps"
    branches = ("steps",)


class Summon(_Step, frozen=True, tag="summon"):
    creature: Label
    count: Expression
    rounds: _Rounds
    level: Annotated[int, Meta(ge=1, le=limits.LEVEL)] = 1
    unit: Annotated[int, Meta(ge=1, le=limits.LONGEST_ROUNDS)] = 1  # As an effect's.
    lasting: bool = False  # It is made and not called, so it stays until it falls.
    percent: limits.OneToHundred = 100  # Of its hit points, for one that is only partly real.
    sustained: limits.Rating | None = None  # As an effect's.


Rule = Literal[
    "death", "half con", "stabilize", "lose a level", "raise", "resurrect", "resurrect truly", "grab", "release",
    "awaken", "thorns",
    # These need an actor.
    "trip", "hold", "pin", "escape", "disarm", "bull rush", "feint", "aid", "first aid", "mend", "turn", "turned",
    "perform", "fade",
]  # fmt: skip


class Special(_Step, frozen=True, tag="special"):
    """Names a rule that is written in Python."""

    rule: Rule
    figure: limits.Signed = 0  # Each rule says what these mean to it.
    word: Label = ""
    steps: "Steps" = ()
    branches = ("steps",)

    @property
    def leads_on(self) -> bool:
        return bool(self.steps)


class Note(_Step, frozen=True, tag="note"):
    """What is left to the GM."""

    text: Label


class ActionKind(StrEnum):
    OTHER = "other"  # Nobody's own doing, such as /damage.
    ATTACK = "single"
    FULL_ATTACK = "full"
    COUP_DE_GRACE = "coup_de_grace"
    SPELL = "spell"
    POWER = "power"
    MENTAL = "mental"  # A power that needs no movement, so that the paralysed have it too.
    THROES = "throes"  # A power of the dead alone.


class Reach(StrEnum):
    """Whom an action takes as its targets."""

    CREATURES = "creatures"
    AREA = "area"
    SELF = "self"
    DEAD = "dead"


class Hurdle(Value, frozen=True):
    """A roll of the actor's that must succeed, or the action is spent for nothing."""

    name: Label
    dc: limits.Signed
    bonus: limits.Signed = 0
    sides: Literal[20, 100] = 20
    first: bool = False  # It is rolled before anything is spent, as Use Magic Device is.


class Allowance(Value, frozen=True):
    """How much an action can affect in all. It reaches the weakest first."""

    amount: Expression
    of: Literal["HD", "hp"] = "HD"


class Action(_Step, frozen=True, tag="action"):
    """One can be a step of another, as a poison is of a bite. Whoever is immune to a descriptor escapes all of it."""

    name: Label
    steps: "Steps"
    descriptors: Labels = ()
    kind: ActionKind = ActionKind.OTHER
    riders: Labels = ()  # Left to the GM, and said once for all the targets.
    reach: Reach = Reach.CREATURES
    most_targets: Tally = 0  # With none, any number.
    split: bool = False  # Its steps are dealt out among the targets, as missiles are.
    allowance: Allowance | None = None
    hurdles: Annotated[tuple[Hurdle, ...], Meta(max_length=8)] = ()
    costs: Annotated[tuple[Cost, ...], Meta(max_length=8)] = ()
    level: limits.Score = 0  # The caster level, and the DC, as its card gives them.
    dc: Amount = 0
    remarks: Annotated[tuple[limits.Note, ...], Meta(max_length=12)] = ()  # For its card.
    effortless: bool = False  # A free or a move action, which is no strain on the disabled.
    instantaneous: bool = False  # Whatever it leaves, there is no duration for Extend Spell to double.
    takes_a_round: bool = False  # A spell that takes so long or longer to cast, which damage meanwhile may spoil.
    branches = ("steps",)

    @property
    def is_an_attack(self) -> bool:
        return self.kind in (ActionKind.ATTACK, ActionKind.FULL_ATTACK, ActionKind.COUP_DE_GRACE)

    @property
    def is_a_power(self) -> bool:
        """A spell, or anything else that is used by name."""
        return self.kind in (ActionKind.SPELL, ActionKind.POWER, ActionKind.MENTAL, ActionKind.THROES)

    @property
    def spell_level(self) -> int | None:
        return spell_level_in(self.descriptors)

    @property
    def attack_rolls(self) -> list[AttackRoll]:
        return [step for step in self.steps if isinstance(step, AttackRoll)]


Step = (
    AttackRoll | SpellResistance | SavingThrow | Check | Damage | Heal | Restore | ApplyEffect | RemoveEffect
    | Later | If | OneOf | OnActor | Summon | Special | Note | Action
)  # fmt: skip
Steps = Annotated[tuple[Step, ...], Meta(max_length=limits.SWINGS)]


def walk(steps: Steps) -> Iterator[Step]:
    """Each step and then those that it leads to, one at a time, for steps that may be too many to list."""
    for step in steps:
        yield step
        yield from walk(step.inner)


@lru_cache(maxsize=128)
def every_step(steps: Steps) -> Steps:
    return tuple(walk(steps))


def spell_level_in(descriptors: Labels) -> int | None:
    """A spell has its level among its descriptors, which is how a globe of invulnerability knows it."""
    return next((_SPELL_LEVELS[each] for each in descriptors if each in _SPELL_LEVELS), None)

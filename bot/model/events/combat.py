"""Events of fights and effects."""

from bot.core.limits import Label, Name, Signed, Tally
from bot.core.value import Value
from bot.model.die import Die
from bot.model.effect import Effect
from bot.model.effect_template import Assumption
from bot.model.events.base import Personal
from bot.model.health import Status
from bot.model.stats import Bonus


class Joined(Personal, frozen=True, tag="Joined"):
    count: Signed
    die: Die | None = None
    moved: bool = False
    sharing: bool = False  # Another's count and turn.
    surprised: bool = False


class Left(Personal, frozen=True, tag="Left"):
    pass


class TurnBegan(Personal, frozen=True, tag="TurnBegan"):
    round: Tally  # 0 is the surprise round.
    sharing: bool = False


class TurnPassed(Personal, frozen=True, tag="TurnPassed"):
    """They could do nothing, and had nothing to roll."""

    because: Label


class Delayed(Personal, frozen=True, tag="Delayed"):
    pass


class SteppedIn(Personal, frozen=True, tag="SteppedIn"):
    count: Signed


class Readied(Personal, frozen=True, tag="Readied"):
    comment: Label = ""  # What they will do, and when.


class ReadyTaken(Personal, frozen=True, tag="ReadyTaken"):
    count: Signed
    costs_a_turn: bool = False  # It came in the next round, ahead of their own turn.


class ReadyLapsed(Personal, frozen=True, tag="ReadyLapsed"):
    pass


class HiddenTurn(Personal, frozen=True, tag="HiddenTurn"):
    over: bool = False


class Revealed(Personal, frozen=True, tag="Revealed"):
    count: Signed | None = None
    acts_next: bool = False  # Their turn came while they were hidden, and was not played.


class Summoned(Personal, frozen=True, tag="Summoned"):
    rounds: Tally
    by_level: bool = False  # No rounds were given.
    unit: Tally = 1  # As an effect's.


class Vanished(Personal, frozen=True, tag="Vanished"):
    fell: bool = False


class Fought(Personal, frozen=True, tag="Fought"):
    """One line of a fight's summary."""

    damage_taken: Tally
    status: Status


class Overlap(Value, frozen=True):
    """A modifier that does not stack with one of another effect's."""

    modifier: Bonus
    rival: Name


class EffectAdded(Personal, frozen=True, tag="EffectAdded"):
    effect: Effect
    replaced: tuple[Name, ...] = ()
    overlaps: tuple[Overlap, ...] = ()
    assumed: tuple[Assumption, ...] = ()
    resembles: Label = ""  # The listed name that a label is close to.


class EffectEnded(Personal, frozen=True, tag="EffectEnded"):
    name: Name
    another: bool = False  # They still have one of that name.
    spent: bool = False
    temporary_hp: Tally = 0  # That went with it.


CombatEvent = (
    Joined | Left | TurnBegan | Fought | EffectAdded | EffectEnded
    | TurnPassed | Delayed | SteppedIn | Revealed | Summoned | Vanished
    | Readied | ReadyTaken | ReadyLapsed | HiddenTurn
)  # fmt: skip

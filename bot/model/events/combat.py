"""Events of fights and effects."""

from bot.core.limits import Name, Signed, Tally
from bot.model.die import Die
from bot.model.effect import Effect
from bot.model.events.base import Personal
from bot.model.health import Status


class Joined(Personal, frozen=True, tag="Joined"):
    count: Signed
    die: Die | None = None
    moved: bool = False


class Left(Personal, frozen=True, tag="Left"):
    pass


class TurnBegan(Personal, frozen=True, tag="TurnBegan"):
    round: Tally


class Fought(Personal, frozen=True, tag="Fought"):
    """One line of a fight's summary."""

    damage_taken: Tally
    status: Status


class EffectAdded(Personal, frozen=True, tag="EffectAdded"):
    effect: Effect


class EffectEnded(Personal, frozen=True, tag="EffectEnded"):
    name: Name


CombatEvent = Joined | Left | TurnBegan | Fought | EffectAdded | EffectEnded

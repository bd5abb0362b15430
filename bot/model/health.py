"""How hurt a character is, in terms that every injury system shares."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core.limits import Signed, Tally
from bot.core.value import Value


class Condition(StrEnum):
    """From best to worst."""

    HEALTHY = "healthy"
    STAGGERED = "staggered"
    DISABLED = "disabled"
    UNCONSCIOUS = "unconscious"
    STABLE = "stable"
    DYING = "dying"
    DEAD = "dead"

    @property
    def conscious(self) -> bool:
        return self in (Condition.HEALTHY, Condition.STAGGERED, Condition.DISABLED)


def worse(one: Condition, other: Condition) -> Condition:
    return max(one, other, key=list(Condition).index)


class Rest(StrEnum):
    MINUTES = "minutes"
    NIGHT = "night"
    DAY = "day"


class CheckKind(StrEnum):
    DEATH = "death"
    DYING = "dying"
    BLEEDING = "bleeding"
    TRAUMA = "trauma"


class Check(Value, frozen=True):
    """A save to be made `count` times running. `damage` is what its DC was worked out from."""

    kind: CheckKind
    dc: Tally
    damage: Tally = 0
    count: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    lethal: bool = True
    flat_footed: bool = False

    @property
    def sides(self) -> int:
        return 100 if self.kind is CheckKind.BLEEDING else 20


def count_checks(checks: tuple[Check, ...]) -> int:
    return sum(check.count for check in checks)


class Health(Value, frozen=True, kw_only=True):
    condition: Condition = Condition.HEALTHY
    damage: Tally = 0  # Hit points lost, or Trauma's total damage.
    due: tuple[Check, ...] = ()  # Any still here when a command ends are waiting for an answer.
    owed: tuple[Check, ...] = ()  # Put off until the character's next turn.

    temporary: Tally = 0
    nonlethal: Tally = 0
    last_dc: Tally = 0

    incident_damage: Tally = 0
    incident_lethal: Tally = 0
    healed_since_hit: Tally = 0
    healed_toward_stamina: Tally = 0
    stamina_spent: Tally = 0


class HitPoints(Value, frozen=True, tag="hit_points"):
    current: Signed
    maximum: Annotated[int, Meta(ge=1)]
    temporary: Tally = 0
    nonlethal: Tally = 0


class Ladder(Value, frozen=True, tag="ladder"):
    damage: Tally
    stamina: Tally = 0
    stamina_uses: Tally = 0


class Status(Value, frozen=True, kw_only=True):
    """A character's health as a card shows it. The dead of another system may have no gauge."""

    condition: Condition
    gauge: HitPoints | Ladder | None
    due: tuple[Check, ...] = ()
    owed: tuple[Check, ...] = ()
    dying_save: Check | None = None
    fighting: bool = False

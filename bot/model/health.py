"""How hurt a character is, in terms that every injury system shares."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core import kinds
from bot.core.limits import Label, Signed, SmallInt, Tally
from bot.core.value import Value, replace
from bot.model.defenses import Trait
from bot.model.stats import SaveKind, Stat
from bot.model.use import Pending
from bot.model.who import Source


class InjuryState(StrEnum):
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
        return self in _CONSCIOUS


_CONSCIOUS = frozenset((InjuryState.HEALTHY, InjuryState.STAGGERED, InjuryState.DISABLED))


def worse(one: InjuryState, other: InjuryState) -> InjuryState:
    return max(one, other, key=list(InjuryState).index)


class Rest(StrEnum):
    MINUTES = "minutes"
    NIGHT = "night"
    DAY = "day"


class DueSave(Value, frozen=True):
    """A save to be made `count` times running. `damage` is what its DC was worked out from."""

    kind: SaveKind
    dc: Tally  # A plain save may have none, which is 0.
    damage: Tally = 0
    count: Annotated[int, Meta(ge=1, le=1_000_000)] = 1
    lethal: bool = True
    flat_footed: bool = False
    stat: Stat = Stat.FORT
    modifier: SmallInt = 0
    any_failure_kills: bool = False
    secret: bool = False  # The DC is one of an NPC's numbers.
    against: Label = ""  # The action's name.
    source: Source = ""  # For the grave that it may fill.
    pending: Pending | None = None  # Its first step is this save.

    @property
    def sides(self) -> int:
        return 100 if self.kind is SaveKind.BLEEDING else 20

    def as_told(self) -> "DueSave":
        """Without what follows it, which events have no use for."""
        return replace(self, pending=None) if self.pending else self


def count_saves(checks: tuple[DueSave, ...]) -> int:
    return sum(check.count for check in checks)


class Health(Value, frozen=True, kw_only=True):
    condition: InjuryState = InjuryState.HEALTHY
    damage: Tally = 0  # Hit points lost, or Trauma's total damage.
    due: tuple[DueSave, ...] = ()  # Any still here when a command ends are waiting for an answer.
    owed: tuple[DueSave, ...] = ()  # Put off until the character's next turn.
    turn_begins: bool = False  # The start of their turn goes on once the due saves are made.
    losses: Annotated[tuple[tuple[Label, Tally], ...], Meta(max_length=len(kinds.LOSSES))] = ()

    temporary: Tally = 0
    temporary_from: Label = ""  # The effect that they end with.
    nonlethal: Tally = 0  # Under Trauma, the part of `damage` that regeneration mends.
    last_dc: Tally = 0
    spared: Tally = 0  # Damage set aside so that a lowered maximum dropped nobody.

    incident_damage: Tally = 0
    incident_lethal: Tally = 0
    healed_since_hit: Tally = 0
    healed_toward_stamina: Tally = 0
    stamina_spent: Tally = 0

    def lost(self, kind: str) -> int:
        return next((amount for each, amount in self.losses if each == kind), 0)

    @property
    def faces_death(self) -> bool:
        return bool(self.due) and any(check.kind is SaveKind.DEATH for check in self.due)


class HitPoints(Value, frozen=True, tag="hit_points"):
    current: Signed
    maximum: Annotated[int, Meta(ge=1)]
    temporary: Tally = 0
    nonlethal: Tally = 0


class Ladder(Value, frozen=True, tag="ladder"):
    damage: Tally
    stamina: Tally = 0
    stamina_uses: Tally = 0
    temporary: Tally = 0


class Status(Value, frozen=True, kw_only=True):
    """A character's health as a card shows it. The dead of another system may have no gauge."""

    condition: InjuryState
    gauge: HitPoints | Ladder | None
    due: tuple[DueSave, ...] = ()
    owed: tuple[DueSave, ...] = ()
    dying_save: DueSave | None = None
    fighting: bool = False
    kept_up_by: Trait | None = None  # Diehard or ferocity, where it is all that keeps them conscious.
    senseless: bool = False  # From an effect, or a mental ability at 0.
    healing_to_recover: Tally = 0  # What would lift them out of their condition.

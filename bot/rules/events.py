"""What happened. Cards, the log and the graveyard are views of these. They hold no user ids."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from bot.rules.character import Character, Effect
from bot.rules.dice import Pool
from bot.rules.health import Check, Condition, Rest, Status
from bot.rules.job import Job
from bot.rules.limits import Label, Name, Signed, Tally, Value
from bot.rules.settings import Group, System


class Who(Value, frozen=True):
    id: Tally
    name: Name
    npc: bool = False


def who(character: Character) -> Who:
    return Who(character.id, character.name, character.npc)


class Way(StrEnum):
    ROLLED = "rolled"
    ENTERED = "entered"
    TAKEN = "taken"


class Die(Value, frozen=True):
    face: Tally
    bonus: Signed = 0
    penalty: Signed = 0
    way: Way = Way.ROLLED

    @property
    def total(self) -> int:
        return self.face + self.bonus + self.penalty


class _Event(Value, frozen=True, tag_field="event", tag=True):
    pass


class Personal(_Event, frozen=True):
    """An event about one character."""

    who: Who


class DiceRolled(_Event, frozen=True):
    expression: Annotated[str, Meta(max_length=4_000)]
    pools: tuple[Pool, ...]
    total: Signed


class Struck(Personal, frozen=True):
    dealt: Tally
    reduced: Tally = 0
    absorbed: Tally = 0
    halved: bool = False
    nonlethal: bool = False
    joined: bool = False
    source: Label = ""


class HitsUnused(Personal, frozen=True):
    amounts: tuple[Label, ...]


class PassedOver(Personal, frozen=True):
    reason: Literal["dead", "immune"]


class Saved(Personal, frozen=True):
    """A save was made. No die means that Stamina paid for it."""

    check: Check
    die: Die | None
    margin: Signed
    condition: Condition


class Standing(Personal, frozen=True):
    """Where a character is left once the dust settles."""

    status: Status


class Died(Personal, frozen=True):
    day: Tally
    damage: Tally = 0
    source: Label = ""
    save: Saved | None = None
    destroyed: bool = False
    by_fiat: bool = False


class Healed(Personal, frozen=True):
    offered: Tally
    healed: Tally
    temporary: bool = False


class StaminaRegained(Personal, frozen=True):
    pass


class FirstAid(Personal, frozen=True):
    healer: Who | None
    die: Die
    success: bool


class Strained(Personal, frozen=True):
    pass


class Rested(Personal, frozen=True):
    length: Rest
    healed: Tally


class Postponed(_Event, frozen=True):
    """Owed checks came first and now wait, so the command itself was not carried out."""


class Overridden(Personal, frozen=True):
    revived: bool = False


class Created(Personal, frozen=True):
    pass


class Edited(Personal, frozen=True):
    changes: Annotated[tuple[tuple[Label, Label], ...], Meta(max_length=20)]


class Chosen(Personal, frozen=True):
    pass


class Deleted(Personal, frozen=True):
    pass


class SettingsChanged(_Event, frozen=True):
    group: Group
    changes: Annotated[tuple[tuple[Label, Label], ...], Meta(max_length=20)]


class Warned(_Event, frozen=True):
    system: System


class FightStarted(_Event, frozen=True):
    pass


class Joined(Personal, frozen=True):
    count: Signed
    die: Die | None = None
    moved: bool = False


class Left(Personal, frozen=True):
    pass


class TurnBegan(Personal, frozen=True):
    round: Tally


class FightEnded(_Event, frozen=True):
    rounds: Tally


class Fought(Personal, frozen=True):
    """One line of a fight's summary."""

    damage_taken: Tally
    status: Status


class EffectAdded(Personal, frozen=True):
    effect: Effect


class EffectEnded(Personal, frozen=True):
    name: Name


class JobStarted(Personal, frozen=True):
    job: Job
    position: Tally
    gold: Tally | None = None


class JobChanged(Personal, frozen=True):
    job: Job
    change: Literal["abandoned", "resumed", "moved"]
    position: Tally = 0
    refund: Tally = 0


class CraftCheck(Value, frozen=True):
    die: Die
    dc: Tally
    days_lost: Tally = 0
    ruined: Tally = 0


class Worked(Personal, frozen=True):
    """All that one stretch of days did for one job. Only the latest checks are kept."""

    job: Job
    days: Tally = 0
    copies: Tally = 0
    failures: Tally = 0
    days_lost: Tally = 0
    ruined: Tally = 0
    checks: Annotated[tuple[CraftCheck, ...], Meta(max_length=20)] = ()


class TimeLeft(Personal, frozen=True):
    saved_days: Tally
    unused_days: Tally = 0
    gold: Tally | None = None


class DaysPassed(_Event, frozen=True):
    days: Tally
    day: Tally


class Restored(_Event, frozen=True):
    characters: Tally
    unowned: Tally = 0


Event = (
    DiceRolled | Struck | HitsUnused | PassedOver | Saved | Standing | Died
    | Healed | StaminaRegained | FirstAid | Strained | Rested | Postponed | Overridden
    | Created | Edited | Chosen | Deleted | SettingsChanged | Warned | Restored
    | FightStarted | Joined | Left | TurnBegan | FightEnded | Fought | EffectAdded | EffectEnded
    | JobStarted | JobChanged | Worked | TimeLeft | DaysPassed
)  # fmt: skip


class Mark(StrEnum):
    DONE = "done"
    UNDONE = "undone"
    UNDO = "undo"  # An undo's own entry, which holds the first events of what it took back.


class Entry(Value, frozen=True):
    """One action in the log."""

    events: Annotated[tuple[Event, ...], Meta(min_length=1)]
    time: Annotated[int, Meta(ge=0, le=10**11)]
    mark: Mark = Mark.DONE

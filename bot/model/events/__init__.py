"""What happened. Cards, the log and the graveyard are views of these. They hold no user ids."""

from enum import StrEnum
from typing import Annotated, Literal

from msgspec import Meta

from bot.core.dice import Pool
from bot.core.limits import Label, Name, Signed, Tally, Value
from bot.model.character import Character, Effect
from bot.model.health import Check, Condition, Rest, Status
from bot.model.job import Job
from bot.model.settings import Group, System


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


class _Event(Value, frozen=True, tag_field="event", tag="untagged"):
    """Each event gives its own tag, which is stored for good, so its class is free to be renamed or moved."""


class Personal(_Event, frozen=True):
    """An event about one character."""

    who: Who


class DiceRolled(_Event, frozen=True, tag="DiceRolled"):
    expression: Annotated[str, Meta(max_length=4_000)]
    pools: tuple[Pool, ...]
    total: Signed


class Struck(Personal, frozen=True, tag="Struck"):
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


class Died(Personal, frozen=True, tag="Died"):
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


class Postponed(_Event, frozen=True, tag="Postponed"):
    """Owed checks came first and now wait, so the command itself was not carried out."""


class Overridden(Personal, frozen=True, tag="Overridden"):
    revived: bool = False


class Created(Personal, frozen=True, tag="Created"):
    pass


class Edited(Personal, frozen=True, tag="Edited"):
    changes: Annotated[tuple[tuple[Label, Label], ...], Meta(max_length=20)]


class Chosen(Personal, frozen=True, tag="Chosen"):
    pass


class Deleted(Personal, frozen=True, tag="Deleted"):
    pass


class SettingsChanged(_Event, frozen=True, tag="SettingsChanged"):
    group: Group
    changes: Annotated[tuple[tuple[Label, Label], ...], Meta(max_length=20)]


class Warned(_Event, frozen=True, tag="Warned"):
    system: System


class FightStarted(_Event, frozen=True, tag="FightStarted"):
    pass


class Joined(Personal, frozen=True, tag="Joined"):
    count: Signed
    die: Die | None = None
    moved: bool = False


class Left(Personal, frozen=True, tag="Left"):
    pass


class TurnBegan(Personal, frozen=True, tag="TurnBegan"):
    round: Tally


class FightEnded(_Event, frozen=True, tag="FightEnded"):
    rounds: Tally


class Fought(Personal, frozen=True, tag="Fought"):
    """One line of a fight's summary."""

    damage_taken: Tally
    status: Status


class EffectAdded(Personal, frozen=True, tag="EffectAdded"):
    effect: Effect


class EffectEnded(Personal, frozen=True, tag="EffectEnded"):
    name: Name


class JobStarted(Personal, frozen=True, tag="JobStarted"):
    job: Job
    position: Tally
    gold: Tally | None = None


class JobChanged(Personal, frozen=True, tag="JobChanged"):
    job: Job
    change: Literal["abandoned", "resumed", "moved"]
    position: Tally = 0
    refund: Tally = 0


class CraftCheck(Value, frozen=True):
    die: Die
    dc: Tally
    days_lost: Tally = 0
    ruined: Tally = 0


class Worked(Personal, frozen=True, tag="Worked"):
    """All that one stretch of days did for one job. Only the latest checks are kept."""

    job: Job
    days: Tally = 0
    copies: Tally = 0
    failures: Tally = 0
    days_lost: Tally = 0
    ruined: Tally = 0
    checks: Annotated[tuple[CraftCheck, ...], Meta(max_length=20)] = ()


class TimeLeft(Personal, frozen=True, tag="TimeLeft"):
    saved_days: Tally
    unused_days: Tally = 0
    gold: Tally | None = None


class DaysPassed(_Event, frozen=True, tag="DaysPassed"):
    days: Tally
    day: Tally


class Restored(_Event, frozen=True, tag="Restored"):
    characters: Tally
    unowned: Tally = 0


class Illegible(_Event, frozen=True, tag="Illegible"):
    """Stands in for a log entry that cannot be read."""


Event = (
    DiceRolled | Struck | HitsUnused | PassedOver | Saved | Standing | Died
    | Healed | StaminaRegained | FirstAid | Strained | Rested | Postponed | Overridden
    | Created | Edited | Chosen | Deleted | SettingsChanged | Warned | Restored | Illegible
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

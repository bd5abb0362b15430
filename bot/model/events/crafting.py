"""Events of crafting."""

from typing import Annotated, Literal

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Name, Note, Signed, SmallInt, Tally
from bot.core.value import Value
from bot.model.die import Die
from bot.model.events.base import Personal
from bot.model.job import Job

_JobLabels = Annotated[tuple[Note, ...], Meta(max_length=limits.JOBS)]


class JobStarted(Personal, frozen=True, tag="JobStarted"):
    job: Job
    position: Tally
    gold: Tally | None = None
    tracks_xp: bool = False  # Otherwise an enchantment's XP is for the player to strike off.


class JobChanged(Personal, frozen=True, tag="JobChanged"):
    job: Job
    change: Literal["abandoned", "resumed", "adjusted", "moved"]
    position: Tally = 0
    refund: Tally = 0
    paid: Tally = 0
    gold: Tally | None = None
    moved_from: Tally = 0
    taking_ten: bool | None = None
    kept: Note = ""  # The ordinary item that an abandoned masterwork part or enchantment leaves.
    tracks_xp: bool = False


class JobFunded(Personal, frozen=True, tag="JobFunded"):
    """A job that stalled for gold can be paid for."""

    label: Note
    cost: Tally


class BonusSet(Personal, frozen=True, tag="BonusSet"):
    trade: Name
    bonus: SmallInt
    was: SmallInt | None = None
    jobs: _JobLabels = ()
    forgotten: Name | None = None


class TakingTenChanged(Personal, frozen=True, tag="TakingTenChanged"):
    jobs: _JobLabels
    allowed: bool


class CraftCheck(Value, frozen=True):
    die: Die
    dc: Tally
    days_lost: Tally = 0
    ruined: Tally = 0
    aided: bool = False  # The die's bonus includes a helper's.


class Worked(Personal, frozen=True, kw_only=True, tag="Worked"):
    """All that one stretch of days did for one job. Only the latest checks are kept."""

    job: Job
    days: Tally = 0
    copies: Tally = 0
    failures: Tally = 0
    days_lost: Tally = 0
    ruined: Tally = 0
    checks: Annotated[tuple[CraftCheck, ...], Meta(max_length=20)] = ()
    attempts: Tally = 0
    paid: Tally = 0
    days_alone: Tally = 0  # Of a job that has a helper.
    to_enchant: Tally = 0  # How many of the finished items went straight to an enchantment that waited for them.


class HelpOffered(Personal, frozen=True, tag="HelpOffered"):
    label: Note
    bonus: Signed
    has_own_work: bool = False


class Helped(Personal, frozen=True, tag="Helped"):
    """A helper's part in one stretch of days on one job. Only the latest rolls are kept."""

    label: Note
    days: Tally = 0
    rolls: Tally = 0
    successes: Tally = 0
    dice: Annotated[tuple[Die, ...], Meta(max_length=20)] = ()


class HelpEnded(Personal, frozen=True, tag="HelpEnded"):
    label: Note


class StillStalled(Personal, frozen=True, tag="StillStalled"):
    job: Job


class TimeLeft(Personal, frozen=True, tag="TimeLeft"):
    saved_days: Tally
    unused_days: Tally = 0
    gold: Tally | None = None
    gained: Tally = 0
    spent: Tally = 0
    unconscious_days: Tally = 0


class DaysLost(Personal, frozen=True, tag="DaysLost"):
    days: Tally


class JobQuoted(Personal, frozen=True, kw_only=True, tag="JobQuoted"):
    """It changes nothing. The quote's button finds it in the log."""

    label: Note
    magic: bool = False
    options: Annotated[tuple[tuple[Name, Note | int | bool], ...], Meta(max_length=30)] = ()
    helper: Tally | None = None
    fingerprint: Tally = 0


CraftingEvent = (
    JobStarted | JobChanged | JobFunded | BonusSet | TakingTenChanged | Worked | StillStalled | TimeLeft | DaysLost
    | HelpOffered | Helped | HelpEnded | JobQuoted
)  # fmt: skip

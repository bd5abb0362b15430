"""Events of crafting."""

from typing import Annotated, Literal

from msgspec import Meta

from bot.core.limits import Tally
from bot.core.value import Value
from bot.model.events.base import Die, Personal
from bot.model.job import Job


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


class Worked(Personal, frozen=True, kw_only=True, tag="Worked"):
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


CraftingEvent = JobStarted | JobChanged | Worked | TimeLeft

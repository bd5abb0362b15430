"""Crafting events with an NPC's bonus, purse, costs and dice taken out. The match is exhaustive."""

from typing import assert_never

from bot.core.value import replace
from bot.model.events.crafting import (
    BonusSet,
    CraftingEvent,
    DaysLost,
    Helped,
    HelpEnded,
    HelpOffered,
    JobChanged,
    JobFunded,
    JobQuoted,
    JobStarted,
    StillStalled,
    TakingTenChanged,
    TimeLeft,
    Worked,
)
from bot.views.visibility import masks
from bot.views.visibility.masks import SECRET_DIE


def of_an_npc(event: CraftingEvent) -> CraftingEvent | None:
    who = masks.who(event.who)
    match event:
        case JobStarted():
            return replace(event, who=who, job=masks.job(event.job), gold=None, tracks_xp=False)
        case JobChanged():
            event = replace(event, kept="", tracks_xp=False) if event.job.plan.magic else event
            return replace(event, who=who, job=masks.job(event.job), refund=0, paid=0, gold=None, taking_ten=None)
        case BonusSet():
            return replace(event, who=who, bonus=0, was=None)
        case Worked():
            checks = tuple(replace(check, die=SECRET_DIE, ruined=0) for check in event.checks)
            days = min(event.days, 1) if event.job.plan.magic else event.days
            return replace(event, who=who, job=masks.job(event.job), days=days, checks=checks, paid=0, ruined=0)
        case StillStalled():
            return replace(event, who=who, job=masks.job(event.job))
        case TimeLeft():
            # The days left over or saved would tell how many an enchantment took.
            return TimeLeft(event.who, 0, unconscious_days=event.unconscious_days)
        case JobQuoted():
            return JobQuoted(who, label="")
        case JobFunded() | DaysLost():
            return None
        case HelpOffered():
            return replace(event, who=who, bonus=0)
        case Helped():
            return replace(event, who=who, dice=())
        case TakingTenChanged() | HelpEnded():
            return event
        case _:
            assert_never(event)

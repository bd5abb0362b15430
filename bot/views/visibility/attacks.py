"""Attack events without an NPC's AC, bonuses or dice."""

import re
from typing import assert_never

from bot.core.value import replace
from bot.model.events.attack import (
    AcWanted,
    Armed,
    Attacked,
    AttackEvent,
    AttackRolled,
    CleaveOffered,
    Declared,
    Disarmed,
    SwingsLeft,
    Targeted,
)


def of_an_npc(event: AttackEvent) -> AttackEvent:
    match event:
        case Armed():
            return replace(event, weapons=(), replaced=())
        case Declared():
            return replace(event, changes=())
        case Targeted():
            return replace(event, ac=None, changes=(), normal_stands_in=False)
        case AttackRolled():
            return AttackRolled(
                who=event.who,
                strike=event.strike,
                result=event.result,
                percentile=event.percentile,
                miss_chance=event.miss_chance,
                rerolled=event.rerolled,
                fortified=event.fortified,
                shield_failed=event.shield_failed,
                granted_by=event.granted_by,
                riders=tuple(
                    re.sub(r"\(.*?\)|\S*\d\S*|\bDC\b", "", rider).strip(" ,;") or "more" for rider in event.riders
                ),
            )
        case Disarmed() | Attacked() | SwingsLeft() | CleaveOffered() | AcWanted():
            return event
        case _:
            assert_never(event)

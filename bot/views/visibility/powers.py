"""Events of spells and powers without an NPC's figures. A card may hold one NPC's die and another's DC."""

import re
from typing import assert_never

from bot.core.value import replace
from bot.model.events.powers import (
    Awaited,
    Checked,
    DispelTried,
    HurdleTried,
    ListChanged,
    Noted,
    PowerEvent,
    Raised,
    Recurred,
    ResistanceTried,
    SpellDefined,
    Spent,
    Supposed,
    Used,
    WardWorn,
)
from bot.model.stats import Stat

# In a contest an NPC rolls the better of two figures, and naming it would say which is better.
_EITHER_WAY = {
    Stat.STR_CHECK: Stat.ABILITY_CHECKS,
    Stat.DEX_CHECK: Stat.ABILITY_CHECKS,
    Stat.ESCAPE_ARTIST: Stat.GRAPPLE,
}


def without_secrets(event: PowerEvent) -> PowerEvent | None:
    if isinstance(event, SpellDefined):
        return event
    npc = event.who.npc
    match event:
        case Used():
            return replace(event, level=0, dc=0, remarks=tuple(map(_without_figures, event.remarks))) if npc else event
        case Spent() | Supposed():
            return None if npc else event
        case HurdleTried():
            return (None if event.passed else replace(event, die=None, dc=None)) if npc else event
        case ResistanceTried():
            return replace(
                event, die=None if event.secret_die else event.die, resistance=0 if npc else event.resistance
            )
        case DispelTried():
            return replace(event, die=None if event.secret_die else event.die, dc=0 if event.secret_dc else event.dc)
        case Checked():
            secret = event.secret_die if event.by else npc
            stat = _EITHER_WAY.get(event.stat, event.stat) if secret and event.opposed else event.stat
            return replace(
                event, stat=stat, die=None if secret else event.die, dc=None if event.secret_dc else event.dc
            )
        case WardWorn():
            return None if npc and not event.images else event
        case Awaited():
            return replace(event, rounds=0) if event.secret else event
        case Noted():
            return replace(event, text=_without_figures(event.text))
        case Recurred() | Raised():
            return event
        case ListChanged():
            return replace(event, spells=(), secret=True) if npc else event
        case _:
            assert_never(event)


def _without_figures(text: str) -> str:
    """A monster's notes keep their figures in brackets."""
    return re.sub(r" ?\([^()]*\d[^()]*\)", "", text)

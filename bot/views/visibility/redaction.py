"""Events with the NPCs' numbers taken out. The match is exhaustive, so a new event cannot be passed over."""

from typing import assert_never

from bot.core.value import replace
from bot.model.events import Event
from bot.model.events.combat import CombatEvent, EffectAdded, EffectEnded, Fought, Joined, Left, TurnBegan
from bot.model.events.crafting import CraftingEvent
from bot.model.events.goods import GoodsEvent
from bot.model.events.injury import (
    Died,
    FirstAid,
    Healed,
    HitsUnused,
    InjuryEvent,
    Overridden,
    PassedOver,
    Rested,
    Saved,
    StaminaRegained,
    Standing,
    Strained,
    Struck,
)
from bot.model.events.roster import Chosen, Created, Deleted, Edited, RosterEvent
from bot.model.events.table import TableEvent
from bot.views.visibility import crafting, goods, masks
from bot.views.visibility.masks import SECRET_DIE

_PUBLIC_OPTIONS = ("name", "away", "owner")


def without_secrets(event: Event) -> Event | None:
    """None for an event that is a secret altogether."""
    if isinstance(event, TableEvent):
        return event
    if isinstance(event, FirstAid) and event.healer and event.healer.npc:
        event = replace(event, die=SECRET_DIE)
    if isinstance(event, CraftingEvent):
        return crafting.of_an_npc(event) if event.who.npc else event
    if isinstance(event, GoodsEvent):
        return goods.of_an_npc(event) if event.who.npc else event
    return _of_an_npc(event) if event.who.npc else event


def death(real: Died) -> Died:
    return replace(real, save=_save(real.save)) if real.save and real.who.npc else real


def _of_an_npc(event: InjuryEvent | CombatEvent | RosterEvent) -> Event | None:
    match event:
        case Struck():
            return replace(event, reduced=0, absorbed=0)
        case Saved():
            return _save(event)
        case Standing():
            return replace(event, status=masks.status(event.status))
        case Fought():
            return replace(event, status=masks.status(event.status))
        case Died():
            return death(event)
        case Healed():
            return replace(event, healed=event.offered)
        case StaminaRegained():
            return None
        case Rested():
            return replace(event, healed=0)
        case Edited():
            return replace(event, changes=tuple(change for change in event.changes if change[0] in _PUBLIC_OPTIONS))
        case Joined():
            return replace(event, die=None)
        case EffectAdded():
            return replace(event, effect=masks.effect(event.effect))
        case (
            HitsUnused() | PassedOver() | FirstAid() | Strained() | Overridden() | Created() | Chosen() | Deleted()
            | Left() | TurnBegan() | EffectEnded()
        ):  # fmt: skip
            return event
        case _:
            assert_never(event)


def _save(real: Saved) -> Saved:
    return replace(real, check=masks.check(real.check), die=SECRET_DIE, margin=-1 if real.margin < 0 else 0)

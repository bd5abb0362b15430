"""Events with the NPCs' numbers taken out. The match is exhaustive, so a new event cannot be passed over."""

from typing import assert_never

from bot.core.value import replace
from bot.model.events import Event
from bot.model.events.attack import AttackEvent
from bot.model.events.combat import (
    CombatEvent,
    Delayed,
    EffectAdded,
    EffectEnded,
    Fought,
    HiddenTurn,
    Joined,
    Left,
    Readied,
    ReadyLapsed,
    ReadyTaken,
    Revealed,
    SteppedIn,
    Summoned,
    TurnBegan,
    TurnPassed,
    Vanished,
)
from bot.model.events.crafting import CraftingEvent
from bot.model.events.injury import (
    Afflicted,
    Died,
    FirstAid,
    Healed,
    HitsUnused,
    InjuryEvent,
    LeaveAnswered,
    LeaveAsked,
    MaximumMoved,
    Mended,
    Overridden,
    PassedOver,
    Poisoned,
    Rested,
    Saved,
    StaminaRegained,
    Standing,
    Strained,
    Strengthened,
    Struck,
    Unaffected,
    Weakened,
)
from bot.model.events.powers import Noted, PowerEvent
from bot.model.events.roster import (
    RosterEvent,
)
from bot.model.events.table import DiceRolled, TableEvent
from bot.model.events.treasure import TreasureEvent
from bot.views.visibility import attacks, crafting, masks, powers, roster, treasure
from bot.views.visibility.masks import SECRET_DIE


def without_secrets(event: Event) -> Event | None:
    """None for an event that is a secret altogether."""
    match event:
        case DiceRolled() if event.secret:
            return None
        case Saved():
            return _save(event)
        case Standing():
            return replace(event, status=masks.status(event.status, of_an_npc=event.who.npc))
        case Fought():
            return replace(event, status=masks.status(event.status, of_an_npc=event.who.npc))
        case Died():
            return death(event)
        case FirstAid():
            return replace(event, die=SECRET_DIE) if event.healer and event.healer.npc else event
        case EffectAdded() if event.effect.secret and not event.who.npc:
            return replace(event, effect=masks.brought_by_an_npc(event.effect))
    if isinstance(event, PowerEvent):
        return powers.without_secrets(event)
    if isinstance(event, TableEvent) or not event.who.npc:
        return event
    if isinstance(event, AttackEvent):
        return attacks.of_an_npc(event)
    if isinstance(event, RosterEvent):
        return roster.of_an_npc(event)
    if isinstance(event, TreasureEvent):
        return treasure.of_an_npc(event)
    return crafting.of_an_npc(event) if isinstance(event, CraftingEvent) else _of_an_npc(event)


def death(real: Died) -> Died:
    real = replace(real, damage=0) if real.other_cause else real
    return replace(real, save=_save(real.save)) if real.save else real


def _of_an_npc(event: InjuryEvent | CombatEvent) -> Event | None:
    match event:
        case Struck() if event.secret:
            return Noted(event.who, "takes damage, and only a GM sees how much")
        case Struck():
            return replace(event, steps=masks.steps(event.steps), absorbed=0, untouched=())
        case Unaffected():
            return replace(event, immunity="")
        case EffectEnded():
            return replace(event, temporary_hp=0)
        case Weakened():
            return replace(event, now=None)
        case Strengthened():
            return replace(event, amount=0, now=None)
        case Mended():
            return replace(event, amount=0)
        case MaximumMoved():
            return None
        case Healed() if event.by_their_figures:
            return Mended(event.who, 0, "fast healing")
        case Healed():
            return replace(event, healed=event.offered)
        case StaminaRegained():
            return None
        case Rested():
            return replace(event, healed=0, stamina_still_spent=False)
        case Readied():
            return replace(event, comment="")
        case Joined():
            return replace(event, die=None)
        case EffectAdded():
            return masks.effect_added(event)
        case (
            HitsUnused() | PassedOver() | FirstAid() | Strained() | Overridden()
            | TurnPassed() | Delayed() | SteppedIn() | Revealed() | Summoned() | Vanished()
            | ReadyTaken() | ReadyLapsed() | HiddenTurn()
            | Left() | TurnBegan() | Poisoned() | Afflicted() | LeaveAsked() | LeaveAnswered()
            | Saved() | Standing() | Fought() | Died()  # Masked already, whoever they concern.
        ):  # fmt: skip
            return event
        case _:
            assert_never(event)


def _save(real: Saved) -> Saved:
    check = masks.check(real.check, of_an_npc=real.who.npc)
    if not real.who.npc and check is real.check:
        return real
    # The margin would give away whichever of the total and the DC is secret.
    return replace(real, check=check, die=SECRET_DIE if real.who.npc else real.die, margin=-1 if real.margin < 0 else 0)

"""Damage, healing and death, as text."""

from collections.abc import Iterator
from typing import assert_never

from bot.core import kinds
from bot.core.numbers import plural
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
from bot.model.health import InjuryState, Ladder, Rest
from bot.model.stats import SaveKind
from bot.rules.injury.exertion import FIRST_AID_DC
from bot.views.actions import hits, leave
from bot.views.dice import check_sum, itemized
from bot.views.injury import saves, status
from bot.views.telling import Telling, from_whom
from bot.views.text import GAP, bold, dotted, plain
from bot.views.visibility.masks import SECRET_DIE

_PASSED_OVER = {
    "dead": "is dead",
    "immune": "ignores nonlethal damage",
    "poison": "is unharmed by poison",
    "unable": "can do nothing",
}
_RESTS = {Rest.MINUTES: "rests a few minutes", Rest.NIGHT: "rests for the night", Rest.DAY: "spends a day in bed"}


def told(event: InjuryEvent, telling: Telling) -> Iterator[str]:
    name = bold(event.who.name)
    match event:
        case Struck():
            yield hits.line(event)
        case Weakened():
            yield _weakened(event)
        case Strengthened():
            # For a secret NPC even the amount is unknown.
            what = hits.loss(event.kind, event.amount)
            verb = "has no" if not event.amount and event.now is not None else "recovers from"
            yield f"💚 {name} {verb} {what}{hits.loss_left(event.kind, event.now)}"
        case MaximumMoved():
            assumed = ", at level 1 as no levels were given" * event.level_assumed
            moves = "rise" if event.change > 0 else "fall"
            yield f"❤️ {name}'s hit points and maximum {moves} by **{abs(event.change)}**{assumed}."
        case Mended():
            how = f"**{event.amount}** by {event.by}" if event.amount else ""
            yield f"💚 {name} mends {how}." if how else f"💚 {name}'s wounds are closing."
        case Poisoned():
            when = "in 10 rounds" if event.in_a_fight else "with the button, or at the next rest"
            yield f"☠️ {name} is exposed to {plain(event.name)}. A second save comes {when}."
        case Afflicted():
            yield f"☠️ {name}, for the GM to apply: {plain(event.note)}."
        case HitsUnused():
            held = plain("; ".join(event.amounts))
            yield f"✋ {plural(len(event.amounts), 'hit')} unused: {held}. The attacker may choose another target."
        case PassedOver():
            yield f"{name} {_PASSED_OVER[event.reason]}."
        case Unaffected():
            why = f", who is immune ({plain(event.immunity)})" * bool(event.immunity)
            yield f"🛡️ {plain(event.action)} has no effect on {name}{why}."
        case LeaveAsked():
            yield from leave.request([event])
        case LeaveAnswered():
            yield (
                f"🤝 It is allowed for {name}."
                if event.allowed
                else f"✋ It is not allowed for {name}, and nothing happens."
            )
        case Saved() if telling.one_save and event.check.kind is SaveKind.FOR_HALF:
            yield saves.in_short(event)
        case Saved():
            yield saves.line(event)
        case Standing():
            yield from _standing(event, telling)
        case Died():
            if telling.brief:  # A card opens with its deaths.
                yield f"💀 {name} {'is destroyed' if event.destroyed else 'dies'}."
        case Healed() if event.temporary:
            kept = " (they do not stack: the higher stays)" if event.healed < event.offered else ""
            yield f"🛡️ {name} is given **{event.offered}** temporary hp{kept}"
        case Healed() if event.offered and not event.healed:
            yield f"💚 {name} needs none of the **{event.offered}** healing"
        case Healed():
            needed = f" ({event.healed} needed)" if event.healed < event.offered else ""
            yield f"💚 {name} is healed for **{event.offered}**{needed}"
        case StaminaRegained():
            yield f"💪 {name} has their Stamina back."
        case FirstAid():
            healer = f" from {bold(event.healer.name)}" if event.healer else ""
            yield f"🩹 First aid for {name}{healer}, Heal **DC {FIRST_AID_DC}**"
            yield ("" if event.die is SECRET_DIE else f"{check_sum(event.die)}, ") + saves.verdict(event.success)
            if event.die.changes:
                yield f"*{itemized(event.die.changes)}*"
        case Strained():
            yield f"😖 {name} strains, and loses **1** hp."
        case Rested():
            heals = f" and heals **{event.healed}**" if event.healed else ""
            yield f"🛏️ {name} {_RESTS[event.length]}{heals}."
            if event.stamina_still_spent and not telling.brief:
                yield "No Stamina comes back: that takes having no damage, or being healed of half of it."
        case Overridden():
            yield f"✨ The GM revives {name}." if event.revived else f"🪄 The GM sets how {name} stands."
            if event.saves_cancelled:
                yield f"That cancels {plural(event.saves_cancelled, 'save')} that they had still to make."
        case _:
            assert_never(event)


def cause_of_death(death: Died) -> list[str]:
    if death.by_fiat:
        return ["By the GM's word."]
    source = from_whom(death.source)
    if death.damage and not death.other_cause:
        cause = [f"Felled by {death.damage} damage{source}."]
    else:
        taker = plain(death.other_cause) + source if death.other_cause else source.removeprefix(" from ")
        cause = [f"Taken by {taker}."] * bool(taker)
    return [*cause, f"Last roll: {saves.line(death.save, with_result=False)}"] if death.save else cause


def _weakened(event: Weakened) -> str:
    name, what = bold(event.who.name), hits.loss(event.kind, event.amount)
    if event.spared == "immune":
        return f"🛡️ {name} is unharmed by {hits.loss(event.kind, 0)}."
    if event.spared == "unknown":
        option = "levels" if event.kind == kinds.NEGATIVE_LEVELS else "abilities"
        return (
            f"⚠️ {name} would take {what}. It is **not applied**: set `{option}` with /character edit, then use /damage."
        )
    return f"🩸 {name} takes {what}{hits.loss_left(event.kind, event.now)}" + ", and is **helpless**" * event.helpless


def _standing(event: Standing, telling: Telling) -> Iterator[str]:
    standing = event.status
    if telling.several and standing.condition is InjuryState.DEAD:
        yield dotted(filter(None, (bold(event.who.name), status.condition(standing), status.figures(standing))))
        yield from [GAP] * bool(status.figures(standing))
        return
    yield from [GAP] * (not telling.several)
    glance = status.glance(event.who.name, standing)
    unremarkable = telling.one_save and standing.condition is InjuryState.HEALTHY and not standing.due
    yield glance.splitlines()[-1] if unremarkable else glance
    if isinstance(standing.gauge, Ladder) and not (telling.terse or telling.several):
        yield status.ladder(standing)
    pressing = standing.due or standing.owed or standing.dying_save
    if not telling.terse and (pressing or not telling.several):
        yield from status.what_comes_next(standing)
    yield GAP

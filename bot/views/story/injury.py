"""Damage, healing and death, as text."""

from collections.abc import Iterator
from typing import assert_never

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
from bot.model.health import Ladder, Rest
from bot.rules.injury.healing import FIRST_AID_DC
from bot.views import status
from bot.views.dice import check_sum
from bot.views.story import saves
from bot.views.story.telling import Telling
from bot.views.text import GAP, bold, plain, plural
from bot.views.visibility.masks import SECRET_DIE

_RESTS = {Rest.MINUTES: "rests a few minutes", Rest.NIGHT: "rests for the night", Rest.DAY: "spends a day in bed"}


def told(event: InjuryEvent, telling: Telling) -> Iterator[str]:
    name = bold(event.who.name)
    match event:
        case Struck():
            yield f"💥 {name} takes {_blow(event)}"
        case HitsUnused():
            hits = plain("; ".join(event.amounts))
            yield f"✋ {plural(len(event.amounts), 'hit')} unused: {hits}. The attacker may choose another target."
        case PassedOver():
            yield f"{name} is dead." if event.reason == "dead" else f"{name} ignores nonlethal damage."
        case Saved():
            yield saves.line(event)
        case Standing():
            yield from _standing(event, telling)
        case Died():
            if telling.brief:  # On a card, a death has one of its own.
                yield f"💀 {name} {'is destroyed' if event.destroyed else 'dies'}."
        case Healed() if event.temporary:
            kept = " (they do not stack: the higher stays)" if event.healed < event.offered else ""
            yield f"🛡️ {name} is given **{event.offered}** temporary hp{kept}"
        case Healed():
            needed = f" ({event.healed} needed)" if event.healed < event.offered else ""
            yield f"💚 {name} is healed for **{event.offered}**{needed}"
        case StaminaRegained():
            yield f"💪 {name} has their Stamina back."
        case FirstAid():
            healer = f" from {bold(event.healer.name)}" if event.healer else ""
            yield f"🩹 First aid for {name}{healer}, Heal **DC {FIRST_AID_DC}**"
            yield ("" if event.die is SECRET_DIE else f"{check_sum(event.die)}, ") + saves.verdict(event.success)
        case Strained():
            yield f"😖 {name} strains, and loses **1** hp."
        case Rested():
            heals = f" and heals **{event.healed}**" if event.healed else ""
            yield f"🛏️ {name} {_RESTS[event.length]}{heals}."
        case Overridden():
            yield f"✨ The GM revives {name}." if event.revived else f"🪄 The GM sets how {name} stands."
        case _:
            assert_never(event)


def cause_of_death(death: Died) -> list[str]:
    if death.by_fiat:
        return ["By the GM's word."]
    source = f" from {plain(death.source)}" if death.source else ""
    cause = [f"Felled by {death.damage} damage{source}."] if death.damage else []
    return [*cause, f"Last roll: {saves.line(death.save, with_result=False)}"] if death.save else cause


def _standing(event: Standing, telling: Telling) -> Iterator[str]:
    standing = event.status
    yield from [GAP] * (not telling.several)
    yield status.glance(event.who.name, standing)
    if isinstance(standing.gauge, Ladder) and not (telling.terse or telling.several):
        yield status.ladder(standing)
    pressing = standing.due or standing.owed or standing.dying_save
    if not telling.terse and (pressing or not telling.several):
        yield from status.ahead(standing)
    yield GAP


def _blow(hit: Struck) -> str:
    amount = f"**{hit.dealt}**{' nonlethal' if hit.nonlethal else ''} damage" if hit.dealt else "**no** damage"
    notes = ["halved"] * hit.halved + ["same incident"] * hit.joined
    notes += [f"{hit.dealt + hit.reduced} − {hit.reduced} DR"] * bool(hit.reduced)
    notes += [f"{hit.absorbed} off temporary hp"] * bool(hit.absorbed)
    return amount + (f" from {plain(hit.source)}" if hit.source else "") + (f" ({', '.join(notes)})" if notes else "")

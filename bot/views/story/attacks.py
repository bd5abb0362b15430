"""Weapons and attacks, as text."""

from collections.abc import Iterator
from typing import assert_never

from bot.model.events.attack import (
    AcWanted,
    Armed,
    Attacked,
    AttackEvent,
    Disarmed,
    Result,
    SwingsLeft,
    Swung,
    Targeted,
)
from bot.model.events.injury import Struck
from bot.model.weapon_text import reading, strike_written
from bot.views.dice import check_sum
from bot.views.story import hits
from bot.views.story.telling import Telling
from bot.views.text import GAP, bold, plain, plural

_RESULTS = {
    Result.MISS: "▫️ {}Miss",
    Result.CONCEALED: "🌫️ {}Miss",
    Result.HIT: "🗡️ {}**Hit**",
    Result.CRITICAL: "🎯 {}**Critical**",
    Result.UNKNOWN: "❔ {}Rolled",
}
_MANNERS = {
    "single": "attacks",
    "full": "makes a full attack",
    "coup_de_grace": "deals a coup de grace",
    "resumed": "goes on",
}


def told(event: AttackEvent, telling: Telling) -> Iterator[str]:
    name = bold(event.who.name)
    match event:
        case Armed():
            yield from _armed(event, brief=telling.brief)
        case Disarmed():
            yield f"🗑️ {name} no longer has {plain(event.name)}."
        case Attacked():
            yield from [GAP] * (not telling.many_attackers)
            yield f"⚔️ {name} {_MANNERS[event.manner]} with {plain(event.weapon)}"
            if event.dropped:
                yield f"{plural(event.dropped, 'attack')} left from before will not be made."
        case Targeted():
            yield f"🛡️ {name}{_guard(event)}"
            if event.normal_stands_in:
                yield "ℹ️ No flat-footed AC is set, so the normal one stands in."
        case Swung():
            yield _swing(event, named=telling.many_strikes)
        case SwingsLeft():
            faces = f", with {plural(event.faces, 'entered face')} kept" if event.faces else ""
            yield f"✋ {name} has {plural(event.count, 'attack')} left{faces}."
        case AcWanted():
            yield (
                f"⏳ {name}'s {'touch ' * event.touch}AC is unknown. Their player or a GM says what hits. "
                "`ac` in /character edit saves asking."
            )
        case _:
            assert_never(event)


def damage_of_a_swing(hit: Struck) -> str:
    """Under its swing, where the names have been said."""
    return f"↳ {hits.amount(hit)}{hits.notes(hit)}"


def _armed(event: Armed, *, brief: bool) -> Iterator[str]:
    name = bold(event.who.name)
    if not event.weapons:
        yield f"🗡️ {name}'s weapons are changed."
    for weapon in event.weapons:
        yield f"🗡️ {name} now has {bold(weapon.name)}{', in place of the old one' * (weapon.name in event.replaced)}."
        for strike in () if brief else weapon.routine:
            yield from (plain(strike_written(strike)), f"↳ Read as {plain(reading(strike))}")


def _guard(event: Targeted) -> str:
    figure = "" if event.ac is None else f"{'touch ' * event.touch}**AC {event.ac}**"
    said = [figure or "touch" * event.touch, event.denied or "", "AC as given" * event.given]
    return "".join(f" · {each}" for each in said if each)


def _swing(swung: Swung, *, named: bool) -> str:
    parts = [_RESULTS[swung.result].format(f"{plain(swung.strike)}: " * named)]
    if swung.die:
        natural = f", natural {swung.die.face}" * (swung.die.face == 1)
        parts.append(check_sum(swung.die) + natural)
    notes = []
    if swung.percentile:
        notes.append(f"miss chance {swung.miss_chance}%: d% {swung.percentile}")
    if swung.confirmation:
        verdicts = {Result.CRITICAL: "confirmed", Result.HIT: "threat not confirmed", Result.UNKNOWN: "to confirm"}
        notes.append(f"{verdicts[swung.result]}: {check_sum(swung.confirmation)}")
    notes += ["no vitals for a critical hit"] * swung.immune_to_criticals
    notes += [f"the entered {swung.unneeded_face} was not needed to confirm"] * bool(swung.unneeded_face)
    notes += ["no sneak attack through concealment"] * swung.sneak_concealed
    notes += [f"for the GM: {plain(', '.join(swung.riders))}"] * bool(swung.riders)
    return "\n".join([" · ".join(parts), *(f"↳ {note}" for note in notes)])

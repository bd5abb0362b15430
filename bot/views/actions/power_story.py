"""Spells, and whatever else is used by name, as text."""

from collections.abc import Iterator
from typing import assert_never

from bot.core.numbers import plural
from bot.model.action import ActionKind
from bot.model.die import Die
from bot.model.effect_template import ROUNDS_IN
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
from bot.rules.actions import checks
from bot.views.combat import effects
from bot.views.dice import check_sum
from bot.views.injury.saves import verdict
from bot.views.telling import Telling
from bot.views.text import bold, clipped, dotted, plain, whole

_DEFINED = {"added": "added to", "changed": "changed in", "removed": "removed from"}


def told(event: PowerEvent, telling: Telling) -> Iterator[str]:
    if isinstance(event, SpellDefined):
        yield f"📖 {bold(event.spell)} is {_DEFINED[event.how]} this table's spells."
        return
    name = bold(event.who.name)
    match event:
        case Used():
            yield from _used(event, brief=telling.brief)
        case Spent():
            yield f"↳ {plain(event.what)}" + ("" if event.left is None else f": {event.left:,} left")
        case HurdleTried():
            yield _hurdle(event)
        case ResistanceTried():
            against = f" against SR {event.resistance}" * bool(event.resistance)
            yield f"🛡️ {name} resists the spell." if event.resisted else f"✨ It overcomes {name}'s resistance."
            yield from [f"↳ Caster level check {check_sum(event.die)}{against}"] if event.die else ()
        case DispelTried():
            result = "is dispelled" if event.dispelled else "holds"
            yield dotted([f"🌀 {plain(event.effect)} on {name} {result}", *_sum(event.die, event.dc or None)])
        case Checked():
            yield _checked(event)
        case WardWorn():
            left = "" if event.left is None else f": {plural(event.left, 'image' if event.images else 'point')} left"
            yield f"🛡️ {name}'s {plain(event.effect)} is worn down{left}."
        case Awaited():
            yield f"⏳ {plain(event.name)} is not over for {name}. {_when(event)}"
        case Recurred():
            yield f"⏳ {bold(event.name)}, on {name}"
        case Noted():
            yield f"📝 {name}: {plain(event.text)}."
        case Supposed():
            yield f"ℹ️ {name}'s sheet has no {plain(event.option)}, so they are taken as {plain(event.value)}."
        case Raised():
            yield f"🌅 {name} returns to life."
        case ListChanged():
            listed = clipped(plain(", ".join(event.spells)), 300 if telling.brief else 2_000)
            yield f"📖 {name} {event.how} {'spells' if event.secret else listed or 'nothing'}."
        case _:
            assert_never(event)


def _used(event: Used, *, brief: bool) -> Iterator[str]:
    verb = "goes on with" if event.resumed else "casts" if event.kind is ActionKind.SPELL else "uses"
    figures = [f"caster level {event.level}"] * bool(event.level) + [f"DC {event.dc}"] * bool(event.dc)
    yield dotted([f"✨ {bold(event.who.name)} {verb} {bold(event.name)}", *map(whole, figures)])
    yield from (f"*{plain(each)}*" for each in event.remarks if not brief)


def _sum(die: Die | None, dc: int | None) -> list[str]:
    return [check_sum(die) + f" against DC {dc}" * (dc is not None)] if die else []


def _hurdle(event: HurdleTried) -> str:
    mark, lost = "✅" if event.passed else "❌", "" if event.passed else ", and it comes to nothing"
    if event.percent:
        chance = f" {event.dc - 1}%: d% {event.die.face}" if event.die and event.dc else ""
        return f"{mark} {plain(event.name)}{chance}{lost}"
    return dotted([f"{mark} {plain(event.name)}", *_sum(event.die, event.dc)]) + f", {verdict(event.passed)}{lost}"


def _checked(event: Checked) -> str:
    mark = "🎲" if event.succeeded is None else "✅" if event.succeeded else "❌"
    dc = f" DC {event.dc}" * (event.dc is not None)
    result = ("wins" if event.succeeded else "loses") if event.opposed else verdict(bool(event.succeeded))
    what = plain(checks.name_of(event.stat, event.speciality))
    said = [check_sum(event.die)] if event.die else []
    said += [result] * (event.succeeded is not None)
    return dotted([f"{mark} {bold(event.by or event.who.name)}: {what}{dc}", ", ".join(said) or "rolled in secret"])


def _when(event: Awaited) -> str:
    if event.rounds <= 10 and not event.in_a_fight and event.rounds:
        return "More comes with the button, or at the next rest."
    unit = max(each for each in ROUNDS_IN.values() if event.rounds % each == 0)
    return (
        f"More comes in {effects.duration(event.rounds, unit if event.rounds > 10 else 1)}."
        if event.rounds
        else "More is to come."
    )

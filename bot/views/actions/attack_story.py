"""Weapons and attacks, as text."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from bot.core.numbers import plural
from bot.model.action import ActionKind
from bot.model.events.attack import (
    AcWanted,
    Armed,
    Attacked,
    AttackEvent,
    AttackRolled,
    CleaveOffered,
    Declared,
    Disarmed,
    Result,
    SwingsLeft,
    Targeted,
)
from bot.model.events.injury import Struck
from bot.model.stats import Bonus, Stat
from bot.model.weapon_text import attack_written, reading
from bot.views.actions import hits
from bot.views.dice import check_sum
from bot.views.telling import Telling
from bot.views.text import GAP, bold, plain
from bot.views.visibility.masks import SecretStep

_RESULTS = {
    Result.MISS: "▫️ {}Miss",
    Result.CONCEALED: "🌫️ {}Miss",
    Result.IMAGE: "🪞 {}An image",
    Result.DEFLECTED: "🛡️ {}Deflected",
    Result.HIT: "🗡️ {}**Hit**",
    Result.CRITICAL: "🎯 {}**Critical**",
    Result.UNKNOWN: "❔ {}Rolled",
}
_MANNERS = {
    ActionKind.FULL_ATTACK: "makes a full attack",
    ActionKind.COUP_DE_GRACE: "deals a coup de grace",
}


def told(event: AttackEvent, telling: Telling) -> Iterator[str]:
    name = bold(event.who.name)
    match event:
        case Armed():
            yield from _armed(event, brief=telling.brief)
        case Disarmed():
            yield f"🗑️ {name} no longer has {plain(event.name)}."
        case Attacked():
            yield GAP
            manner = "goes on" if event.resumed else _MANNERS.get(event.manner, "attacks")
            yield f"⚔️ {name} {manner} with {plain(event.weapon)}"
            if event.dropped:
                yield f"{plural(event.dropped, 'attack')} left from before will not be made."
        case Declared():
            yield from (f"↳ {_tactic(each, event.changes)}" for each in event.names)
        case Targeted():
            yield f"🛡️ Against {name}{_guard(event)}"
            if event.normal_stands_in:
                yield "ℹ️ No flat-footed AC is set, so the normal one stands in."
            if event.taken_as:
                yield f"ℹ️ No alignment is set, so they are taken to be {plain(event.taken_as)}."
        case AttackRolled():
            yield _swing(event, plain(event.strike) * telling.many_strikes)
        case CleaveOffered():
            yield f"🪓 {name} may cleave into another foe within reach."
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


class Narrator:
    """Tells a whole attack, leaving out of each line what an earlier one has said."""

    def __init__(self, telling: Telling) -> None:
        self._telling = telling
        self._targeted: Targeted | None = None
        self._declared: object = None
        self._notes = ""

    def tell(self, event: AttackEvent, lines: list[str]) -> None:
        band = self._telling.many_attackers
        if isinstance(event, Attacked):
            if band and not event.dropped:
                return
        elif isinstance(event, Declared):
            told_already, self._declared = self._declared, (event.names, event.changes)
            if band and told_already == self._declared:
                return
        elif isinstance(event, Targeted):
            repeated, self._targeted = event == self._targeted, event
            if band and repeated:
                return
        elif isinstance(event, AttackRolled) and band:
            lines.append(_swing(event, f"{bold(event.who.name)}, {plain(event.strike)}"))
            return
        lines += told(event, self._telling)

    def is_aimed_at(self, hit: Struck) -> bool:
        """A splash may follow a swing at someone else."""
        return self._targeted is None or self._targeted.who.id == hit.who.id

    def tell_damage(self, hit: Struck, lines: list[str]) -> None:
        """Puts the damage on its swing's line. What shows of a secret defence is said only the first time."""
        notes, seen_before = hits.notes(hit), self._notes
        self._notes = notes
        if notes == seen_before and all(isinstance(step, SecretStep) for step in hit.steps) and not hit.percentile:
            notes = " (as before)" * bool(notes)
        if notes or "\n" in lines[-1] or "=" in lines[-1]:
            lines.append(f"↳ {hits.amount(hit)}{notes}")
        else:
            lines[-1] += f" for {hits.amount(hit)}"


def _armed(event: Armed, *, brief: bool) -> Iterator[str]:
    name = bold(event.who.name)
    if not event.weapons:
        yield f"🗡️ {name}'s weapons are changed."
    for weapon in event.weapons:
        yield f"🗡️ {name} now has {bold(weapon.name)}{', in place of the old one' * (weapon.name in event.replaced)}."
        for attack in () if brief else weapon.routine:
            yield from (plain(attack_written(attack)), f"↳ Read as {plain(reading(attack))}")


def _guard(event: Targeted) -> str:
    figure = "" if event.ac is None else f"{'touch ' * event.touch}**AC {event.ac}**"
    said = [figure or "touch" * event.touch, event.denied or "", "AC as given" * event.given]
    said += [
        "with cover" * any(each.source == "cover" for each in event.changes),
        "cannot be flanked" * event.unflankable,
    ]
    return "".join(f" · {each}" for each in said if each)


def _tactic(name: str, changes: Sequence[Bonus]) -> str:
    """A tactic and what it changes. Where that differs by swing, as with two weapons, each figure is given."""
    own, parts = [each for each in changes if each.source == name], []
    for key, word in ((Stat.ATTACK, "attack"), (Stat.DAMAGE, "damage"), (Stat.AC, "AC")):
        if amounts := "/".join(f"{each.amount:+}" for each in own if each.stat is key):
            parts.append(f"{amounts.replace('-', '−')} {word}")
    against = next((f" against {each.when}" for each in own if each.when), "")
    return plain(name) + f": {', '.join(parts)}{against}" * bool(parts)


def _swing(made: AttackRolled, label: str) -> str:
    label = ", ".join(filter(None, (label, plain(made.granted_by))))
    parts = [_RESULTS[made.result].format(label and f"{label}: ")]
    if made.die:
        natural = f", natural {made.die.face}" * (made.die.face == 1)
        parts.append(check_sum(made.die) + natural)
    notes = []
    if made.percentile:
        notes.append(f"miss chance {made.miss_chance}%: d% {made.percentile}")
    notes += [f"Blind-Fight rolled {made.rerolled} again"] * bool(made.rerolled)
    if made.confirmation:
        verdicts = {Result.CRITICAL: "confirmed", Result.HIT: "threat not confirmed", Result.UNKNOWN: "to confirm"}
        verdict = "to confirm" if made.immune_to_criticals or made.fortified else verdicts[made.result]
        notes.append(f"{verdict}: {check_sum(made.confirmation)}")
    notes += ["no vitals for a critical hit"] * made.immune_to_criticals
    notes += [f"the entered {made.unneeded_face} was not needed to confirm"] * bool(made.unneeded_face)
    notes += ["their shield fails to deflect it"] * made.shield_failed
    notes += ["fortification turns it from their vitals"] * made.fortified
    notes += [f"sneak attack +{made.sneak_dice}d6"] * bool(made.sneak_dice)
    notes += ["no sneak attack through concealment"] * made.sneak_concealed
    notes += [f"not applied, for the GM: {plain(', '.join(made.riders))}"] * bool(made.riders)
    return "\n".join([" · ".join(parts), *(f"↳ {note}" for note in notes)])

"""How long something lasts."""

from typing import NamedTuple

from bot.core import dice, limits, names
from bot.core.dice import Expression
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import ApplyEffect, Span
from bot.model.effect_template import ROUNDS_IN, Until
from bot.rules.lines import text

_UNITS = ROUNDS_IN | {"min": ROUNDS_IN["minute"], "hr": ROUNDS_IN["hour"]}
_DAYS_IN = {"month": 30, "year": 365}
_UNITS |= {name: days * ROUNDS_IN["day"] for name, days in _DAYS_IN.items()}
_TIMED = rf"(\d[\dd+x]*) ({'|'.join(_UNITS)})s?\.?"
_UNTIMED = r"permanent(?:ly)?|until removed|until rested|until the fight ends|until their turn|by constitution"
_CONCENTRATION = r"concentration(?: ?\+ ?(?P<more>\d{1,2}) rounds?|,? \(?(?:up to|max(?:imum)?) (?P<most>[^()]+)\)?)?"
PATTERN = rf"(?:for )?(?:\d[\dd+x]* (?:{'|'.join(_UNITS)})s?\.?(?: per hd)?|{_UNTIMED})"


class Duration(NamedTuple):
    """With nothing set, it lasts until it is removed."""

    rounds: int | None = None
    rolled: Expression = ()
    unit: int = 1
    until: Until | None = None
    span: Span = Span.FIXED
    sustained: int | None = None  # The rounds that it outlasts its caster's concentration, if it needs that.

    def of(self, step: ApplyEffect) -> ApplyEffect:
        effect = replace(step.effect, rounds=self.rounds, unit=self.unit, until=self.until, sustained=self.sustained)
        each = self.unit if self.rolled else 1
        return replace(step, effect=effect, rolled_rounds=self.rolled, rounds_each=each, span=self.span)


_NAMED = {
    "until rested": Duration(until=Until.RESTED),
    "until the fight ends": Duration(until=Until.FIGHT_ENDS),
    "until their turn": Duration(span=Span.TO_THEIR_TURN),
    "by constitution": Duration(span=Span.BY_CONSTITUTION),
}


def read(written: str) -> Duration:
    plain = written.lower().removeprefix("for ")
    if text.whole(_UNTIMED, plain):
        return _NAMED.get(plain, Duration())
    if found := text.whole(_CONCENTRATION, plain):
        return (read(found["most"]) if found["most"] else Duration())._replace(sustained=int(found["more"] or 0))
    if plain.endswith(" per hd"):
        return read(plain.removesuffix(" per hd"))._replace(span=Span.BY_VICTIM)
    timed = text.whole(_TIMED, plain)
    if timed is None:
        raise Refusal(f"I cannot read {names.quoted(written)} as a duration. Write it like 1 round/level or 1d4 hours.")
    count, unit = text.amount(timed[1].replace("x", "*")), _UNITS[timed[2]]
    if timed[2] in _DAYS_IN:
        return _in_days(count, _DAYS_IN[timed[2]], written)
    if dice.dice_in(count):
        return Duration(rolled=count, unit=unit)
    return Duration(max(1, min(sum(dice.lowest(count).values()) * unit, limits.LONGEST_ROUNDS)), unit=unit)


def _in_days(count: Expression, days_each: int, written: str) -> Duration:
    """What outlasts the longest count lasts until it is removed."""
    if dice.dice_in(count):
        raise Refusal(f"I cannot roll {names.quoted(written)}. Write it in days, like 1d4x30 days.")
    rounds = max(1, sum(dice.lowest(count).values()) * days_each * ROUNDS_IN["day"])
    return Duration(rounds, unit=ROUNDS_IN["day"]) if rounds <= limits.LONGEST_ROUNDS else Duration()

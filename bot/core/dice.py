"""Dice expressions and what they total. Reading them from text is `bot.parse.dice`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from typing import Annotated, Any, Protocol

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Label
from bot.core.value import Value


class DiceSource(Protocol):
    def roll(self, sides: int) -> int: ...


class Dice(Value, frozen=True):
    count: Annotated[int, Meta(ge=1, le=limits.DICE)]
    sides: Annotated[int, Meta(ge=1, le=limits.SIDES)]
    keep: Annotated[int, Meta(ge=1, le=limits.DICE)]
    keep_highest: bool = True


class Term(Value, frozen=True):
    """A number, dice or bracket, with its sign, its scaling in the order written and its kind of damage."""

    base: "limits.Tally | Dice | Expression"
    sign: Annotated[int, Meta(ge=-1, le=1)] = 1
    scaling: tuple[tuple[Label, limits.Tally], ...] = ()
    label: Label = ""
    qualities: tuple[Label, ...] = ()  # Of the whole hit, wherever they were written.


Expression = Annotated[tuple[Term, ...], Meta(max_length=limits.EXPRESSION_LENGTH)]


def dice_in(expression: Expression) -> list[Dice]:
    found = []
    for term in expression:
        if isinstance(term.base, Dice):
            found.append(term.base)
        elif isinstance(term.base, tuple):
            found += dice_in(term.base)
    return found


def qualities_in(expression: Expression) -> tuple[str, ...]:
    found: list[str] = []
    for term in expression:
        found += term.qualities + (qualities_in(term.base) if isinstance(term.base, tuple) else ())
    return tuple(dict.fromkeys(found))


def totals_by_type(
    expression: Expression, value_of: Callable[[Dice, int], Any], sign: int = 1, label: str = ""
) -> dict[str, Any]:
    """The one evaluator. `value_of(dice, sign)` gives a roll, an extreme or a whole distribution."""
    totals: dict[str, Any] = {}
    for term in expression:
        kind = term.label or label
        if isinstance(term.base, tuple):
            parts = totals_by_type(term.base, value_of, sign * term.sign, kind)
        elif isinstance(term.base, Dice):
            parts = {kind: value_of(term.base, sign * term.sign)}
        else:
            parts = {kind: term.base}
        for kind, value in parts.items():
            for operator, factor in term.scaling:
                value = value * factor if operator == "×" else value // factor
            totals[kind] = totals.get(kind, 0) + value * term.sign
    return totals


def highest(expression: Expression) -> dict[str, int]:
    return totals_by_type(expression, lambda dice, sign: dice.keep * (dice.sides if sign > 0 else 1))


def lowest(expression: Expression) -> dict[str, int]:
    return totals_by_type(expression, lambda dice, sign: dice.keep * (1 if sign > 0 else dice.sides))


def is_d20_roll(expression: Expression) -> bool:
    """An attack, save or check, as opposed to damage that happens to use d20s."""
    return any(
        isinstance(term.base, Dice) and (term.base.sides, term.base.keep) == (20, 1) for term in expression
    ) or any(isinstance(t.base, tuple) and not t.scaling and is_d20_roll(t.base) for t in expression)


@lru_cache(maxsize=64)
def written(expression: Expression) -> str:
    text = ""
    for term, following in zip_longest(expression, expression[1:]):
        if text or term.sign < 0:
            text += "−" if term.sign < 0 else "+"
        text += _written_base(term.base) + "".join(f"{operator}{by}" for operator, by in term.scaling)
        # A kind written after a bonus reaches back to its dice: 2d8+8 slashing.
        bonus_follows = following and isinstance(following.base, int) and not following.scaling
        shared = bonus_follows and isinstance(term.base, Dice) and following.label == term.label and not term.qualities
        words = "" if shared else " ".join(filter(None, (term.label, *term.qualities)))
        text += f" {words} " if words else ""
    return text.replace(" )", ")").strip()


def _written_base(base: int | Dice | Expression) -> str:
    if isinstance(base, tuple):
        return f"({written(base)})"
    if isinstance(base, int):
        return str(base)
    kept = f"k{'h' if base.keep_highest else 'l'}{base.keep}" if base.keep < base.count else ""
    return f"{base.count}d{base.sides}{kept}"


class Pool(Value, frozen=True):
    kept: tuple[int, ...]
    dropped: tuple[int, ...] = ()


@dataclass(frozen=True)
class Roll:
    expression: Expression
    pools: tuple[Pool, ...]
    parts: dict[str, int]

    @property
    def total(self) -> int:
        return sum(self.parts.values())


def roll(expression: Expression, source: DiceSource) -> Roll:
    pools = []

    def throw(dice: Dice, _sign: int) -> int:
        faces = [source.roll(dice.sides) for _ in range(dice.count)]
        if dice.keep < dice.count:
            faces.sort(reverse=dice.keep_highest)
        pools.append(Pool(tuple(faces[: dice.keep]), tuple(faces[dice.keep :])))
        return sum(faces[: dice.keep])

    parts = totals_by_type(expression, throw)
    return Roll(expression, tuple(pools), parts)


class Hit(Value, frozen=True):
    """One hit's damage by kind."""

    parts: Annotated[
        tuple[tuple[Label, Annotated[int, Meta(ge=-limits.DAMAGE, le=limits.DAMAGE)]], ...],
        Meta(min_length=1, max_length=40),
    ]
    rolled: bool = False
    qualities: Annotated[tuple[Label, ...], Meta(max_length=20)] = ()

    @property
    def total(self) -> int:
        """A rolled hit is at least 1."""
        return max(sum(amount for _, amount in self.parts), int(self.rolled))


def hit_written(hit: Hit) -> str:
    """As it could be typed again."""
    terms = tuple(Term(abs(amount), -1 if amount < 0 else 1, label=kind) for kind, amount in hit.parts)
    return " ".join([written(terms).replace(" +", " + ").replace(" −", " − "), *hit.qualities])

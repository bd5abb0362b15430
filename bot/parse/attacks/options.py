"""The options of /attack that are typed as text."""

import re
import unicodedata

from bot.core import dice, limits, names
from bot.core.dice import Dice, Term
from bot.core.refusal import Refusal
from bot.model.weapon import DamageDice
from bot.parse.dice import amounts


def faces(text: str) -> tuple[int, ...]:
    pieces = re.split(r"[\s,;/]+", unicodedata.normalize("NFKC", names.tidy(text)).replace(" and ", " ").strip(" ,;"))
    if len(pieces) > 2 * limits.SWINGS or not all(re.fullmatch(r"0?[1-9]|1[0-9]|20", piece) for piece in pieces):
        raise Refusal(f"I cannot read {names.quoted(text)} as d20 faces. Give numbers from 1 to 20, like 19, 7, 12.")
    return tuple(map(int, pieces))


def extra(text: str) -> tuple[tuple[DamageDice, ...], tuple[str, ...]]:
    """Its parts, and any qualities that it gives the hit."""
    expression, *others = amounts(text)
    parts = [_part(term) for term in expression]
    if others or None in parts or len(parts) > limits.PARTS:
        raise Refusal("extra takes a plain sum of up to 100 dice and 1,000 more, like 3d6 sneak or 1d6 fire + 4.")
    return tuple(part for part in parts if part), dice.qualities_in(expression)


def _part(term: Term) -> DamageDice | None:
    base = term.base
    if isinstance(base, int) and not term.scaling and base <= 1_000:
        return DamageDice(bonus=term.sign * base, kind=term.label)
    if isinstance(base, Dice) and not term.scaling and term.sign > 0 and base.keep == base.count <= 100 >= base.sides:
        return DamageDice(base.count, base.sides, kind=term.label)
    return None

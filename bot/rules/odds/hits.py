"""Dice as the chance of each hit."""

from collections.abc import Sequence
from typing import Any

from bot.core import dice, kinds
from bot.core.dice import Dice, Expression, Hit
from bot.core.refusal import Refusal
from bot.rules.odds import budget
from bot.rules.odds.budget import Budget

MOST_HITS = 8
MOST_DICE = 40
MOST_SIDES = 100
MOST_KEPT_POOL = 10
MOST_SPREAD = 400


def within_cap(hits: Sequence[Expression]) -> Sequence[Expression]:
    pools = [pool for hit in hits for pool in dice.dice_in(hit)]
    spread = sum(pool.keep * (pool.sides - 1) for pool in pools)
    if (
        len(hits) > MOST_HITS
        or sum(pool.count for pool in pools) > MOST_DICE
        or spread > MOST_SPREAD
        or any(pool.sides > MOST_SIDES or pool.keep < pool.count > MOST_KEPT_POOL for pool in pools)
    ):
        raise Refusal(
            f"Odds take at most {MOST_HITS} hits and {MOST_DICE} dice of up to {MOST_SIDES} sides ({MOST_KEPT_POOL} "
            f"dice where some are dropped), with {MOST_SPREAD} between their lowest and highest sum. "
            "Try the average as a number."
        )
    return hits


def distribution(expression: Expression) -> dict[Hit, float]:
    """The chance of each hit that these dice can make."""
    import icepool  # Slow to load, and most sessions never ask for odds.

    def distribution_of(pool: Dice, _sign: int) -> Any:
        die = icepool.d(pool.sides)
        if pool.keep == pool.count:
            return pool.count @ die
        return (die.highest if pool.keep_highest else die.lowest)(pool.count, pool.keep)

    sums: dict[str, Any] = {}
    for kind, total in dice.totals_by_type(expression, distribution_of).items():
        group = "" if kinds.is_weapon(kind) else kind
        sums[group] = icepool.Die([total]) + sums.get(group, 0)
    joint: dict[tuple[tuple[str, int], ...], float] = {(): 1.0}
    for group, die in sums.items():
        if len(joint) * len(die) > budget.MOST_STEPS // 10:
            raise Budget.spent()
        outcomes = [(amount, ways / die.denominator()) for amount, ways in die.items()]
        joint = {(*parts, (group, n)): chance * p for parts, chance in joint.items() for n, p in outcomes}
    rolled = bool(dice.dice_in(expression))
    return {Hit(parts, rolled): chance for parts, chance in joint.items()}

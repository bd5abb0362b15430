"""Dice as the chance of each hit, and of what it deals."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from bot.analysis.odds import budget
from bot.analysis.odds.budget import Budget
from bot.core import dice, kinds
from bot.core.dice import Dice, Expression, Hit
from bot.core.refusal import Refusal
from bot.model.action import Damage, Figure
from bot.model.character import Character
from bot.model.health import DueSave
from bot.model.settings import Settings
from bot.rules.damage import defenses, protections
from bot.rules.damage.defenses import DamageTaken

MOST_HITS = 8
MOST_DICE = 40
_MOST_DICE_IN_A_STEP = 2 * MOST_DICE  # A critical hit doubles the dice of Disintegrate.
MOST_SIDES = 100
MOST_KEPT_POOL = 10
MOST_SPREAD = 400

# What a hit deals, with any poison's save that it brings.
Outcomes = dict[tuple[DamageTaken, DueSave | None], float]


def refuse_if_too_many(hits: Sequence[Expression], most_dice: int = MOST_DICE) -> None:
    pools = [pool for hit in hits for pool in dice.dice_in(hit)]
    spread = sum(pool.keep * (pool.sides - 1) for pool in pools)
    if (
        len(hits) > MOST_HITS
        or sum(pool.count for pool in pools) > most_dice
        or spread > MOST_SPREAD
        or any(pool.sides > MOST_SIDES or pool.keep < pool.count > MOST_KEPT_POOL for pool in pools)
    ):
        raise Refusal(
            f"Odds take at most {MOST_HITS} hits and {most_dice} dice of up to {MOST_SIDES} sides ({MOST_KEPT_POOL} "
            f"dice where some are dropped), with {MOST_SPREAD} between their lowest and highest sum. "
            "Try the average as a number."
        )


def outcomes(
    settings: Settings,
    target: Character,
    hits: dict[Hit, float],
    step: Damage,
    work: Budget,
    *,
    helpless: bool = False,
) -> Outcomes:
    work.spend(len(hits))
    found: Outcomes = defaultdict(float)
    for hit, chance in hits.items():
        coin = (False, True) if defenses.may_pass_through(target, hit) else (False,)
        for passes in coin:
            dealt = defenses.dealt(settings, target, hit, step, helpless=helpless, passes_through=passes)
            found[dealt, None] += chance / len(coin)
    return found


def of_amount(amount: Figure, step: Damage | None = None, target: Character | None = None) -> dict[Hit, float]:
    """The chance of each hit. With a step and its target, kinds that come to the same for them are summed."""
    if isinstance(amount, Hit):
        return {amount: 1.0}
    refuse_if_too_many([amount], _MOST_DICE_IN_A_STEP)
    return distribution(amount, _kinds_alike(amount, target, step) if step and target else ())


def _kinds_alike(expression: Expression, target: Character, step: Damage) -> list[str]:
    """Kinds of energy that nothing here tells apart, so that their dice can be summed as one."""
    lowest = dice.lowest(expression)
    if step.save or step.stays_lethal or min(lowest.values()) < 0 or "area" in dice.qualities_in(expression):
        return []
    matter = {*defenses.words_that_matter(protections.of(target)), *(e.ward.against for e in target.effects if e.ward)}
    return [kind for kind in lowest if kind in kinds.ENERGY and kind not in matter]


def distribution(expression: Expression, alike: Sequence[str] = ()) -> dict[Hit, float]:
    """The chance of each hit that these dice can make."""
    import icepool  # Slow to load, and most tables never ask for odds.

    def distribution_of(pool: Dice, _sign: int) -> Any:
        die = icepool.d(pool.sides)
        if pool.keep == pool.count:
            return pool.count @ die
        return (die.highest if pool.keep_highest else die.lowest)(pool.count, pool.keep)

    sums: dict[str, Any] = {}
    for kind, total in dice.totals_by_type(expression, distribution_of).items():
        group = alike[0] if kind in alike else kind
        sums[group] = icepool.Die([total]) + sums.get(group, 0)
    joint: dict[tuple[tuple[str, int], ...], float] = {(): 1.0}
    for group, die in sums.items():
        if len(joint) * len(die) > budget.MOST_STEPS // 10:
            raise Budget.spent()
        amounts = [(amount, ways / die.denominator()) for amount, ways in die.items()]
        joint = {(*parts, (group, n)): chance * p for parts, chance in joint.items() for n, p in amounts}
    rolled = bool(dice.dice_in(expression))
    return {Hit(parts, rolled, dice.qualities_in(expression)): chance for parts, chance in joint.items()}

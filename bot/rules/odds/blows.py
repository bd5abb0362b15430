"""The chance of each end of a blow, and of death against damage."""

from bot.core.dice import Hit
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.health import Condition
from bot.model.settings import Settings
from bot.rules.injury.defenses import damage_reduction
from bot.rules.odds.budget import Budget
from bot.rules.odds.comparison import compared
from bot.rules.odds.hits import distribution, within_cap
from bot.rules.odds.walk import Attack, Odds, Walk

_CHART_POINTS = 60


def of_attack(settings: Settings, character: Character, attack: Attack) -> list[Odds]:
    """A variant other than the table's own has no chances if the steps ran out before it."""
    hits = [distribution(expression) for expression in within_cap(attack.hits)]
    budget = Budget()
    own, *others = compared(settings, character, len(hits))
    results = [Walk(own, budget).odds(hits, attack)]
    for variant in others:
        try:
            results.append(Walk(variant, budget).odds(hits, attack))
        except Refusal:
            results.append(Odds(variant, {}, {}))
    return results


def death_curves(settings: Settings, character: Character) -> tuple[list[int], dict[str, list[float]]]:
    """Damage amounts, and under each variant the chance that one hit of that much kills if nobody helps."""
    top = max(40, (character.max_hp or 0) - character.health.damage + 25) + damage_reduction(settings, character)
    amounts = sorted({max(1, round(top * point / _CHART_POINTS)) for point in range(_CHART_POINTS + 1)})
    curves, budget = {}, Budget()
    for variant in compared(settings, character, 1):
        walk = Walk(variant, budget)
        ends = (walk.odds([{Hit((("", amount),)): 1.0}], Attack(())).unaided for amount in amounts)
        curves[variant.name] = [end.get(Condition.DEAD, 0.0) for end in ends]
    return amounts, curves

"""The chance of each end of a blow, and of death against damage."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from bot.core import dice
from bot.core.dice import Hit
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.health import Check, CheckKind, Condition
from bot.model.settings import Settings
from bot.model.weapon import SaveForHalf
from bot.rules.injury import abilities, defenses, systems
from bot.rules.odds import hits
from bot.rules.odds.budget import Budget
from bot.rules.odds.comparison import Variant, compared
from bot.rules.odds.hits import Outcomes
from bot.rules.odds.saves import chance_to_save
from bot.rules.odds.walk import IncomingDamage, Odds, Walk

_CHART_POINTS = 60


class Curves(NamedTuple):
    amounts: list[int]
    deaths: dict[str, list[float]]  # By variant: the chance that one hit of each amount kills if nobody helps.


def of_damage(settings: Settings, character: Character, damage: IncomingDamage) -> list[Odds]:
    """A variant other than the table's own has no chances if the steps ran out before it."""
    work, expressions = Budget(), hits.within_cap(damage.hits)
    abilities.refuse_if_unknown(character, (kind for each in expressions for kind in dice.lowest(each)))
    if defenses.is_ignored(character, damage.blow()):
        expressions = ()
    rolls = [hits.distribution(each, hits.kinds_alike(each, character, damage.blow())) for each in expressions]

    def odds_under(variant: Variant) -> Odds:
        saved = chance_to_halve(variant, damage.save)
        ways = [
            (
                chance,
                [
                    dealt_by(index, halved, systems.system_for(variant.settings).is_helpless(variant.character))
                    for index in range(len(rolls))
                ],
            )
            for halved, chance in ((True, saved), (False, 1 - saved))
            if chance
        ]
        return Walk(variant, work).odds(ways, flat_footed=damage.flat_footed)

    @cache
    def dealt_by(index: int, halved: bool, helpless: bool) -> Outcomes:
        return hits.outcomes(settings, character, rolls[index], damage.blow(halved=halved), work, helpless=helpless)

    return under_each(compared(settings, character, len(damage.hits)), odds_under)


def under_each(variants: Sequence[Variant], odds_under: Callable[[Variant], Odds]) -> list[Odds]:
    own, *others = variants
    results = [odds_under(own)]
    for variant in others:
        try:
            results.append(odds_under(variant))
        except Refusal:
            results.append(Odds(variant, {}, {}))
    return results


def death_curves(settings: Settings, character: Character) -> Curves:
    """The hit is an ordinary weapon's. A line that cannot start from their present state says so in its name."""
    to_lose = (character.max_hp or 0) - character.health.damage + character.health.temporary
    top = max(40, to_lose + 25) + defenses.best_reduction(settings, character)
    amounts = sorted({max(1, round(top * point / _CHART_POINTS)) for point in range(_CHART_POINTS + 1)})
    curves, work, blow = {}, Budget(), IncomingDamage(()).blow()
    dealt = [hits.outcomes(settings, character, {Hit((("", amount),)): 1.0}, blow, work) for amount in amounts]
    for variant in compared(settings, character, 1):
        walk = Walk(variant, work)
        curves[variant.title] = [walk.odds([(1.0, [hit])]).unaided.get(Condition.DEAD, 0.0) for hit in dealt]
    return Curves(amounts, curves)


def chance_to_halve(variant: Variant, save: SaveForHalf | None) -> float:
    if save is None:
        return 0
    check = Check(CheckKind.FOR_HALF, save.dc, stat=save.stat)
    return chance_to_save(systems.system_for(variant.settings), variant.character, check)

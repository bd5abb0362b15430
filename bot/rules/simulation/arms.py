"""Which weapon each fighter uses."""

from collections.abc import Sequence
from contextlib import suppress

from bot.core import dice
from bot.core.dice import Hit
from bot.core.refusal import Refusal
from bot.model.blow import Blow
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.settings import Settings
from bot.model.volley import Volley
from bot.model.weapon import Strike
from bot.rules.attack import swings
from bot.rules.injury import defenses, protections, systems
from bot.rules.odds.attacks import chance_of
from bot.rules.simulation.effort import Effort

_STEPS_TO_WEIGH_A_SWING = 4


def full_attacks(character: Character) -> list[Volley]:
    """A breath cannot be used every round, so what makes no attack roll is only for those with nothing else."""
    found = []
    for weapon in character.weapons:
        with suppress(Refusal):  # Too many swings for /attack as well.
            found.append(Volley(weapon=weapon.name, swings=swings.of_weapon(weapon, full=True), full=True))
    return [each for each in found if any(swing.strike.bonuses for swing in each.swings)] or found


def best(settings: Settings, attacker: Character, foes: Sequence[Character], effort: Effort) -> Volley:
    """The full attack that should deal these foes the most damage, past their AC and defences."""
    volleys = full_attacks(attacker)

    def promise(volley: Volley) -> float:
        effort.spend(_STEPS_TO_WEIGH_A_SWING * len(volley.swings) * len(foes))
        return sum(_expected(settings, attacker, foe, swing.strike, volley) for swing in volley.swings for foe in foes)

    return max(volleys, key=promise) if len(volleys) > 1 else volleys[0]


def _expected(settings: Settings, attacker: Character, foe: Character, strike: Strike, volley: Volley) -> float:
    if strike.nonlethal and protections.is_immune(foe, Immunity.NONLETHAL):
        return 0
    system = systems.system_for(settings)
    guard = swings.guard(system, attacker, foe, strike, volley, unready=False)
    chance = chance_of(strike, swings.bonus(system, attacker, strike, volley) if strike.bonuses else None, guard)
    return sum(
        share * _typical(settings, foe, swings.damage(attacker, strike, volley, guard, critical=critical).expression)
        for critical, share in ((False, chance.hit - chance.critical), (True, chance.critical))
    )


def _typical(settings: Settings, foe: Character, expression: dice.Expression) -> float:
    """The average alone would miss that a high roll gets past DR."""
    if not expression:
        return 0
    low, high, qualities = dice.lowest(expression), dice.highest(expression), dice.qualities_in(expression)
    middle = {kind: (low[kind] + high[kind]) // 2 for kind in low}
    rolls = (low, middle, {kind: low[kind] + high[kind] - middle[kind] for kind in low}, high)
    hits = (Hit(tuple(parts.items()), rolled=True, qualities=qualities) for parts in rolls)
    dealt = [defenses.dealt(settings, foe, hit, Blow(hits=())) for hit in hits]
    return sum(each.damage - each.healed + sum(lost for _, lost in each.losses) for each in dealt) / len(dealt)

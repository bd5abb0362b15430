"""Which weapon each fighter uses."""

from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean

from bot.core import dice
from bot.core.dice import Hit
from bot.core.refusal import Refusal
from bot.model.blow import Blow
from bot.model.character import Character
from bot.model.settings import Settings
from bot.model.volley import Volley
from bot.model.weapon import Strike
from bot.rules.attack import swings
from bot.rules.injury import defenses, systems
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
    system = systems.system_for(settings)
    guard = swings.guard(system, attacker, foe, strike, volley, unready=False)
    chance = chance_of(strike, swings.bonus(system, attacker, strike, volley) if strike.bonuses else None, guard)
    blow, stays_lethal = Blow(hits=(), nonlethal=strike.nonlethal), swings.stays_lethal(strike, volley)

    def worth(hit: Hit) -> int:
        dealt = defenses.dealt(settings, foe, hit, blow, stays_lethal=stays_lethal)
        return dealt.damage - dealt.healed + sum(lost for _, lost in dealt.losses)

    expected = 0.0
    for critical, share in ((False, chance.hit - chance.critical), (True, chance.critical)):
        if expression := swings.damage(attacker, strike, volley, guard, critical=critical).expression:
            expected += share * fmean(map(worth, _typical_hits(expression)))
    return expected


def _typical_hits(expression: dice.Expression) -> list[Hit]:
    """The average alone would miss that a high roll gets past DR."""
    low, high, qualities = dice.lowest(expression), dice.highest(expression), dice.qualities_in(expression)
    middle = {kind: (low[kind] + high[kind]) // 2 for kind in low}
    rolls = (low, middle, {kind: low[kind] + high[kind] - middle[kind] for kind in low}, high)
    return [Hit(tuple(parts.items()), rolled=True, qualities=qualities) for parts in rolls]

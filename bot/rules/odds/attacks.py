"""The chance of each end of an attack, from the figures that play it."""

from collections import defaultdict
from functools import cache
from itertools import product
from typing import NamedTuple

from bot.core.dice import Expression
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.blow import Blow
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.die import Die
from bot.model.settings import Settings
from bot.model.volley import Volley
from bot.model.weapon import Strike
from bot.rules.attack import swings
from bot.rules.attack.swings import Guard
from bot.rules.injury import defenses, poison, protections, systems
from bot.rules.injury.defenses import Dealt
from bot.rules.modifiers import Total
from bot.rules.odds import blows, hits
from bot.rules.odds.budget import Budget
from bot.rules.odds.comparison import Variant, compared
from bot.rules.odds.hits import Outcomes
from bot.rules.odds.walk import Odds, Walk

MOST_SWINGS = 12
_FACES = range(1, 21)


class Chance(NamedTuple):
    """Of one swing. A critical hit is a hit too."""

    strike: str
    hit: float
    critical: float


class Prospects(NamedTuple):
    swings: list[Chance]
    results: list[Odds]
    guard: Guard


def of_attack(
    settings: Settings, attacker: Character, target: Character, volley: Volley, *, unready: bool
) -> Prospects:
    if len(volley.swings) > MOST_SWINGS:
        raise Refusal(f"Odds take at most {MOST_SWINGS} attacks. Leave out full, or name one strike as weapon.")
    work, own = Budget(), systems.system_for(settings)
    # The attacker is as they stand under this table's rule, whichever the target is put under.
    bonuses = [swings.bonus(own, attacker, s.strike, volley) if s.strike.bonuses else None for s in volley.swings]

    @cache
    def dealt_by(expression: Expression, blow: Blow, stays_lethal: frozenset[str], helpless: bool) -> Outcomes:
        if not expression or defenses.is_ignored(target, blow, stays_lethal):
            return {(Dealt(), None): 1.0}
        [expression] = hits.within_cap([expression])
        rolls = hits.distribution(expression, () if stays_lethal else hits.kinds_alike(expression, target, blow))
        rolls = {replace(hit, rolled=True): chance for hit, chance in rolls.items()}
        return hits.outcomes(settings, target, rolls, blow, work, helpless=helpless, stays_lethal=stays_lethal)

    def guard_under(variant: Variant, strike: Strike) -> Guard:
        system = systems.system_for(variant.settings)
        guard = swings.guard(system, attacker, variant.character, strike, volley, unready=unready)
        if strike.bonuses and guard.ac is None:
            raise Refusal(f"{target.name}'s {'touch ' * guard.touch}AC is unknown. Set ac with /character edit.")
        return guard

    def outcomes_of(variant: Variant, strike: Strike, bonus: Total | None) -> Outcomes:
        guard, saved = guard_under(variant, strike), blows.chance_to_halve(variant, strike.save)
        chance, stays_lethal = chance_of(strike, bonus, guard), swings.stays_lethal(strike, volley)
        found: Outcomes = defaultdict(float)
        found[Dealt(), None] = 1 - chance.hit
        poisonous = strike.poison and not protections.is_immune(target, Immunity.POISON)
        check = poison.first_save(strike.poison) if strike.poison and poisonous else None
        for (critical, share), (halved, odds) in product(
            ((False, chance.hit - chance.critical), (True, chance.critical)), ((True, saved), (False, 1 - saved))
        ):
            if share * odds:
                expression = swings.damage(attacker, strike, volley, guard, critical=critical).expression
                blow = Blow(hits=(), save=strike.save, halved=halved, nonlethal=swings.is_nonlethal(strike, volley))
                for (dealt, _), each in dealt_by(expression, blow, stays_lethal, guard.denied == "helpless").items():
                    found[dealt, check if swings.poisons(strike, dealt) else None] += share * odds * each
        return {outcome: each for outcome, each in found.items() if each > 0}

    def odds_under(variant: Variant) -> Odds:
        each = [outcomes_of(variant, swing.strike, bonus) for swing, bonus in zip(volley.swings, bonuses, strict=True)]
        return Walk(variant, work).odds([(1.0, each)], flat_footed=unready, as_attack=True)

    variants = compared(settings, target, len(volley.swings))
    guards = [guard_under(variants[0], swing.strike) for swing in volley.swings]
    chances = [
        chance_of(s.strike, bonus, guard) for s, bonus, guard in zip(volley.swings, bonuses, guards, strict=True)
    ]
    return Prospects(chances, blows.under_each(variants, odds_under), guards[0])


def chance_of(strike: Strike, bonus: Total | None, guard: Guard) -> Chance:
    if bonus is None or guard.ac is None:
        return Chance(strike.name, 1, 0)
    landing = [
        die for die in (Die(face, bonus.bonus, bonus.wounds) for face in _FACES) if swings.hits(die, guard.ac.value)
    ]
    threats = sum(swings.threatens(die, strike) for die in landing) * guard.takes_criticals
    seen = 1 - guard.miss_chance / 100
    return Chance(strike.name, seen * len(landing) / 20, seen * threats / 20 * len(landing) / 20)

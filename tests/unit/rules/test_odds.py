import itertools
from collections import Counter
from fractions import Fraction

import pytest

from bot.analysis.odds import outcomes
from bot.model.action import ActionKind
from bot.model.character import Levels, StaminaUse
from bot.model.health import Health, InjuryState
from bot.model.settings import Settings, System, Timing
from bot.model.stats import ArmorClass, Stat
from bot.model.table import Table
from bot.model.use import Use
from bot.parse.attacks import weapons
from bot.parse.dice import amounts
from bot.rules.actions import building
from bot.rules.injury import saves
from bot.rules.play import Play
from bot.srd import monsters
from tests.support.harness import LoadedDice
from tests.support.paths import NeedsDie, Path
from tests.support.tables import dr, hero, strike

VICTIM = hero(
    id=1,
    name="Ana",
    fort=6,
    max_hp=30,
    levels=Levels("3d10", 3, 12),
    defenses=dr(1),
    stamina_use=StaminaUse.WHEN_STAGGERED,
    health=Health(damage=25),
)
VARIANTS = [
    Settings(),
    Settings(dc_relief=10),
    Settings(system=System.STANDARD),
    Settings(system=System.TRAUMA),
    Settings(system=System.TRAUMA, timing=Timing.ATTACK, stamina=True),
]


def played(settings, amount, dice, *, unaided=False):
    play = Play(Table(settings=settings, characters=(VICTIM,), next_id=2), dice, 1)
    strike(play, amount)
    while unaided and play.get(1).dying:
        saves.answer(play, play.get(1))
    return play.get(1).health.condition


def brute_force(settings, amount, faces=()):
    """Plays the blow out for every sequence of faces."""
    try:
        return Counter({played(settings, amount, Path(*faces)): Fraction(1)})
    except NeedsDie as need:
        [sides] = need.args
    ends = sum((brute_force(settings, amount, (*faces, face)) for face in range(1, sides + 1)), Counter())
    return Counter({end: chance / sides for end, chance in ends.items()})


@pytest.mark.parametrize(("settings", "amount"), list(itertools.product(VARIANTS, ["2d3+3", "1d4; 1d2+1d2 fire"])))
def test_odds_equal_brute_force(settings, amount):
    computed = outcomes.of_use(settings, Use(building.damage(amounts(amount))), None, VICTIM).results[0].at_once
    assert computed == pytest.approx({end: float(p) for end, p in brute_force(settings, amount).items()}, abs=1e-12)


@pytest.mark.parametrize("settings", VARIANTS)
def test_unaided_odds_agree_with_a_simulation(settings):
    amount, dice, trials = "2d6kh1+2; 1d8", LoadedDice(seed=11), 3_000
    ends = Counter(played(settings, amount, dice, unaided=True) for _ in range(trials))
    computed = outcomes.of_use(settings, Use(building.damage(amounts(amount))), None, VICTIM).results[0].unaided
    for end in InjuryState:
        assert computed.get(end, 0) == pytest.approx(ends[end] / trials, abs=0.03)


def test_the_charts_curves():
    damage, curves = outcomes.death_curves(Settings(), hero(id=1, name="Ana", fort=6, max_hp=5))
    assert list(curves) == ["Fortitude", "Fortitude, relief 5", "Fortitude, relief 10", "Standard", "Trauma"]
    at = {amount: {name: curve[index] for name, curve in curves.items()} for index, amount in enumerate(damage)}
    assert set(at[4].values()) == {0} and at[15]["Standard"] == 1
    assert at[9]["Fortitude"] == pytest.approx(33 / 64, abs=1e-4)
    # Three checks at DC 12: 5 faces fail the first, and 9 each of the others.
    assert at[11]["Trauma"] == pytest.approx(0.25 * 0.45 * 0.45)


@pytest.mark.parametrize("monster", ["Wyvern", "Troll", "Adult red dragon", None])
def test_ordinary_routines_fit_under_every_variant(monster):
    sword = weapons("+1 flaming longsword +22/+17/+12/+7 (1d8+9/17-20 plus 1d6 fire)")
    attacker = monsters.find(monster) if monster else hero(2, weapons=sword)
    full = Use(building.attack(attacker.weapons[0], ActionKind.FULL_ATTACK))
    target = hero(ac=ArmorClass(18), abilities=((Stat.CON, 14),), levels=Levels("4d10", 4, 16))
    results = outcomes.of_use(Settings(), full, attacker, target).results
    assert [sum(each.unaided.values()) for each in results] == pytest.approx([1] * 8)

import random

import pytest

from bot.analysis.odds import outcomes
from bot.model.health import InjuryState
from bot.model.settings import Settings, System
from bot.model.use import Use, Waits
from bot.parse.dice import amounts
from bot.rules.actions import building, resuming
from tests.support.tables import A_GM, dr, hero, playing, strike


def test_a_hit_is_halved_only_for_the_one_who_saved():
    play = playing(hero(max_hp=3), hero(2, "Bo"), faces=[20, 20])
    ana = strike(play, "6; 10", halved=True)
    fallen = play.table
    unused = resuming.waiting(fallen, play.stamp, Waits.TARGET)
    resuming.aim(play, unused, play.get(2), A_GM)
    assert play.get(2).health.damage == 10
    play.table = fallen
    resuming.aim(play, unused, ana, A_GM)
    assert play.get(1).health.damage == 3 + 5


@pytest.mark.parametrize(("amount", "dealt"), [("9", 4), ("9 fire", 9), ("3 + 9 fire", 9), ("7 + 2 cold", 4), ("5", 0)])
def test_dr_takes_nothing_off_energy_in_play_or_in_the_odds(amount, dealt):
    assert strike(playing(hero(defenses=dr(5))), amount).health.damage == dealt
    # With exactly that many hit points, the standard rule leaves them disabled.
    target = hero(defenses=dr(5), max_hp=dealt or 1)
    odds = outcomes.of_use(
        Settings(system=System.STANDARD), Use(building.damage(amounts(amount))), None, target
    ).results[0]
    assert odds.at_once == {InjuryState.DISABLED if dealt else InjuryState.HEALTHY: 1}


def test_the_grave_holds_the_save_that_killed():
    play = playing(hero(max_hp=5), faces=[2])
    strike(play, "9")
    [grave] = play.table.graves
    assert (grave.death.save.check.dc, grave.death.save.die.total) == (19, 8)


@pytest.mark.parametrize("system", System)
def test_the_healing_that_a_card_promises_is_the_least_that_works(system):
    chance = random.Random(3)
    for _ in range(300):
        play = playing(hero(max_hp=chance.randint(1, 20), fort=12), seed=chance.random(), system=system)
        for nonlethal in (True, False):
            if not play.get(1).dead:
                hurt = strike(play, str(chance.randint(0, 22)), nonlethal=nonlethal)
        was, promised = play.system.condition(hurt), play.system.healing_to_recover(hurt)
        if was not in (InjuryState.HEALTHY, InjuryState.DYING, InjuryState.DEAD):
            after = [play.system.condition(play.system.heal(hurt, amount)) for amount in range(promised + 1)]
            lifted = [each.conscious if not was.conscious else each is InjuryState.HEALTHY for each in after]
            assert lifted == [False] * promised + [True], hurt.health

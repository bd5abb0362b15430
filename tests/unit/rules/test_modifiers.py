import pytest

from bot.model.health import Condition
from bot.model.settings import System
from bot.model.stats import Share, Stat
from tests.support.tables import effect, hero, playing


def test_different_effects_add_up_and_each_is_named():
    play = playing(hero(effects=(effect("Bless", fort=1), effect("Ward", fort=2), effect("Curse", fort=-4))))
    total = play.total(play.get(1), Stat.FORT)
    assert (total.base, total.value) == (6, 5)
    assert total.shares == (Share("Bless", 1), Share("Ward", 2), Share("Curse", -4))


def test_an_effect_reaches_only_its_own_statistic():
    play = playing(hero(init=2, effects=(effect("Ward", fort=2),)))
    assert play.total(play.get(1), Stat.INIT).value == 2


@pytest.mark.parametrize("stat", [Stat.FORT, Stat.INIT, Stat.HEAL, Stat.CRAFT, Stat.ROLL])
def test_the_staggered_take_4_off_every_d20_under_trauma(stat):
    play = playing(hero().with_health(condition=Condition.STAGGERED), system=System.TRAUMA)
    total = play.total(play.get(1), stat, 3)
    assert (total.bonus, total.wounds, total.value) == (3, -4, -1)

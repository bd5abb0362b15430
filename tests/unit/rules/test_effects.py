import pytest

from bot.model.health import HitPoints, Rest
from bot.model.settings import Roller
from bot.model.stats import Stat
from bot.parse.levels import levels
from bot.parse.poison import poison
from bot.rules.actions import poisoning
from bot.rules.combat import turns
from bot.rules.damage import rest
from bot.rules.effects import ending
from tests.support.tables import A_GM, affect, effect, hero, playing, strike, use


def test_an_effect_outlasts_a_fight_whole_less_a_minute():
    play = playing(hero(), seed=1)
    turns.start(play, gm=1)
    affect(play, play.get(1), effect("Ward", rounds=30, fort=2))
    turns.next_turn(play)
    turns.end(play)
    assert play.get(1).effects == (effect("Ward", rounds=30 - 1 - 10, fort=2),)
    assert play.total(play.get(1), Stat.FORT).value == 8


def test_the_same_effect_renews_and_does_not_stack():
    play = playing(hero())
    for name in ("Ward", "WARD"):
        affect(play, play.get(1), effect(name, fort=2))
    assert play.total(play.get(1), Stat.FORT).value == 8


def test_a_rage_that_ends_at_9_of_76_is_a_hit_of_14():
    play = playing(hero(max_hp=62, levels=levels("barbarian 7")), who_rolls=Roller.PLAYERS)
    affect(play, play.get(1), effect("Rage", con=4))
    assert play.system.gauge(strike(play, "67 fire")) == HitPoints(9, 76)
    ending.remove(play, [play.get(1)], "rage", A_GM)
    assert play.system.gauge(play.get(1)) == HitPoints(-5, 62)
    assert [check.dc for check in play.get(1).health.due] == [24]


def test_rest_does_not_heal_before_a_rage_runs_out():
    play = playing(hero(max_hp=62, levels=levels("barbarian 7")), faces=[1])
    affect(play, play.get(1), effect("Rage", rounds=7, con=4))
    rest.rest(play, [strike(play, "67")], Rest.DAY)
    assert play.table.graves[0].death.source == "the end of Rage"


@pytest.mark.parametrize(
    ("time", "faces", "rounds"),
    [
        ("2d4+1 rounds", [3, 4], 8),
        ("100 rounds", [], 100),
        ("120 minutes", [], 1_200),
        ("1d4 min", [3], 30),
        ("1d3 hours", [2], 1_200),
    ],
)
def test_a_poison_paralyzes_for_as_long_as_it_says(time, faces, rounds):
    play = playing(hero(), faces=[1, *faces])
    use(play, poisoning.poison(poison(f"DC 15, paralysis {time}/none")))
    assert [each.rounds for each in play.get(1).effects] == [rounds]

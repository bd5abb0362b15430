from bot.model.stats import Stat
from bot.rules.combat import effects, turns
from tests.support.tables import effect, hero, playing


def test_an_effect_outlasts_a_fight_whole_less_a_minute():
    play = playing(hero(), seed=1)
    turns.start(play, gm=1)
    effects.add(play, [play.get(1)], effect("Ward", rounds=30, fort=2))
    turns.next_turn(play)
    turns.end(play)
    assert play.get(1).effects == (effect("Ward", rounds=30 - 1 - 10, fort=2),)
    assert play.total(play.get(1), Stat.FORT).value == 8


def test_the_same_effect_renews_and_does_not_stack():
    play = playing(hero())
    for name in ("Ward", "WARD"):
        effects.add(play, [play.get(1)], effect(name, fort=2))
    assert play.total(play.get(1), Stat.FORT).value == 8

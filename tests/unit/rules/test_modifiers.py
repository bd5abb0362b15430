import pytest

from bot.model.health import InjuryState
from bot.model.settings import System
from bot.model.stats import Stat
from bot.rules.stats import abilities
from tests.support.tables import effect, hero, playing


def test_different_effects_add_up_and_each_is_named():
    play = playing(hero(effects=(effect("Bless", fort=1), effect("Ward", fort=2), effect("Curse", fort=-4))))
    total = play.total(play.get(1), Stat.FORT)
    assert (total.base, total.value) == (6, 5)
    assert [(each.source, each.amount) for each in total.changes] == [("Bless", 1), ("Ward", 2), ("Curse", -4)]


def test_an_effect_reaches_only_its_own_statistic():
    play = playing(hero(init=2, effects=(effect("Ward", fort=2),)))
    assert play.total(play.get(1), Stat.INIT).value == 2


@pytest.mark.parametrize("stat", [Stat.FORT, Stat.INIT, Stat.HEAL, Stat.CRAFT, Stat.ROLL])
def test_the_staggered_take_4_off_every_d20_under_trauma(stat):
    play = playing(hero().with_health(condition=InjuryState.STAGGERED), system=System.TRAUMA)
    total = play.total(play.get(1), stat, 3)
    assert (total.bonus, total.wounds, total.value) == (3, -4, -1)


@pytest.mark.parametrize(
    ("kind", "amounts", "net"),
    [
        ("morale", (1, 3, 2), 3),
        ("morale", (2, -1, -3), -1),
        ("dodge", (1, 2), 3),
        ("circumstance", (2, 2), 4),
        ("", (1, -2, -2), -3),
    ],
)
def test_of_one_type_only_the_best_bonus_and_worst_penalty_count(kind, amounts, net):
    play = playing(hero(effects=tuple(effect(f"E{n}", type=kind, saves=amount) for n, amount in enumerate(amounts))))
    assert play.total(play.get(1), Stat.FORT).value == 6 + net


def test_a_penalty_stops_a_score_at_1_and_only_damage_takes_it_to_0():
    weak = hero(abilities=((Stat.STR, 6),), effects=(effect("Ray", str=-9),))
    assert abilities.score(weak, Stat.STR) == 1
    assert abilities.score(weak.with_health(losses=(("str", 6),)), Stat.STR) == 0


@pytest.mark.parametrize(("scores", "shift"), [((), 2), (((Stat.CON, 13),), 2), (((Stat.CON, None),), 0)])
def test_an_even_bonus_needs_no_score(scores, shift):
    assert abilities.modifier_shift(hero(abilities=scores, effects=(effect("Bear", con=4),)), Stat.CON) == shift

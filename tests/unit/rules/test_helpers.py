"""A helper's days and aid."""

from fractions import Fraction

import pytest

from bot.core.refusal import Refusal
from bot.model.job import Helper, Stall
from bot.model.settings import Settings
from bot.rules.character import roster
from bot.rules.crafting import downtime, forecast, helping, plans, queue
from bot.rules.crafting.orders import Order
from bot.srd import catalogue
from tests.support.tables import hero, playing

LONGSWORD = plans.plan(Settings(), catalogue.find("longsword", Order()), Order())  # DC 15, checked on day 2 of 3.
BO = Helper(2, 3)


def start(play, crafter=1, bonus=5, helper=BO, *, take_ten=False):
    queue.start(play, play.get(crafter), LONGSWORD, bonus, take_ten=take_ten, retry=False, helper=helper)


def saved_days(play):
    return [each.saved_days for each in play.table.characters]


@pytest.mark.parametrize(("aid_face", "finished", "saved"), [(7, True, [2, 2]), (6, False, [3, 3])])
def test_aid_of_10_gives_2_and_both_spend_the_days(aid_face, finished, saved):
    play = playing(hero(), hero(2, "Bo"), faces=[aid_face, 8])
    start(play)
    downtime.downtime(play, 5)
    assert (bool(play.get(1).items), saved_days(play)) == (finished, saved)


def test_a_helpers_own_job_comes_first_and_they_sit_out_the_attempt():
    play = playing(hero(2, "Bo"), hero(), faces=[20, 10])
    start(play, crafter=2, helper=None)
    downtime.downtime(play, 2)
    start(play)
    downtime.downtime(play, 3)
    assert saved_days(play) == [2, 2] and all(each.items for each in play.table.characters)


def test_a_helper_gives_each_day_to_one_crafter():
    play = playing(hero(), hero(2, "Bo"), hero(3, "Cy"), faces=[20, 20, 20])
    start(play)
    start(play, crafter=3)
    downtime.downtime(play, 3)
    assert saved_days(play) == [0, 0, 0]


@pytest.mark.parametrize(("saved", "faces", "left"), [(5, [10, 10], 2), (1, [10], 0)])
def test_work_spends_the_helpers_saved_days_as_far_as_they_go(saved, faces, left):
    play = playing(hero(saved_days=3), hero(2, "Bo", saved_days=saved), faces=faces)
    start(play)
    downtime.work(play, play.get(1), 3, None, by_gm=False)
    assert saved_days(play) == [0, left] and play.get(1).items


def test_a_check_that_needs_the_aid_can_start_and_stalls_without_the_helper():
    play = playing(hero(), hero(2, "Bo"))
    with pytest.raises(Refusal, match="only 14 with aid"):
        start(play, bonus=2, take_ten=True)
    start(play, bonus=3, take_ten=True)
    roster.delete(play, [play.get(2)])
    downtime.downtime(play, 1)
    assert play.get(1).jobs[0].stall is Stall.TOO_HARD


def test_a_helper_needs_a_known_bonus_and_is_someone_else():
    with pytest.raises(Refusal, match="not known"):
        helping.enlisted(hero(), hero(2, "Bo"), "alchemy", None)
    with pytest.raises(Refusal, match="their own helper"):
        helping.enlisted(hero(), hero(), "alchemy", 1)


def test_the_forecast_weighs_the_aid():
    # +3 makes DC 10 on 14 faces. +5 makes DC 15 on 11 faces, and on 13 with aid.
    chance = Fraction(14, 20) * Fraction(13, 20) + Fraction(6, 20) * Fraction(11, 20)
    found = forecast.forecast(LONGSWORD, 5, take_ten=False, aid=forecast.Aid("Bo", 3, has_own_work=False))
    assert (found.chances, found.days) == ((chance,), 3 + 2 * (1 - chance) / chance)

import pytest

from bot.core.refusal import Refusal
from bot.rules.crafting import plans, queue
from bot.rules.crafting.orders import Order
from bot.srd import catalogue
from tests.support.tables import hero, playing


def start_a_longsword(gold):
    play = playing(hero(gold=gold))
    plan = plans.plan(play.settings, catalogue.find("longsword", Order()), Order())
    queue.start(play, play.get(1), plan, 5, take_ten=False, retry=True)
    return play.get(1)


def test_exactly_enough_gold_starts_a_job():
    # A third of 15 gp.
    smith = start_a_longsword(500)
    assert (smith.gold, len(smith.jobs)) == (0, 1)


def test_a_copper_less_does_not():
    with pytest.raises(Refusal, match="cost 5 gp and Ana has 4 gp 9 sp 9 cp"):
        start_a_longsword(499)

import csv
from importlib import resources
from statistics import mean

import pytest

from bot.model.events.crafting import Worked
from bot.model.settings import Settings
from bot.model.table import Table
from bot.rules.crafting import downtime, forecast, plans, queue
from bot.rules.crafting.orders import Category, Equipment, Order
from bot.rules.play import Play
from bot.srd import catalogue
from tests.support.harness import LoadedDice
from tests.support.tables import hero


def terms(item, **order):
    plan = plans.plan(Settings(), catalogue.find(item, Order(**order)), Order(**order))
    return plan.days, plan.stages[0].dc


@pytest.mark.parametrize(
    ("dc", "days"), [(0, 1), (10, 1), (11, 2), (15, 2), (16, 3), (20, 3), (21, 4), (25, 4), (26, 5), (30, 5), (31, 6)]
)
def test_general_equipment_by_dc(dc, days):
    assert terms("Orrery", dc=dc) == (days, dc)


@pytest.mark.parametrize(
    ("items", "days", "dc"),
    [
        ("dagger; sling; longbow; shortbow; arrows; gauntlet; locked gauntlet", 2, 12),
        ("light crossbow; hand crossbow; repeating heavy crossbow; composite longbow", 3, 15),
        ("longsword; armor spikes; buckler; tower shield; leather armour; chain shirt", 3, 15),
        ("bastard sword; shuriken; bolas; breastplate; hide", 7, 18),
        ("splint mail; banded mail; half-plate", 30, 20),
        ("full plate; full plate armour; Full plate · DC 20 · 60 days", 60, 20),
        ("tanglefoot; sunrods", 4, 25),
    ],
)
def test_arms_and_armour(items, days, dc):
    for item in items.split("; "):
        assert terms(item) == (days, dc), item


def test_every_catalogue_row_has_terms_or_a_reason():
    rows = list(
        csv.DictReader(resources.files("bot.srd").joinpath("data", "equipment.csv").read_text("utf-8").splitlines())
    )
    assert len(rows) == 213
    for row in rows:
        assert bool(row["category"]) != bool(row["uncraftable"]), row
        assert catalogue.find(row["name"], Order()).name == row["name"]
        assert row["uncraftable"] or (terms(row["name"])[0] >= 1 and row["price_cp"]), row


@pytest.mark.parametrize("order", [Order(), Order(rush=True), Order(masterwork=True, quantity=2)])
def test_the_forecast_agrees_with_a_simulation(order):
    plan = plans.plan(Settings(), Equipment("Axe", Category.EXOTIC_WEAPON, 3_000), order)
    dice, finished = LoadedDice(seed=7), []
    for _ in range(1_000):
        play = Play(Table(characters=(hero(id=1, name="Smith", fort=0, max_hp=5),), next_id=2), dice, 1)
        queue.start(play, play.get(1), plan, 14, take_ten=False, retry=True)
        downtime.work(play, play.get(1), 365, None, by_gm=True)
        finished += [event.job for event in play.events if isinstance(event, Worked) and event.job.finished]
    expected = forecast.forecast(plan, 14, take_ten=False)
    assert len(finished) == 1_000
    assert mean(job.days_spent for job in finished) == pytest.approx(float(expected.days), rel=0.05)
    assert mean(job.cost for job in finished) == pytest.approx(float(expected.cost), rel=0.05)

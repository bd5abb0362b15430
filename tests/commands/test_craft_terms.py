"""What an item takes: the two tables, the catalogue and the quote."""

import csv
from importlib import resources
from statistics import mean

import pytest

from bot.model.character import Character
from bot.model.events import Worked
from bot.model.settings import Settings
from bot.model.table import Table
from bot.rules.action import Play
from bot.rules.crafting import downtime, forecast, plans, queue
from bot.rules.crafting.plans import Category, Item, Order
from bot.srd import catalogue
from tests.support.harness import LoadedDice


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
    rows = list(csv.DictReader(resources.files("bot.srd").joinpath("equipment.csv").read_text("utf-8").splitlines()))
    assert len(rows) == 213
    for row in rows:
        assert bool(row["category"]) != bool(row["uncraftable"]), row
        assert catalogue.find(row["name"], Order()).name == row["name"]
        assert row["uncraftable"] or (terms(row["name"])[0] >= 1 and row["price_cp"]), row


@pytest.mark.parametrize(
    ("options", "dc", "time", "materials"),
    [
        ({"item": "longsword"}, "15", "3 days", "5 gp"),
        ({"item": "longsword", "rush": True}, "25 (rushed)", "2 days", "5 gp"),
        ({"item": "composite longbow", "str_rating": 3}, "21", "6 days", "133 gp 3 sp 4 cp"),
        ({"item": "full plate", "rush": True}, "30 (rushed)", "30 days", "500 gp"),
        ({"item": "antitoxin"}, "25", "4 days", "16 gp 6 sp 7 cp"),
        ({"item": "Crossbow, LIGHT"}, "15", "3 days", "11 gp 6 sp 7 cp"),
        ({"item": "alchemist’s fire", "rush": True}, "30 (rushed)", "2 days", "6 gp 6 sp 7 cp"),
        ({"item": "longsword", "masterwork": True}, "15, then 20", "6 days", "105 gp"),
        ({"item": "longsword", "masterwork": True, "rush": True}, "25, then 30 (rushed)", "4 days", "105 gp"),
        ({"item": "leather armor", "masterwork": True}, "15, then 20", "6 days", "53 gp 3 sp 4 cp"),
        ({"item": "Moonblade", "category": "exotic weapon", "price": "1,500 gp"}, "18", "7 days", "500 gp"),
        ({"item": "Spoon", "dc": 5, "price": "1 sp", "per_day": 12}, "5", "1 day", "4 sp"),
    ],
)
async def test_a_quote(game, options, dc, time, materials):
    assert (await game.stranger("craft quote", **options)).fields == {"DC": dc, "Time": time, "Materials": materials}


@pytest.mark.parametrize(
    ("options", "note"),
    [
        ({"item": "longsword"}, "A failure costs 2 days; by 5 or more, also 2 gp 5 sp"),
        ({"item": "composite longbow", "str_rating": 3}, "Price 400 gp"),
        ({"item": "alchemist fire", "dc": 20}, "spellcaster"),
        ({"item": "composite longbow", "str_rating": 3, "price": "90"}, "the +0 bow's"),
        ({"item": "club", "masterwork": True}, "masterwork part costs 2 days; by 5 or more, also 50 gp"),
        ({"item": "backpack"}, "suggestion"),
        ({"item": "backpack", "dc": 12}, "DC was typed in"),
    ],
)
async def test_a_quotes_notes(game, options, note):
    assert note in await game.stranger("craft quote", **options)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"item": "Spoon", "dc": 10, "rush": True}, "pointless"),
        ({"item": "longsword", "str_rating": 1}, "composite bow"),
        ({"item": "longsword", "per_day": 2}, "quantity"),
        ({"item": "holy water"}, "cannot be crafted"),
        ({"item": "longswrod"}, "Did you mean Longsword"),
        ({"item": "crossbow"}, "could be"),
        ({"item": "potion"}, "could be"),
        ({"item": "heavy shield"}, "Heavy steel shield"),
        ({"item": "longsword", "price": "1.500"}, "thousands"),
    ],
)
async def test_refused_orders(game, options, cause):
    assert cause in await game.stranger.refused("craft quote", **options)


async def test_the_quote_answers_whether_to_rush_or_take_10(game):
    # At +6, 12 faces pass DC 15 and 4 ruin; 2 pass DC 25 and 14 ruin. A failure costs 2 days, or 1 when rushed.
    card = await game.stranger("craft quote", item="longsword", bonus=6)
    assert "rolling: DC 15: 60% · expect 4.3 days, 5 gp 8 sp 3 cp" in card
    assert "taking 10: DC 15: 100% · expect 3 days, 5 gp" in card
    assert "Rushed, rolling: DC 25: 10% · expect 11 days, 22 gp 5 sp" in card
    assert "Rushed, taking 10: DC 25: cannot pass" in card
    assert "best is normal pace, taking 10" in card


@pytest.mark.parametrize("order", [Order(), Order(rush=True), Order(masterwork=True, quantity=2)])
def test_the_forecast_agrees_with_a_simulation(order):
    plan = plans.plan(Settings(), Item("Axe", Category.EXOTIC_WEAPON, 3_000), order)
    dice, finished = LoadedDice(seed=7), []
    for _ in range(1_000):
        play = Play(Table(characters=(Character(1, "Smith", 0, 5),), next_id=2), dice, 1)
        queue.start(play, play.get(1), plan, 14, take_ten=False, retry=True)
        downtime.work(play, play.get(1), 365, None, by_gm=True)
        finished += [event.job for event in play.events if isinstance(event, Worked) and event.job.finished]
    expected = forecast.forecast(plan, 14, take_ten=False)
    assert len(finished) == 1_000
    assert mean(job.days_spent for job in finished) == pytest.approx(float(expected.days), rel=0.05)
    assert mean(job.cost for job in finished) == pytest.approx(float(expected.cost), rel=0.05)


async def test_the_table_and_autocomplete_follow_the_settings(game):
    await game.gm("gm craft", week_days=10, month_days=28)
    card = await game.stranger("craft table")
    assert "10 days, DC 18: exotic weapon, medium armor" in card and "56 days, DC 20: full plate" in card
    assert await game.stranger.suggestions("craft start", "item", "plate full") == {
        "Full plate · DC 20 · 56 days": "Full plate"
    }
    assert len(await game.stranger.suggestions("craft quote", "item")) == 25

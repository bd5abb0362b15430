"""Magic items, against the SRD's own figures."""

import pytest

from bot.core.refusal import Refusal
from bot.model.events import of_kind
from bot.model.events.treasure import GoldMoved
from bot.model.item import Item
from bot.rules.crafting import downtime, enchanting, queue
from bot.rules.crafting.enchanting import Figures
from bot.srd import magic, prices
from tests.support.tables import hero, playing

SWORD = Item("Longsword, masterwork", 1, 31_500)


def plan(name, *owned, **figures):
    wanted = magic.wanted(name, priced="price" in figures)
    return enchanting.plan(wanted, Figures(**figures), prices.arms_among(owned))


def terms(made):
    return made.price / 100, made.materials / 100, made.magic.xp, made.days


@pytest.mark.parametrize(
    ("name", "figures", "expected", "feat"),
    [
        ("scroll of light", {"spell_level": 0}, (12.5, 6.25, 1, 1), "Scribe Scroll"),
        ("scroll of fireball", {"spell_level": 3}, (375, 187.5, 15, 1), "Scribe Scroll"),
        ("Scroll of gate", {"spell_level": 9}, (8_825, 6_912.5, 153, 4), "Scribe Scroll"),
        ("potion of cure light wounds", {"spell_level": 1}, (50, 25, 2, 1), "Brew Potion"),
        ("oil of magic vestment", {"spell_level": 3, "caster_level": 20}, (3_000, 1_500, 120, 1), "Brew Potion"),
        ("wand of light", {"spell_level": 0}, (375, 187.5, 15, 1), "Craft Wand"),
        ("wand of magic missile", {"spell_level": 1, "caster_level": 1}, (750, 375, 30, 1), "Craft Wand"),
        ("magic missile wand (CL 9)", {"spell_level": 1}, (6_750, 3_375, 270, 7), "Craft Wand"),
        ("wand of ice storm", {"spell_level": 4}, (21_000, 10_500, 840, 21), "Craft Wand"),
        ("+1 longsword", {}, (2_315, 1_315, 80, 2), "Craft Magic Arms and Armor"),
        ("full plate +1", {}, (2_650, 2_150, 40, 1), "Craft Magic Arms and Armor"),
        ("+5 heavy steel shield", {}, (25_170, 12_670, 1_000, 25), "Craft Magic Arms and Armor"),
        ("+2 cold iron longsword", {}, (10_330, 5_330, 400, 10), "Craft Magic Arms and Armor"),
        ("+1 two-bladed sword", {}, (4_700, 2_700, 160, 4), "Craft Magic Arms and Armor"),
        ("+1 arrows", {}, (921, 521, 32, 1), "Craft Magic Arms and Armor"),
        ("+1 flaming longsword", {"price": 800_000}, (8_315, 4_315, 320, 8), "Craft Magic Arms and Armor"),
        ("+2 ring of protection", {}, (8_000, 4_000, 320, 8), "Forge Ring"),
        ("ring of three wishes", {}, (97_950, 11_475, 15_918, 23), "Forge Ring"),
        ("immovable rod", {}, (5_000, 2_500, 200, 5), "Craft Rod"),
        ("bag of holding 3", {}, (7_400, 3_700, 296, 8), "Craft Wondrous Item"),
        ("Bracers of armour +2 · 4,000 gp", {}, (4_000, 2_000, 160, 4), "Craft Wondrous Item"),
        ("tome of clear thought +1", {}, (27_500, 1_250, 5_100, 3), "Craft Wondrous Item"),
        ("Staff of fire", {"price": 1_775_000}, (17_750, 8_875, 710, 18), "Craft Staff"),
    ],
)
def test_price_gold_xp_and_days(name, figures, expected, feat):
    made = plan(name, **figures)
    assert (terms(made), made.magic.feats) == (expected, (feat,))


def test_every_listed_item_is_found_by_its_name():
    listed = magic.search("")
    assert len(listed) == 446
    for item in listed:
        assert plan(item.name).item == item.name == prices.listed(item.name.lower()).item


@pytest.mark.parametrize(
    ("name", "level"), [("+3 dagger", 9), ("ring of protection +4", 12), ("bracers of armor +8", 16)]
)
def test_a_bonus_raises_the_caster_level(name, level):
    assert plan(name).magic.caster_level == level


def test_owned_arms_are_used_and_an_upgrade_costs_the_difference():
    assert terms(plan("+2 longsword", SWORD)) == (8_315, 4_000, 320, 8)
    assert terms(plan("+2 longsword", SWORD, Item("+1 longsword"))) == (8_315, 3_000, 240, 6)
    assert terms(plan("+2 cold iron longsword", Item("+1 cold iron longsword")))[1:] == (3_000, 240, 6)
    flaming = Item("+1 flaming longsword", 1, 831_500)
    assert terms(plan("+2 flaming longsword", flaming, price=1_800_000)) == (18_315, 5_000, 400, 10)


@pytest.mark.parametrize("owned", ["Longsword", "Adamantine longsword", "+3 longsword", "+1 keen longsword"])
def test_what_cannot_become_the_item_is_left_alone_and_named(owned):
    made = plan("+2 longsword", Item(owned, 1, 1))
    assert made.magic.bought and made.materials == 431_500 and owned in made.notes[0]


@pytest.mark.parametrize(
    ("name", "figures", "reason"),
    [
        ("wand of hiccups", {}, "Add spell_level"),
        ("wand of teleport", {"spell_level": 5}, "level 4 at most"),
        ("potion of stoneskin", {"spell_level": 4}, "level 3 at most"),
        ("scroll of fireball", {"spell_level": 3, "caster_level": 4}, "caster level 5"),
        ("Scroll of …", {"spell_level": 1}, "Name the spell"),
        ("+6 longsword", {}, "above"),
        ("+1 singing longsword", {}, "special abilities"),
        ("+1 adamantine club", {}, "no metal"),
        ("+1 dagger", {"spell_level": 1}, "Leave out spell_level"),
        ("longsword", {}, "Give the bonus"),
        ("bag of holding", {}, "could be"),
        ("Frobnicator", {}, "needs a price"),
        ("Frobnicator", {"price": 0}, "never free"),
        ("Frobnicator", {"price": 100_000_001}, "limit"),
    ],
)
def test_what_cannot_be_priced_is_refused(name, figures, reason):
    with pytest.raises(Refusal, match=reason):
        plan(name, **figures)


@pytest.mark.parametrize(
    ("owned", "days", "gold", "items", "xp"),
    [
        ((SWORD,), 0, 5_000, (SWORD,), 0),
        ((SWORD,), 1, 4_000, (SWORD,), 80),
        ((), 0, 5_000, (), 0),
        ((), 1, 3_685, (SWORD,), 80),
    ],
)
def test_abandoning_neither_makes_nor_loses_a_sword(owned, days, gold, items, xp):
    play = playing(hero(gold=500_000, items=owned))
    queue.start_enchanting(play, play.get(1), plan("+1 longsword", *owned))
    assert not play.get(1).items
    if days:
        downtime.work(play, play.get(1), days, None, by_gm=True)
    queue.abandon(play, play.get(1), play.get(1).jobs[0])
    assert (play.get(1).gold, play.get(1).items) == (100 * gold, items)
    assert sum(moved.xp for moved in of_kind(GoldMoved, play.events)) == xp

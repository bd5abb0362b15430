"""One name and one price for a thing, however it is typed. The prices are the SRD's."""

import pytest

from bot.core.refusal import Refusal
from bot.model.item import Item
from bot.rules.crafting import enchanting
from bot.rules.treasure import inventory
from bot.srd import magic, prices
from cogs.possessions import typed_items
from tests.support.tables import hero, playing

MAGIC = [
    ("Wand of Magic Missile", "Wand of magic missile", 750),
    ("magic missile wand (CL 1)", "Wand of magic missile", 750),
    ("wand of magic missile (3rd)", "Wand of magic missile (CL 3)", 2_250),
    ("wand of stoneskin", "Wand of stoneskin", 33_500),
    ("wand of charm person (spell level 3)", "Wand of charm person (spell level 3)", 11_250),
    ("scroll of fireball", "Scroll of fireball", 375),
    ("scroll of identify", "Scroll of identify", 125),
    ("scroll of invisibility, greater", "Scroll of greater invisibility", 700),
    ("scroll of summon monster 2", "Scroll of summon monster II", 150),
    ("potion of bull’s strength", "Potion of bull's strength", 300),
    ("potion of barkskin +4", "Potion of barkskin (CL 9)", 900),
    ("staff of fire", "Staff of Fire", 17_750),
    ("flame tongue", "Flame Tongue", 20_715),
    ("flaming longsword +1", "+1 flaming longsword", 8_315),
    ("+1 keen, flaming longsword", "+1 flaming keen longsword", 18_315),
    ("+2 flaming burst greataxe", "+2 flaming burst greataxe", 32_320),
    ("+1 dagger of speed", "+1 speed dagger", 32_302),
    ("+1 dragonbane silver longsword", "+1 dragon bane silver longsword", 8_405),
    ("+1 light fortification full plate", "+1 full plate of light fortification", 5_650),
    ("+1 shadow improved slick chain shirt", "+1 improved slick shadow chain shirt", 20_000),
    ("+1 buckler of fire resistance, improved", "+1 buckler of improved fire resistance", 43_165),
    ("+2 shadow chain shirt of fire resistance", "+2 shadow chain shirt of fire resistance", 26_000),
]


@pytest.mark.parametrize(("typed", "name", "gold"), MAGIC)
def test_what_is_looted_is_what_is_enchanted(typed, name, gold):
    stack = Item(name, 1, gold * 100)
    assert typed_items.new(typed, None, None).as_priced == prices.listed(name) == stack
    assert enchanting.plan(magic.wanted(typed, priced=False), enchanting.Figures()).product(1) == stack


@pytest.mark.parametrize(
    ("typed", "name", "count", "gold"),
    [
        ("2 potions of cure light wounds", "Potion of cure light wounds", 2, 50),
        ("wand of fireball, 25 charges", "Wand of fireball (25 charges)", 1, 5_625),
        ("wand of light (50 charges)", "Wand of light", 1, 375),
        ("elven chain", "Mithral chainmail", 1, 4_150),
        ("100 gp pearl", "pearl", 1, 100),
        ("3 1,000gp rubies", "ruby", 3, 1_000),
        ("2 pearls worth 100 gp each", "pearl", 2, 100),
        ("jade idol (350 gp)", "jade idol", 1, 350),
        ("10 lb of salt", "Salt (1 lb.)", 10, 5),
        ("2 oxen", "Ox", 2, 15),
    ],
)
def test_loot_as_people_type_it(typed, name, count, gold):
    assert typed_items.new(typed, None, None).as_priced == Item(name, count, gold * 100)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3 pearls worth 300 gp", "for each or for all"),
        ("potion of heal", "level 3 at most"),
        ("wand of fireball (CL 2)", "caster level 5 or more"),
        ("10 gold", "is money"),
    ],
)
def test_what_is_unclear_or_impossible_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        typed_items.new(typed, None, None)


@pytest.mark.parametrize(
    "name", ["+1 glowing longsword", "+1 flaming full plate", "+5 vorpal keen longsword", "wand of wet"]
)
def test_a_price_is_never_guessed(name):
    assert typed_items.new(name, None, None).as_priced.price is None


@pytest.mark.parametrize(
    ("name", "proceeds"),
    [("black pearl", 100), ("Gold comb (art)", 100), ("Salt (1 lb.)", 100), ("Pearl of Power (1st)", 50),
     ("Elemental Gem", 50), ("necklace of strangulation", 50), ("Chaos Diamond", 50)],
)  # fmt: skip
def test_only_gems_art_and_trade_goods_sell_in_full(name, proceeds):
    stack = Item(name, 1, 100)
    play = playing(hero(items=(stack,)))
    inventory.sell(play, play.get(1), stack, None)
    assert play.get(1).gold == proceeds


def test_more_of_a_thing_joins_the_stack_that_spells_it_another_way():
    play = playing(hero(items=(Item("Potion of Fly (CL 5)", 1, 75_000),)))
    inventory.add(play, play.get(1), prices.listed("potion of fly"))
    assert play.get(1).items == (Item("Potion of Fly (CL 5)", 2, 75_000),)

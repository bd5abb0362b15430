"""Special materials and repairs, against the SRD's own figures."""

from contextlib import suppress
from itertools import product

import pytest

from bot.core.refusal import Refusal
from bot.model.settings import Settings
from bot.parse import attacks
from bot.rules.crafting import enchanting, plans
from bot.rules.crafting.orders import ARMOUR, Category, Material, Order
from bot.srd import catalogue, descriptions, magic, prices


def plan(name, material=None, **options):
    return plans.plan(
        Settings(), *descriptions.ordered(name, Order(material=material and Material(material), **options))
    )


@pytest.mark.parametrize(
    ("name", "material", "masterwork", "gold"),
    [
        # The SRD's specific arms and armour.
        ("breastplate", "adamantine", False, 10_200),
        ("full plate", "adamantine", False, 16_500),
        ("dagger", "adamantine", False, 3_002),
        ("battleaxe", "adamantine", True, 3_010),
        ("chain shirt", "mithral", False, 1_100),
        ("chainmail", "mithral", False, 4_150),
        ("heavy steel shield", "mithral", False, 1_020),
        ("heavy wooden shield", "darkwood", False, 257),
        ("full plate", "dragonhide", False, 3_300),
        ("longsword", "cold iron", True, 330),
        ("dagger", "alchemical silver", True, 322),
        # Its tables of surcharges.
        ("chain shirt", "adamantine", False, 100 + 5_000),
        ("arrows", "adamantine", False, 1 + 20 * 60),
        ("full plate", "mithral", False, 1_500 + 9_000),
        ("longsword", "mithral", False, 15 + 4 * 500),
        ("longbow", "darkwood", False, 75 + 300 + 3 * 10),
        ("quarterstaff", "darkwood", False, 600 + 4 * 10),
        ("hide armor", "dragonhide", False, 2 * (15 + 150)),
        ("arrows", "cold iron", False, 2),
        ("longsword", "alchemical silver", False, 15 + 90),
        ("greatsword", "alchemical silver", False, 50 + 180),
        ("two-bladed sword", "alchemical silver", False, 100 + 180),
        ("crossbow bolts", "alchemical silver", False, 1 + 10 * 2),
    ],
)
def test_prices_are_the_srds_and_the_dc_and_days_are_the_house_rules(name, material, masterwork, gold):
    made, ordinary = plan(name, material, masterwork=masterwork), plan(name)
    listed = prices.listed(made.item)
    assert made.price == 100 * gold == listed.count * listed.price
    assert 0 <= 3 * made.materials - made.price < 3 * len(made.stages)
    second_part = masterwork or material not in ("cold iron", "alchemical silver")
    expected = [(ordinary.stages[0].dc, ordinary.days), *[(20, 3)] * second_part]
    assert [(stage.dc, stage.days) for stage in made.stages] == expected


@pytest.mark.parametrize(
    ("name", "material", "reason"),
    [
        ("quarterstaff", "adamantine", "no metal"),
        ("longbow", "cold iron", "no metal"),
        ("leather armor", "mithral", "not mostly metal"),
        ("scythe", "mithral", "not mostly metal"),
        ("battleaxe", "darkwood", "not mostly wood"),
        ("full plate", "alchemical silver", "for weapons"),
        ("chainmail", "dragonhide", "makes only"),
        ("heavy steel shield", "adamantine", "no price"),
        ("backpack", "mithral", "only for arms and armour"),
        ("silver dagger", "cold iron", "Leave out one"),
    ],
)
def test_an_impossible_material_is_refused(name, material, reason):
    with pytest.raises(Refusal, match=reason):
        plan(name, material)


def test_an_own_item_takes_a_material_only_where_its_price_can_be_known():
    own = {"category": Category.MARTIAL_WEAPON, "price": 4_000}
    assert plan("Katana", "adamantine", **own).price == 304_000
    with pytest.raises(Refusal, match="goes by weight"):
        plan("Katana", "mithral", **own)
    with pytest.raises(Refusal, match="Give price"):
        plan("Katana", "cold iron", category=Category.MARTIAL_WEAPON)


@pytest.mark.parametrize(
    "typed", ["MWK Cold-Iron longsword", "longsword, cold iron, masterwork", "mw coldiron long sword"]
)
def test_a_name_says_as_much_as_the_options(typed):
    assert plan(typed) == plan("longsword", "cold iron", masterwork=True)


def test_a_repair_is_a_fifth_of_the_price_at_the_same_dc_and_days():
    [stage] = plan("full plate", repair=True).stages
    assert (stage.dc, stage.days, stage.materials) == (20, 60, 30_000)
    assert plan("+1 longsword", repair=True).materials == 6_300


def strike_of(name):
    [weapon] = attacks.weapons(f"{name} +5 (1d8)")
    return weapon.routine[0]


def test_every_weapon_that_can_be_made_reads_in_an_attack_line_as_its_ordinary_self():
    qualities = {Material.COLD_IRON: {"cold iron"}, Material.SILVER: {"silver"}, Material.ADAMANTINE: {"adamantine"}}
    weapons = [item for item in catalogue.search("") if item.build and item.category not in ARMOUR]
    checked = 0
    for item, material in product(weapons, [None, *Material]):
        made = []
        with suppress(Refusal):
            rating = 3 * (item.category is Category.COMPOSITE_BOW)
            made = [plan(item.name, material, masterwork=each, str_rating=rating).item for each in (False, True)]
        if made:
            made.append(enchanting.plan(magic.wanted(f"+2 {made[1]}", priced=False), enchanting.Figures()).item)
        ordinary = strike_of(item.name)
        for name, enchanted in zip(made, (set(), set(), {"magic"}), strict=False):
            strike = strike_of(name)
            assert set(strike.qualities) == qualities.get(material, set()) | enchanted, name
            figures = [(s.damage, s.count, s.bonuses, s.threat, s.multiplier, s.ranged) for s in (strike, ordinary)]
            assert figures[0] == figures[1], name
            checked += 1
    assert checked > 800 and strike_of(plan("longsword", "cold iron").item).damage.kind == "slashing"

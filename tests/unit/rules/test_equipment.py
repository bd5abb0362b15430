"""Worn items and body slots. The figures are the SRD's."""

import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.item import Hands, Item
from bot.model.stats import ArmorClass, Stat
from bot.parse.attacks import weapons
from bot.rules.damage import protections
from bot.rules.injury import hit_points
from bot.rules.stats import totals, worn
from bot.rules.treasure import equipping, inventory, item_names
from bot.srd import prices
from bot.srd.index import csv_rows
from tests.support.tables import hero, playing
from tests.unit.rules.test_building import built, lines, value


def equip(play, name, hands=None, counted=None):
    equipping.equip(play, play.get(1), item_names.find(play.get(1), name), hands, counted=counted)
    return play.get(1)


def unequip(play, name):
    equipping.unequip(play, play.get(1), item_names.find(play.get(1), name))
    return play.get(1)


def owning(character, *items):
    return playing(replace(character, items=tuple(prices.listed(each) or Item(each) for each in items)))


def on(character):
    return [each.item.lower() for each in character.items if each.equipped]


def test_every_listed_row_is_the_srds_item_and_can_be_read():
    for row in csv_rows("worn_items.csv"):
        name = row["name"] + "".join(f" +{each}" for each in row["pluses"].split()[-1:])
        assert worn.magic_named(name), name
        listed = prices.listed(name)
        assert listed and worn.magic_row(listed.item), name


@pytest.mark.parametrize(
    ("gear", "key", "figure"),
    [
        ("+1 improved shadow leather", Stat.HIDE, 10),
        ("+1 greater slick leather of silent moves", Stat.ESCAPE_ARTIST, 15),
        ("+1 greater slick leather of silent moves", Stat.MOVE_SILENTLY, 5),
        ("celestial armor", Stat.AC, 18),
        ("rhino hide", Stat.CLIMB, -1),
        ("plate armor of the deep", Stat.SWIM, 0),
        ("lion's shield", Stat.AC, 14),
        ("monk's belt", Stat.AC, 11),
        ("staff of power", Stat.WILL, 2),
        ("luck blade (1 wish)", Stat.WILL, 1),
        ("ioun stone (pale green prism)", Stat.SPOT, 1),
        ("circlet of persuasion", Stat.BLUFF, 3),
        ("improved ring of jumping", Stat.JUMP, 10),
        ("robe of the archmagi", Stat.AC, 10),
        ("tome of understanding +4", Stat.WILL, 2),
    ],
)
def test_an_item_gives_its_figure(gear, key, figure):
    assert value(built(gear=gear), key) == figure


def test_defences_come_from_armor_and_rings():
    gear = "+1 full plate of improved fire resistance and invulnerability, +1 buckler of spell resistance 15"
    held = protections.of(built(gear=gear + ", major ring of cold resistance"))
    assert (dict(held.resist), held.spell_resistance) == ({"fire": 20, "cold": 20}, 15)
    assert [(each.amount, each.bypass) for each in held.reductions] == [(5, (("magic",),))]
    assert protections.of(built(gear="+1 breastplate of moderate fortification")).fortification == 75
    assert prices.listed("major ring of cold resistance").price == 28_000_00


@pytest.mark.parametrize(
    ("levels", "gear", "line"),
    [
        ("fighter 1", "+3 bashing heavy steel shield", "Bashing heavy shield +2 melee (1d8+1"),
        ("fighter 1", "flame tongue", "Flame Tongue +2 melee (1d8+1/19–20 plus 1d6 fire)"),
        ("fighter 1", "holy avenger", "Holy Avenger +3 melee (1d8+2/19–20)"),
        ("paladin 1", "holy avenger", "Holy Avenger +6 melee (1d8+5/19–20"),
        ("rogue 1", "sun blade", "Sun Blade +2 melee (1d10+2/19–20)"),
        ("fighter 1", "longbow, greater bracers of archery", "Longbow +3 ranged (1d8+1/×3)"),
        ("wizard 1", "longbow, greater bracers of archery", "Longbow +0 ranged (1d8/×3)"),
        ("monk 1", "monk's belt, amulet of mighty fists +2", "Unarmed strike +2 melee (1d8+2)"),
        ("fighter 1", "mwk silver longsword", "Silver longsword, masterwork +2 melee (1d8-1/19–20)"),
    ],
)
def test_a_weapon_has_its_line(levels, gear, line):
    assert lines(built(levels, gear=gear))[0].startswith(line)


def test_what_was_in_a_slot_comes_off():
    rings = ("ring of climbing", "ring of jumping", "ring of swimming")
    play = owning(built(), "longsword", "buckler", "heavy steel shield", "greatsword", "dagger", *rings)
    for name in ("longsword", "heavy steel shield", *rings):
        equip(play, name)
    assert on(play.get(1)) == ["longsword", "heavy steel shield", *rings[1:]]
    assert on(equip(play, "dagger", Hands.OFF))[:2] == ["longsword", "dagger"]
    equip(play, "buckler")
    assert on(equip(play, "greatsword")) == ["buckler", "greatsword", *rings[1:]]
    with pytest.raises(Refusal, match="already"):
        equip(play, "greatsword")


def test_only_the_last_of_a_stack_takes_it_off():
    amulet = prices.as_listed("amulet of health +4", 2)
    play = playing(replace(built("fighter 5", max_hp=40), items=(amulet,)), hero(2, "Bo"))
    assert hit_points.hp(equip(play, "amulet")) == 50
    inventory.give(play, play.get(1), replace(play.get(1).items[0], count=1), play.get(2))
    assert hit_points.hp(play.get(1)) == 50 and not on(play.get(2))
    inventory.sell(play, play.get(1), play.get(1).items[0], None)
    assert (hit_points.hp(play.get(1)), value(play.get(1), Stat.FORT)) == (40, 4)


def typed_sheet():
    line = tuple(weapons("Longsword +9 (1d8+4)"))
    return hero(fort=7, ac=ArmorClass(19, 11, 18), abilities=((Stat.STR, 18), (Stat.DEX, 12)), weapons=line)


@pytest.mark.parametrize("name", ["full plate", "cloak of resistance +2", "belt of giant strength +4"])
def test_a_counted_item_leaves_every_total_as_it_was(name):
    play = owning(typed_sheet(), name)
    with pytest.raises(equipping.MayBeCounted):
        equip(play, name)
    after = equip(play, name, counted=True)
    assert totals.of(after) == totals.of(typed_sheet()) and lines(after) == lines(typed_sheet())


def test_taking_off_a_counted_item_lowers_the_total_and_it_goes_back_on_unasked():
    play = owning(typed_sheet(), "full plate", "belt of giant strength +4")
    equip(play, "plate", counted=True)
    equip(play, "belt", counted=True)
    assert totals.of(unequip(play, "plate")).ac == ArmorClass(11, 11, 10)
    assert lines(unequip(play, "belt")) == ["Longsword +7 melee (1d8+2/19–20)"]
    assert totals.of(equip(play, "plate")).ac == ArmorClass(19, 11, 18)
    assert lines(equip(play, "belt")) == lines(typed_sheet())


def test_a_counted_amulet_is_inside_the_typed_hit_points():
    play = owning(hero(max_hp=30), "amulet of health +2")
    assert hit_points.maximum(equip(play, "amulet", counted=True)) == 30
    assert (hit_points.maximum(unequip(play, "amulet")), value(play.get(1), Stat.FORT)) == (29, 5)


def test_a_holy_sword_drains_an_evil_wielder_while_they_hold_it():
    play = owning(built("fighter 4", alignment="CE", max_hp=30), "+1 holy longsword")
    wielder = equip(play, "longsword")
    assert (hit_points.maximum(wielder), value(wielder, Stat.FORT)) == (25, 3) and " +4 melee" in lines(wielder)[0]
    assert (hit_points.maximum(unequip(play, "longsword")), value(play.get(1), Stat.FORT)) == (30, 4)


@pytest.mark.parametrize(("gear", "ac"), [("+1 wild hide, ring of protection +1", 14), ("+1 hide", 10)])
def test_only_wild_armor_counts_in_another_shape(gear, ac):
    druid = replace(built("druid 5", gear=gear), effects=(Effect(name="Wild shape", flags=(Flag.MELDED,)),))
    assert value(druid, Stat.AC) == ac

"""Gear in the words that players use for it."""

import pytest

from bot.core.armory import properties
from bot.core.value import replace
from bot.model.weapon_text import weapon_written
from bot.parse.attacks import weapons
from bot.parse.skills import skill
from bot.rules.character import gear, saved_weapons
from bot.rules.magic import casters
from bot.rules.stats import feats, weapon_lines
from bot.srd import prices, treasure_tables
from tests.unit.rules.test_building import built


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        ("m/w rapier, hvy xbow", ["Rapier, masterwork", "Heavy crossbow"]),
        ("+1 mith breastplate", ["+1 mithral breastplate"]),
        ("Comp. Longbow (+2)", ["Composite longbow (+2 Str)"]),
        ("mighty longbow +3", ["Composite longbow (+3 Str)"]),
        ("MW comp longbow +3", ["Composite longbow (+3 Str), masterwork"]),
        ("composite longbow +3", ["+3 composite longbow"]),
        ("+1 composite longbow (+4 Str bonus)", ["+1 composite longbow (+4 Str)"]),
        ("longsword +1 (flaming)", ["+1 flaming longsword"]),
        ("longsword +1, giant bane, dagger", ["+1 giant bane longsword", "Dagger"]),
        ("a longsword and a heavy steel shield", ["Longsword", "Heavy steel shield"]),
        ("boots of striding and springing, flint and steel", ["Boots of Striding and Springing", "Flint and steel"]),
        ("two short swords, seven league boots", ["Short sword ×2", "seven league boots"]),
        ("gloves of Dex +2, belt of str +4", ["Gloves of Dexterity +2", "Belt of Giant Strength +4"]),
        ("gauntlets of ogre strength", ["Gauntlets of Ogre Power"]),
        ("ioun stone, dusty rose", ["Ioun Stone (dusty rose prism)"]),
        ("Pearl of power, 2nd-level spell", ["Pearl of Power (2nd)"]),
        ("rod of extend, lesser", ["Lesser Metamagic Rod of Extend"]),
        ("50 ft of silk rope, 100' hemp rope", ["Silk rope (50 ft.)", "Hempen rope (50 ft.) ×2"]),
        ("30 ft of rope, a 10 ft pole, chain (20 feet)", ["30 ft of rope", "10-foot pole", "Chain (10 ft.) ×2"]),
        ("5 days of rations, one day’s trail rations", ["Trail rations (per day) ×6"]),
        ("3 flasks of oil, quiver with 20 arrows", ["Oil (1-pint flask) ×3", "Arrows ×20"]),
        ("belt of giant str +4, 50 ft rope", ["Belt of Giant Strength +4", "Hempen rope (50 ft.)"]),
        ("3 CLW potions", ["Potion of cure light wounds ×3"]),
        ("wand of cure light (25)", ["Wand of cure light wounds (25 charges)"]),
    ],
)
def test_it_comes_to_the_listed_item(typed, labels):
    assert [each.label for each in gear.read(typed)[0]] == labels


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("gauntlets of the yeti", "It works as: gauntlet."),
        ("my sword and heavy steel shield", "It works as: heavy steel shield."),
        ("wand of magic missle", "Did you mean Wand of magic missile?"),
    ],
)
def test_a_guess_is_owned_up_to(typed, said):
    assert said in gear.read(typed)[1][0]


def test_a_short_name_has_the_figures_of_the_long_one():
    archer = built("fighter 1", "14 12 10 10 10 10")
    assert "+3 ranged (1d8+2/×3)" in weapon_written(weapon_lines.worked_out(archer, "m/w comp. longbow (+2)"))


@pytest.mark.parametrize(
    ("name", "bare"),
    [
        ("+1 undead-bane morningstar", "morningstar"),
        ("+1 Evil Outsider Bane cold-iron longsword", "longsword"),
        ("+1 demon-bane mace", "demon-bane mace"),
        ("silver-edged axe", "silver-edged axe"),
        ("+1 flaming-burst two-bladed sword", "two-bladed sword"),
    ],
)
def test_no_part_of_a_word_is_left_behind(name, bare):
    assert properties.undecorated(name) == bare


def test_a_routine_is_named_for_its_weapons_alone():
    [line] = weapons("+1 undead-bane morningstar +9 (1d8+4) and dagger +4 (1d4+1)")
    assert line.name == "Morningstar and dagger"


@pytest.mark.parametrize("typed", ["Craft (armoursmithing)", "craft armor", "Craft: armor smithing"])
def test_a_trade_is_spelt_as_crafting_looks_it_up(typed):
    assert skill(typed).speciality == "armorsmithing"


@pytest.mark.parametrize(
    ("name", "gold"),
    [
        ("arcane scroll of hold person", 375),
        ("scroll of hold person (divine)", 150),
        ("scroll of cure serious wounds, arcane", 525),
        ("divine scroll of fire trap", 175),
        ("scroll of arcane lock", 175),
        ("scroll of divine favor", 25),
        ("potion of neutralize poison", 750),
    ],
)
def test_prices_from_the_srds_tables(name, gold):
    listed = prices.listed(name)
    assert listed.price == 100 * gold and prices.listed(listed.item) == listed


def test_found_scrolls_are_marked_and_found_potions_have_their_spells_own_level():
    for table, rows in treasure_tables.tables().items():
        for name in (each for row in rows for each in row.alternatives if not each.startswith("@")):
            assert not name.startswith("Scroll") or prices.known(name).thing.tradition == table.split()[0]
            assert not (name.startswith("Potion") and "spell level" in name)


def test_feats_have_short_names_too():
    read = feats.read("Imp. Init, TWF, weapon spec (longsword), EWP bastard sword")
    assert [(each.name, each.choice) for each in read] == [
        ("Improved Initiative", ""),
        ("Two-Weapon Fighting", ""),
        ("Weapon Specialization", "longsword"),
        ("Exotic Weapon Proficiency", "bastard sword"),
    ]


@pytest.mark.parametrize(("levels", "bonus"), [("wizard 9", 2), ("cleric 9", 0)])
def test_an_archmagis_robe_helps_past_spell_resistance(levels, bonus):
    assert casters.penetration(built(levels, gear="robe of the archmagi")) == bonus


@pytest.mark.parametrize(("typed", "meant"), [("shortsword", "Short sword"), ("whip", "+1 flaming whip")])
def test_a_weapon_is_found_by_its_words(typed, meant):
    pair = weapons("Longsword +3 (1d8) and +1 flaming whip +3 (1d3+1)")
    fighter = replace(built(gear="short sword"), weapons=pair)
    assert saved_weapons.named(fighter, typed).name == meant


def test_one_entry_may_name_several_fields_or_feats():
    skills = "Knowledge (arcana, nobility and royalty) 4, Kn (local and history) 2"
    sage = built(skills=skills, feats="Power Attack & Cleave, Craft Magic Arms & Armor", race="hill dwarves")
    fields = {each.skill.name.removeprefix("Knowledge "): each.halves for each in sage.ranks}
    assert fields == {"(arcana)": 8, "(nobility and royalty)": 8, "(local)": 4, "(history)": 4}
    assert [each.name for each in sage.feats] == ["Power Attack", "Cleave", "Craft Magic Arms and Armor"]
    assert sage.race == "dwarf"


def test_a_buckler_hinders_the_arm_that_wears_it():
    fighter = built("fighter 1", "14 10 10 10 10 10", gear="buckler, longsword, greatsword, dagger (off hand), longbow")
    bonuses = {each.name: each.routine[0].bonuses[0] for each in weapon_lines.of(fighter)}
    assert [bonuses[each] for each in ("Longsword", "Greatsword", "Dagger", "Longbow")] == [3, 2, 2, 1]

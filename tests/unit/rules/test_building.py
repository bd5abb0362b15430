"""Built characters, against the SRD's tables and sums done apart from the code."""

import csv
import re
from itertools import groupby
from pathlib import Path

import pytest

from bot.core.armory import sizes
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Feat
from bot.model.defenses import clauses
from bot.model.item import Item
from bot.model.settings import Settings
from bot.model.skills import Skill
from bot.model.stats import Bonus, BonusType, Stat, When, ac_written
from bot.model.weapon_text import weapon_written
from bot.parse.attacks import weapons
from bot.parse.levels import levels
from bot.parse.modifiers import changes
from bot.parse.skills import entries, skill
from bot.rules.character import building
from bot.rules.crafting import checks
from bot.rules.damage import defenses, protections
from bot.rules.stats import classes, creature, daily_uses, feats, figures, skills, totals, weapon_lines, worn
from bot.rules.stats.figures import Circumstances, stat
from bot.srd import monsters
from tests.support.tables import effect, hero, playing

TABLES = list(csv.DictReader(Path(__file__).with_name("class_tables.csv").read_text().splitlines()))


def built(levels="fighter 1", abilities="10 10 10 10 10 10", **options):
    return replace(building.sheet_of(building.Build("Ana", levels, abilities, **options))[0], id=1)


def lines(character):
    return [weapon_written(each) for each in weapon_lines.of(character)]


def value(character, key, **circumstances):
    return stat(character, key, Circumstances(**circumstances)).value


@pytest.mark.parametrize(("name", "rows"), [(n, list(rows)) for n, rows in groupby(TABLES, lambda row: row["class"])])
def test_every_level_of_the_class_tables(name, rows):
    for row in rows:
        character = built(f"{name} {row['level']}")
        [unarmed], held = weapon_lines.of(character)[0].routine, totals.of(character)
        printed = tuple(map(int, row["base_attack"].split("/")))
        assert unarmed.bonuses[: len(printed) if len(rows) < 20 else None] == printed, row  # Prestige tables print one.
        grace = 2 * (name == "duelist" and int(row["level"]) >= 4)
        assert [held.fort, held.ref - grace, held.will] == [int(row[each]) for each in ("fort", "ref", "will")], row
        uses = {name.lower(): count for name, count in daily_uses.of(character).items()}
        found = uses | {
            "sneak attack": classes.sneak_dice(character),
            "trap sense": value(character, Stat.REF, against=("trap",)) - held.ref,
            "damage reduction": defenses.best_reduction(Settings(), character),
        }
        for feature, figure in re.findall(r"([a-z ]+) \(?\+?(\d+)", row["special"]):
            assert found[feature] == int(figure), row
        if row["unarmed"]:
            assert f"{unarmed.damage.count}d{unarmed.damage.sides}" == row["unarmed"]
            assert held.ac.touch == held.ac.flat_footed == 10 + int(row["ac_bonus"])


def test_the_tables_cover_31_classes():
    assert len({row["class"] for row in TABLES}) == 31


def test_the_dwarf_of_the_manual():
    dwarf = built(
        "fighter 6",
        "Str 16, Dex 14, Con 16, Int 10, Wis 12, Cha 6",
        race="dwarf",
        feats="Weapon Focus (dwarven waraxe), Weapon Specialization (dwarven waraxe), Iron Will",
        gear="full plate, heavy steel shield, +1 dwarven waraxe",
    )
    held = totals.of(dwarf)
    assert (dwarf.max_hp, held.fort, held.ref, held.will, held.base_attack, held.grapple) == (58, 8, 4, 5, 6, 9)
    assert ac_written(held.ac) == "21, touch 11, flat-footed 20"
    assert lines(dwarf)[0] == "+1 dwarven waraxe +11/+6 melee (1d10+6/×3)"
    assert value(dwarf, Stat.FORT, against=("poison",)) == 10
    troll, orc = (creature.descriptors(monsters.find(each)) for each in ("Troll", "Orc"))
    assert (value(dwarf, Stat.AC, against=troll), value(dwarf, Stat.AC, against=troll, denied=True)) == (25, 20)
    [axe] = weapon_lines.of(dwarf)[0].routine
    assert value(dwarf, Stat.ATTACK, attack=axe, stated=11, against=orc) == 12
    assert defenses.armor_reduction(Settings(armor_dr=True), dwarf) == 4


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ({"gear": "greatsword"}, "Greatsword +10/+5 melee (2d6+6/19–20)"),
        ({"gear": "longsword (two hands)"}, "Longsword +10/+5 melee (1d8+6/19–20, two-handed)"),
        ({"gear": "greataxe", "race": "gnome"}, "Greataxe +11/+6 melee (1d10+6/×3)"),
        (
            {"gear": "masterwork rapier", "feats": "weapon finesse, improved critical (rapier)"},
            "+12/+7 melee (1d6+4/15–20)",
        ),
        ({"gear": "+1 keen scimitar", "feats": "Improved Critical (scimitar)"}, "+11/+6 melee (1d6+5/15–20)"),
        ({"gear": "+1 flaming longsword"}, "+11/+6 melee (1d8+5/19–20 plus 1d6 fire)"),
        ({"gear": "silver dagger"}, "+10/+5 melee (1d4+3/19–20)"),
        ({"gear": "longbow"}, "Longbow +11/+6 ranged (1d8/×3)"),
        ({"gear": "composite longbow (+2 Str)", "feats": "Weapon Focus (longbow)"}, "+12/+7 ranged (1d8+2/×3)"),
        ({"gear": "composite longbow (+5 Str)"}, "+9/+4 ranged (1d8+4/×3)"),
        ({"gear": "heavy crossbow"}, "+11 ranged (1d10/19–20)"),
        ({"gear": "javelin", "race": "halfling"}, "+13/+8 ranged (1d4+4)"),
        ({"gear": "spiked chain"}, "+6/+1 melee (2d4+6)"),
        ({"gear": "bastard sword, heavy steel shield"}, "+6/+1 melee (1d10+4/19–20)"),
        ({"gear": "longsword, tower shield"}, "+8/+3 melee (1d8+4/19–20)"),
        ({"gear": "longsword, gauntlets of ogre power"}, "+11/+6 melee (1d8+5/19–20)"),
        ({}, "Unarmed strike +10/+5 melee (1d3+4, nonlethal)"),
    ],
)
def test_a_fighters_line_with_str_18_and_dex_20(options, line):
    assert lines(built("fighter 6", "18 20 10 10 10 10", **options))[0].endswith(line)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("Full plate", ("heavy", 8, 1, -6, 35)),
        ("+2 mithral full plate of speed", ("medium", 8, 3, -3, 25)),
        ("Masterwork studded leather armour", ("light", 3, 5, 0, 15)),
        ("Shield, heavy wooden (darkwood)", ("shield", 2, None, 0, 15)),
        ("elven chain", ("light", 5, 4, -2, 20)),
        ("mithral shirt", ("light", 4, 6, 0, 10)),
        ("Dragonhide half-plate", ("heavy", 7, 0, -6, 40)),
        ("large steel shield", ("shield", 2, None, -2, 15)),
        ("Leather boots", None),
    ],
)
def test_armor_by_material(name, figures):
    found = worn.armor_named(name)
    assert (found and (found.category, found.bonus, found.max_dex, found.check_penalty, found.spell_failure)) == figures


def test_full_plate_holds_dexterity_and_mage_armor_down():
    spells = (effect("Cat's grace", type="enhancement", dex=4), effect("Mage armor", type="armor", ac=4))
    knight = built(abilities="10 12 10 10 10 10", gear="full plate")
    assert value(knight, Stat.AC) == value(replace(knight, effects=spells), Stat.AC) == 19


def test_armor_hinders_the_untrained_and_casters():
    wizard = built("wizard 2", gear="chain shirt, quarterstaff")
    assert lines(wizard)[0] == "Quarterstaff -1 melee (1d6)" and totals.of(wizard).init == -2
    assert (worn.spell_failure(wizard, "wizard"), worn.spell_failure(wizard, "bard")) == (20, 0)
    assert clauses(protections.of(built("rogue 2", gear="adamantine breastplate"))) == ["DR 2/—"]
    assert clauses(protections.of(built("rogue 2", gear="mithral breastplate"))) == ["evasion"]


def test_worn_magic_stacks_by_type():
    gear = (
        "amulet of health +2, cloak of resistance +2, ring of protection +1, ring of protection +2, bracers of armor +3"
    )
    wizard = built("wizard 4", "10 10 12 10 10 10", gear=gear)
    assert (totals.of(wizard).fort, value(wizard, Stat.AC), playing(wizard).system.maximum_hp(wizard)) == (5, 15, 21)
    assert value(replace(wizard, effects=(effect("Bear", type="enhancement", con=4),)), Stat.FORT) == 6


def test_class_features_follow_the_scores():
    paladin = built("paladin 5", "10 10 10 10 10 16", feats="Extra Turning")
    assert daily_uses.of(paladin) == {"Smite evil": 2, "Lay on hands": 15, "Turn undead": 10}
    splendid = replace(paladin, effects=(effect("Splendor", type="enhancement", cha=4),))
    assert (value(paladin, Stat.WILL), value(splendid, Stat.WILL)) == (4, 6)
    assert {"fear", "disease"} <= set(protections.of(paladin).immune)
    monk = built("monk 13", "10 10 10 10 16 10")
    assert (value(monk, Stat.AC), value(monk, Stat.AC, helpless=True)) == (15, 5)
    held = protections.of(monk)
    assert held.spell_resistance == 23 and weapon_lines.of(monk)[0].routine[0].qualities == (
        "magic",
        "lawful",
    )
    assert value(built("monk 13", "10 10 10 10 16 10", gear="leather"), Stat.AC) == 12


def test_skills():
    swimmer = built(abilities="14 12 10 10 10 10", skills="Swim 4, Climb 4, Ride 4", gear="full plate")
    assert [value(swimmer, each) for each in (Stat.SWIM, Stat.CLIMB, Stat.RIDE)] == [-6, 0, 5]
    thief = built(
        "rogue 3",
        "10 16 10 14 10 10",
        race="halfling",
        feats="Stealthy, Skill Focus (Hide), Skill Focus (Craft (trapmaking))",
        skills="hide 6; Tumble 5.5, Craft (Trapmaking) 2, knowledge: local 5, Spot +7",
        gear="cloak of elvenkind",
    )
    expected = {"Hide": 23, "Jump": -2, "Balance": 5, "Tumble": 8, "Spot": 7, "gather info": 2, "Craft (trapmaking)": 7}
    assert {name: totals.of_skill(thief, skill(name)) for name in expected} == expected
    assert (checks.remembered_bonus(thief, "trapmaking"), checks.remembered_bonus(thief, "alchemy")) == (7, 2)
    assert value(thief.with_health(losses=(("negative levels", 1),)), Stat.HIDE) == 22
    assert not skills.may_try(thief, Skill(Stat.OPEN_LOCK)) and not figures.is_known(hero(), Stat.SPOT)


def test_a_monster_has_its_printed_parts():
    troll = monsters.find("Troll", "Grendel")
    assert [value(troll, each) for each in (Stat.SPOT, Stat.LISTEN, Stat.GRAPPLE, Stat.BASE_ATTACK)] == [6, 5, 14, 4]
    assert troll.monster == "Troll" and feats.has_feat(troll, "Iron Will")
    assert creature.descriptors(troll) == ("chaotic", "evil", "giant")
    shares = {
        name: [a.strength_halves for a in weapon_lines.of(monsters.find(name))[0].routine]
        for name in ("Troll", "Dire wolf")
    }
    assert shares == {"Troll": [2, 1], "Dire wolf": [3]}


def test_a_base_attack_effect_moves_a_typed_line():
    cleric = hero(levels=levels("cleric 12"), weapons=weapons("Heavy mace +10/+5 (1d8+1)"))
    [mace] = weapon_lines.of(replace(cleric, effects=(effect("Power", base_attack=3),)))[0].routine
    assert mace.bonuses == (10, 5, 0)
    assert value(replace(cleric, effects=(effect("Power", base_attack=3),)), Stat.ATTACK, attack=mace, stated=10) == 13


def test_an_owned_weapon_needs_the_parts():
    assert weapon_lines.of(hero(items=(Item("Longsword"),))) == ()


@pytest.mark.parametrize(("dice", "tiny", "small", "large"), [
    ((1, 4), (1, 2), (1, 3), (1, 6)), ((1, 8), (1, 4), (1, 6), (2, 6)), ((1, 10), (1, 6), (1, 8), (2, 8)),
    ((1, 12), (1, 8), (1, 10), (3, 6)), ((2, 4), (1, 4), (1, 6), (2, 6)), ((2, 6), (1, 8), (1, 10), (3, 6)),
    ((2, 8), (1, 10), (2, 6), (3, 8)), ((2, 10), (2, 6), (2, 8), (4, 8)),
])  # fmt: skip
def test_dice_by_size(dice, tiny, small, large):
    assert [sizes.resized(*dice, steps) for steps in (-2, -1, 1)] == [tiny, small, large]


def test_options_in_brackets():
    held = levels(
        "Cleric 5 (fire, Sun domain) / Evoker 3 / "
        "ranger (favored enemies: undead, humanoid (orc), archery) 6 / mystic theurge 2"
    )
    assert (held.options_of("cleric"), held.options_of("wizard")) == (("fire", "sun"), ("evoker",))
    assert classes.favored_enemies(held) == {"undead": 4, "orc": 2}
    assert classes.casting_levels(held) == {"cleric": 5, "wizard": 5, "ranger": 8}  # The highest divine class gains.
    ranger = built("ranger 6 (undead, archery)")
    assert [feats.has_feat(ranger, each) for each in ("Manyshot", "Improved Precise Shot", "Track")] == [
        True,
        False,
        True,
    ]
    warmage = totals.of(built("warmage 5 (d6, poor attack, good Will)"))
    assert (warmage.base_attack, warmage.fort, warmage.will) == (2, 1, 4)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("weapon focus: Long Sword", [Feat("Weapon Focus", "longsword")]),
        ("Weapon Focus longsword", [Feat("Weapon Focus", "longsword")]),
        ("Weapon Focus (sword, bastard)", [Feat("Weapon Focus", "bastard sword")]),
        ("Weapon Focus (bite, claw)", [Feat("Weapon Focus", "bite"), Feat("Weapon Focus", "claw")]),
        ("two weapon fighting; Toughness x2", [Feat("Two-Weapon Fighting"), Feat("Toughness"), Feat("Toughness")]),
        ("Improved Toughness, Monkey Grip", [Feat("Improved Toughness"), Feat("Monkey Grip")]),
    ],
)
def test_feats_as_typed(typed, read):
    assert list(feats.read(typed)) == read


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        ({"levels": "figther 3"}, "fighter"),
        ({"levels": "7"}, "a class for every level"),
        ({"levels": "cleric 1 (Healng)"}, "healing"),
        ({"abilities": "Str 10"}, "Dex, Con"),
        ({"race": "dwraf"}, "dwarf"),
        ({"feats": "Iron Wil"}, "Iron Will"),
        ({"feats": "Weapon Focus"}, "in brackets"),
        ({"feats": "Weapon Focus (longswrod)"}, "longsword"),
        ({"skills": "Tumbel 4"}, "Tumble"),
        ({"skills": "Hide"}, "its number"),
        ({"skills": "Craft 4"}, "Say which"),
        ({"gear": "ful plate"}, "full plate"),
        ({"gear": "cloak of resistance"}, "how strong|could be"),
        ({"alignment": "nice"}, "alignment"),
    ],
)
def test_slips_are_refused_with_the_nearest_name(options, hint):
    with pytest.raises(Refusal, match=hint):
        built(**options)


def test_ranks_and_totals_are_told_apart():
    assert entries("Hide 2½, Spot −1") == ({Skill(Stat.HIDE): 5}, {Skill(Stat.SPOT): -1})


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("+2 deflection AC against evil", [Bonus(Stat.AC, 2, BonusType.DEFLECTION, when=When.EVIL)]),
        ("+10 competence Hide", [Bonus(Stat.HIDE, 10, BonusType.COMPETENCE)]),
        ("+1 attack and saves vs. fear", [Bonus(Stat.ATTACK, 1), Bonus(Stat.SAVES, 1, when=When.FEAR)]),
        ("+1 attack vs orcs and giants", [Bonus(Stat.ATTACK, 1, when=each) for each in (When.ORC, When.GIANT)]),
        ("+3 Cha-based checks", [Bonus(Stat.CHA_CHECK, 3), Bonus(Stat.CHA_SKILLS, 3)]),
        ("+2 Craft (alchemy)", [Bonus(Stat.CRAFT, 2, only="alchemy")]),
    ],
)
def test_limited_modifiers(text, expected):
    assert list(changes(text).modifiers) == expected


@pytest.mark.parametrize(
    ("levels", "owned", "said"),
    [
        ("fighter 6 / arcane archer 2", "", "Of arcane archer, the table applies any feature"),
        ("fighter 22", "", "Past level 20"),
        ("wizard 1", "lance, whip", "Not proficient with Lance and Whip: each line has −4 in it."),
    ],
)
def test_a_build_says_what_it_leaves_out(levels, owned, said):
    [note] = building.sheet_of(building.Build("Ann", levels, "10 10 10 10 10 10", gear=owned))[1]
    assert said in note

"""Characters that others added up, built here from their parts alone."""

import pytest

from bot.model.weapon_text import weapon_written
from bot.parse.skills import skill
from bot.rules.character import building
from bot.rules.stats import speed, totals, weapon_lines


def built(race, levels, scores, feats="", gear="", skills=""):
    named = zip(("Str", "Dex", "Con", "Int", "Wis", "Cha"), scores, strict=True)
    abilities = ", ".join(f"{name} {score}" for name, score in named)
    return building.sheet_of(building.Build("Ana", levels, abilities, race, feats, skills, gear))[0]


# The parts; then Fort, Ref, Will, initiative, base attack and grapple; the three ACs; attacks; skills.
PRINTED = {
    "the SRD's dwarf warrior": (
        ("dwarf", "warrior 1", (13, 11, 14, 10, 9, 6), "Weapon Focus (dwarven waraxe)"),
        ("scale mail, heavy steel shield, dwarven waraxe, shortbow", ""),
        ((4, 0, -1, 0, 1, 2), (16, 10, 16), ("+3 melee (1d10+1/×3)", "+1 ranged (1d6/×3)"), {}),
    ),
    "the SRD's elf warrior": (
        ("elf", "warrior 1", (13, 13, 10, 10, 9, 8), "Weapon Focus (longbow)"),
        ("studded leather, light steel shield, longsword, longbow", ""),
        ((2, 1, -1, 1, 1, 2), (15, 11, 14), ("+2 melee (1d8+1/19–20)", "+3 ranged (1d8/×3)"), {}),
    ),
    "the SRD's gnome warrior": (
        ("gnome", "warrior 1", (11, 11, 14, 10, 9, 8), "Weapon Focus (light crossbow)"),
        ("chain shirt, light steel shield, longsword, light crossbow", ""),
        ((4, 0, -1, 0, 1, -3), (16, 11, 16), ("+2 melee (1d6/19–20)", "+3 ranged (1d6/19–20)"), {"Listen": 1}),
    ),
    "the SRD's halfling warrior": (
        ("halfling", "warrior 1", (11, 13, 12, 10, 9, 8), "Weapon Focus (longsword)"),
        ("studded leather, light steel shield, longsword, light crossbow", "Climb 2, Jump 2"),
        (
            (4, 2, 0, 1, 1, -3),
            (16, 12, 15),
            ("+3 melee (1d6/19–20)", "+3 ranged (1d6/19–20)"),
            {"Move Silently": 1, "Climb": 2, "Jump": -4},
        ),
    ),
    "a barbarian from Hero Lab": (
        ("human", "barbarian 10", (16, 14, 14, 10, 12, 8), "Weapon Focus (greataxe), Improved Critical (greataxe)"),
        ("+2 breastplate, amulet of natural armor +1, +1 greataxe, +1 composite longbow (Str +3)", ""),
        (
            (9, 5, 4, 2, 10, 13),
            (20, 12, 20),
            ("+15/+10 melee (1d12+5/19–20/×3)", "+13/+8 ranged (1d8+4/×3)"),
            {"Balance": -1, "Hide": -1, "Bluff": -1},
        ),
    ),
    "a psion from PCGen": (
        ("none", "psion 5", (12, 14, 10, 19, 14, 11), "Alertness"),
        ("leather armor, buckler, shortspear", "Bluff 8, Diplomacy 8, Sense Motive 8"),
        (
            (1, 3, 6, 1, 2, 3),  # PCGen has initiative +2, but a buckler that he cannot use hinders any Dex check.
            (15, 12, 13),
            ("Shortspear +2 melee (1d6+1", "+3 ranged (1d6+1", "Unarmed strike +2 melee (1d3+1"),
            {"Diplomacy": 12, "Intimidate": 2, "Sense Motive": 10, "Listen": 4, "Swim": -1, "Climb": 0},
        ),
    ),
}


@pytest.mark.parametrize("name", PRINTED)
def test_the_parts_give_the_printed_totals(name):
    parts, owned, (figures, ac, attacks, skills) = PRINTED[name]
    sheet = built(*parts, *owned)
    held = totals.of(sheet)
    found = (held.fort, held.ref, held.will, held.init, held.base_attack, held.grapple)
    assert found == figures
    assert (held.ac.normal, held.ac.touch, held.ac.flat_footed) == ac
    lines = " ".join(map(weapon_written, weapon_lines.of(sheet)))
    assert [each for each in attacks if each not in lines] == []
    assert {each: totals.of_skill(sheet, skill(each)) for each in skills} == skills


@pytest.mark.parametrize(
    ("race", "levels", "gear", "feet", "on_jump"),
    [
        ("halfling", "warrior 1", "studded leather", 20, -6),
        ("halfling", "fighter 1", "full plate", 15, -6),
        ("dwarf", "barbarian 1", "breastplate", 30, 0),
        ("human", "fighter 1", "full plate", 20, -6),
        ("human", "barbarian 10", "breastplate", 30, 0),
        ("human", "barbarian 1", "mithral breastplate", 40, 4),
        ("human", "monk 6", "", 50, 8),
        ("human", "monk 6", "boots of striding and springing", 50, 8),
        ("dwarf", "fighter 1", "boots of striding and springing", 30, 0),
        ("human", "barbarian 1", "breastplate, boots of striding and springing", 35, 0),
    ],
)
def test_speed_counts_on_jump(race, levels, gear, feet, on_jump):
    sheet = built(race, levels, (10,) * 6, gear=gear)
    assert (speed.on_land(sheet), speed.on_jump(sheet)) == (feet, on_jump)

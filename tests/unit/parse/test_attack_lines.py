"""Lines as players type them. Expected values are model-labelled from the lines and the SRD's weapon table."""

import re
from pathlib import Path

import pytest

from bot.core.refusal import Refusal
from bot.model.stats import Stat
from bot.model.weapon import Attack, DamageDice, SaveForHalf, Weapon
from bot.parse.attacks import weapons

LONGSWORD = Attack(name="Longsword", bonuses=(7,), damage=DamageDice(1, 8, 3, "slashing"), threat=19)


def strike(line):
    (weapon,) = weapons(line)
    (only,) = weapon.routine
    return only


@pytest.mark.parametrize(
    "line",
    [
        "Longsword +7 melee (1d8+3/19–20)",
        "longsword +7 (1d8+3)",
        "  Longsword+7  MELEE( 1D8 + 3 / 19 — 20 / X2 ).",
        "“Longsword +7* [1d8+3*, 19-20]”",
        "longsword +7 1d8+3 19-20",
        "longsword +7, d8+3, 19-20/x2, slashing",
        "longsword: +7 to hit for 1d8+2+1 (19-20/×2)",
        "Longsword +7 (1d8+3 slashing damage) crit 19-20",
        "+7 longsword (1d8+3)",
        "Melee: longsword +7 (1d8+3)",
    ],
)
def test_spellings_of_one_attack(line):
    assert weapons(line) == (Weapon(name="Longsword", routine=(LONGSWORD,)),)


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("Axe +11/+6/+1/–4 (1d8)", {"bonuses": (11, 6, 1, -4), "damage": DamageDice(1, 8)}),
        ("Axe +5 (1d8/19-20x3)", {"threat": 19, "multiplier": 3}),
        ("Axe +5 (1d8+20/20/×4)", {"damage": DamageDice(1, 8, 20), "threat": 20, "multiplier": 4}),
        ("two claws –1 (1d4–1)", {"name": "Claw", "count": 2, "damage": DamageDice(1, 4, -1, "piercing slashing")}),
        ("Hooves (2) +1 (1d4)", {"name": "Hoof", "count": 2}),
        ("Two-bladed sword +4 (1d8)", {"count": 1, "threat": 19, "two_handed": True}),
        ("1d4 quills +5 (1d6)", {"count": 1, "riders": ("strikes 1d4 times",)}),
        ("+6 silvered holy kukri +9 (1d4)", {"qualities": ("magic", "epic", "silver", "good"), "riders": ("holy",)}),
        ("+1 ghost touch mace +9 (1d8)", {"qualities": ("magic", "ghost touch"), "touch": False}),
        ("Longsword +1 +7 (1d8)", {"qualities": ("magic",), "bonuses": (7,)}),
        ("Axe +5 (1d8 cold iron)", {"qualities": ("cold iron",), "damage": DamageDice(1, 8)}),
        ("keen rapier +5 (1d6)", {"threat": 15}),
        ("keen rapier +5 (1d6/18-20)", {"threat": 18}),
        ("broken scimitar +0 (1d6)", {"threat": 20}),
        ("+1 flaming longsword +8 (1d8)", {"extra": (), "riders": ("flaming",)}),
        ("+1 flaming longsword +8 (1d8+1d6 fire)", {"extra": (DamageDice(1, 6, 0, "fire"),), "riders": ()}),
        ("Longsword, masterwork +7 (1d8)", {"qualities": (), "threat": 19}),
        ("Sword, bastard +7 (1d10)", {"damage": DamageDice(1, 10, 0, "slashing"), "two_handed": False}),
        ("Longbow, composite (+2 Str) +7 (1d8+2)", {"qualities": (), "ranged": True, "thrown": False, "multiplier": 3}),
        ("Shuriken (5), masterwork +4 (1d2)", {"count": 1, "thrown": True}),
        ("Sling +3 (1d4)", {"ranged": True, "thrown": True}),
        ("Great axe +3 (1d12)", {"two_handed": True, "multiplier": 3}),
        ("Spear +3 ranged (1d8)", {"thrown": True, "two_handed": False}),
        ("Claw hammer +3 (1d4)", {"damage": DamageDice(1, 4)}),
        ("Sap +3 (1d6)", {"nonlethal": True}),
        ("Whip +3 (1d3, lethal)", {"nonlethal": False}),
        ("Unarmed strike +3 (1d3)", {"nonlethal": False}),
        ("Unarmed strike +3 (1d3 nonlethal)", {"nonlethal": True}),
        ("Ray +5 ranged touch (4d6 fire)", {"damage": DamageDice(4, 6, 0, "fire"), "touch": True, "thrown": False}),
        ("Ice lance +5 ranged touch (6d6 cold)", {"multiplier": 2, "thrown": False}),
        (
            "Incorporeal touch +3 (1d6 Str)",
            {"damage": None, "extra": (DamageDice(1, 6, 0, "str"),), "qualities": ("magic",)},
        ),
        ("Slam +5 (1d6 plus 1d4 Wisdom drain)", {"extra": (DamageDice(1, 4, 0, "wis drain"),)}),
        ("Slam +5 (1d6 plus energy drain (2 levels))", {"extra": (DamageDice(bonus=2, kind="negative levels"),)}),
        ("Slam +5 (1d6 plus energy drain)", {"extra": (), "riders": ("energy drain",)}),
        ("bite +5 1d6 plus poison and improved grab", {"riders": ("poison", "improved grab")}),
        ("Axe +5 (1d8 plus 2d6 vs. undead)", {"extra": (), "riders": ("2d6 vs. undead",)}),
        ("Swarm (2d6 plus poison)", {"bonuses": (), "damage": DamageDice(2, 6)}),
        ("Breath (6d6 fire, Reflex DC 19 half)", {"save": SaveForHalf(Stat.REF, 19), "qualities": ("area",)}),
        ("Net +5", {"damage": None, "ranged": True, "touch": True}),
        ("Attack dog +5 (20/x3)", {"name": "Attack dog", "damage": DamageDice(bonus=20), "multiplier": 3}),
        ("+5 (1d8)", {"name": "Attack", "bonuses": (5,)}),
    ],
)
def test_what_a_line_says(line, fields):
    read = strike(line)
    assert {name: getattr(read, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("line", "names"),
    [
        ("+1 flaming cold iron greataxe +9 (1d12+7/x3 plus 1d6 fire)", ["+1 flaming cold iron greataxe"]),
        ("2 claws +9 (1d6+6) and bite +4 (1d6+3)", ["Claws and bite"]),
        ("bite +8 (1d8), 2 claws +8 (1d6), gore +8 (1d4); or +1 sling +3 (1d4)", ["Bite, claws and gore", "Sling"]),
        ("Javelin +3 melee (1d6) or javelin +4 ranged (1d6)", ["Javelin", "Javelin (ranged)"]),
        ("Club +3 (1d6) or +2 club +5 (1d6+2) or club +1 (1d6+4)", ["Club", "+2 club", "Club 2"]),
        ("+5 keen brilliant energy ghost touch adamantine bastard sword +30 (1d10)", ["+5 bastard sword"]),
    ],
)
def test_names(line, names):
    assert [weapon.name for weapon in weapons(line)] == names


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("", "no attack"),
        ("Longsword", "no attack bonus"),
        ("Longsword +7", "no damage"),
        ("+1 longsword (1d8+3)", "may be its enhancement"),
        ("Longsword +11 +6 (1d8)", "two bonuses"),
        ("Longsword +7 (1d8), dagger +7 (1d4)", "one routine"),
        ("Bite +5 (1d6), sling +2 (1d4)", "one routine"),
        ("Bite +5 (1d6) claw +2 (1d4)", "follows its damage"),
        ("Bite +5 claw +2 (1d4)", "two attacks"),
        ("Bite, claw +5 (1d6)", "no figures of its own"),
        ("Bite or claw +5 (1d6)", "“Bite”"),
        ("Bite +5 (1d6) and", "nothing follows"),
        ("Bite +5 (1d6", "brackets"),
        ("Claw +5 (1d4) x2", "count or a multiplier"),
        ("Axe +5 (1d8+3x2)", "“1d8+3x2”"),
        ("Axe +5 (1d8*2)", "“1d8*2”"),
        ("Axe +5 (1d8+19-20)", "“1d8+19-20”"),
        ("Axe +5 (1d8 plus 1d6 fier)", "“fier”"),
        ("Axe +5 (1d8 or 1d10)", "or 1d10"),
        ("Axe +5 (1d8/x2/x3)", "more than one multiplier"),
        ("Axe +5 melee ranged (1d8)", "both melee and ranged"),
        ("Axe +500 (1d8)", "from -200 to 200"),
        ("Axe +5 (101d8)", "from 1 to 100"),
        ("0 claws +5 (1d8)", "from 1 to 100"),
        ("60 claws +5/+0 (1d8)", "100 swings"),
        (" or ".join(f"Axe +{bonus} (1d8)" for bonus in range(17)), "the limit is 16"),
        ("a" * 1_001, "1,000 characters"),
    ],
)
def test_what_is_refused(line, why):
    with pytest.raises(Refusal, match=re.escape(why)):
        weapons(line)


def test_the_reference_page_is_true():
    page = (Path(__file__).parents[3] / "docs" / "reference.md").read_text(encoding="utf-8")
    read, refused = (
        re.findall(r"`(.+?)`", " ".join(re.findall(r"^\| (`.*?`) \|", page.split(heading)[1].split("\n#")[0], re.M)))
        for heading in ("## Attack lines", "## What is refused")
    )
    assert len(read) > 10 and len(refused) > 5 and all(map(weapons, read))
    for line in refused:
        with pytest.raises(Refusal):
            weapons(line)

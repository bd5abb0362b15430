"""A monster's figures add up by the SRD's rules, except where the SRD itself prints otherwise."""

import json
import re
from importlib import resources

import pytest

LINES = resources.files("bot.srd").joinpath("data", "monsters.jsonl").read_text("utf-8").splitlines()
ROWS = {row["name"]: row for row in map(json.loads, LINES)}

SIZES = ("fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal")
AC_FOR_SIZE = dict(zip(SIZES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
GRAPPLE_FOR_SIZE = dict(zip(SIZES, (-16, -12, -8, -4, 0, 4, 8, 12, 16), strict=True))
NOT_AGAINST_TOUCH = {"armor", "shield", "natural"}
AC_TYPES = NOT_AGAINST_TOUCH | {"deflection", "dodge", "insight", "luck", "profane", "sacred", ""}

# Base attack for each hit die, in quarters.
GOOD, AVERAGE, POOR = 4, 3, 2
PROGRESSION = {
    **dict.fromkeys(("dragon", "magical beast", "monstrous humanoid", "outsider"), GOOD),
    **dict.fromkeys(("aberration", "animal", "construct", "elemental", "giant", "humanoid"), AVERAGE),
    **dict.fromkeys(("ooze", "plant", "vermin"), AVERAGE),
    **dict.fromkeys(("fey", "undead"), POOR),
}
# One for each group of hit dice, in the order printed.
WITH_CLASS_LEVELS = {
    "Aboleth Mage, 10th-Level Wizard": (AVERAGE, POOR),
    "Celestial Charger, 7th-Level Cleric": (GOOD, AVERAGE),
    "Frost Giant Jarl, 8th-Level Blackguard": (AVERAGE, GOOD),
    "Mummy Lord, 10th-Level Cleric": (POOR, AVERAGE),
    "Ogre, 4th-Level Barbarian": (AVERAGE, GOOD),
    "Troll Hunter, 6th-Level Ranger": (AVERAGE, GOOD),
    "Werewolf Lord, Dire Wolf Form": (GOOD, AVERAGE),
    "Werewolf Lord, Human Form": (GOOD, AVERAGE),
    "Werewolf Lord, Hybrid Form": (GOOD, AVERAGE),
}
RACIAL_GRAPPLE = {"Choker": 4, "Squid": 4, "Squid, Giant": 4}

# What the SRD prints where the plain sum gives something else.
PRINTED_AC = {  # normal, touch, flat-footed
    "Bat Swarm": (16, 14, 12),
    "Ghast": (17, 12, 14),
    "Girallon": (16, 12, 15),
    "Grig": (18, 16, 16),
    "Mimic": (15, 10, 15),
    "Mohrg": (23, 14, 14),
    "Monstrous Centipede, Colossal": (20, 4, 18),  # +2 for Dex 13
    "Shrieker": (8, 5, 8),  # -5 for having no Dexterity
    "Snake, Huge Viper": (15, 10, 15),
    "Spectre": (15, 15, 13),
    "Titan": (38, 8, 38),  # nothing for Dex 12, as its half-plate allows none
    "Vargouille": (12, 11, 11),
    "Wyvern Zombie": (20, 8, 20),  # -2 for being Large
}
PRINTED_GRAPPLE = {
    "Bebilith": 29,  # without its Improved Grapple
    "Iron Golem": 28,
    "Monstrous Scorpion, Small": -4,  # by Dexterity, as its entry allows
    "Monstrous Scorpion, Tiny": -8,  # by Dexterity, as its entry allows
    "Nightcrawler": 45,  # each nightshade is 2 over, which is its aura's bonus on attacks
    "Nightwalker": 34,
    "Nightwing": 28,
    "Octopus": 2,
    "Shrieker": -4,  # -5 for having no Strength
    "Werewolf Lord, Hybrid Form": 27,
}
PRINTED_BASE_ATTACK = {"Iron Golem": 12}


def having(key):
    return {name: row for name, row in ROWS.items() if key in row}


def modifier(row, ability):
    score = row["abilities"][ability]
    return 0 if score is None else (score - 10) // 2


def armor_classes(row):
    def worth(types):
        return sum(amount for kind, amount in row["ac_parts"] if kind in types)

    dex = modifier(row, "dex")
    normal = 10 + AC_FOR_SIZE[row["size"]] + dex + worth(AC_TYPES)
    return normal, normal - worth(NOT_AGAINST_TOUCH), normal - max(dex, 0) - worth({"dodge"})


def grapple(row):
    extra = RACIAL_GRAPPLE.get(row["name"], 0) + 4 * ("Improved Grapple" in row.get("feats", ()))
    return row["base_attack"] + modifier(row, "str") + GRAPPLE_FOR_SIZE[row["size"]] + extra


def base_attack(row):
    """A fraction of a hit die counts as one."""
    dice = [int(count) for count in re.findall(r"(\d+)(?:/\d+ ?)?d", row["hit_dice"])]
    if row["name"] in WITH_CLASS_LEVELS:
        return sum(count * rate // 4 for count, rate in zip(dice, WITH_CLASS_LEVELS[row["name"]], strict=True))
    return sum(dice) * (GOOD if "1st-Level Warrior" in row["name"] else PROGRESSION[row["type"]]) // 4


def test_armor_class_is_the_sum_of_its_parts():
    printed = {name: (row["ac"], row["touch"], row["flat_footed"]) for name, row in having("ac_parts").items()}
    assert {name: ac for name, ac in printed.items() if ac != armor_classes(ROWS[name])} == PRINTED_AC


def test_grapple_is_base_attack_strength_and_size():
    odd = {name: row["grapple"] for name, row in having("grapple").items() if row["grapple"] != grapple(row)}
    assert odd == PRINTED_GRAPPLE


def test_base_attack_follows_type_and_hit_dice():
    rows = having("hit_dice").items()
    odd = {name: row["base_attack"] for name, row in rows if row["base_attack"] != base_attack(row)}
    assert odd == PRINTED_BASE_ATTACK


def test_only_swarms_and_those_without_strength_lack_a_grapple():
    for name, row in having("hit_dice").items():
        cannot = "swarm" in row.get("subtypes", ()) or row["abilities"]["str"] is None
        assert ("grapple" not in row) == cannot or name in ("Formian Queen", "Shrieker"), name


def test_every_core_monster_has_its_figures_in_the_agreed_words():
    core = having("speed")
    assert len(core) == 582 and core.keys() == having("ac_parts").keys()
    assert core.keys() - having("alignment").keys() == {"Cloud Giant", "Homunculus"}
    for name, row in core.items():
        assert row["speed"] and row["speed"].keys() <= {"land", "fly", "swim", "climb", "burrow"}, name
        assert {kind for kind, _ in row["ac_parts"]} <= AC_TYPES, name
        assert re.fullmatch("[LNC][GE]|[LC]N|[LNCGE]", row.get("alignment", "N")), name
        assert ("skills" in row) == ("feats" in row) == (" Dragon, " not in name), name
        for each in (*row.get("skills", ()), *row.get("feats", ())):
            assert re.fullmatch(r"[A-Z][A-Za-z -]+[a-z]( \((?!any)[^()]+\))?", each), name


KNOWN = {
    "Azer": {"ac_parts": [["natural", 6], ["armor", 4], ["shield", 2]], "speed": {"land": 20}, "alignment": "LN"},
    "Air Elemental, Medium": {
        "base_attack": 3,
        "grapple": 4,
        "speed": {"fly": 100},
        "skills": {"Listen": 3, "Spot": 4},
        "feats": ["Dodge", "Flyby Attack", "Improved Initiative", "Weapon Finesse"],
    },
    "Air Elemental, Elder": {"base_attack": 18, "grapple": 32, "skills": {"Listen": 29, "Spot": 29}},
    "Angel, Astral Deva": {"alignment": "G", "subtypes": ["angel", "extraplanar", "good"]},
    "Blue Dragon, ancient": {
        "base_attack": 33,
        "grapple": 57,
        "ac_parts": [["natural", 32]],
        "alignment": "LE",
        "speed": {"land": 40, "burrow": 20, "fly": 200},
    },
    "Black Dragon, wyrmling": {"base_attack": 4, "grapple": -4, "speed": {"land": 60, "fly": 100, "swim": 60}},
    "Giant Ant, Soldier": {"base_attack": 1, "grapple": 3, "speed": {"land": 50, "climb": 20}, "alignment": "N"},
    "Harpy Archer, 7th-Level Fighter": {"ac_parts": [["natural", 1], ["armor", 6], ["deflection", 1]]},
    "Lantern Archon": {
        "base_attack": 1,
        "grapple": -8,
        "feats": ["Improved Initiative"],
        "skills": {
            "Concentration": 4,
            "Diplomacy": 4,
            "Knowledge (the planes)": 2,
            "Listen": 4,
            "Sense Motive": 4,
            "Spot": 4,
        },
    },
    "Lemure": {"skills": {}, "feats": [], "ac_parts": [["natural", 4]]},
    "Minor Xorn": {
        "skills": {
            "Hide": 10,
            "Intimidate": 3,
            "Knowledge (dungeoneering)": 6,
            "Listen": 6,
            "Move Silently": 3,
            "Search": 6,
            "Spot": 8,
            "Survival": 6,
        },
    },
    "Owlbear Skeleton": {
        "grapple": 11,
        "abilities": {"str": 21, "dex": 14, "con": None, "int": None, "wis": 10, "cha": 1},
    },
    "Spectre": {"base_attack": 3, "grapple": None, "ac_parts": [["deflection", 2]]},
    "Werewolf, Wolf Form": {"feats": ["Improved Initiative", "Iron Will", "Stealthy", "Track", "Weapon Focus (bite)"]},
}


@pytest.mark.parametrize(("name", "figures"), KNOWN.items())
def test_a_known_monster(name, figures):
    assert {key: ROWS[name].get(key) for key in figures} == figures

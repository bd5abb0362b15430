"""Every proposal of the builder, held to the SRD's rules as they are restated here."""

import re
from collections import Counter
from itertools import pairwise

import pytest

from bot.core.armory import table
from bot.core.refusal import Refusal
from bot.model.stats import Stat
from bot.model.table import Table
from bot.rules.character import advancement, choices, saved_weapons
from bot.rules.character.builder import draft, proposing
from bot.rules.character.builder.draft import Draft, Part
from bot.rules.play import Play
from bot.rules.stats import abilities, weapon_lines
from bot.srd import proposals, spells
from bot.srd.index import csv_rows
from tests.support.harness import LoadedDice
from tests.support.tables import make_proposed

RACES = {
    "human": {}, "half-elf": {}, "dwarf": {"con": 2, "cha": -2}, "elf": {"dex": 2, "con": -2},
    "gnome": {"con": 2, "str": -2}, "half-orc": {"str": 2, "int": -2, "cha": -2}, "halfling": {"dex": 2, "str": -2},
}  # fmt: skip
# Skill points, base attack in quarters, and the score that casts.
CLASSES = {
    "barbarian": (4, 4, None), "bard": (6, 3, "cha"), "cleric": (2, 3, "wis"), "druid": (4, 3, "wis"),
    "fighter": (2, 4, None), "monk": (4, 3, None), "paladin": (2, 4, "wis"), "ranger": (6, 4, "wis"),
    "rogue": (8, 3, None), "sorcerer": (2, 2, "cha"), "wizard": (2, 2, "int"),
}  # fmt: skip
ALIGNMENTS = {"barbarian": "[NC].?", "bard": "[NC].?", "druid": ".?N|N.", "monk": "L.", "paladin": "LG"}
BONUS_LEVELS = {"fighter": (1, *range(2, 21, 2)), "monk": (1, 2, 6), "wizard": (5, 10, 15, 20)}
OF_A_MONK = {
    1: ("Improved Grapple", "Stunning Fist"),
    2: ("Combat Reflexes", "Deflect Arrows"),
    6: ("Improved Disarm", "Improved Trip"),
}
NO_PREREQUISITE = (
    "Improved Initiative, Great Fortitude, Iron Will, Lightning Reflexes, Alertness, Toughness, Point Blank Shot, "
    "Spell Focus, Spell Penetration, Empower Spell, Extend Spell, Maximize Spell, Quicken Spell, Silent Spell, "
    "Blind-Fight, Combat Reflexes, Improved Unarmed Strike, Athletic, Stealthy"
)
PREREQUISITES = {name: {} for name in NO_PREREQUISITE.split(", ")} | {
    "Augment Summoning": {"feats": ["Spell Focus (conjuration)"]},
    "Cleave": {"str": 13, "feats": ["Power Attack"]},
    "Combat Expertise": {"int": 13},
    "Dodge": {"dex": 13},
    "Extra Turning": {"cleric": 1},
    "Great Cleave": {"str": 13, "attack": 4, "feats": ["Cleave", "Power Attack"]},
    "Greater Spell Focus": {"feats": ["Spell Focus ({})"]},
    "Greater Spell Penetration": {"feats": ["Spell Penetration"]},
    "Greater Weapon Focus": {"fighter": 8, "feats": ["Weapon Focus ({})"]},
    "Greater Weapon Specialization": {
        "fighter": 12,
        "feats": ["Greater Weapon Focus ({})", "Weapon Specialization ({})"],
    },
    "Improved Bull Rush": {"str": 13, "feats": ["Power Attack"]},
    "Improved Critical": {"attack": 8},
    "Improved Feint": {"int": 13, "feats": ["Combat Expertise"]},
    "Improved Turning": {"cleric": 1},
    "Mobility": {"dex": 13, "feats": ["Dodge"]},
    "Power Attack": {"str": 13},
    "Precise Shot": {"feats": ["Point Blank Shot"]},
    "Quick Draw": {"attack": 1},
    "Rapid Shot": {"dex": 13, "feats": ["Point Blank Shot"]},
    "Weapon Finesse": {"attack": 1},
    "Weapon Focus": {"attack": 1},
    "Weapon Specialization": {"fighter": 4, "feats": ["Weapon Focus ({})"]},
}
TREASURE = (3, 6, 9, 12, 16, 20, 26, 34, 45, 58, 75, 98, 130, 170, 220, 280, 360, 470, 610)  # In hundreds of gp.
KINDS = {row["name"]: row["kind"] for row in csv_rows("feats.csv")}
CLASS_SKILLS = {row["name"]: row["skills"].split(";") for row in csv_rows("classes.csv")}
SPELL_TABLES = csv_rows("spell_slots.csv")


def new_play():
    return Play(Table(), LoadedDice(), 1)


def proposed(class_name, level=1, race="human", **own):
    return proposing.of(new_play(), Draft(class_name, level, race, {Part[k.upper()]: v for k, v in own.items()}))


def spell_row(class_name, which, level):
    row = [each for each in SPELL_TABLES if (each["class"], each["table"]) == (class_name, which)][level - 1]
    return {n: int(row[str(n)]) for n in range(10) if row[str(n)]}


def check_scores(history, race):
    assert sorted(score - RACES[race].get(key, 0) for key, score in history[0].items()) == [8, 10, 12, 13, 14, 15]
    rises = [now[key] - was[key] for was, now in pairwise(history) for key in now]
    assert min(rises, default=0) >= 0
    assert sum(history[-1].values()) - sum(history[0].values()) == len(history) // 4


def check_skills(sheet, name, history):
    each = [max(1, CLASSES[name][0] + at["int"] // 2 - 5) + (sheet.race == "human") for at in history]
    costs = [r.halves / 2 if r.skill.stat in CLASS_SKILLS[name] else r.halves for r in sheet.ranks]
    assert sum(costs) == 3 * each[0] + sum(each)
    assert all(cost == int(cost) <= len(history) + 3 for cost in costs)


def check_feats(sheet, name, history):
    """They are listed in the order taken, and a level's bonus feat before its other."""
    general = [1, *[1] * (sheet.race == "human"), *range(3, 21, 3), *(13, 16, 19) * (name == "rogue")]
    openings = sorted([(n, "bonus") for n in BONUS_LEVELS.get(name, ())] + [(n, "general") for n in general])
    held = []
    for (level, sort), feat in zip([each for each in openings if each[0] <= len(history)], sheet.feats, strict=True):
        assert feat.written not in held
        held.append(feat.written)
        if (sort, name) == ("bonus", "monk"):
            assert feat.name in OF_A_MONK[level]
            continue
        assert sort == "general" or KINDS[feat.name] == {"fighter": "fighter", "wizard": "metamagic"}[name]
        reached = {name: level, "attack": level * CLASSES[name][1] // 4, **history[level - 1]}
        for what, need in PREREQUISITES[feat.name].items():
            if what == "feats":
                assert {each.format(feat.choice) for each in need} <= set(held), feat
            else:
                assert reached.get(what, 0) >= need, feat


def check_gear(sheet, name, level):
    wealth = 100 * (200 + 300 * sum(TREASURE[: level - 1]))
    assert wealth // 4 < sum(each.price * each.count for each in sheet.items) <= wealth
    assert any(table.arm_named(each.item).ranged for each in sheet.items if weapon_lines.is_a_weapon(each.item))
    assert any(each.item.startswith("Potion of cure") for each in sheet.items)
    if name == "druid":
        assert not any(re.search("steel|mail|chain|plate", e.item) for e in sheet.items if "hide" not in e.item.lower())


def check_spells(sheet, name, history):
    level, key = len(history), CLASSES[name][2]
    known = Counter(dict(spells.every()[spell].levels)[name] for _, spell in sheet.magic.known)
    assert len(set(sheet.magic.known)) == len(sheet.magic.known)
    if key is None or (name in ("paladin", "ranger") and level < 4):
        assert not known
        return
    score = abilities.score(sheet, Stat(key))
    castable = [n for n, count in spell_row(name, "per_day", level).items() if count or 0 < n <= score // 2 - 5]
    assert score >= 10 + max(castable, default=0)
    if name == "wizard":
        assert known.total() == 3 + history[0]["int"] // 2 - 5 + 2 * (level - 1)
        assert all(
            sum(c for n, c in known.items() if n >= top) <= 2 * (level - 2 * top + 2) for top in known if top > 1
        )
    elif name in ("sorcerer", "bard"):
        assert known == {n: count for n, count in spell_row(name, "known", level).items() if n in castable}


@pytest.mark.parametrize("name", CLASSES)
def test_every_proposal_is_legal(name):
    for race in RACES:
        history = []
        for level in range(1, 21):
            sheet, _, notes = proposed(name, level, race)
            history.append(dict(sheet.abilities))
            assert (sheet.levels.classes, sheet.race) == (((name, level),), race)
            check_scores(history, race)
            check_skills(sheet, name, history)
            check_feats(sheet, name, history)
            check_gear(sheet, name, level)
            check_spells(sheet, name, history)
            assert re.fullmatch(ALIGNMENTS.get(name, "..?"), sheet.alignment)
            options = {"cleric": 2, "ranger": 1 + level // 5 + (level > 1), "rogue": level >= 10}.get(name, 0)
            assert len(sheet.levels.options) == options
            # So nothing is unfamiliar, unlisted, left unworn or left to choose.
            assert [each for each in notes if not each.startswith(("Favored", "Kept as a name, and"))] == []


def test_every_spell_that_a_class_likes_is_on_its_list():
    for name, likes in proposals.listed().classes.items():
        assert all(name in dict(spells.every()[each].levels) for each in likes.spells)


def test_a_first_level_dwarf_fighter():
    sheet = proposed("fighter", 1, "dwarf").sheet
    assert dict(sheet.abilities) == {"str": 15, "dex": 13, "con": 16, "int": 10, "wis": 12, "cha": 6}
    assert sheet.max_hp == 13
    assert [each.written for each in sheet.feats] == ["Weapon Focus (longsword)", "Power Attack"]


@pytest.mark.parametrize(("name", "weapon"), [("monk", "unarmed strike"), ("ranger", "longbow"), ("rogue", "rapier")])
def test_an_attack_that_names_no_weapon_uses_the_class_s_own(name, weapon):
    assert weapon in saved_weapons.usual(proposed(name, 9).sheet).name.lower()


def test_the_proposals_follow_what_was_typed():
    sheet = proposed("fighter", 4, scores="12 10 10 18 10 10", gear="net, warhammer, sling").sheet
    check_skills(sheet, "fighter", [dict(sheet.abilities)] * 4)
    check_feats(sheet, "fighter", [dict(sheet.abilities)] * 4)
    assert [each.choice for each in sheet.feats if each.name == "Weapon Specialization"] == ["warhammer"]


@pytest.mark.parametrize("scores", ["3 3 3 3 3 3", "30 30 30 30 30 30"])
@pytest.mark.parametrize("name", CLASSES)
def test_any_scores_get_legal_skills_and_feats(name, scores):
    sheet = proposed(name, 20, scores=scores).sheet
    check_skills(sheet, name, [dict(sheet.abilities)] * 20)
    check_feats(sheet, name, [dict(sheet.abilities)] * 20)


def test_a_specialist_is_proposed_no_spell_of_a_school_given_up():
    sheet = proposed("wizard", 9, options="conjurer, no evocation, no illusion").sheet
    assert len(sheet.magic.known) == 21
    assert not {spells.every()[name].school for _, name in sheet.magic.known} & {"evocation", "illusion"}


def test_what_breaks_the_rules_is_kept_and_said_to():
    notes = proposed("paladin", skills="Ride 4, Hide 2", feats="Iron Will", alignment="CE").notes
    assert notes == ["Feats: 1 listed, and their levels give 2.", "By the rules a paladin is lawful good."]
    assert proposed("paladin", skills="Hide 2").notes == ["Those skills cost 4 points, and their levels give 8."]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("Ftr 6", ("fighter", 6)), (" BARD ", ("bard", 1)), ("7", ("", 7)), ("cleric 3 (Fire, Sun)", ("cleric", 3))],
)
def test_levels_alone_begin_a_draft(typed, expected):
    begun = draft.begun(typed, None)
    assert (begun.class_name, begun.level) == expected


@pytest.mark.parametrize("typed", ["fighter 2 / rogue 1", "warrior 3", "wizard 21", "bard 2 / 2d8"])
def test_other_levels_are_sent_to_the_whole_command(typed):
    with pytest.raises(Refusal, match="one base class"):
        draft.begun(typed, None)


def notes_of_a_level(class_name, level, gained):
    play = new_play()
    character = make_proposed(play, "Ana", class_name, level)
    play.events.clear()
    advancement.advance(play, character, gained, 1)
    return [note for each in play.events for note in getattr(each, "notes", ())]


@pytest.mark.parametrize(
    ("class_name", "level", "gained", "told"),
    [
        (
            "sorcerer",
            3,
            "sorcerer",
            ["New sorcerer spells to learn: 1 of level 0 and 1 of level 2."],
        ),
        ("bard", 1, "bard", ["New bard spells to learn: 1 of level 0 and 2 of level 1."]),
        ("wizard", 4, "wizard", ["Their spellbook gains 2 spells of up to level 3."]),
        ("rogue", 1, "wizard", ["Their spellbook gains 5 spells of up to level 1."]),
        ("wizard", 4, "fighter", []),
        ("cleric", 4, "cleric", []),
    ],
)
def test_a_new_level_says_what_spells_it_adds(class_name, level, gained, told):
    assert notes_of_a_level(class_name, level, gained) == told


def test_an_increase_of_intelligence_counts_for_the_skill_points_of_its_own_level():
    play = new_play()
    advancement.advance(play, make_proposed(play, "Ana", "wizard", 3, "elf"), "wizard", 1)
    choices.raise_score(play, play.table.characters[0], Stat.INT)
    assert play.table.characters[0].hit_dice[0].skill_points == 2 + 3

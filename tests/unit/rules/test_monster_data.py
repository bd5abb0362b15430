"""The table of powers, against the Special Attacks lines of the SRD's tables."""

import re
from pathlib import Path

import pytest

from bot.model.use import Situation
from bot.rules.actions import available
from bot.rules.powers.monsters import innate, monster_powers, special_attacks
from bot.srd import monsters, powers, spell_like, spells
from tests.support.monsters import MONSTER, facing

PRINTED = dict(line.split("|") for line in Path(__file__).with_name("special_attacks.txt").read_text().splitlines())
DRAGONS = [
    row["name"] for row in monsters.index().rows if re.match("(Great Wyrm|Adult|Wyrmling) .*Dragon$", row["name"])
]
# The weapons' own properties, the derro's choice of venom and the howler's number of quills.
NOT_POWERS = {"disruption", "vorpal", "holy", "slaying", "poison", "strikes 1d4 times"}


def accounts_for(monster, attack):
    if attack == "poison":
        return any(each.poison for each in innate.strikes(monster))
    if attack == "ferocity":
        return "ferocity" in monster.defenses.traits
    if attack == "spells":
        return bool(monster_powers.casts_as(monster))
    own_spells = [each.spell for each in spell_like.abilities(monster.monster)]
    if attack in ("spell-like abilities", "psionics"):
        return bool(own_spells)
    return attack in own_spells or any(attack in each.name.lower() for each in innate.of(monster))


def test_every_printed_special_attack_is_applied_or_named():
    assert sum("improved grab" in each for each in PRINTED.values()) >= 72
    sheets = {name: monsters.find(name) for name in PRINTED}
    missing = [
        (n, each) for n, line in PRINTED.items() for each in line.split(", ") if not accounts_for(sheets[n], each)
    ]
    assert not missing


def test_every_row_has_a_monster_and_does_or_says_something():
    listed = [row["name"] for row in monsters.index().rows] + ["Celestial Dog", "Fiendish Wolf"]
    sizes = {row["name"]: monsters.figures_of(row)["size"] for row in monsters.index().rows}
    exact = {each for patterns, _ in powers.rows() for each in patterns if "*" not in each}
    assert {each.removeprefix("!") for each in exact} <= set(listed)
    found = {each for name in listed for each in powers.of(name, sizes.get(name, "small"))}
    assert found == {powers.read(written) for _, written in powers.rows()}
    by_their_name = ("single", "ready", "printed", "pounce", "breath", "heads", "split", "mist", "yields")
    by_their_name += ("undying", "pushes", "unflanked", "sees")
    assert all(each.does or each.left or each.when in by_their_name for each in found)


def test_every_power_can_be_built_and_no_rider_is_dropped_or_doubled():
    for name in (*PRINTED, *DRAGONS):
        play = facing(name)
        monster = play.get(MONSTER)
        for option in monster_powers.options(play.table, monster):
            assert option.spent or all(option.build(each) for each in option.choices() or [None]), name
        for each in innate.of(monster, "held", "drain", "struck", "spell"):
            assert not each.does or innate.action(each, monster, lost=1, critical=0).steps, name
        for each in innate.of(monster, "hit", "charge"):
            assert any(innate.rides_on(each, strike) for strike in innate.strikes(monster)), name
        left = NOT_POWERS | {each.left for each in innate.of(monster)}
        for action in available.repertoire(monster):
            for roll in special_attacks.added_to(action, monster, Situation()).attack_rolls:
                assert set(roll.attack.riders) <= left, name


def test_every_spell_like_ability_is_a_spell():
    abilities = [each for row in monsters.index().rows for each in spell_like.abilities(row["name"])]
    assert len(abilities) > 500
    assert not [each.spell for each in abilities if not spells.exact(each.spell)]


@pytest.mark.parametrize(
    ("monster", "spell", "level", "dc", "detail"),
    [
        ("Ogre Mage", "Cone of cold", 9, 18, "1 left"),
        ("Pit Fiend", "Fireball", 18, 21, "at will"),
        ("Bralani", "Lightning bolt", 6, 15, "2 left"),
    ],
)
def test_a_spell_like_ability_has_its_printed_figures(monster, spell, level, dc, detail):
    play = facing(monster)
    option = next(each for each in monster_powers.spell_like(play.table, play.get(MONSTER)) if each.name == spell)
    assert (option.build(None).level, option.build(None).dc, option.detail) == (level, dc, detail)


def test_a_dragon_casts_by_its_age():
    assert monster_powers.casts_as(monsters.find("adult black dragon")) == {"sorcerer": 3}
    assert monster_powers.casts_as(monsters.find("young black dragon")) == {}
    assert [each.spell for each in spell_like.abilities("Old Black Dragon")] == ["darkness", "plant growth"]

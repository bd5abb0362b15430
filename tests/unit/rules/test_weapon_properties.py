"""Magic weapons in play. A fighter of level 1 with scores of 10 attacks AC 10, and every die is scripted."""

import pytest

from bot.core.value import replace
from bot.model.action import ActionKind
from bot.model.events import of_kind
from bot.model.events.attack import AttackRolled, Result
from bot.model.item import Item
from bot.model.stats import ArmorClass
from bot.model.use import Situation
from bot.parse.attacks import weapons
from bot.rules.actions import building
from bot.rules.actions.perform import perform
from bot.rules.stats import weapon_lines
from bot.srd.index import barred_rows
from tests.support.casting import full_sheet
from tests.support.tables import A_GM, playing
from tests.unit.rules.test_building import built

UNDEAD = {"creature_type": "undead", "unliving": True}
FIEND = {"creature_type": "outsider", "subtypes": ("evil",), "alignment": "CE"}


def attack(weapon, *faces, kind=ActionKind.ATTACK, by=None, foe=None, seed=None, **target):
    attacker = by or built(gear="" if "(" in weapon else weapon)
    line = weapons(weapon)[0] if "(" in weapon else weapon_lines.of(attacker)[0]
    foe = replace(foe, id=2, name="Foe") if foe else full_sheet(2, "Foe", **target)
    play = playing(attacker, foe, faces=faces, seed=seed)
    perform(play, building.attack_by(attacker, building.attack(line, kind), (2,), A_GM, Situation()))
    return play


@pytest.mark.parametrize(
    ("weapon", "target", "faces", "damage"),
    [
        ("+1 holy longsword", {"alignment": "LE"}, (10, 4, 3, 3), 11),
        ("+1 holy longsword", {}, (10, 4), 5),
        ("+1 axiomatic holy longsword", FIEND, (10, 4, 1, 1, 1, 1), 9),
        ("+1 undead bane longsword", UNDEAD, (6, 4, 3, 3), 13),
        ("+1 evil outsider bane longsword", FIEND, (6, 4, 3, 3), 13),
        ("+1 evil outsider bane longsword", {"alignment": "CE"}, (6,), 0),
        ("+1 flaming burst longsword", {}, (10, 4, 2), 7),
        ("+1 flaming burst battleaxe", {}, (20, 10, 4, 4, 4, 2, 10, 10), 37),
        ("+1 icy burst longsword", UNDEAD, (19, 10, 4, 2, 10), 17),
        ("+1 keen longsword", {}, (17, 10, 4, 4), 10),
        ("+1 brilliant energy longsword", UNDEAD, (10,), 0),
        ("sun blade", UNDEAD | {"alignment": "NE"}, (10, 5, 5), 18),
        ("+1 flaming longsword +2 (1d8+1)", {}, (10, 4, 2), 7),
        ("+1 flaming longsword +2 (1d8+1 plus 1d6 fire)", {}, (10, 4, 2), 7),
        ("+1 holy longsword +2 (1d8+1 plus 2d6)", FIEND, (10, 4, 3, 3), 11),
        ("Frost giant slam +2 (1d8+1)", {}, (10, 4), 5),
    ],
)
def test_a_hit_deals_what_the_weapon_adds_once(weapon, target, faces, damage):
    assert attack(weapon, *faces, **target).get(2).health.damage == damage


def test_vicious_wounding_and_merciful():
    vicious = attack("+1 vicious longsword", 10, 4, 3, 3, 2)
    assert [each.health.damage for each in vicious.table.characters] == [2, 11]
    assert attack("+1 wounding longsword", 20, 10, 4, 4).get(2).health.lost("con") == 1
    assert not attack("+1 wounding longsword", 10, 4, **UNDEAD).get(2).health.losses
    merciful = attack("+1 merciful longsword", 8, 4, 3).get(2).health
    assert (merciful.damage, merciful.nonlethal) == (0, 8)


@pytest.mark.parametrize(
    ("weapon", "target", "faces", "dies"),
    [
        ("+1 vorpal longsword", {}, (20, 10, 1, 1), True),
        ("+1 vorpal longsword", {}, (19, 10, 1, 1), False),
        ("+1 vorpal longsword", {}, (20, 2, 1), False),
        ("+1 heavy mace of disruption", UNDEAD | {"npc": True}, (10, 1, 13), True),
        ("+1 heavy mace of disruption", UNDEAD | {"npc": True}, (10, 1, 14), False),
        ("mace of smiting", {"creature_type": "construct", "unliving": True}, (20, 10, 1), True),
    ],
)
def test_some_weapons_slay(weapon, target, faces, dies):
    assert attack(weapon, *faces, **target).get(2).dead == dies


@pytest.mark.parametrize("weapon", ["+1 longsword of speed", "+1 speed longsword +2/+2 (1d8+1)"])
def test_speed_gives_one_more_attack(weapon):
    assert len(of_kind(AttackRolled, attack(weapon, 2, 2, kind=ActionKind.FULL_ATTACK).events)) == 2


def test_brilliant_energy_passes_armor_and_seeking_passes_a_cloak():
    knight = built(gear="+1 full plate, heavy steel shield, ring of protection +2")
    assert attack("+1 brilliant energy longsword", 10, 1, foe=knight).get(2).health.damage == 2
    assert not attack("+1 brilliant energy longsword", 9, foe=knight).get(2).health.damage
    blurred = built(gear="minor cloak of displacement")
    assert of_kind(AttackRolled, attack("longbow", 10, 20, foe=blurred).events)[0].result is Result.CONCEALED
    assert attack("+1 seeking longbow", 10, 1, foe=blurred).get(2).health.damage == 2


@pytest.mark.parametrize(("percentile", "dice", "damage"), [(25, (4,), 4), (26, (4, 4), 8)])
def test_light_fortification_turns_a_quarter_of_critical_hits(percentile, dice, damage):
    foe = built("fighter 5", gear="+1 padded of light fortification")
    assert attack("longsword", 20, 15, percentile, *dice, foe=foe).get(2).health.damage == damage


def test_special_arrows_lend_their_magic_until_they_run_out():
    archer = built("fighter 6", gear="+1 longbow")
    archer = replace(archer, items=(*archer.items, Item("+2 flaming arrows", 1, equipped=True)))
    play = attack("", 2, 4, 3, 8, 4, kind=ActionKind.FULL_ATTACK, by=archer, ac=ArmorClass(10, 10, 10))
    assert play.get(2).health.damage == (4 + 2 + 3) + (4 + 1)
    assert [each.item for each in play.get(1).items] == ["+1 longbow"]


def test_every_property_can_strike_anything():
    for seed, row in enumerate(barred_rows("weapon_properties.txt")):
        for target in ({}, UNDEAD, FIEND):
            attacker = built(gear="longsword")
            line = weapon_lines.of(attacker)[0]
            line = replace(line, routine=(replace(line.routine[0], abilities=(row["name"],)),))
            play = playing(attacker, full_sheet(2, "Foe", npc=True, **target), seed=seed)
            perform(play, building.attack_by(attacker, building.attack(line), (2,), A_GM, Situation(faces=(20, 19))))
            assert of_kind(AttackRolled, play.events)[0].result is not Result.MISS

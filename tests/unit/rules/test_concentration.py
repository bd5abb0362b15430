"""Concentration and antimagic, with figures from the SRD. Ana is a cleric 10 with Concentration +5."""

import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Moment
from bot.model.character import Feat
from bot.model.events import of_kind
from bot.model.events.powers import Checked
from bot.model.health import Rest
from bot.model.item import Item
from bot.model.skills import Ranks, Skill
from bot.model.stats import ABILITIES, Stat
from bot.model.use import Situation, Use
from bot.rules.actions import available, building
from bot.rules.actions.option import Group
from bot.rules.actions.perform import perform
from bot.rules.combat import turns
from bot.rules.effects import ending, triggers
from bot.rules.magic import casting, shaping, using
from bot.rules.powers.items import weapon_properties
from bot.rules.stats import weapon_lines
from bot.rules.stats.figures import Circumstances, stat
from bot.srd import monsters
from tests.support.casting import cast, full_sheet
from tests.support.tables import A_GM, playing, strike, swing

FAIL, HIT = 2, 15


def at_the_table(*faces, **sheet):
    ana = full_sheet(ranks=(Ranks(Skill(Stat.CONCENTRATION), 10),), **sheet)
    return playing(ana, full_sheet(2, "Bo", level=1), faces=faces)


def action(play, name, metamagic="", choice=None):
    return casting.option(play.table, play.get(1), name, shaping.read(metamagic), 10, 15).build(choice)


def checks(play, name="Dispel magic", metamagic="", choice="Area"):
    return [(each.dc, each.bonus) for each in action(play, name, metamagic, choice).hurdles]


def held(play, who):
    turns.settle(play)
    return {each.name: each.rounds for each in play.get(who).effects}


def test_casting_defensively_and_combat_casting():
    assert checks(at_the_table()) == []
    assert checks(at_the_table(), metamagic="defensively") == [(18, 5)]
    assert checks(at_the_table(feats=(Feat("Combat Casting"),)), metamagic="defensively") == [(18, 9)]
    shaped = shaping.read("empower, defensively")
    assert shaping.from_number(shaped.as_number()) == shaped


def test_a_spell_like_ability_can_be_used_defensively():
    play = playing(replace(monsters.find("Night hag"), id=1))
    [check] = casting.option(play.table, play.get(1), "Magic missile", shaping.read("defensively")).build(None).hurdles
    assert (check.dc, check.bonus) == (16, 19)


def test_half_of_the_last_continuous_damage_distracts_until_it_is_over():
    play = at_the_table(HIT, 4, 3, 1, 1, 1, 1)
    cast(play, "Acid arrow", 1, by=2, level=6)
    assert checks(play) == [(16, 5)]
    ending.run_out(play, play.get(1), 1)
    assert checks(play) == []


def test_damage_each_turn_distracts():
    play = at_the_table(1, 1, 1, 1, 1, 8)
    ana = cast(play, "Whirlwind", 1, by=2)
    play.put(triggers.set_off(play, Moment.TURN, ana, ana))
    assert checks(play) == [(17, 5)]


@pytest.mark.parametrize(("face", "kept"), [(13, True), (12, False)])
def test_damage_may_end_what_they_concentrate_on(face, kept):
    play = at_the_table(FAIL, face)
    cast(play, "Calm emotions", 2)
    strike(play, "6")
    assert [each.dc for each in of_kind(Checked, play.events)] == [18]
    assert held(play, 2) == ({"Calm emotions": 10} if kept else {})


def test_another_spell_ends_concentration_and_a_pattern_lingers_two_rounds():
    play = at_the_table(1, 1, FAIL)
    cast(play, "Hypnotic pattern", 2)
    assert held(play, 2) == {"Hypnotic pattern": None}
    cast(play, "Bless", 1)
    assert held(play, 2) == {"Hypnotic pattern": 2}


def test_the_dazed_stop_concentrating():
    play = at_the_table(FAIL, level=1)
    cast(play, "Summon swarm", choice="Bat Swarm")
    cast(play, "Daze", 1, by=2)
    assert held(play, 100) == {"Summoned": 2}


@pytest.mark.parametrize(("face", "kept"), [(11, True), (10, False)])
def test_a_spell_that_takes_a_round_is_lost_to_damage_in_that_round(face, kept):
    play = at_the_table(20, 1, face)
    turns.start(play, gm=1)
    perform(play, Use(action(play, "Enlarge person"), (2,), A_GM, 1))
    strike(play, "5")
    assert ("Enlarge person" in held(play, 2)) == kept


def test_antimagic_suppresses_what_they_wear_wield_and_use():
    gear = ("+2 chain shirt", "Ring of protection +3", "Belt of giant strength +4", "+3 flaming heavy mace")
    items = (*(Item(each, equipped=True) for each in gear), Item("Potion of fly"), Item("Acid"))
    scores = tuple((each, 10) for each in ABILITIES)
    play = playing(replace(full_sheet(), items=items, remainders=(), built=True, abilities=scores), full_sheet(2, "Bo"))
    assert stat(play.get(1), Stat.AC).value == 19
    ana = cast(play, "Antimagic field")
    mace = weapon_lines.of(ana)[0].routine[0]
    at = Circumstances(attack=mace, stated=mace.bonuses[0])
    assert (stat(ana, Stat.AC).value, stat(ana, Stat.ATTACK, at).value) == (14, 8)
    assert not (mace.extra or mace.qualities or weapon_properties.of(mace))
    potion, acid = available.known(play.table, ana, Group.ITEM)
    assert using.use(play, acid, ana, (2,), A_GM, Situation(), None)
    with pytest.raises(Refusal, match="antimagic"):
        using.use(play, potion, ana, (), A_GM, Situation(), None)


def test_concentrating_on_a_second_spell_ends_the_first_and_a_night_ends_that():
    play = at_the_table(FAIL)
    cast(play, "Calm emotions", 2)
    cast(play, "Silent image")
    assert (held(play, 1), held(play, 2)) == ({"Silent image": None}, {})
    assert not ending.run_out(play, play.get(1), ending.ROUNDS_OF_REST[Rest.NIGHT]).effects


def test_an_attack_ends_concentration():
    play = at_the_table(1, built=True)
    cast(play, "Detect magic")
    swing(play, building.attack(weapon_lines.of(play.get(1))[0]))
    assert held(play, 1) == {}


def test_a_spell_that_is_both_slow_and_sustained_takes_one_check():
    play = at_the_table(20, 1, 19, 1)
    turns.start(play, gm=1)
    perform(play, Use(action(play, "Storm of vengeance"), (2,), A_GM, 1))
    strike(play, "5")
    assert [each.dc for each in of_kind(Checked, play.events)] == [24] and held(play, 1) == {}

"""What swarms and golems make of a spell."""

import pytest

from bot.core.value import replace
from bot.model.events import of_kind
from bot.model.events.injury import Saved, Struck, Unaffected
from bot.srd import monsters
from tests.support.casting import cast, full_sheet
from tests.support.tables import playing


def against(name, damage=0, **dice):
    return playing(full_sheet(), replace(monsters.find(name), id=2).with_health(damage=damage), **dice)


@pytest.mark.parametrize("spell", ["Magic missile", "Disintegrate", "Scorching ray", "Slow", "Hold monster"])
def test_a_swarm_is_immune_to_what_picks_out_creatures(spell):
    play = against("Rat swarm")
    swarm = cast(play, spell, 2)
    assert of_kind(Unaffected, play.events) and not (swarm.health.damage or swarm.effects)


def test_a_swarm_takes_half_as_much_again_from_an_area():
    assert cast(against("Rat swarm", faces=[4, 1]), "Burning hands", 2, level=1).health.damage == 6


def test_a_hive_mind_can_be_charmed():
    assert cast(against("Hellwasp swarm", faces=[1]), "Charm monster", 2).effects


@pytest.mark.parametrize(("spell", "healed"), [("Fireball", 10), ("Flame strike", 5)])
def test_fire_mends_an_iron_golem_with_no_save_and_nothing_else_gets_through(spell, healed):
    play = against("Iron golem", damage=20, faces=[3] * 10)
    assert cast(play, spell, 2).health.damage == 20 - healed
    assert not of_kind(Saved, play.events)


def test_a_spells_damage_asks_for_no_label():
    play = against("Iron golem", faces=[15, 2, 2])
    cast(play, "Acid arrow", 2, level=2)
    assert [(each.dealt, each.assumed) for each in of_kind(Struck, play.events)] == [(4, None)]

"""Damage and timers that are worked out from an NPC's sheet. What players see must not depend on that figure."""

import pytest

from bot.core.value import replace
from bot.model.settings import System
from bot.model.stats import ArmorClass
from bot.model.use import Situation
from bot.rules.actions.perform import perform
from bot.rules.combat import turns
from bot.rules.powers import granted
from bot.srd import monsters
from bot.views.visibility import redaction
from bot.views.visibility.scene import Scene
from tests.support.casting import cast, full_sheet
from tests.support.monsters import facing, then, use
from tests.support.tables import A_GM, playing


def seen(play):
    return [*map(redaction.without_secrets, play.events), Scene(play.table).graves]


def against_an_npc(*d20s, system=System.STANDARD, **sheet):
    play = playing(full_sheet(), full_sheet(2, "Bo", npc=True, **sheet), system=system)
    play.stamp = 1
    return then(play, *d20s)


@pytest.mark.parametrize("system", System)
@pytest.mark.parametrize("hp", [200, 3])
def test_thorns_do_not_tell_an_npcs_ac(system, hp):
    def caught(ac):
        play = against_an_npc(15, 5, *[1] * 9, system=system, ac=ArmorClass(ac, 10, ac), max_hp=hp)
        turns.start(play, 1)
        cast(play, "Wall of thorns")
        [thorns] = granted.options(play.table, play.get(1))
        perform(play, thorns.use(play.get(1), (2,), A_GM, Situation()))
        assert play.get(2).health.damage == 25 - ac
        turns.end(play)
        return seen(play)

    assert caught(11) == caught(12)


def test_harm_does_not_tell_how_many_hit_points_an_npc_had():
    def harmed(hp):
        play = against_an_npc(15, 1, max_hp=hp)
        assert cast(play, "Harm", 2).health.damage == hp - 1
        return seen(play)

    assert harmed(40) == harmed(41)


def test_a_lost_head_does_not_tell_a_hydras_hit_points():
    def beheaded(hp):
        play = facing(replace(monsters.find("Five-Headed Hydra"), max_hp=hp), system=System.STANDARD)
        play.stamp = 1
        assert use(play, "Lose a head, seared", at=()).health.damage == hp // 10
        return seen(play)

    assert beheaded(50) == beheaded(60)


def test_a_delayed_poison_does_not_tell_the_level_of_the_npc_who_delayed_it():
    def delayed(level):
        play = against_an_npc(15, 1)
        cast(play, "Delay poison", 2, by=2, level=level)
        play = then(play, 15, 1)
        bo = cast(play, "Poison", 2)
        assert [each.rounds for each in bo.effects if each.pending] == [600 * level]
        return seen(play), [each.rounds for each in Scene(play.table).see(bo).effects]

    assert delayed(5) == delayed(6)

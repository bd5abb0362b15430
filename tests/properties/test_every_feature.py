"""Every manoeuvre and class feature, used at random, leaves a table that can be stored and a card that fits."""

import random
from contextlib import suppress

import pytest

from bot.core.refusal import Refusal
from bot.model.settings import System
from bot.rules.actions import available
from bot.rules.actions.option import Group
from bot.rules.combat import grappling, turns
from bot.rules.play import Play
from bot.views import outcome
from bot.views.visibility import Scene
from tests.properties.test_every_spell import holds_up
from tests.support.harness import LoadedDice
from tests.support.powers import made, monster, use
from tests.support.tables import playing

CLASSES = ("cleric 9 (Death, Earth)", "paladin 9", "bard 20", "monk 20", "druid 20", "barbarian 11")


@pytest.mark.parametrize("seed", range(12))
def test_random_use(seed):
    luck = random.Random(seed)
    hero = made(CLASSES[seed % 6], "14 14 14 14 14 14", feats="Stunning Fist, Improved Trip", gear="flail")
    others = [made(id=2, name="Bo", gear="longsword"), monster("Ogre", 3), monster("Wight", 4), monster("Wolf", 5)]
    play = playing(hero, *others, seed=seed, system=list(System)[seed % 3])
    turns.start(play, gm=1)
    table, done = play.table, 0
    for stamp in range(1_000, 1_040):
        play, by = Play(table, LoadedDice(seed=seed * stamp), stamp), luck.choice((1, 1, 1, 2, 3))
        options = available.available(table, play.get(by), Group.FEATURE, Group.MANOEUVRE, Group.EFFECT)
        if not options:
            continue
        option = luck.choice(options)
        choice, targets = luck.choice([None, *option.choices()]), luck.sample(range(1, 6), luck.choice((0, 1, 1, 2)))
        with suppress(Refusal):
            use(play, option.name, *targets, by=by, choice=choice)
            table, done = play.table, done + 1
        if table is play.table and play.events:
            holds_up(play)
            assert len(outcome.announce(Scene(table), play.events, stamp, 1).embeds[0]) <= 6_000
            for each in table.characters:
                assert all(each.id in grappling.grappled_with(play.get(n)) for n in grappling.grappled_with(each))
    assert done >= 3

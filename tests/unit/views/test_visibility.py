"""Secrets are gone from a scene before any card is made of it."""

import re

import pytest

from bot.model.action import Action, Heal
from bot.model.settings import System
from bot.parse.dice import amounts
from bot.rules.character import roster
from bot.views.visibility import Scene
from tests.support.tables import affect, dr, effect, hero, playing, strike, use

SECRET_NUMBERS = re.compile(r"\b(7\d\d\d|6[1-9]|[78]\d)\b")


@pytest.mark.parametrize("system", System)
def test_a_scene_holds_no_number_of_an_npc(system):
    npc = hero(name="Ogre", fort=71, max_hp=7_500, init=-83, defenses=dr(67), npc=True, gold=7_777)
    play = playing(npc, hero(2, "Ana"), seed=1, system=system)
    affect(play, npc, effect("Ward", fort=69))
    strike(play, "100")
    use(play, Action("", (Heal(tuple(amounts("5"))),)))
    roster.edit(play, play.get(1), {"heal_skill": 73})

    def everything(scene):
        ogre = scene.characters[0]
        return repr((scene.events(play.events), ogre.sheet, ogre.status, ogre.effects, scene.graves))

    assert {"67", "69", "71", "73"} <= set(SECRET_NUMBERS.findall(everything(Scene(play.table, reveal=True))))
    assert not SECRET_NUMBERS.findall(everything(Scene(play.table)))


def test_either_side_of_an_undo_can_keep_a_secret():
    shown, hidden = (playing(hero(npc=True), hide_npc_stats=hide).table for hide in (False, True))
    assert Scene(shown).characters[0].sheet
    for pair in ((shown, hidden), (hidden, shown)):
        assert [scene.characters[0].sheet for scene in Scene.across(*pair)] == [None, None]

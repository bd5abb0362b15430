"""/use, and the menu for a missing choice."""

import pytest

from bot.model.cost import DailyUse
from bot.rules.actions import option, paying
from bot.rules.lines.context import Context
from bot.rules.powers.class_features import features
from bot.views.magic import asking


@pytest.fixture
def spark(monkeypatch):
    def options(_table, actor):
        cost = DailyUse("Spark", 2)
        left = paying.uses_left(actor, cost)
        line = "choose fire, cold; ranged touch +0: 3 {choice}"
        made = option.of_a_line(line, Context("Spark"), option.Group.FEATURE, costs=[cost])
        yield made._replace(detail=f"{left} left", spent=not left)

    monkeypatch.setattr(features, "options", options)


@pytest.mark.usefixtures("spark")
async def test_a_menu_finishes_the_command_once_and_after_a_restart(game):
    await game.player.makes()
    await game.gm("npc add", monster="Ogre")
    assert (await game.player.suggestions("use", "what", "spa")) == {"Spark · 2 left": "Spark"}
    assert "Did you mean Spark?" in await game.player.refused("use", what="Sprak")
    before = game.rows()
    menu = await game.player("use", what="Spark · 2 left", target="Ogre", d20="17")
    assert menu.private and list(menu.options) == ["Fire", "Cold"] and game.rows() == before
    await game.restart()
    card = await game.player.choose(menu, "Cold")
    assert not card.private and "Spark (cold): Ogre takes 3" in card and "17" in card and "Spark: 1 left" in card
    assert "has acted since" in await game.player.choose(menu, "Fire")
    await game.player("use", what="spark", target="Ogre", choice="FIRE", d20="17")
    assert "no use of Spark left" in await game.player.refused("use", what="spark", target="Ogre")
    assert not await game.player.suggestions("use", "what", "spa")
    assert "not yours" in await game.player.refused("use", what="spark", character="Ogre")
    assert not await game.player.suggestions("use", "choice")


@pytest.mark.parametrize("numbers", [(), (3,), (1, 2, 3, 9, 7, 8), (20, 20, 1), (10**12, 10**12 + 1, 4)])
def test_lists_survive_packing(numbers):
    assert asking.unpacked(asking.packed(numbers)) == numbers

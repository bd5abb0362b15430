"""Every statistic of the sheet has its option, its line on the card and its effects."""

import pytest

from bot.model.stats import Stat
from bot.views.character.sheet_figures import STATISTICS
from tests.support.tables import effect, hero, playing

OPTIONS = {stat: stat.value for stat in STATISTICS if stat is not Stat.GRAPPLE}  # Which is worked out.


@pytest.mark.parametrize(("stat", "option"), OPTIONS.items())
async def test_create_and_edit_set_it_and_the_sheet_shows_it(game, stat, option):
    await game.player.makes(**{option: 37})
    assert (await game.sheet())[STATISTICS[stat]] == "+37"
    await game.player("character edit", character="Brannoc", **{option: -38})
    assert (await game.sheet())[STATISTICS[stat]] == "-38"


@pytest.mark.parametrize(("stat", "option"), OPTIONS.items())
def test_an_effect_moves_it(stat, option):
    play = playing(hero(**{option: 5}, effects=(effect("Ward", **{stat.value: 2}),)))
    assert play.total(play.get(1), stat).value == 7

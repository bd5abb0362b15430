"""Every statistic of the sheet has its option, its line on the card and its effects."""

import pytest

from bot.model.character import Character
from bot.model.stats import Stat
from bot.views.sheet import STATISTICS
from tests.support.tables import effect, hero, playing

# Each is built from something other than one option.
NOT_ONE_OPTION = {Stat.CRAFT, Stat.ROLL}
OPTIONS = {Stat.HEAL: "heal_skill"}
ON_THE_SHEET = list(STATISTICS)


@pytest.mark.parametrize("stat", ON_THE_SHEET)
async def test_create_and_edit_set_it_and_the_sheet_shows_it(game, stat):
    option = OPTIONS.get(stat, stat.value)
    await game.player.makes(**{option: 37})
    assert (await game.sheet())[STATISTICS[stat]] == "+37"
    await game.player("character edit", character="Brannoc", **{option: -38})
    assert (await game.sheet())[STATISTICS[stat]] == "-38"


@pytest.mark.parametrize("stat", ON_THE_SHEET)
def test_an_effect_moves_it(stat):
    field = OPTIONS.get(stat, stat.value)
    assert field in Character.__struct_fields__
    play = playing(hero(**{field: 5}, effects=(effect("Ward", **{stat.value: 2}),)))
    assert play.total(play.get(1), stat).value == 7

"""A setting that the present injury system ignores says so."""

import re

import pytest


@pytest.mark.parametrize("change", [{"stamina": True}, {"timing": "round"}, {"base_dc": 12}, {}])
async def test_traumas_settings_wait_for_trauma(game, change):
    assert "does nothing until Trauma is played" in await game.gm("gm trauma", **change)
    await game.gm("gm injury", system="trauma")
    assert "does nothing" not in await game.gm("gm trauma", **change)


@pytest.mark.parametrize(
    ("system", "idle"),
    [
        ("fortitude", []),
        ("standard", ["dc_relief", "negative_hp"]),
        ("trauma", ["dc_relief", "negative_hp", "npc_saves", "massive_damage"]),
    ],
)
async def test_injury_settings_of_another_system(game, system, idle):
    card = await game.gm("gm injury", system=system, dc_relief=5)
    assert re.findall(r"`(\w+)`.*\n⚠️ It does nothing until", card.text) == idle

"""A player's second character does not become the active one, and its card says so."""

import pytest

from tests.support.sheets import mythweavers

ORLA = {
    "character import": {"file": ("orla.json", mythweavers())},
    "character create": {"name": "Orla", "fort": 7, "max_hp": 42},
}


@pytest.mark.parametrize("command", ORLA)
async def test_the_card_names_the_active_one_and_its_button_switches(game, command):
    first = await game.player("character create", name="Ana", fort=6, max_hp=5)
    card = await game.player(command, **ORLA[command])
    assert "Active character" not in first.fields and "Still Ana" in card
    assert (await game.player("character show")).titles == ["Ana"]
    await game.player.press(card, "Switch to Orla")
    assert (await game.player("character show")).titles == ["Orla"]


async def test_only_their_player_can_switch(game):
    await game.player("character create", name="Ana", fort=6, max_hp=5)
    imported = await game.gm("character import", owner=game.player.actor, **ORLA["character import"])
    assert "Still Ana" in imported and "Switch to Orla" not in imported.buttons
    made = await game.player("character create", name="Bo", fort=1, max_hp=5)
    assert "not yours" in await game.gm.press(made, "Switch to Bo")
    assert (await game.player("character show")).titles == ["Ana"]

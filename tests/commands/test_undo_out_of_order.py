"""Undo beside hidden NPCs, and for one character in a fight."""

import pytest

from tests.support.moves import turns, up


@pytest.fixture
async def pair(game):
    await game.player.makes()
    await game.other.makes("Ilse")
    return game


@pytest.mark.parametrize("added_since", [False, True])
async def test_undoing_a_turn_gives_back_the_hidden_turn_that_passed_with_it(pair, added_since):
    await pair.gm("npc add", monster="Ogre", hidden=True)
    await pair.gm("combat start", faces=[20, 5, 12])
    await pair.player("combat next")
    if added_since:
        await pair.gm("combat join", character="Ogre", initiative=9)
    await pair.player("undo")
    await pair.gm("npc reveal", target="Ogre")
    assert await turns(pair, 2) == [["Ogre"], ["Ilse"]]


async def test_a_players_undo_does_not_bring_back_a_hidden_npc(pair):
    await pair.gm("npc add", monster="Ogre", hidden=True)
    await pair.player.makes("Ogre")
    renamed, *_ = await pair.gm.suggestions("npc reveal", "target")
    await pair.gm("character delete", character=renamed)
    await pair.player("undo")
    assert "Ogre" not in await pair.gm("gm screen")


async def test_a_hidden_npcs_dying_save_does_not_bar_a_players_undo(pair):
    await pair.gm("npc add", monster="Ogre", hidden=True)
    await pair.gm("combat start", faces=[20, 5, 12])
    await pair.gm("gm override", character="Ogre", condition="dying")
    await pair.player("combat next", faces=[20])
    assert "Ogre" not in await pair.player("undo")


async def test_a_hidden_change_that_stands_for_good_is_not_taken_for_another(pair):
    await pair.player("effect add", target="Brannoc", name="Bless", rounds=3)
    await pair.gm("npc add", monster="Ogre", hidden=True)
    await pair.player("undo")
    assert "None of the last 50 changes" in await pair.gm.refused("undo", character="Ogre")


async def test_an_old_name_that_the_hidden_have_taken_is_given_back(pair):
    await pair.player("character edit", character="Brannoc", name="Bran")
    await pair.gm("npc add", monster="Ogre", name="Brannoc", hidden=True)
    card = await pair.player("undo", character="Bran")
    assert "Brannoc" in card and "Brannoc 3" not in card and not card.private


async def test_undoing_a_creation_says_so_and_tells_the_turn_that_follows(pair):
    await pair.gm("combat start", without="Brannoc", faces=[5])
    await pair.player.makes("Fang")
    await pair.player("combat join", character="Fang", initiative=1)
    await pair.gm("combat next")
    await pair.gm("gm override", character="Ilse", condition="dying")
    card = await pair.player("undo", character="Fang", faces=[20])
    assert "comes to the table" in card.embeds[0].description and "leaves" not in card.embeds[0].description
    assert "Ilse" in card.fields["So"]
    assert "die was rolled" in await pair.player.refused("undo")
    assert "20" in (await pair.gm("undo", character="Ilse")).embeds[0].description.partition("\n")[2]


async def test_someone_who_is_away_again_leaves_the_fight(pair):
    await pair.player("character edit", character="Brannoc", away=True)
    await pair.player("character edit", character="Brannoc", away=False)
    await pair.gm("combat start", faces=[20, 5])
    await pair.player("undo", character="Brannoc")
    assert await turns(pair, 2) == [["Ilse"], ["Ilse"]]


async def test_the_turn_passes_from_an_npc_who_is_hidden_again(pair):
    await pair.gm("npc add", monster="Ogre", hidden=True)
    await pair.gm("npc reveal", target="Ogre")
    await pair.gm("combat start", faces=[10, 5, 20])
    assert up(await pair.gm("undo", character="Ogre")) == ["Brannoc"]

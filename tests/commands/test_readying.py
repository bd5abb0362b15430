"""Ana, Bo and the NPC Cy act on 20, 15 and 10."""

import re

import pytest

from tests.support.moves import turns_begun


@pytest.fixture
async def fight(game):
    await game.player.makes("Ana")
    await game.other.makes("Bo")
    await game.gm.makes("Cy", npc=True)
    await game.gm("combat start", faces=[20, 15, 10])
    return game


async def next_turns(game, count):
    cards = [await game.gm("combat next") for _ in range(count)]
    return [re.sub(r"Round (\d): (.*)", r"\2\1", each) for card in cards for each in turns_begun(card)]


async def test_it_interrupts_and_the_count_moves_to_just_ahead(fight):
    card = await fight.player("combat ready", action="shoot Cy if *she* casts")
    assert card.lead == "⏱️ Ana readies an action · ▶️ Bo's turn" and "shoot Cy if *she* casts" in card
    card = await fight.other("combat next")
    assert "not yours" in await fight.other.press(card, "Readied: Ana")
    await fight.restart()
    taken = await fight.player.press(card, "Readied: Ana")
    assert "act at 10" in taken and "Readied: Ana" not in taken.buttons
    assert "no action readied" in await fight.player.press(card, "Readied: Ana")
    assert "Cy's turn" in await fight.gm("combat show")
    assert await next_turns(fight, 3) == ["Bo2", "Ana2", "Cy2"]


async def test_taken_in_the_next_round_it_replaces_that_rounds_turn(fight):
    await next_turns(fight, 2)
    card = await fight.gm("combat ready", action="flee if hurt")
    assert "flee" not in card and "flee" not in await fight.player("log")
    assert "replaces this round's turn" in await fight.gm.press(card, "Readied: Cy")
    assert await next_turns(fight, 4) == ["Bo2", "Cy3", "Ana3", "Bo3"]


async def test_it_lapses_when_their_turn_comes(fight):
    readied = await fight.player("combat ready")
    await next_turns(fight, 1)
    card = await fight.gm("combat next")
    assert "Round 2: Ana" in turns_begun(card) and "lapses" in card
    assert "no action readied" in await fight.player.press(readied, "Readied: Ana")


async def test_it_takes_ones_own_turn_and_being_able_to_act(fight):
    assert "Ana's turn" in await fight.other.refused("combat ready")
    assert "not Bo's turn" in await fight.other.refused("combat ready", character="Bo")
    card = await fight.player("combat ready")
    await fight.gm("effect add", target="Ana", name="Stunned", rounds=1)
    assert "can take no action" in await fight.player.press(card, "Readied: Ana")


async def test_one_who_shares_a_turn_does_not_end_it_for_the_rest(fight):
    await fight.player("summon", monster="Wolf", rounds=5)
    assert "is up" not in await fight.player("combat ready")
    card = await fight.player("combat ready")
    assert "Wolf readies" in card and "Bo's turn" in card and {"Readied: Ana", "Readied: Wolf"} <= card.buttons.keys()

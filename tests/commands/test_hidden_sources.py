"""Only /npc reveal and an open attack show a hidden NPC. Anything else says "something"."""

import pytest

from tests.support.harness import Card


@pytest.fixture
async def ambush(game):
    await game.player.makes("Ana", abilities="Con 18", max_hp=12)
    await game.gm("npc add", monster="Wyvern", hidden=True)
    game.roll_freely()
    return game


async def all_that_players_see(game):
    commands = [("party", {}), ("log", {}), ("graveyard", {}), ("character show", {"character": "Ana"})]
    cards = [await game.player(command, **options) for command, options in commands]
    return " ".join(card.text for card in cards) + str(await game.player.suggestions("effect remove", "name"))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("poison", {"poison": "Wyvern"}),
        ("poison", {"poison": "wyvern poison"}),
        ("damage", {"amount": "3", "source": "wyvern"}),
        ("damage", {"amount": "90", "source": "The Wyvern’s sting"}),
    ],
)
async def test_what_it_deals_comes_from_something(ambush, command, options):
    card = await ambush.gm(command, target="Ana", **options)
    assert "something" in card and "yvern" not in card.text + await all_that_players_see(ambush)


async def test_a_players_guess_is_only_their_own_words(ambush):
    assert "from Wyvern" in await ambush.player("damage", target="Ana", amount="1", source="Wyvern")


async def test_what_it_summons_is_hidden_with_it(ambush):
    assert (await ambush.gm("summon", monster="Wolf", character="Wyvern", rounds=3)).private
    seen = await all_that_players_see(ambush)
    assert "Wyvern" not in seen and "Wolf" not in seen and "Wolf" in await ambush.gm("gm screen")


@pytest.mark.parametrize(
    ("command", "options", "said"),
    [("damage", {"amount": "3"}, "Wyvern takes 3"), ("effect add", {"name": "Prone"}, "Wyvern gains Prone")],
)
async def test_the_gm_is_told_privately_of_the_hidden_among_open_targets(ambush, command, options, said):
    aside = await ambush.gm(command, target="Ana, Wyvern", **options)
    public = Card(aside.result, aside.result.response)
    assert aside.private and said in aside and not public.private and "Wyvern" not in public

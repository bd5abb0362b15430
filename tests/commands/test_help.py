"""/help, followed to the letter."""

import re

import pytest

from bot.runtime.demo_typing import read_command
from bot.views.table import manual


def examples(card):
    return re.findall(r"`(/[^`]+:[^`]+|/combat start)`", card.raw)


async def follow(game, member, line):
    name, options = read_command(line, game.bot.tree)
    return await member(name, **options)


async def test_the_first_page_takes_a_stranger_to_a_death_save_in_two_commands(game):
    make, hit = examples(await game.stranger("help"))
    await follow(game, game.stranger, make)
    game.dice.faces.append(8)
    card = await follow(game, game.stranger, hit)
    assert "Ana is dying" in card
    assert "Ana is stable" in await game.stranger.press(card, "Roll", faces=[11])


@pytest.mark.parametrize("topic", list(manual.GUIDES)[1:])
async def test_every_example_works(game, topic):
    game.roll_freely()
    await follow(game, game.player, examples(await game.player("help"))[0])
    await game.gm("gm override", character="Ana", hp=1)
    for line in examples(await game.gm("help", topic=topic)):
        for_the_gm = line.startswith(("/npc", "/combat", "/downtime", "/gm"))
        await follow(game, game.gm if for_the_gm else game.player, line)


async def test_every_page_is_private_short_and_names_only_real_commands(game):
    for topic in manual.GUIDES:
        card = await game.stranger("help", topic=topic)
        assert card.private and len(card.text) < 650
        for named in re.findall(r"`/([^`]+)`", card.raw):
            assert any(f"{named} ".startswith(f"{command} ") for command in game.commands()), named

"""/help, followed to the letter."""

import re

import pytest

from bot.runtime.demo_typing import read_command
from bot.views.table import guide
from tests.support.presses import fight_it_out


def examples(card):
    return re.findall(r"`(/[^`]+:[^`]+|/combat start)`", card.raw)


async def follow(game, member, line):
    name, options = read_command(line, game.bot.tree)
    return await member(name, **options)


async def test_the_page_on_injury_takes_a_stranger_to_a_death_save_in_two_commands(game):
    make, hit, *getting_better = examples(await game.stranger("help", topic="injury"))
    await follow(game, game.stranger, make)
    game.dice.faces.append(8)
    card = await follow(game, game.stranger, hit)
    assert "Ana is dying" in card
    assert "Ana is stable" in await game.stranger.press(card, "Roll", faces=[11])
    game.roll_freely()
    for line in getting_better:
        await follow(game, game.stranger, line)


@pytest.mark.parametrize("topic", ["fights", "items", "crafting", "gm"])
async def test_every_example_works(game, topic):
    game.roll_freely()
    await follow(game, game.player, examples(await game.player("help", topic="injury"))[0])
    await game.gm("gm override", character="Ana", hp=1)
    for line in examples(await game.gm("help", topic=topic)):
        for_the_gm = line.startswith(("/npc", "/combat", "/downtime", "/gm"))
        await follow(game, game.gm if for_the_gm else game.player, line)


async def test_every_page_is_private_short_and_names_only_real_commands(game):
    for topic in guide.GUIDES:
        card = await game.stranger("help", topic=topic)
        assert card.private and len(card.text) < 650
        for named in re.findall(r"`/([^`]+)`", card.raw):
            assert any(f"{named} ".startswith(f"{command} ") for command in game.commands()), named


@pytest.mark.parametrize(("system", "rule"), [("fortitude", "DC 10 + the damage"), ("trauma", "Trauma checks")])
async def test_the_first_page_has_the_tables_rule_and_every_other_is_one_choice_away(game, system, rule):
    await game.gm("gm injury", system=system)
    card = await game.stranger("help")
    assert rule in card and len(card.options) == len(guide.GUIDES) - 1
    spells = await game.stranger.choose(card, "Spells")
    assert spells.titles == ["Spells"] and spells.private and spells.message.id == card.message.id
    for label in ("My sheet", "Craft something"):
        assert "Build a character" in (await game.stranger.press(await game.stranger("help"), label)).buttons


async def form_of(member, card, label):
    return await member.actor.click(card.message, custom_id=card.buttons[label])


async def choose(member, card, start):
    return await member.choose(card, next(each for each in card.options if each.startswith(start)))


async def build(member, name, class_name):
    builder = await member.fill_in(await form_of(member, await member("help"), "Build a character"), name=name)
    return await member.press(await choose(member, builder, class_name), f"Make {name}")


async def desk(game):
    return await game.gm.press(await game.gm("help"), "Start a fight")


@pytest.mark.parametrize("system", ["fortitude", "trauma"])
async def test_an_empty_table_reaches_a_finished_fight_a_rest_and_a_level_by_presses(game, system):
    game.roll_freely(seed=3)
    if system != "fortitude":
        await game.gm("gm injury", system=system)
    await build(game.player, "Ana", "Fighter")
    await build(game.other, "Bo", "Barbarian")
    card = await desk(game)
    assert card.private and "Ana and Bo · level 1" in card and ("is now its GM" in card) is (system == "fortitude")
    card = await game.gm.choose(card, "Kobold ×2")
    assert "Monsters: Kobold ×2" in card
    assert not (await game.gm.press(card, "Start the fight")).private
    over = await fight_it_out(game.channel, game.gm.actor, {"Ana": game.player.actor, "Bo": game.other.actor})
    assert "The fight is over" in over

    before = game.rows()
    for label in over.buttons:
        assert "Only a GM" in await game.player.press(over, label)
    assert game.rows() == before
    assert (await game.gm.press(over, "Treasure")).titles == ["💰 Treasure, level 1"]
    assert not (await game.gm.press(over, "Rest for the night")).refused
    assert "That night has passed" in await game.gm.press(over, "Rest for the night")
    assert (await game.state())["day"] == 2

    awards, again = [await game.gm.press(over, "Give XP") for _ in range(2)]
    given = await game.gm.choose(awards, "A new level · 1,000 each")
    assert "nothing was done" in await game.gm.choose(again, "A fair fight · 75 each")
    assert (await game.sheet("Ana"))["Experience"] == "1,000 (can advance)"
    assert "not yours" in await game.other.press(given, "Level up: Ana")
    sheet = await game.player.press(await game.player("help"), "My sheet")
    asked, again = await game.player.press(given, "Level up: Ana"), await game.player.press(sheet, "Level up")
    gained = await game.player.press(asked, "Fighter 2")
    assert "Ana reaches level 2" in gained and "Left to choose" in gained and not gained.private
    assert "Ana is level 2 now" in await game.player.choose(again, "Rogue 1")
    assert "barbarian 1 / rogue 1" in await game.other.choose(await game.other.press(given, "Level up: Bo"), "Rogue 1")


async def test_a_first_job_is_quoted_started_and_finished_by_presses(game):
    game.roll_freely()
    await build(game.player, "Ana", "Wizard")
    shop = await game.player.press(await game.player("help"), "Craft something")
    assert "Greatsword" in await game.player.fill_in(
        await form_of(game.player, shop, "Another item"), item="greatsword"
    )
    quote = await game.player.choose(shop, "Dagger")
    assert "DC 12" in quote
    started = await game.player.press(quote, "Start for Ana")
    days, again = [await game.gm.press(started, "Downtime") for _ in range(2)]
    assert "Dagger" in await game.gm.choose(days, "14 days")
    assert "nothing was done" in await game.gm.choose(again, "14 days")
    assert (await game.state())["day"] == 15 and "Dagger" in await game.player("item list")

    await game.player.press(await game.player.choose(shop, "Spear"), "Start for Ana")
    shop = await game.player.press(await game.player("help"), "Craft something")
    [work] = (each for each in shop.buttons if each.startswith("Work"))
    assert "Spear" in await game.player.press(shop, work)
    assert "none were spent" in await game.player.press(shop, work)


async def test_the_desk_adds_any_monster_once_and_takes_them_away(game):
    game.roll_freely()
    await game.player.makes()
    assert "Only a GM" in await game.player.press(await game.player("help"), "Start a fight")
    card, stale = await desk(game), await desk(game)
    for boxes, why in [
        ({"monster": "Ogre", "number": "2.5"}, "whole number"),
        ({"monster": "Zzz", "number": "1"}, "Zzz"),
    ]:
        refusal = await game.gm.fill_in(await form_of(game.gm, card, "Another monster"), **boxes)
        assert refusal.refused and why in refusal
    card = await game.gm.fill_in(await form_of(game.gm, card, "Another monster"), monster=" ogre", number="3 ")
    stale = await game.gm.choose(stale, "Kobold ×1")
    assert "nothing was done" in stale and "Monsters: Ogre ×3" in stale
    await game.restart()
    await game.gm.choose(card, "Ogre 1", "Ogre 3")
    assert [each["name"] for each in (await game.state())["characters"]] == ["Brannoc", "Ogre 2"]
    await game.gm.press(await desk(game), "Start the fight")
    card = await desk(game)
    assert "Next turn" in (await game.gm.press(card, "Show the turn")).buttons
    assert "The fight is over" in await game.gm.press(card, "End the fight")


async def test_the_offer_to_end_a_fight_is_the_gms_and_says_nothing_of_the_hidden(game):
    game.roll_freely()
    await game.player.makes()
    await game.gm("npc add", monster="Goblin", count=2)
    await game.gm("npc add", monster="Ogre", hidden=True)
    await game.gm("combat start")
    assert "End the fight" not in (await game.player("damage", target="Goblin 1", amount="90")).buttons
    last = await game.player("damage", target="Goblin 2", amount="90")
    assert "Only a GM" in await game.player.press(last, "End the fight")
    assert "Ogre" not in await game.gm.press(last, "End the fight")
    assert "over already" in await game.gm.press(last, "End the fight")
    await game.gm("combat start")
    assert "stale" in await game.gm.press(last, "End the fight")


@pytest.mark.parametrize(
    ("levels", "prompt"), [("sorcerer 3", "Learn 1 spell of level 2"), ("wizard 2", "Learn 2 spells")]
)
async def test_a_levels_new_spells_are_chosen_from_a_menu(game, levels, prompt):
    game.roll_freely()
    await game.player.press(await game.player("character build", name="Ana", levels=levels), "Make Ana")
    gained = await game.player("character level", **{"class": levels.split()[0]})
    assert prompt in [each["placeholder"] for each in gained.menus]
    learnt = await game.player.choose(gained, "Scorching ray")
    assert "Scorching ray" in await game.player("spell list") and "Scorching ray" not in learnt.options
    assert "knows that already" in await game.player.choose(gained, "Scorching ray")


async def test_a_fight_that_the_party_has_lost_offers_its_end_too(game):
    game.roll_freely()
    await game.player.makes()
    await game.gm("npc add", monster="Goblin")
    await game.gm("combat start")
    last = await game.gm("damage", target="Brannoc", amount="900")
    assert "The fight is over" in await game.gm.press(last, "End the fight")

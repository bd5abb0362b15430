"""Surprise, delay, shared turns, summons, hidden NPCs and the GM's screen."""

import re

import discord
import pytest

from tests.support.moves import order, turns, turns_begun, up
from tests.support.statblocks import BLOCKS


@pytest.fixture
async def pair(game):
    await game.player.makes(levels="druid 3", ac="15", init=5)
    await game.other.makes("Ilse", ac="15")
    return game


async def test_the_surprised_sit_out_a_round_flat_footed(pair):
    await pair.gm("npc add", monster="Ogre")
    card = await pair.gm("combat start", surprised="Brannoc, Ogre", faces=[20, 10, 5])
    assert up(card) == ["Ilse"] and "Surprise round" in card
    assert "Round 1: Brannoc" in turns_begun(await pair.gm("combat next"))
    assert await turns(pair, 3) == [["Ilse"], ["Ogre"], ["Brannoc"]]
    assert "after 2 rounds" in await pair.gm("combat end")
    assert "Ilse" in await pair.gm.refused("combat start", without="Ilse", surprised="Ilse")


async def test_delaying_steps_back_in_after_whoever_is_up(pair):
    await pair.gm("npc add", monster="Ogre")
    await pair.gm("combat start", faces=[20, 10, 5])
    await pair.other.refused("combat delay")
    card = await pair.player("combat delay")
    assert up(card) == ["Ilse"] and (await pair.other.press(card, "Step in: Brannoc")).refused
    await pair.restart()
    assert "steps in at 10" in await pair.player.press(card, "Step in: Brannoc")
    assert (await pair.player.press(card, "Step in: Brannoc")).refused
    assert await turns(pair, 4) == [["Brannoc"], ["Ogre"], ["Ilse"], ["Brannoc"]]


async def test_a_delay_that_is_never_ended_lapses_at_the_old_count(pair):
    await pair.gm("combat start", faces=[20, 10])
    await pair.player("combat delay")
    card = await pair.gm("combat next")
    assert up(card) == ["Brannoc"] and not any(label.startswith("Step in") for label in card.buttons)


async def test_six_goblins_and_a_hidden_ogre_take_one_attack_and_a_press_each(pair):
    await pair.gm("npc add", monster="Goblin", count=6)
    await pair.gm("npc add", monster="Ogre", hidden=True)
    card = await pair.gm("combat start", together=True, faces=[2, 1, 15, 12])
    assert len(up(card)) == 6 and card.lead == "⚔️ A fight begins · ▶️ Goblin 1's turn, with 5 more"
    attack = await pair.gm("attack", character="Goblin 1-6", target="Ilse", faces=[2, 2, 15, 3, 2, 2, 2])
    assert attack.titles[0] == "⚔️ 1 of 6 hit Ilse for 3"
    after = await pair.gm.press(await pair.gm.press(attack, "Next turn"), "Next turn")
    assert up(after) == ["Brannoc"] and "Ogre" not in card.text + after.text


async def test_each_of_a_group_has_its_own_start_of_turn_and_latecomers_join_their_kind(pair):
    await pair.gm("npc add", monster="Goblin", count=2)
    await pair.gm("combat start", together=True, faces=[20, 1, 10])
    await pair.gm("npc add", monster="Goblin")
    await pair.gm("damage", target="Goblin 1-2", amount="5", faces=[10, 10])
    card = await pair.gm("combat next", faces=[1, 20])
    assert "Goblin 1 is dead" in card and "stable" in card
    assert await order(pair) == ["Brannoc", "Goblin 1", "Goblin 2", "Goblin 3", "Ilse"]
    assert await turns(pair, 3) == [["Ilse"], ["Brannoc"], ["Goblin 2", "Goblin 3"]]


async def test_a_companion_shares_a_turn_and_follows_a_move(pair):
    await pair.player.makes("Wolf")
    await pair.player.refused("character edit", character="Wolf", acts_with="Ilse")
    await pair.player("character edit", character="Wolf", acts_with="bran")
    await pair.player.refused("character edit", character="Brannoc", acts_with="Wolf")
    assert up(await pair.gm("combat start", faces=[20, 10])) == ["Brannoc", "Wolf"]
    assert up(await pair.player("combat join", initiative=3)) == ["Ilse"]
    assert await turns(pair, 2) == [["Brannoc", "Wolf"], ["Ilse"]]
    await pair.player("character edit", character="Wolf", acts_with="none")
    assert sorted(await turns(pair, 2)) == [["Brannoc"], ["Wolf"]]


async def test_summons_act_at_once_and_go_when_their_rounds_are_up(pair):
    await pair.gm("npc add", monster="Ogre")
    await pair.gm("combat start", faces=[20, 10, 5])
    card = await pair.player("summon", monster="wolf", count=2, rounds=2)
    assert up(card) == ["Brannoc", "Wolf 1", "Wolf 2"]
    await pair.player("attack", character="Wolf 1-2", target="Ogre", faces=[1, 1])
    await pair.other.refused("attack", character="Wolf 1", target="Ogre")
    assert "Wolf" not in await pair.gm("heal", target="party", amount="1")
    assert (await turns(pair, 5))[2] == ["Brannoc", "Wolf 1", "Wolf 2"]
    assert "Wolf 2 is gone" in await pair.gm("combat next")
    assert await order(pair) == ["Brannoc", "Ilse", "Ogre"]


async def test_a_summoned_creature_that_falls_makes_no_save_and_leaves_no_grave(pair):
    assert "3 rounds, one a level" in await pair.player("summon", monster="wolf")
    assert "rounds" in await pair.other.refused("summon", monster="wolf")
    assert "summoned" in await pair.player.refused("craft start", character="Wolf", item="club", bonus=5)
    card = await pair.gm("damage", target="Wolf", amount="13")
    assert "Wolf falls and is gone" in card and "Nobody lies here" in await pair.player("graveyard")
    await pair.player("summon", monster="wolf")
    assert "Wolf is gone" in await pair.player("rest", length="minutes")


async def test_whoever_can_do_nothing_is_passed_over_but_not_for_ever(pair):
    await pair.gm("combat start", faces=[20, 10])
    await pair.gm("gm override", character="Ilse", condition="stable")
    card = await pair.gm("combat next")
    assert "Ilse can do nothing (stable), and is passed over" in card and up(card) == ["Brannoc"]
    await pair.gm("effect add", target="Brannoc", name="Stunned")
    assert await turns(pair, 2) == [["Ilse"], ["Brannoc"]]


async def test_a_hidden_npc_is_revealed_in_its_place(pair):
    assert (await pair.gm("npc add", monster="Ogre", hidden=True)).private
    await pair.gm("combat start", faces=[20, 1, 11])
    assert (await pair.gm("damage", target="Ogre", amount="1d4", faces=[1])).private
    assert "no character here" in await pair.player.refused("damage", target="Ogre", amount="1")
    assert list(await pair.gm.suggestions("npc reveal", "target", "o")) == ["Ogre"]
    assert "Ogre appears, at initiative 10" in await pair.gm("npc reveal", target="Ogre")
    assert await turns(pair, 2) == [["Ogre"], ["Ilse"]]


async def test_an_ambush_holds_the_surprise_round_open_and_attacking_reveals(pair):
    await pair.gm.paste(BLOCKS["srd"], hidden=True)
    card = await pair.gm("combat start", surprised="party", faces=[20, 10, 5])
    assert "Bog" not in card and (await pair.player.press(card, "Next turn")).refused
    attack = await pair.gm("attack", character="Bog", target="Ilse", faces=[2])
    assert not attack.private and "Bog Lurker appears" in attack and "flat-footed" in attack
    assert "Round 1: Brannoc" in turns_begun(await pair.gm.press(attack, "Next turn"))


async def test_the_screen_has_everything_for_a_gm_and_fits_with_30_in_the_fight(pair):
    pair.roll_freely()
    for monster in ("Vrock", "Troll", "Wraith", "Mummy"):
        await pair.gm("npc add", monster=monster, count=7, hidden=monster == "Troll")
    await pair.gm("gm appoint", who=pair.other.actor)
    await pair.gm("combat start")
    await pair.gm("effect add", target="party", name="Bless", rounds=3)
    await pair.player.refused("gm screen")
    card = await pair.gm("gm screen")
    assert card.private and "Next page" not in card.buttons and f"<@{pair.other.id}>" in card
    assert "Troll 7 · 63 / 63 hp · hidden" in card and "AC 16/11/14 · F +11 R +4 W +3\nregeneration 5" in card
    assert "AC 15/?/? · F +6 R ? W ?" in card and "Bless" in card


@pytest.mark.parametrize(
    ("damage", "look"), [(0, "Healthy"), (1, "Scratched"), (8, "Hurt"), (15, "Badly hurt"), (28, "Barely standing")]
)
async def test_players_see_how_hurt_an_npc_looks(pair, damage, look):
    await pair.gm("npc add", monster="Ogre")
    await pair.gm("damage", target="Ogre", amount=str(damage))
    assert re.search(rf"Ogre · . {look} · NPC", (await pair.player("party")).text)


async def test_turns_and_waiting_saves_say_since_when(pair):
    await pair.gm("gm table", who_rolls="players")
    turn = await pair.gm("combat start", faces=[20, 10])
    began = int(discord.utils.snowflake_time(turn.message.id).timestamp())
    await pair.pass_days(1)
    waiting = await pair.gm("damage", target="Ilse", amount="31")
    party = await pair.player("party")
    assert f"<t:{began}:R>" in turn and f"<t:{began + 86_400}:R>" in waiting
    assert f"turn began <t:{began}:R>" in party and f"since <t:{began + 86_400}:R>" in party


async def test_a_private_card_keeps_the_hidden_on_every_page(pair):
    pair.roll_freely()
    await pair.gm("combat start")
    card = await pair.gm("npc add", monster="Goblin", name="Goblin of the Long Dark Stair", count=50, hidden=True)
    book = await pair.gm.pages(card)
    assert card.private and len(book) > 1 and sum(page.text.count(" initiative: 🎲") for page in book) == 50
    assert "Stair 1 initiative: 🎲" in await pair.gm.press(book[1], "Previous page")


async def test_the_screen_and_the_sheet_agree_that_uncanny_dodge_keeps_the_whole_ac(pair):
    sheet = {"ac": "16/12/16", "abilities": "Dex 14", "defenses": "uncanny dodge"}
    await pair.player("character edit", character="Brannoc", **sheet)
    assert (await pair.sheet())["AC"] == "16, touch 12, flat-footed 16"
    assert "AC 16/12/16" in await pair.gm("gm screen")


async def test_a_players_characters_share_one_limit_on_summons(game):
    await game.player.makes("Ana")
    await game.player.makes("Bo")
    await game.player("summon", monster="Wolf", count=20, rounds=9, character="Ana")
    assert "at most 20" in await game.player.refused("summon", monster="Wolf", rounds=9, character="Bo")

"""Undo where others have acted since, where the hidden have, and across a restore."""

import pytest

from bot.core import limits
from tests.support.moves import hit_points, restore

MINE = "Undo my last change"


@pytest.fixture
async def pair(game):
    await game.player.makes()
    await game.other.makes("Ilse")
    return game


async def entries(member, **options):
    book = await member.pages(await member("log", **options))
    return [entry for page in book for entry in page.text.split("<t:")[1:]]


async def undone(member, **options):
    return [entry for entry in await entries(member, **options) if "later undone" in entry]


@pytest.mark.parametrize("amount", ["4", "90"])
async def test_a_hit_is_taken_back_though_its_player_has_chosen_another_since(pair, amount):
    await pair.gm("damage", target="Brannoc", amount=amount, faces=[1] * (amount == "90"))
    await pair.player.makes("Cy")
    await pair.player("character use", character="Cy")
    assert f"takes {amount} damage" in await pair.gm("undo", character="Brannoc")
    assert [each["name"] for each in (await pair.state())["characters"] if each.get("active")] == ["Ilse", "Cy"]
    assert await hit_points(pair, "Brannoc") == [30]


async def test_the_log_marks_a_death_that_was_taken_back_until_that_is_undone(pair):
    await pair.gm("damage", target="Brannoc", amount="90", faces=[1])
    for _ in range(8):  # Which puts it on another page.
        await pair.other("heal", target="Ilse", amount="1")
    await pair.gm("undo", character="Brannoc")
    [marked], [alone] = await undone(pair.player), await undone(pair.player, character="Brannoc")
    assert "Brannoc dies" in marked and "taking back" not in marked and alone == marked
    await restore(pair, await pair.export())
    assert await undone(pair.player) == [marked]
    await pair.gm("undo")
    await pair.gm("undo")
    assert all("taking back" in entry for entry in await undone(pair.player))


async def test_of_like_hits_the_log_marks_the_latest_and_says_for_whom(pair):
    for _ in range(3):
        await pair.gm("damage", target="party", amount="2")
    for _ in range(2):
        await pair.gm("undo", character="Ilse")
    hits = [entry for entry in await entries(pair.player) if "Brannoc takes 2" in entry]
    assert ["later undone for Ilse" in entry for entry in hits] == [True, True, False]
    assert await undone(pair.player, character="Brannoc") == []


async def test_a_player_is_offered_their_own_last_change_after_someone_else_has_acted(pair):
    await pair.player.makes("Cy")
    await pair.player("damage", target="Brannoc", amount="1")
    await pair.player("damage", target="Brannoc, Cy", amount="5")
    await pair.other("damage", target="Ilse", amount="3")
    offer = await pair.player.refused("undo")
    assert "Cy takes 5 damage" in offer and "Ilse" not in offer
    twice = await pair.posted(offer.buttons)
    assert not (await pair.player.press(offer, MINE)).private
    assert await hit_points(pair, "Brannoc", "Cy", "Ilse") == [29, 30, 27]
    assert "no longer your last change" in await pair.player.press(twice, MINE)
    await pair.other("damage", target="Ilse", amount="3")
    assert "takes 1 damage" in await pair.player.refused("undo")


async def test_no_offer_is_made_that_would_take_back_a_die_or_anothers_change(pair):
    await pair.player("damage", target="Brannoc", amount="1d4", faces=[2])
    await pair.other("damage", target="Ilse", amount="3")
    assert "die was rolled" in (card := await pair.player.refused("undo")) and not card.buttons
    await pair.player("damage", target="Brannoc", amount="4")
    await pair.other("damage", target="Ilse", amount="3")
    offer = await pair.player.refused("undo")
    await pair.other("heal", target="Brannoc", amount="1")
    assert "More has happened to Brannoc" in await pair.player.press(offer, MINE)
    assert not (await pair.player.refused("undo")).buttons and not (await pair.stranger.refused("undo")).buttons


async def test_changes_to_the_hidden_take_nothing_from_the_players_undo(pair, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_DEPTH", 3)
    await pair.gm("npc add", monster="Ogre", hidden=True)
    for _ in range(4):
        await pair.player("damage", target="Brannoc", amount="1")
        for _ in range(4):
            await pair.gm("damage", target="Ogre", amount="1")
    assert sum('INSERT INTO "undo"' in row for row in pair.rows()) == 3 + 3
    for _ in range(3):
        await pair.player("undo")
    assert "nothing to undo" in await pair.player.refused("undo")
    assert await hit_points(pair, "Brannoc", "Ogre") == [29, 29 - 16]


async def test_an_old_change_to_the_hidden_never_takes_unrecorded_changes_back_with_it(pair, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_DEPTH", 2)
    await pair.gm("npc add", monster="Ogre", hidden=True)
    for _ in range(3):
        await pair.player("damage", target="Brannoc", amount="1")
    await pair.gm("undo")
    await pair.gm("undo")
    assert "nothing to undo" in await pair.gm.refused("undo")


async def test_a_restore_and_its_undo_say_who_came_and_left_in_a_players_words(pair):
    tavern = pair.guild.create_text_channel("tavern")
    await pair.other.makes("Ilse", fort=2, max_hp=9, at=tavern)
    await pair.player.makes("Cy", at=tavern)
    await pair.gm("npc add", monster="Ogre", hidden=True, at=tavern)
    await pair.gm("gm screen")  # Which seats the GM, so that the next card need not say so.
    card = await restore(pair, await pair.export(at=tavern))
    assert card.fields == {"No longer here": "Brannoc", "New here": "Cy", "Now as in the file": "Ilse"}
    card = await pair.gm("undo")
    assert "Cy is not at the table" in card and card.text.count("Back at the table") == 1 and "Ogre" not in card
    assert "As before: Fortitude, maximum hit points\n" in card.text + "\n"


async def test_an_undo_names_items_once(smith):
    smith.roll_freely()
    await smith.player("craft start", item="dagger", bonus=20)
    await smith.gm("craft work", character="Brannoc", days=7)
    assert (await smith.gm("undo")).text.endswith("As before: items")


async def test_a_player_whose_last_change_moved_treasure_is_not_sent_back_to_undo(pair):
    await pair.player("item add", item="dagger")
    await pair.other("damage", target="Ilse", amount="1")
    card = await pair.player.refused("undo")
    assert "set it right with /gold or /item" in card and "/undo" not in card


async def test_a_restore_names_the_day_and_settings_that_it_changes(pair):
    file = await pair.export()
    await pair.gm("gm injury", dc_relief=5)
    await pair.gm("downtime", days=3)
    card = await restore(pair, file)
    assert "It is day 1, not day 4." in card and "dc_relief is 0." in card

"""Saves that wait for their player, and the buttons that answer them."""

import pytest


@pytest.fixture
async def card(hero):
    await hero.gm("gm table", who_rolls="players")
    return await hero.gm("damage", target="Brannoc", amount="9")


async def test_the_card_pings_the_owner_and_offers_a_roll(hero, card):
    assert card.pinged == [hero.player.id]
    assert [user.id for user in card.message.message.mentions] == [hero.player.id]
    assert list(card.buttons) == ["Roll"] and "DC 19" in card


async def test_the_button_outlasts_a_restart_refuses_a_stranger_and_rolls_once(hero, card):
    await hero.restart()
    refusal = await hero.stranger.press(card, "Roll")
    assert refusal.refused and refusal.private
    await hero.player.press(card, "Roll", [11])
    assert "already been answered" in await hero.player.press(card, "Roll")
    assert await hero.condition() == "dying"


async def test_fortsave_answers_when_the_message_is_gone(hero, card):
    hero.env.backend.delete_message(hero.channel.id, card.message.id)
    assert "13 (entered) + 6 = 19" in await hero.player("fortsave", d20=13)
    assert await hero.condition() == "stable"


async def test_a_gm_may_answer_from_the_party_card(hero, card):
    await hero.gm.press(await hero.stranger("party"), "Roll: Brannoc", [18])
    assert await hero.condition() == "disabled"


async def test_entered_dice_can_be_turned_off(hero, card):
    await hero.gm("gm table", entered_dice=False)
    assert "entered dice" in await hero.player.refused("fortsave", d20=20)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("damage", {"target": "Brannoc", "amount": "1"}),
        ("heal", {"target": "Brannoc", "amount": "20"}),
        ("rest", {"length": "night"}),
        ("downtime", {"days": 1}),
        ("character edit", {"character": "Brannoc", "fort": 20}),
        ("effect add", {"target": "Brannoc", "name": "Bless"}),
        ("gm injury", {"dc_relief": 10}),
    ],
)
async def test_other_changes_are_refused_with_the_same_buttons(hero, card, command, options):
    assert (await hero.gm.refused(command, **options)).buttons == card.buttons


@pytest.mark.parametrize(
    ("command", "options"),
    [("undo", {}), ("gm override", {"character": "Brannoc", "hp": 3}), ("character delete", {"character": "Brannoc"})],
)
async def test_override_delete_and_undo_cancel_it(hero, card, command, options):
    await hero.gm(command, **options)
    assert "cancelled" in await hero.player.press(card, "Roll")


async def test_an_old_button_does_not_answer_a_new_save(hero, card):
    await hero.gm("undo")
    await hero.gm("damage", target="Brannoc", amount="20")
    assert (await hero.player.press(card, "Roll")).refused


async def test_npcs_never_wait(hero, card):
    await hero.gm.makes("Thug", max_hp=5, npc=True)
    await hero.player("damage", target="Thug", amount="9", faces=[1])
    assert await hero.condition("Thug") == "dead"


async def test_fortsave_finds_whichever_character_has_a_save_due(hero):
    await hero.player.makes("Owl", fort=2, max_hp=3)
    assert "None of your characters" in await hero.player.refused("fortsave")
    await hero.gm("damage", target="Owl", amount="4", faces=[10])
    await hero.player("fortsave", faces=[13])
    assert await hero.condition("Owl") == "stable"

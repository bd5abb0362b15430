"""Manage Server and Manage Channels let a member become a GM, and no more."""

import discord
import pytest

from tests.support.statblocks import BLOCKS

SEATED = "is now its GM"


@pytest.fixture
def admin(game):
    return game.member("Admin", manage_guild=True)


@pytest.fixture
def tavern(game):
    return game.guild.create_text_channel("tavern")


async def gms(game, **where):
    return (await game.stranger("gm table", **where)).fields["GMs"]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("npc add", {"monster": "Ogre"}),
        ("npc add", {"monster": "Ogre", "hidden": True}),
        ("character edit", {"character": "Brannoc", "fort": 1}),
        ("gm injury", {"system": "trauma"}),
        ("gm screen", {}),
        ("gm export", {}),
        ("rest", {"length": "night"}),
        ("undo", {}),
    ],
)
async def test_the_first_act_that_needs_a_gm_seats_a_manager_and_says_so(game, admin, tavern, command, options):
    await game.player.makes(at=tavern)
    card = await admin(command, at=tavern, **options)
    assert f"<@{admin.id}> {SEATED}" in card and await gms(game, at=tavern) == f"<@{admin.id}>"
    assert not card.private or not any(SEATED in each.content for each in tavern.history())
    assert SEATED not in await admin("gm screen", at=tavern)


async def test_playing_looking_and_being_refused_seat_nobody(game, admin, tavern):
    await admin.makes("Ana", at=tavern)
    await admin("damage", target="Ana", amount="1", at=tavern)
    await admin("undo", at=tavern)
    await admin.refused("npc add", monster="No such beast", at=tavern)
    assert "None yet" in await gms(game, at=tavern)
    assert "appoint" not in await game.player.refused("npc add", monster="Ogre", at=tavern)


async def test_a_form_seats_its_manager_when_it_is_sent(game, admin, tavern):
    form = await admin.actor.slash(tavern, "npc paste")
    assert "None yet" in await gms(game, at=tavern)
    assert SEATED in await admin.fill_in(form, block=BLOCKS["srd"], name="")


async def assert_sees_no_secrets(game, member):
    for command, option in [("damage", "target"), ("character show", "character"), ("undo", "character")]:
        assert "Ogre" not in str(await member.suggestions(command, option, "o"))
    for command, options in [("damage", {"target": "Ogr", "amount": "1"}), ("character show", {"character": "Ogr"})]:
        assert "Ogre" not in await member.refused(command, **options)
    for command in ("party", "log"):
        assert "Ogre" not in await member(command)
    assert "777" not in await member("character show", character="Troll")


@pytest.fixture
async def ambush(game, admin):
    await game.gm("npc add", monster="Ogre", hidden=True)
    await game.gm.makes("Troll", max_hp=777, npc=True, ac="10")
    await admin.makes("Ana", ac="10")
    return game


async def test_a_manager_who_only_plays_sees_no_secrets_until_they_appoint_themselves(ambush, admin):
    attack = await ambush.gm("attack", character="Troll", target="Ana", weapon="Claw +37 (1)", faces=[5])
    assert "37" in await ambush.gm.press(attack, "Details") and "37" not in await admin.press(attack, "Details")
    await assert_sees_no_secrets(ambush, admin)
    for command, options in [
        ("gm screen", {}),
        ("gm export", {}),
        ("npc reveal", {"target": "Ogre"}),
        ("gm appoint", {"who": ambush.other.actor}),
        ("gm dismiss", {"who": ambush.gm.actor}),
    ]:
        assert "name yourself with /gm appoint" in await admin.refused(command, **options)
    assert not (await admin("gm appoint", who=admin.actor)).private
    assert "Ogre" in await admin("gm screen")
    await ambush.player.refused("gm appoint", who=ambush.player.actor)


async def test_a_gm_who_steps_down_is_a_player_again_even_with_the_seat_empty(ambush, admin):
    assert not (await ambush.gm("gm dismiss", who=ambush.gm.actor)).private
    for manager in (ambush.gm, admin):
        await assert_sees_no_secrets(ambush, manager)
    assert "None yet" in await gms(ambush)


async def test_managing_a_linked_channel_makes_nobody_a_gm(ambush, admin, tavern):
    assert "that channel's table too" in await admin.refused("gm link", channel=ambush.channel, at=tavern)
    await ambush.gm("gm link", channel=ambush.channel, at=tavern)
    await admin.refused("gm screen", at=tavern)


async def test_a_link_goes_by_the_interactions_permissions_where_the_bot_cannot_see(game, tavern):
    inn = game.guild.create_text_channel("inn")
    await game.env.settle()
    # As Discord shows a hidden channel to a bot: nobody may view it.
    hidden = {"id": str(game.guild.id), "type": 0, "allow": "0", "deny": str(discord.Permissions.view_channel.flag)}
    channel = {"id": str(inn.id), "guild_id": str(game.guild.id), "type": 0, "name": "___hidden___", "position": 0}
    game.env.backend.emit("CHANNEL_UPDATE", channel | {"permission_overwrites": [hidden]})
    await game.env.settle()
    assert game.bot.get_channel(inn.id).name == "___hidden___"
    assert "Linked" in await game.gm("gm link", channel=inn, at=tavern)

"""Linking, exporting, restoring and erasing."""

import json

import pytest

from bot.core import limits
from tests.support.disk import on_disk
from tests.support.moves import forget, restore


@pytest.fixture
async def busy(hero):
    """Mid-fight and mid-job, with a grave, an effect and a waiting save."""
    await hero.other.makes("Ærin O’Neil", gold="50")
    await hero.other("craft start", item="longsword", bonus=5)
    await hero.gm("craft work", character="Ærin", days=1)
    await hero.gm("npc add", monster="goblin", count=2)
    await hero.gm("combat start", faces=[20, 15, 10, 5])
    await hero.gm("effect add", target="party", name="Bless", rounds=3)
    await hero.player("damage", target="Goblin 1", amount="20", faces=[1])
    await hero.gm("gm table", who_rolls="players")
    await hero.gm("damage", target="Brannoc", amount="9; 3")
    hero.elsewhere = hero.guild.create_text_channel("elsewhere")
    return hero


async def test_export_then_restore_is_lossless_and_play_goes_on(busy):
    assert (await busy.gm("gm export")).private
    original = await busy.export()
    card = await restore(busy, original, at=busy.elsewhere)
    copy = json.loads(await busy.export(at=busy.elsewhere))
    assert copy["table"] == json.loads(original)["table"] and copy["log"][:-1] == json.loads(original)["log"]
    await busy.player.press(card, "Roll: Brannoc", [13])
    assert "Ærin O’Neil's turn" in await busy.player.press(card, "Next turn")
    assert await busy.condition() == "save waiting"


async def test_a_restore_can_be_undone_log_and_all(busy):
    empty, before = await busy.export(at=busy.elsewhere), json.loads(await busy.export())
    await restore(busy, empty)
    assert "Nobody is here" in await busy.player("party") and "Brannoc" not in await busy.player("log")
    await busy.gm("undo")
    after = json.loads(await busy.export())
    assert after["table"] == before["table"] and after["log"][:-1] == before["log"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_file_saved_again_by_a_windows_editor_restores(busy, encoding):
    text = json.dumps(json.loads(await busy.export()), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    await restore(busy, text.encode(encoding), at=busy.elsewhere)
    assert await busy.state(at=busy.elsewhere) == await busy.state()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file[: len(file) // 2], "cut off"),
        (lambda file: b"", "not a Gravesmith export"),
        (lambda file: b"\x89PNG\xff\xfe", "not a Gravesmith export"),
        (lambda file: file + b" " * limits.RESTORE_BYTES, "10 MB"),
        (lambda file: file.replace(b'"version": ', b'"version": 9'), "newer version"),
        (lambda file: file.replace(b'"max_hp":30', b'"max_hp":0'), "characters[0].max_hp"),
        (lambda file: file.replace(b'"max_hp":30', b'"max_hp":30,"max_hp":7'), "twice"),
        (lambda file: file.replace(b'"max_hp"', b'"maxhp"'), "maxhp"),
        (lambda file: file.replace(b"Goblin 2", b"goblin 1"), "same name"),
        (lambda file: file.replace(b"Brannoc", b"Bran, noc"), "comma"),
        (lambda file: file.replace(b'"damage":34', b'"damage":3'), "do not fit together"),
        (lambda file: file.replace(b'"character":1,', b'"character":77,'), "order does not fit"),
    ],
)
async def test_a_bad_file_is_refused_with_the_cause(busy, spoil, cause):
    assert cause in await busy.gm.refused("gm restore", file=("table.json", spoil(await busy.export())))


async def test_a_restore_brings_no_gms_and_no_members_from_another_server(busy):
    await busy.gm("gm appoint", who=busy.other.actor)
    file = await busy.export()
    await restore(busy, file, at=busy.elsewhere)
    await busy.other.refused("gm export", at=busy.elsewhere)

    abroad = busy.env.create_guild("Abroad")
    channel, gm = abroad.create_text_channel("table"), busy.member("Host", abroad, manage_guild=True)
    assert "2 without a player" in await gm("gm restore", file=("table.json", file), at=channel)
    copy = await (await gm("gm export", at=channel)).message.attachments[0].read()
    assert not [member for member in (busy.gm, busy.player, busy.other) if str(member.id).encode() in copy]


async def test_a_linked_channel_plays_at_the_same_table_until_unlinked(hero):
    tavern = hero.guild.create_text_channel("tavern")
    await hero.gm("gm link", channel=hero.channel, at=tavern)
    await hero.restart()
    await hero.player("heal", target="Brannoc", amount="1", at=tavern)
    assert (await hero.sheet())["Hit points"] == "6 / 30"
    assert "already plays" in await hero.gm.refused("gm link", channel=tavern)
    await hero.gm("gm unlink", at=tavern)
    assert "Nobody is here" in await hero.player("party", at=tavern)


async def test_linking_needs_a_gm_of_both_and_no_characters_here(hero):
    tavern = hero.guild.create_text_channel("tavern")
    await hero.gm("gm appoint", who=hero.other.actor, at=tavern)
    assert "that channel's table too" in await hero.other.refused("gm link", channel=hero.channel, at=tavern)
    assert "characters of its own" in await hero.gm.refused("gm link", channel=tavern)


async def test_a_wipe_needs_a_fresh_confirmation_and_leaves_nothing_on_disk(busy):
    await busy.player.makes("Survivor", at=busy.elsewhere)
    assert "Nothing was deleted" in await busy.gm.press(await busy.gm("gm wipe"), "Cancel")
    stale = await busy.gm("gm wipe")
    await busy.env.advance_time(600)
    assert "five minutes" in await busy.gm.press(stale, "Wipe the table")
    assert b"Brannoc" in on_disk(busy)
    await busy.gm.press(await busy.gm("gm wipe"), "Wipe the table")
    assert b"Brannoc" not in on_disk(busy) and b"Survivor" in on_disk(busy)
    await busy.gm.refused("undo")


async def test_forget_me_erases_a_member_from_every_table_of_the_server(busy):
    await busy.player.makes("Second", at=busy.elsewhere)
    await busy.gm("gm appoint", who=busy.player.actor)
    await busy.gm("gm override", character="Brannoc", condition="dead")
    await restore(busy, await busy.export())
    assert "2 characters" in await forget(busy.player)
    for trace in (str(busy.player.id).encode(), busy.player.id.to_bytes(8), b"Brannoc", b"Second"):
        assert trace not in on_disk(busy), trace
    assert "Ærin O’Neil initiative" in await busy.other("log", character="Ærin")


async def test_forget_me_costs_nobody_else_an_undo_and_undo_brings_nobody_back(busy):
    await restore(busy, await busy.export(at=busy.elsewhere))
    await busy.player.makes("Second")
    await forget(busy.player)
    await busy.gm("undo")
    assert "Ærin" in await busy.gm("party")
    while not (await busy.gm.tries("undo")).refused:
        assert "Brannoc" not in await busy.gm("party")
    assert "Nobody is here" in await busy.gm("party")


async def test_forget_me_on_ones_own_turn_rolls_nobody_elses_save(hero):
    await hero.other.makes("Ilse", max_hp=5)
    await hero.gm("combat start", faces=[20, 10])
    await hero.gm("damage", target="Ilse", amount="9", faces=[11])
    await forget(hero.player)
    assert "Dying save DC 20" in await hero.other("combat next", faces=[14])


async def test_a_character_that_was_handed_on_goes_with_its_new_owner(hero):
    await hero.gm("gm override", character="Brannoc", condition="dead")
    await hero.gm("character edit", character="Brannoc", owner=hero.other.actor)
    await forget(hero.player)
    await hero.gm("undo")
    assert "Brannoc" in await hero.gm("party") and str(hero.player.id).encode() not in on_disk(hero)
    await hero.gm("character edit", character="Brannoc", owner=hero.other.actor)
    await forget(hero.other)
    assert b"Brannoc" not in on_disk(hero)


async def test_a_wipe_is_only_ever_of_the_table_that_it_named(hero):
    tavern = hero.guild.create_text_channel("tavern")
    card = await hero.gm("gm wipe", at=tavern)
    await hero.gm("gm link", channel=hero.channel, at=tavern)
    assert "nothing was deleted" in await hero.gm.press(card, "Wipe the table")
    assert f"{hero.channel.mention}: 1 character" in await hero.gm("gm wipe", at=tavern)


async def test_a_deleted_guest_does_not_block_a_link(game):
    tavern, inn = (game.guild.create_text_channel(name) for name in ("tavern", "inn"))
    await game.gm("gm link", channel=tavern)
    assert "Other channels" in await game.gm.refused("gm link", channel=inn, at=tavern)
    await lose_channel(game)
    await game.env.settle()
    assert "Linked" in await game.gm("gm link", channel=inn, at=tavern)


async def lose_server(game):
    game.env.backend.remove_guild(game.guild.id)


async def lose_channel(game):
    game.env.backend.delete_channel(game.channel.id)


@pytest.mark.parametrize("lose", [lose_server, lose_channel])
async def test_a_lost_table_is_purged_after_30_days(hero, lose):
    abroad = hero.env.create_guild("Abroad")
    await hero.member("Host", abroad).makes("Survivor", at=abroad.create_text_channel("table"))
    await lose(hero)
    await hero.env.settle()
    await hero.pass_days(29.5)
    assert b"Brannoc" in on_disk(hero)
    await hero.pass_days(1)
    assert b"Brannoc" not in on_disk(hero) and b"Survivor" in on_disk(hero)


async def test_a_deleted_thread_or_a_linked_channel_keeps_the_table(hero):
    hero.env.backend.delete_channel((await hero.thread_in(hero.channel)).id)
    await hero.pass_days(31)
    tavern = hero.guild.create_text_channel("tavern")
    await hero.gm("gm link", channel=hero.channel, at=tavern)
    await lose_channel(hero)
    await hero.env.settle()
    await hero.pass_days(31)
    assert "Brannoc" in await hero.player("party", at=tavern)
    assert "only this link keeps it" in await hero.gm.refused("gm unlink", at=tavern)


async def test_an_outage_purges_nothing(hero):
    hero.env.backend.emit("GUILD_DELETE", {"id": str(hero.guild.id), "unavailable": True})
    await hero.env.settle()
    assert hero.bot.get_guild(hero.guild.id).unavailable
    await hero.pass_days(31)
    assert b"Brannoc" in on_disk(hero)


@pytest.mark.parametrize("system", ["fortitude", "trauma", "standard"])
async def test_forget_me_erases_an_attackers_names_from_the_wounds_and_graves_of_others(game, system):
    game.roll_freely()
    await game.gm("gm injury", system=system)
    await game.gm("gm table", who_rolls="players")
    await game.player.makes("Formerly")
    for name in ("Slain", "Waiting"):
        await game.other.makes(name, max_hp=5, ac="10")
    await game.gm("attack", character="Formerly", target="Slain", weapon="Axe +9 (1d4+30)", d20="10")
    if system != "standard":
        for _ in range(3 if system == "trauma" else 1):
            await game.other("fortsave", character="Slain", d20=1)
    await game.player("character edit", character="Formerly", name="Brannoc")
    await game.gm("damage", target="Waiting", amount="6; 2", source="brannoc")
    await forget(game.player)
    for trace in (b"formerly", b"brannoc"):
        assert trace not in on_disk(game).lower(), trace
    assert "Felled by" in await game.other("graveyard")
    await game.gm("undo")
    assert await game.condition("Waiting") == "healthy"

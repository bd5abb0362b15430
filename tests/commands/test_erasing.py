"""A wipe leaves an export, /forget-me says what it takes, and a deleted channel's table can be brought back."""

import json

import pytest

from bot.core import limits
from tests.support.disk import on_disk
from tests.support.moves import forget, hp, restore


@pytest.fixture
def tavern(game):
    return game.guild.create_text_channel("tavern")


async def test_a_wipe_hands_over_a_private_export_of_the_table_as_it_was_last(hero):
    question = await hero.gm("gm wipe")
    await hero.player("heal", target="Brannoc", amount="2")
    export, announcement = (await hero.gm.press(question, "Wipe the table")).result.followups
    assert export.ephemeral and not announcement.ephemeral and not announcement.attachments
    await restore(hero, await export.attachments[0].read())
    assert await hp(hero) == 7


async def test_a_wipes_confirmation_works_once(hero):
    question = await hero.gm("gm wipe")
    again = await hero.posted(question.buttons)
    await hero.gm.press(question, "Wipe the table")
    assert "wiped already" in await hero.gm.press(again, "Wipe the table")
    await hero.player.makes("Ana")
    await hero.restart()
    assert "wiped already" in await hero.gm.press(again, "Wipe the table")
    assert "Ana" in await hero.player("party")


async def test_forget_me_first_lists_what_goes_at_each_table(hero, tavern):
    await hero.player.makes("Second", at=tavern)
    await hero.player.makes("Fallen", at=tavern)
    await hero.other.makes("Ilse", at=tavern)
    await hero.gm("gm override", character="Fallen", condition="dead", at=tavern)
    await hero.gm("character delete", character="Fallen", at=tavern)
    await hero.gm("gm appoint", who=hero.player.actor, at=tavern)
    question = await hero.player("forget-me")
    assert f"{hero.channel.mention}: 1 character (Brannoc)" in question and "Ilse" not in question
    assert f"{tavern.mention}: your place as GM; 1 character (Second); 1 grave (Fallen)" in question
    assert "no characters" in await hero.stranger("forget-me")


async def test_forget_me_takes_no_character_that_it_did_not_list(hero, tavern):
    question = await hero.player("forget-me")
    await hero.player.makes("Later", at=tavern)
    assert "changed since" in await hero.player.press(question, "Forget me")
    assert "Brannoc" in await hero.player("party")


@pytest.mark.parametrize("who_rolls", ["bot", "players"])
async def test_forget_me_takes_what_they_typed_wherever_it_has_spread(hero, who_rolls):
    gm, player = hero.gm, hero.player
    hero.roll_freely()
    await gm("gm table", who_rolls=who_rolls)
    await gm("gm appoint", who=player.actor)
    await hero.other.makes("Ilse", gold="10", ref=0)
    await hero.other.makes("Pike", max_hp=1)
    await player("roll", dice="1d20 zz comment")
    await player("gold gain", to="Ilse", amount="5", reason="zz reason")
    await player("gold gain", to="Ilse", amount="1", reason="zz undone")
    await gm("undo")
    await player("effect add", target="Ilse", name="zz lasting “é”", modifiers="+1 Fort")
    await player("effect add", target="Ilse", name="zz second", modifiers="+2 Fort")
    await player("effect add", target="Ilse", name="zz ended", modifiers="+4 Fort")
    await gm("save", target="Ilse", kind="fortitude", dc=5, d20=10)
    await gm("effect remove", target="Ilse", name="zz ended")
    await player("damage", target="Ilse", amount="2", source="zz source")
    await player("damage", target="Ilse", amount="2", source="zz blast", save="reflex 30 half")
    await player("damage", target="Pike", amount="500", source="zz killer")
    if who_rolls == "players":
        await hero.other("save", target="Ilse", kind="reflex", d20=2)
        await hero.other("fortsave", character="Pike", d20=1)
        await hero.other.makes("Waiting", ref=0)
        await player("damage", target="Waiting", amount="2", source="zz to come", save="reflex 30")
    await restore(hero, await hero.export())
    await forget(player)
    assert not [row[row.index("zz ") - 80 :][:120] for row in hero.rows() if "zz " in row]
    assert b"zz " not in on_disk(hero)
    ilse = await hero.sheet("Ilse")
    assert ilse["Fortitude"].startswith("+9") and ilse["Gold"] == "15 gp" and "Unnamed effect" in ilse["Effects"]


async def test_forget_me_leaves_what_others_typed_and_the_games_own_names(hero):
    await hero.other.makes("Ilse", gold="10")
    await hero.gm("npc add", monster="Troll")
    await hero.gm("damage", target="Troll", amount="1", source="the trap")
    await hero.gm("effect add", target="Troll", name="Marked")
    await hero.other("roll", dice="1d20 to hit", faces=[3])
    await hero.player("roll", dice="1d20 to hit", faces=[4])
    await hero.player("damage", target="Troll", amount="1", source="the trap")
    await hero.player("damage", target="Troll", amount="1", source="Ilse")
    await hero.player("effect add", target="Ilse", name="Bless")
    await forget(hero.player)
    log = json.dumps(json.loads(await hero.export())["log"])
    assert log.count("to hit") == 1 and "the trap" in log and "Marked" in log and '"source": {"id": 2,' in log
    assert "Bless" in (await hero.sheet("Ilse"))["Effects"]


async def test_a_replaced_log_goes_with_its_undo_record(hero, tavern, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_DEPTH", 3)
    await hero.player.makes("Ana", at=tavern)
    await restore(hero, await hero.export(at=tavern))
    for _ in range(3):
        assert "Brannoc" in "".join(hero.rows())
        await hero.gm("damage", target="Ana", amount="1")
    assert "Brannoc" not in "".join(hero.rows()) and "Ana comes to the table" in await hero.gm("log")
    await hero.restart()
    assert b"Brannoc" not in on_disk(hero)


async def test_the_log_of_a_restore_that_is_undone_goes_at_once(hero):
    await restore(hero, (await hero.export()).replace(b"Brannoc", b"Stranger"))
    await hero.gm("undo")
    assert "Stranger" not in "".join(hero.rows()) and "takes 25 damage" in await hero.gm("log")


async def lose(game):
    game.env.backend.delete_channel(game.channel.id)
    await game.env.settle()


async def test_a_manager_brings_a_deleted_channels_table_into_another_for_good(hero, tavern):
    inn = hero.guild.create_text_channel("inn")
    await hero.gm("gm appoint", who=hero.other.actor)
    await hero.gm("gm link", channel=hero.channel, at=inn)
    await hero.gm("npc add", monster="Ogre", hidden=True)
    assert "Nothing to recover" in await hero.gm("gm recover", at=tavern)
    await lose(hero)
    listed = await hero.gm("gm recover", at=tavern)
    assert listed.private and list(listed.options) == ["1. Brannoc"] and "Ogre" not in listed
    assert not (await hero.gm.choose(listed, "1. Brannoc")).private
    assert "5 / 30" in await hero.player("party", at=inn)
    await hero.restart()
    await hero.gm("gm unlink", at=inn)
    await hero.pass_days(31)
    log = await hero.player("log", at=tavern)
    assert "takes 25 damage" in log and "from a deleted channel" in log
    assert "Ogre" in await hero.other("undo", at=tavern)
    assert "Nothing to recover" in await hero.gm("gm recover", at=tavern)


async def test_the_only_linked_channel_can_become_the_tables_own(hero, tavern):
    await hero.gm("gm link", channel=hero.channel, at=tavern)
    await lose(hero)
    await hero.gm.choose(await hero.gm("gm recover", at=tavern), "1. Brannoc")
    assert f"{tavern.mention}, the table's own\nNo channel" in await hero.player("gm table", at=tavern)
    assert "Brannoc" in await hero.player("party", at=tavern)


async def test_recovering_overwrites_nothing_and_happens_once(hero, tavern):
    inn, yard = (hero.guild.create_text_channel(name) for name in ("inn", "yard"))
    await hero.other.makes("Ilse", at=tavern)
    await lose(hero)
    busy, first, second = [await hero.gm("gm recover", at=channel) for channel in (tavern, inn, yard)]
    assert "a table of its own" in await hero.gm.choose(busy, "1. Brannoc")
    await hero.gm.choose(first, "1. Brannoc")
    assert "recovered or erased since" in await hero.gm.choose(second, "1. Brannoc")


async def test_only_that_servers_managers_see_its_lost_tables(hero, tavern):
    await hero.gm("gm appoint", who=hero.other.actor, at=tavern)
    await lose(hero)
    assert "Manage Server" in await hero.other.refused("gm recover", at=tavern)
    abroad = hero.env.create_guild("Abroad")
    host = hero.member("Host", abroad, manage_guild=True)
    assert "Nothing to recover" in await host("gm recover", at=abroad.create_text_channel("table"))


@pytest.mark.parametrize("allowed", [True, False])
async def test_forget_me_takes_what_they_typed_in_a_request_for_leave(hero, allowed):
    await hero.other.makes("Ilse")
    for command, options in [
        ("damage", {"amount": "2", "source": "zz source"}),
        ("effect add", {"name": "zz curse", "modifiers": "-1 Fort"}),
    ]:
        request = await hero.player(command, target="Ilse", **options)
        if allowed:
            await hero.other.press(request, next(label for label in request.buttons if label.startswith("Allow")))
    await forget(hero.player)
    assert not [row[row.index("zz ") - 80 :][:120] for row in hero.rows() if "zz " in row]


async def test_forget_me_takes_the_weapon_that_a_request_for_leave_spelt_out(hero):
    await hero.other.makes("Ilse", ac="10")
    await hero.player("weapon add", line="Zzbiter +5 (1d4 plus zzrot)")
    assert "Allow" in (await hero.player("attack", target="Ilse")).buttons
    await hero.gm("undo")
    await hero.player("attack", target="Ilse")
    await hero.player.press(await hero.player("forget-me"), "Forget me")
    assert not [row for row in hero.rows() if "zzbiter" in row.lower() or "zzrot" in row]
    assert "Ilse" in await hero.gm("log")

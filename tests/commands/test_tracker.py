"""The message that follows a fight. Ana, Bo and the NPC Cy act on 20, 15 and 10."""

from types import SimpleNamespace

import discord
import pytest

from tests.support.crowds import crowded_file
from tests.support.harness import Card
from tests.support.moves import forget


@pytest.fixture
async def party(game):
    await game.player.makes("Ana")
    await game.other.makes("Bo", max_hp=5)
    await game.gm.makes("Cy", max_hp=777, npc=True)
    return game


@pytest.fixture
async def fight(party):
    await start(party)
    return party


async def start(game, **where):
    return await game.gm("combat start", faces=[20, 15, 10], **where)


def trackers(channel):
    return [each for each in channel.history() if each.embeds and each.embeds[-1].footer.text == "Live tracker"]


def tracker(channel):
    [message] = trackers(channel)
    rows = [row.to_dict() for row in message.components]
    card = Card(None, SimpleNamespace(embeds=message.embeds, content=message.content, components=rows, ephemeral=False))
    card.message = message
    return card


def closed(channel, words):
    return [
        each
        for each in channel.history()
        if words in each.content and not (each.pinned or each.components or each.embeds)
    ]


def edits(game):
    return sum(each.method == "PATCH" and each.path.startswith("/channels") for each in game.env.http_requests)


async def test_it_is_posted_after_the_reply_pinned_edited_and_closed(party):
    opening = await start(party)
    first = tracker(party.channel)
    assert first.message.pinned and first.message.id > opening.message.id and "Ana's turn" in first
    assert "777" not in first and "30 / 30 hp" in first

    await party.player.press(first, "Next turn")
    second = tracker(party.channel)
    assert second.message.id == first.message.id and "Bo's turn" in second and not second.content
    await party.player("undo")
    assert "Ana's turn" in tracker(party.channel)

    await party.gm("combat end")
    assert [each.id for each in closed(party.channel, "fight is over")] == [first.message.id]
    await party.gm("undo")
    assert tracker(party.channel).message.pinned


async def test_it_carries_the_buttons_of_waiting_saves(fight):
    await fight.gm("gm table", who_rolls="players")
    await fight.gm("damage", target="Bo", amount="6")
    await fight.other.press(tracker(fight.channel), "Roll: Bo", faces=[20])
    assert list(tracker(fight.channel).buttons) == ["Next turn"]


async def test_what_shows_nothing_new_edits_nothing_even_after_a_restart(fight):
    await fight.gm("gm craft", week_days=5)
    await fight.restart()
    assert edits(fight) == 0
    await fight.gm("damage", target="Ana", amount="4")
    assert edits(fight) == 1 and "26 / 30 hp" in tracker(fight.channel)


async def test_a_hidden_npc_causes_no_edit_until_it_is_revealed(fight):
    fight.roll_freely()
    await fight.gm("npc add", monster="Troll", hidden=True)
    await fight.gm.tries("combat join", character="Troll")
    await fight.gm("damage", target="Troll", amount="3")
    assert edits(fight) == 0
    await fight.gm("npc reveal", target="Troll")
    assert "Troll" in tracker(fight.channel)


async def test_switching_it_off_closes_it_and_on_posts_it_there(fight):
    await fight.gm("gm table", tracker=False)
    await fight.gm("combat next")
    assert closed(fight.channel, "switched off") and not trackers(fight.channel)
    thread = await fight.thread_in(fight.channel)
    await fight.gm("gm table", tracker=True, at=thread)
    await fight.player.refused("gm table", tracker=True)
    assert "Bo's turn" in tracker(thread) and not trackers(fight.channel)
    await fight.gm("gm table", tracker=True)
    assert closed(thread, "a newer one") and tracker(fight.channel)


async def test_it_stays_where_the_fight_began_until_that_channel_is_unlinked(party):
    tavern = party.guild.create_text_channel("tavern")
    await party.gm("gm link", channel=party.channel, at=tavern)
    await start(party, at=tavern)
    await party.gm("combat next")
    assert "Bo's turn" in tracker(tavern) and not trackers(party.channel)
    await party.gm("gm unlink", at=tavern)
    assert not trackers(tavern) and "Bo's turn" in tracker(party.channel)


async def test_a_restore_rewinds_it_and_a_wipe_closes_it(fight):
    file = await fight.export()
    await fight.gm("combat next")
    await fight.gm("gm restore", file=("table.json", file))
    assert "Ana's turn" in tracker(fight.channel)
    await fight.gm.press(await fight.gm("gm wipe"), "Wipe the table")
    assert closed(fight.channel, "fight is over") and "INSERT" not in "".join(fight.rows())


async def test_a_member_who_is_forgotten_from_another_channel_leaves_it(fight):
    elsewhere = fight.guild.create_text_channel("elsewhere")
    await forget(fight.other, at=elsewhere)
    assert "Bo" not in tracker(fight.channel) and "Ana" in tracker(fight.channel)


async def test_a_purge_leaves_no_row(fight):
    await fight.gm("gm table", remind_hours=1)
    await fight.bot.get_channel(fight.channel.id).delete()
    await fight.env.settle()
    assert await fight.bot.admin.purge(int(fight.env.now().timestamp()) + 31 * 86_400) == 1
    assert "INSERT" not in "".join(fight.rows())


async def test_a_deletion_is_told_to_a_gm_alone_and_once(fight):
    await tracker(fight.channel).message.delete()
    assert "deleted" not in await fight.player("combat next")
    advice = await fight.gm("combat next")
    assert advice.private and "was deleted" in advice and "tracker:True" in advice
    assert "deleted" not in await fight.gm("combat next") and not trackers(fight.channel)


async def test_with_no_leave_to_post_nothing_is_tried_and_a_gm_is_told_once_for_all_fights(party):
    me = party.bot.get_guild(party.guild.id).me
    muted = discord.PermissionOverwrite(send_messages=False)
    channel = party.bot.get_channel(party.channel.id)
    await channel.set_permissions(me, overwrite=muted)
    assert "Send Messages" in await start(party)
    await party.gm("combat end")
    assert "Send Messages" not in await start(party)
    assert not any(each.path.endswith("/messages") for each in party.env.http_requests)
    await channel.set_permissions(me, overwrite=None)
    await party.gm("combat next")
    assert "Bo's turn" in tracker(party.channel)


async def test_full_pins_are_gone_without(party):
    party.env.inject_error("PUT", "/channels/*/messages/pins/*", status=400, code=30003)
    assert "not pinned" in await start(party)
    await party.gm("combat next")
    assert "Bo's turn" in tracker(party.channel) and not tracker(party.channel).message.pinned


@pytest.mark.parametrize(("status", "code"), [(503, 0), (429, 30046)])
async def test_an_edit_that_may_work_later_is_tried_again(fight, status, code):
    fight.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=code)
    await fight.gm("combat next")
    assert "Ana's turn" in tracker(fight.channel)
    await fight.env.advance_time(120)
    assert "Bo's turn" in tracker(fight.channel)


async def test_an_archived_thread_catches_up_at_the_next_change(fight):
    fight.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    assert not (await fight.gm("combat next")).private
    await fight.gm("combat next")
    assert "Cy's turn" in tracker(fight.channel)


async def test_a_fight_too_long_for_one_message_starts_from_whoever_is_up(game):
    game.roll_freely()
    await game.gm("gm restore", file=("table.json", crowded_file()))
    await game.gm.tries("combat start")
    card = tracker(game.channel)
    assert "▶️" in card and "more" in card and list(card.buttons) == ["Attack", "Use", "Next turn"]


@pytest.mark.parametrize("erasure", ["wipe", "forget"])
async def test_an_archived_thread_is_reopened_to_erase_its_tracker(party, erasure):
    thread = await party.thread_in(party.channel)
    await start(party, at=thread)
    [message] = trackers(thread)
    said = len(thread.history())
    party.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    if erasure == "wipe":
        await party.gm.press(await party.gm("gm wipe"), "Wipe the table")
        assert not trackers(thread) and message.id in [each.id for each in closed(thread, "")]
    else:
        await forget(party.other)
        assert "Ana" in tracker(thread) and "Bo" not in tracker(thread)
    assert len(thread.history()) == said + 1

"""Pings after two hours. Ana, Bo and the NPC Cy act on 20, 15 and 10."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.crowds import crowded_file
from tests.support.harness import Card
from tests.support.moves import forget, restore


@pytest.fixture
async def party(game):
    await game.gm("gm table", remind_hours=2, who_rolls="players")
    await game.player.makes("Ana")
    await game.other.makes("Bo", max_hp=5)
    await game.gm.makes("Cy", npc=True)
    return game


@pytest.fixture
async def fight(party):
    await party.gm("combat start", faces=[20, 15, 10])
    return party


async def reminders_in(game, hours, channel=None):
    channel = channel or game.channel
    before = len(channel.history())
    await game.env.advance_time(hours * 3_600)
    return channel.history()[before:]


async def pinged_in(game, hours, channel=None):
    return [[user.id for user in each.mentions] for each in await reminders_in(game, hours, channel)]


def button(message):
    return message.components[0].children[0].custom_id


async def test_whoever_is_up_is_pinged_once_and_the_gm_for_an_npc(fight):
    assert await pinged_in(fight, 1.9) == []
    await fight.restart()
    [message] = await reminders_in(fight, 0.2)
    assert message.content.startswith(f"<@{fight.player.id}>") and "**Ana**'s turn" in message.content
    await fight.restart()
    assert await pinged_in(fight, 5) == []
    assert "Bo's turn" in Card(await fight.player.actor.click(message, custom_id=button(message)))
    await fight.other("combat next")
    assert await pinged_in(fight, 5) == [[fight.gm.id]]


async def test_it_is_off_by_default_and_when_set_to_nothing(game):
    await game.player.makes()
    await game.gm("combat start", faces=[10])
    assert await pinged_in(game, 5) == []
    await game.gm("gm table", remind_hours=1)
    await game.gm("gm table", remind_hours=0)
    assert await pinged_in(game, 5) == []


async def test_a_change_of_hours_applies_to_a_wait_under_way(fight):
    await fight.env.advance_time(3_600)
    await fight.gm("gm table", remind_hours=5)
    assert await pinged_in(fight, 3.9) == []
    assert await pinged_in(fight, 0.2) == [[fight.player.id]]


async def test_a_waiting_save_excuses_the_turn_whose_time_then_begins_again(fight):
    await fight.gm("damage", target="Bo", amount="6")
    assert await pinged_in(fight, 5) == [[fight.other.id]]
    await fight.other("fortsave", faces=[20])
    assert await pinged_in(fight, 1.9) == []
    assert await pinged_in(fight, 0.2) == [[fight.player.id]]


async def test_a_turn_is_not_pinged_twice_for_a_save_in_the_middle_of_it(fight):
    assert await pinged_in(fight, 3) == [[fight.player.id]]
    await fight.gm("damage", target="Bo", amount="6")
    await fight.other("fortsave", faces=[20])
    assert await pinged_in(fight, 5) == []


async def test_a_save_outside_a_fight_is_pinged_where_it_arose_unless_undone(party):
    thread = await party.thread_in(party.channel)
    await party.gm("damage", target="Bo", amount="6", at=thread)
    await party.gm("undo")
    assert await pinged_in(party, 5, thread) == []
    await party.gm("damage", target="Bo", amount="6", at=thread)
    assert await pinged_in(party, 5, thread) == [[party.other.id]]


async def test_an_awaited_ac_pings_the_targets_player(fight):
    await fight.gm("weapon add", character="Cy", line="Club +3 (1d6)")
    await fight.gm("attack", character="Cy", target="Bo", faces=[10])
    [message] = await reminders_in(fight, 5)
    assert [user.id for user in message.mentions] == [fight.other.id] and "**Bo**'s AC" in message.content
    form = await fight.other.actor.click(message, custom_id=button(message))
    assert not (await fight.other.fill_in(form, ac="30")).refused


@pytest.mark.parametrize("by_undo", [True, False])
async def test_an_old_turn_that_comes_back_has_its_full_time_again(fight, by_undo):
    file = await fight.export()
    await fight.gm("combat next")
    await fight.env.advance_time(1.5 * 3_600)
    await (fight.gm("undo") if by_undo else fight.gm("gm restore", file=("table.json", file)))
    assert await pinged_in(fight, 1.9) == []
    assert await pinged_in(fight, 5) == [[fight.player.id]]


async def test_a_forgotten_member_is_neither_kept_nor_pinged(fight):
    await forget(fight.player)
    assert str(fight.player.id) not in "".join(fight.rows())
    assert await pinged_in(fight, 5) == [[fight.gm.id]]


async def test_a_reminder_that_discord_drops_is_sent_later(fight):
    fight.env.inject_error("POST", "/channels/*/messages", status=503)
    assert await pinged_in(fight, 5) == [[fight.player.id]]


async def test_one_that_is_refused_is_dropped_and_a_gm_is_told_once(fight):
    fight.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    assert await pinged_in(fight, 5) == []
    advice = await fight.gm("combat next")
    assert advice.private and "reminder could not be sent" in advice
    assert not (await fight.gm("combat next")).private


async def test_a_wait_that_a_crash_left_without_its_row_is_found_at_the_next_start(game):
    await restore(game, crowded_file(characters=2, owner=None))
    await game.gm("gm table", remind_hours=2, tracker=False)
    await game.gm("combat start", faces=[1, 2])
    with closing(sqlite3.connect(game.path)) as sql, sql:
        assert sql.execute("DELETE FROM reminders").rowcount == 1
    await game.restart()
    assert await pinged_in(game, 3) == [[game.gm.actor.id]]

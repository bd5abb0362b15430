"""The real process, on the loopback stand-in, when things go wrong."""

import asyncio
import resource
import sqlite3
from contextlib import closing

import pytest

from tests.support.harness import dump
from tests.support.loopback.kills import kill_repeatedly
from tests.support.loopback.process import BotProcess
from tests.support.loopback.stand_in import TOKEN

HIT = {"target": "Ana", "amount": "1"}
PRIVATE = 64


async def has(discord, hp):
    return f'"{hp} / 100"' in await discord.ask("character show")


async def test_kill_9_under_load_loses_nothing_that_was_announced(tmp_path):
    announced, _ = await kill_repeatedly(tmp_path, times=4, seed=2)
    assert announced > 0


async def test_sigterm_in_a_burst_answers_what_is_running_and_exits_cleanly(discord, bot, tmp_path):
    burst = [await discord.send("damage", **HIT) for _ in range(90)]
    await burst[0]
    bot.terminate()
    bot.terminate()
    answers = await asyncio.gather(*burst)
    assert await bot.ended() == 0 and bot.log.endswith("Stopped.\n") and "ERROR" not in bot.log
    applied = sum("Ana takes 1" in answer for answer in answers)
    assert applied + sum("restarting" in answer for answer in answers) == 90
    async with BotProcess(discord, tmp_path):
        assert await has(discord, 100 - applied)


async def test_fifty_commands_at_once_lose_no_update(discord, bot):
    answers = await asyncio.gather(*(discord.ask("damage", **HIT) for _ in range(50)))
    assert all(sum(f" {hp} / 100 hp" in answer for answer in answers) == 1 for hp in range(50, 100))
    assert await has(discord, 50)


async def test_a_button_pressed_twice_at_once_rolls_once(discord, bot):
    await discord.ask("gm table", who_rolls="players")
    await (card := await discord.send("damage", target="Ana", amount="100"))
    roll = card.messages[0]["components"][0]["components"][0]["custom_id"]
    answers = await asyncio.gather(await discord.press(roll), await discord.press(roll))
    assert sorted("already been answered" in answer for answer in answers) == [False, True]


async def test_a_button_that_this_version_does_not_know_is_answered(discord, bot):
    assert "newer version" in await (await discord.press("gs:fly:1"))


async def test_what_was_missed_while_the_gateway_was_down_is_applied_once(discord, bot):
    await discord.ask("damage", **HIT)
    await discord.drop()
    assert "98 / 100" in await discord.ask("damage", **HIT)
    assert discord.resumes == 1 and await has(discord, 98)


async def test_an_interaction_that_arrives_again_is_ignored_even_after_a_restart(discord, bot, tmp_path):
    hit = await discord.send("damage", **HIT)
    await discord.send_again(hit)
    await hit
    await bot.kill()
    async with BotProcess(discord, tmp_path):
        await discord.send_again(hit)
        assert "98 / 100" in await discord.ask("damage", **HIT)
    assert len(hit.messages) == 1


@pytest.mark.parametrize(
    ("route", "failures", "arrives_by", "as_a_card"),
    [
        ("callback", [(429, 0)], "callback", True),
        ("callback", [(500, 0)], "callback", True),
        ("callback's reply", [(500, 0)], "callback", True),
        ("callback", [(400, 50035)], "callback", False),
        ("callback", [(404, 10062)] * 2, "channel", False),
    ],
    ids=["rate limit", "server error", "error after delivery", "card rejected", "expired token"],
)
async def test_a_failed_reply_is_sent_again_but_never_run_again(discord, bot, route, failures, arrives_by, as_a_card):
    discord.faults[route].extend(failures)
    hit = await discord.send("damage", **HIT)
    assert "99 / 100" in await hit and await has(discord, 99)
    assert (hit.messages[0]["route"], bool(hit.messages[0].get("embeds"))) == (arrives_by, as_a_card)


async def test_a_private_answer_never_falls_back_to_the_channel_and_the_log_still_has_it(discord, bot):
    discord.faults["callback"].extend([(404, 10062)] * 2)
    secret = await discord.send("npc add", monster="Ogre")
    await bot.logs("went unanswered")
    assert "Ogre comes to the table" in await discord.ask("log") and not secret.messages


async def test_a_slow_answer_is_deferred_and_keeps_its_visibility(discord, bot):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        # Each of these waits a second for the lock, so the last two are past the time to defer.
        queue = [await discord.send("damage", **HIT) for _ in range(4)]
        answers = await asyncio.gather(*queue[:3])
    assert all("Nothing was changed" in answer and "locked" in answer for answer in answers)
    assert queue[0].messages[0]["flags"] == PRIVATE and len(queue[2].messages) == 1
    assert "99 / 100" in await queue[3]
    assert [(each["route"], each.get("flags", 0)) for each in queue[3].messages] == [("webhook", 0)] * 2


async def test_a_full_disk_changes_nothing_and_play_goes_on_once_there_is_room(discord, bot):
    before, size = dump(bot.database), bot.database.with_name("bot.db-wal").stat().st_size
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (size + 5_000, resource.RLIM_INFINITY))
    for command, options in (("damage", HIT), ("undo", {})):
        assert "disk is full" in await discord.ask(command, **options)
    assert dump(bot.database) == before
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert "99 / 100" in await discord.ask("damage", **HIT)


async def test_the_token_never_reaches_the_log(discord, bot):
    discord.faults["callback"].append((400, 0))
    await discord.send("npc paste")
    await bot.logs("Failed for")
    assert "Failed for [token]" in bot.log and TOKEN not in bot.log

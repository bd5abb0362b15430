"""The tracker and reminders of the real process, through restarts and Discord's refusals."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.support.loopback.channels import INVITE, OLD_INVITE, StandInWithChannels
from tests.support.loopback.process import BotProcess
from tests.support.loopback.stand_in import FIRST_CHANNEL, GM

HOUR, PRIVATE = 3_600, 64


@pytest.fixture
async def discord():
    async with StandInWithChannels() as serving:
        yield serving


def showing(discord, text):
    return [key for key, message in discord.posted.items() if text in str(message).replace("\\xa0", " ")]


async def hurt(discord):
    asked = await discord.send("damage", target="Ana", amount="1")
    assert "🚫" not in await asked
    return asked


def advice_in(asked):
    return [each for each in asked.messages if "Play goes on" in str(each)]


async def advice_after(discord, asked):
    [advice] = await discord.until(lambda: advice_in(asked))
    assert advice["flags"] == PRIVATE
    return str(advice)


def stored(bot, sql):
    with closing(sqlite3.connect(bot.database)) as connection:
        return connection.execute(sql).fetchall()


async def test_a_burst_makes_few_edits_and_an_edit_held_by_a_rate_limit_outlives_a_kill(discord, bot, tmp_path):
    await discord.ask("combat start")
    [tracker] = await discord.until(lambda: discord.pins)
    await asyncio.gather(*[await discord.send("damage", target="Ana", amount="1") for _ in range(50)])
    await discord.until(lambda: showing(discord, "50 / 100 hp"))
    assert discord.requests.count("patch") <= 5
    assert discord.posted[tracker]["allowed_mentions"] == {"parse": []}

    discord.faults["patch"].append((429, 0, HOUR))
    await hurt(discord)
    await discord.until(lambda: not discord.faults["patch"])
    await hurt(discord)  # Answered while the edit waits for its hour.
    await bot.kill()
    async with BotProcess(discord, tmp_path):
        assert await discord.until(lambda: showing(discord, "48 / 100 hp")) == [tracker]
        discord.faults["patch"].append((429, 0))
        # These share a pass, which has to tell the new fight from the old.
        await asyncio.gather(*[await discord.send(command) for command in ("combat end", "combat start")])
        [newer] = await discord.until(lambda: discord.pins - {tracker})
        assert showing(discord, "fight is over") == [tracker] and discord.pins == {newer}
        assert not discord.posted[tracker]["components"]


async def test_missing_permissions_and_a_deleted_tracker_are_each_told_of_once(discord, bot, tmp_path):
    discord.permissions = OLD_INVITE
    advice = await advice_after(discord, await discord.send("combat start"))
    assert "Embed Links" in advice and "Pin Messages" in advice
    [(tracker, message)] = discord.posted.items()
    assert "Ana" in message["content"] and discord.requests == ["post"]

    discord.permissions = INVITE
    quiet = [await hurt(discord)]
    assert await discord.until(lambda: discord.pins) == {tracker}
    assert discord.posted[tracker]["embeds"] and not discord.posted[tracker]["content"]

    discord.posted.clear()
    assert "was deleted" in await advice_after(discord, await hurt(discord))
    await discord.until(lambda: stored(bot, "SELECT 1 FROM troubles WHERE told"))
    await bot.kill()
    discord.requests.clear()
    async with BotProcess(discord, tmp_path):
        quiet.append(await hurt(discord))
        discord.faults["post"].append((403, 50001))
        assert "Send Messages" in await advice_after(discord, await discord.send("gm table", tracker=True))
        quiet.append(await hurt(discord))
        assert "patch" not in discord.requests[1:] and discord.requests.count("post") == 1
        await discord.ask("gm table", tracker=True)
        await discord.until(lambda: showing(discord, "96 / 100 hp"))
    assert not any(map(advice_in, quiet))


async def test_a_reminder_outlives_restarts_and_is_dropped_if_answered_during_a_rate_limit(discord, bot, tmp_path):
    await discord.ask("gm table", tracker=False, remind_hours=2)
    await discord.ask("combat start")
    await bot.kill()

    discord.clock_ahead += 3 * HOUR
    discord.faults["post"].append((429, 0))
    async with BotProcess(discord, tmp_path):
        await discord.until(lambda: stored(bot, "SELECT 1 FROM reminders WHERE sent"))
        [message] = discord.posted.values()
        assert message["content"].startswith(f"<@{GM}>") and message["allowed_mentions"]["users"] == [GM]
        other = {"at": FIRST_CHANNEL + 1}
        await discord.ask("character create", name="Bo", fort=0, max_hp=9, **other)
        await discord.ask("gm table", tracker=False, remind_hours=2, **other)
        await discord.ask("combat start", **other)

    discord.clock_ahead += 3 * HOUR
    discord.faults["post"].append((429, 0, HOUR))
    async with BotProcess(discord, tmp_path):
        await discord.until(lambda: not discord.faults["post"])
        await discord.ask("combat end", **other)
        await discord.until(lambda: stored(bot, "SELECT table_id FROM reminders") == [(FIRST_CHANNEL,)])
        assert len(discord.posted) == 1 and discord.requests == ["post"] * 3

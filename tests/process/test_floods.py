"""One member who sends too much."""

import asyncio
from types import SimpleNamespace

import psutil

from bot.app.heavy import QUEUE_LENGTH
from bot.runtime import floods
from bot.runtime.floods import FloodGate, Flooding
from tests.support.crowds import crowded_file
from tests.support.loopback.process import BotProcess

PRIVATE = 64


async def test_past_the_rate_limit_a_member_is_refused_and_nobody_else_is(discord, tmp_path):
    async with BotProcess(discord, tmp_path, RATE_LIMIT=None):
        flood = [await discord.send("roll", dice="1d20") for _ in range(100)]
        answers = await asyncio.gather(*flood)
        assert ["too many commands" in answer for answer in answers] == [False] * 30 + [True] * 70
        assert flood[-1].messages[0]["flags"] == PRIVATE
        assert "Goblin" in await discord.ask("npc add", monster="gob", focus="monster")
        assert "🚫" not in await discord.ask("roll", by=7, dice="1d20")


def is_admitted(gate):
    try:
        with gate.admit(1):
            return True
    except Flooding:
        return False


def test_the_limit_lifts_after_ten_seconds_unless_the_commands_are_still_running(monkeypatch):
    def at(second):
        monkeypatch.setattr(floods, "time", SimpleNamespace(monotonic=lambda: second))
        return is_admitted(gate)

    gate = FloodGate(2)
    assert [at(second) for second in (0, 5, 9, 10, 11, 15)] == [True, True, False, True, False, True]
    at(100)
    with gate.admit(1):
        assert at(200)
        with gate.admit(1):
            assert not at(300)
    assert at(300)


async def test_heavy_jobs_are_one_for_each_member_and_a_few_in_all(discord, bot):
    # All of these arrive while the worker is starting.
    own = [await discord.send("gm export") for _ in range(20)]
    others = [await discord.send("gm export", by=100 + n) for n in range(QUEUE_LENGTH + 3)]
    assert ["your last heavy job" in await each for each in own] == [False] + [True] * 19
    assert ["Table exported" in await each for each in others] == [True] * (QUEUE_LENGTH - 1) + [False] * 4
    assert "too many heavy jobs" in await others[-1]


async def test_a_chart_loads_nothing_into_the_bot_itself(discord, bot):
    def draws(process):
        return any("matplotlib" in each.path for each in process.memory_maps())

    assert "odds.png" in await discord.ask("odds chart")
    process = psutil.Process(bot.pid)
    assert not draws(process) and any(map(draws, process.children()))


async def test_sigterm_tells_each_queued_command_whether_it_changed_anything(discord, bot, tmp_path):
    await discord.ask("gm restore", file=crowded_file())
    queue = [await discord.send("damage", target="party", amount="2; 1; 1; 1; 1") for _ in range(150)]
    await queue[0]
    bot.terminate()
    answers = await asyncio.gather(*queue)
    assert await bot.ended() == 0 and "ERROR" not in bot.log
    given_up = sum("restarting, so nothing was changed" in answer for answer in answers)
    assert given_up and given_up == sum("🚫" in answer for answer in answers)
    async with BotProcess(discord, tmp_path):
        sheet = (await discord.ask("character show", character="Hero 1")).replace(",", "")
        assert f'"{10_000 - 150 + given_up} / 10000"' in sheet


async def test_an_import_takes_its_place_in_the_queue_before_its_file_is_fetched(discord, bot):
    sheet = b"Name: Bo\nHP: 9\nFort: +1\n"
    sent = [await discord.send("character import", file=sheet) for _ in range(5)]
    assert ["your last heavy job" in await each for each in sent] == [False] + [True] * 4
    assert len(discord.unfetched_files) == 4

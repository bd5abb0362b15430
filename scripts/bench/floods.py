"""How long another table waits while one member sends all that they can, under the default rate limit."""

import asyncio
import itertools
import re
from pathlib import Path

from bot.core import limits
from scripts.bench import loads
from scripts.bench.stage import print_table, stage, yardstick
from tests.support.crowds import crowded_file
from tests.support.loopback.process import BotProcess
from tests.support.loopback.stand_in import buttons_of

_members = itertools.count(100)


async def floods(_rounds):
    async with yardstick() as idle:
        rows = [await flood(idle, "500 do-nothing commands, at a bot that has no other", 500, 0, "ping", {}, "ping")]
    async with stage() as (discord, folder), BotProcess(discord, folder, RATE_LIMIT=None) as bot:
        await discord.ask("gm restore", at=discord.channels[1], file=crowded_file(characters=8, owner=None))
        await discord.appoint_everyone(*discord.channels[:2])  # Each flood is a new member's, for the rate limit.
        crowd, largest = {"file": crowded_file(effects=20)}, {"file": loads.largest_file()}
        long_sheet = {"file": b"Name: Ana\nHP: 9\nFort: +1\n".ljust(limits.SHEET_BYTES)}
        years = (3, 0, "downtime", {"days": 365})
        for name, *sending in (
            ("Restoring 200 characters with 20 effects each", 1, 0, "gm restore", crowd),
            ("500 `/roll`", 500, 0, "roll", {"dice": "20#50d6"}),
            ("500 requests for suggestions", 500, 0.002, "damage", {"target": "her", "focus": "target"}),
            ("60 `/party`", 60, 0, "party", {}),
            ("60 `/damage` to all 200", 60, 0, "damage", {"target": "party", "amount": "2d6"}),
            ("60 `/odds damage` of `8#5d10`", 60, 0, "odds damage", {"target": "Hero 1", "amount": "8#5d10"}),
            ("60 `/odds chart`", 60, 0, "odds chart", {"character": "Hero 1"}),
            ("5 restores of 10 MB", 5, 1, "gm restore", largest),
            (
                "200 requests for suggestions among its jobs",
                200,
                0.002,
                "craft abandon",
                {"job": "spon", "focus": "job"},
            ),
            ("5 exports of it a second", 25, 0.2, "gm export", {}),
            ("3 `/downtime` of 365 days for its 10,000 jobs", *years),
            ("60 `/log` of those", 60, 0, "log", {}),
            ("60 `/gold ledger`", 60, 0, "gold ledger", {"character": "Smith 1"}),
            ("3 `/undo` of those", 3, 0, "undo", {}),
        ):
            rows.append(await flood(discord, name, *sending))
        rows.append(await erasure(discord, "`/forget-me`, by the owner of all 200", "forget-me"))
        await discord.ask("gm restore", **largest)
        await flood(discord, "", *years)
        rows.append(await erasure(discord, "`/gm wipe` of the like", "gm wipe"))
        rows.append(await flood(discord, "30 imports of 5 MB", 30, 0, "character import", long_sheet))
        peak = re.findall(r"VmHWM:\s*(\d+)", await asyncio.to_thread(Path(f"/proc/{bot.pid}/status").read_text))
    print_table(("One member sends", "Not refused", "Last answer", "Another table's longest wait"), *rows)
    print(f"The bot's resident memory peaked at {int(peak[0]) * 1_024 / 1e6:.0f} MB.\n")


async def erasure(discord, name, command):
    await (question := await discord.send(command))
    confirmed = await discord.press(buttons_of(question)[0])
    waits = await waits_until(confirmed.answer, discord)
    assert "🚫" not in await confirmed, confirmed.messages
    return name, "1", f"{confirmed.seconds_to_answer:.2f} s", f"{max(waits):.2f} s"


async def flood(discord, name, times, pause, command, options, probe="heal"):
    async def flooding(member):
        sent = []
        for _ in range(times):
            sent.append(await discord.send(command, by=member, **options))
            await asyncio.sleep(pause)
        # Refusals that could not go out within three seconds are never sent.
        await asyncio.wait([each.answer for each in sent], timeout=30)
        return [each for each in sent if each.answer.done()]

    running = asyncio.create_task(flooding(next(_members)))
    waits = await waits_until(running, discord, probe)
    done = [each for each in running.result() if "🚫" not in each.answer.result()]
    assert done, running.result()[0].messages
    return name, str(len(done)), f"{max(each.seconds_to_answer for each in done):.2f} s", f"{max(waits):.2f} s"


async def waits_until(running, discord, probe="heal"):
    waits = []
    while not running.done():
        healing = {"target": "Hero 1", "amount": "1"} if probe == "heal" else {}
        other = await discord.send(probe, at=discord.channels[1], by=next(_members), **healing)
        assert "🚫" not in await other, other.messages
        waits.append(other.seconds_to_answer)
        await asyncio.sleep(0.02)
    return waits

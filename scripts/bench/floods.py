"""How long another table waits while one member sends all that they can, under the default rate limit."""

import asyncio
import itertools

from scripts.bench import loads
from scripts.bench.stage import print_table, stage, yardstick
from tests.support.crowds import crowded_file
from tests.support.loopback.process import BotProcess

_members = itertools.count(100)


async def floods(_rounds):
    async with yardstick() as idle:
        rows = [await flood(idle, "500 do-nothing commands, at a bot that has no other", 500, 0, "ping", {}, "ping")]
    async with stage() as (discord, folder), BotProcess(discord, folder, RATE_LIMIT=None):
        await loads.seat_parties(discord, discord.channels[1:2])
        crowd = {"file": crowded_file(effects=20)}
        for name, *sending in (
            ("Restoring 200 characters with 20 effects each", 1, 0, "gm restore", crowd),
            ("500 `/roll`", 500, 0, "roll", {"dice": "20#50d6"}),
            ("500 requests for suggestions", 500, 0.002, "damage", {"target": "her", "focus": "target"}),
            ("60 `/party`", 60, 0, "party", {}),
            ("60 `/damage` to all 200", 60, 0, "damage", {"target": "party", "amount": "2d6"}),
            ("60 `/odds damage` of `8#5d10`", 60, 0, "odds damage", {"target": "Hero 1", "amount": "8#5d10"}),
            ("60 `/odds chart`", 60, 0, "odds chart", {"character": "Hero 1"}),
            ("5 restores of 10 MB", 5, 1, "gm restore", {"file": loads.largest_file()}),
            ("5 exports of it a second", 25, 0.2, "gm export", {}),
            ("3 `/downtime` of 365 days for its 10,000 jobs", 3, 0, "downtime", {"days": 365}),
            ("3 `/undo` of those", 3, 0, "undo", {}),
        ):
            rows.append(await flood(discord, name, *sending))
    print_table(("One member sends", "Carried out", "Last answer", "Another table's longest wait"), *rows)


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

"""Speed and size of the real process on the loopback stand-in: make bench"""

import asyncio
import itertools
import os
import platform
import sys
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from bot.core import limits
from scripts.bench import loads
from tests.support.loopback.process import BotProcess
from tests.support.loopback.stand_in import StandIn

IN_FLIGHT = 10
ROUNDS = 21
COMMANDS_A_ROUND = 1_200
ACTIVE_TABLES = 50
MANY_TABLES, MANY_ENTRIES = 10_000, 1_000_000
DO_NOTHING = (sys.executable, str(Path(__file__).with_name("do_nothing.py")))
DAMAGE = [("damage", {"target": name, "amount": "1d8+3"}) for name in loads.PARTY]
SUGGESTIONS = [
    ("damage", {"target": "her", "focus": "target"}),
    ("npc add", {"monster": "dra", "focus": "monster"}),
    ("craft start", {"item": "l", "focus": "item"}),
]


@asynccontextmanager
async def stage(channels=ACTIVE_TABLES):
    # Beside the checkout, since a temporary folder may be in memory, where a durable commit costs nothing.
    with TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
        async with StandIn(channels) as discord:
            yield discord, folder


def active(discord):
    return discord.channels[:: len(discord.channels) // ACTIVE_TABLES]


async def drive(discord, commands, count):
    """Commands a second, and the median and 99th percentile of their milliseconds."""
    script = itertools.islice(itertools.cycle(itertools.product(commands, active(discord))), count)
    times = []

    async def player():
        for (command, options), channel in script:
            asked = await discord.send(command, at=channel, **options)
            assert "🚫" not in await asked, asked.messages
            times.append(1_000 * asked.seconds_to_answer)

    began = time.perf_counter()
    await asyncio.gather(*(player() for _ in range(IN_FLIGHT)))
    return count / (time.perf_counter() - began), median(times), quantiles(times, n=100)[-1]


async def speed():
    async with AsyncExitStack() as stack:
        idle, folder = await stack.enter_async_context(stage())
        await stack.enter_async_context(BotProcess(idle, folder, DO_NOTHING))
        runs = {"do nothing": (idle, [("ping", {})])}
        for name, channels in (("/damage, new database", ACTIVE_TABLES), ("/damage, large database", MANY_TABLES)):
            discord, folder = await stack.enter_async_context(stage(channels))
            async with BotProcess(discord, folder) as bot:
                await loads.seat_parties(discord, active(discord))
                await drive(discord, DAMAGE, ACTIVE_TABLES * limits.UNDO_DEPTH)
            if channels == MANY_TABLES:
                loads.crowd(bot.database, discord.channels, MANY_ENTRIES)
            await stack.enter_async_context(BotProcess(discord, folder))
            runs[name] = (discord, DAMAGE)
        runs["autocomplete, large database"] = (discord, SUGGESTIONS)

        # The runs take turns, so that a busy moment on the machine slows them alike.
        rounds = [[await drive(*run, COMMANDS_A_ROUND) for run in runs.values()] for _ in range(ROUNDS)]
    by_run = list(zip(*rounds, strict=True))
    for name, results in zip(runs, by_run, strict=True):
        rate, p50, p99 = map(median, zip(*results, strict=True))
        print(f"{name}: {rate:,.0f} a second, p50 {p50:.1f} ms, p99 {p99:.1f} ms")
    nothing, new, large, _ = by_run
    print(f"/damage rate ÷ do-nothing rate: {ratio(new, nothing, 0)}")
    print(f"Large database ÷ new: p50 {ratio(large, new, 1)}, p99 {ratio(large, new, 2)}")


def ratio(results, yardstick, figure):
    """Taken within each round, since the machine's speed drifts between them."""
    low, middle, high = quantiles(one[figure] / other[figure] for one, other in zip(results, yardstick, strict=True))
    return f"{middle:.2f} (quartiles {low:.2f}–{high:.2f})"


async def starting_and_stopping():
    starts, stops = [], []
    async with stage() as (discord, folder):
        for _ in range(ROUNDS):
            began = time.perf_counter()
            async with BotProcess(discord, folder) as bot:
                starts.append(time.perf_counter() - began)
                burst = [await discord.send("downtime", days=1) for _ in range(100)]
                await burst[0]
                began = time.perf_counter()
                bot.terminate()
                assert await bot.ended() == 0
                stops.append(time.perf_counter() - began)
    print(f"Ready after {median(starts):.2f} s. SIGTERM amid 100 commands: stopped after {median(stops):.2f} s.")


def megabytes(bot):
    return f"{psutil.Process(bot.pid).memory_info().rss / 1e6:.0f} MB"


async def memory():
    async with stage() as (discord, folder), BotProcess(discord, folder) as bot:
        await loads.seat_parties(discord, active(discord))
        await drive(discord, [("combat start", {})], ACTIVE_TABLES)
        for done in range(20_000, 100_001, 20_000):
            await drive(discord, loads.ORDINARY_PLAY, 20_000)
            print(f"Resident after {done:,} commands: {megabytes(bot)}")
        await discord.ask("odds chart")
        print(f"Resident once a chart has been drawn: {megabytes(bot)}")


async def heavy_work():
    largest = {
        "odds": ("odds damage", {"target": "Hero 1", "amount": "8#5d10"}),
        "chart": ("odds chart", {}),
        "restore": ("gm restore", {"file": loads.largest_file()}),
        "downtime": ("downtime", {"days": 365}),
        "export": ("gm export", {}),
    }
    async with stage() as (discord, folder), BotProcess(discord, folder):
        here, neighbour = discord.channels[:2]
        await loads.seat_parties(discord, [here, neighbour])
        for name, (command, options) in largest.items():
            job, waits = await discord.send(command, at=here, **options), []
            while not job.answer.done():
                await (other := await discord.send("heal", at=neighbour, target="Hero 1", amount="1"))
                waits.append(other.seconds_to_answer)
                await asyncio.sleep(0.02)
            assert "🚫" not in await job, job.messages
            print(
                f"Largest {name}: acknowledged in {job.seconds_to_acknowledge:.2f} s, done in "
                f"{job.seconds_to_answer:.2f} s; another table waited at most {max(waits):.2f} s."
            )


PARTS = {part.__name__: part for part in (speed, starting_and_stopping, memory, heavy_work)}

if __name__ == "__main__":
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores")
    for part in sys.argv[1:] or PARTS:
        asyncio.run(PARTS[part]())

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

from scripts.bench import loads
from tests.loopback.process import BotProcess
from tests.loopback.stand_in import StandIn

IN_FLIGHT = 10
ROUNDS = 7
COMMANDS_A_ROUND = 3_000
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
                await drive(discord, DAMAGE, COMMANDS_A_ROUND)
            if channels == MANY_TABLES:
                loads.crowd(bot.database, discord.channels, MANY_ENTRIES)
            await stack.enter_async_context(BotProcess(discord, folder))
            runs[name] = (discord, DAMAGE)
        runs["autocomplete, large database"] = (discord, SUGGESTIONS)

        # The runs take turns, so that a busy moment on the machine slows them alike.
        rounds = [{name: await drive(*run, COMMANDS_A_ROUND) for name, run in runs.items()} for _ in range(ROUNDS)]
    results = {name: [median(figure) for figure in zip(*(each[name] for each in rounds), strict=True)] for name in runs}
    for name, (rate, p50, p99) in results.items():
        print(f"{name}: {rate:,.0f} a second, p50 {p50:.1f} ms, p99 {p99:.1f} ms")
    nothing, new, large, _ = results.values()
    print(f"/damage runs at {new[0] / nothing[0]:.2f} of the do-nothing rate.")
    print(f"The large database takes {large[1] / new[1]:.2f} times as long at p50, {large[2] / new[2]:.2f} at p99.")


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

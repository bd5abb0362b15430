"""Memory, starting and stopping."""

import time
from statistics import median

import psutil

from scripts.bench import loads
from scripts.bench.stage import ACTIVE_TABLES, NEVER_REACHED, active, drive, print_table, stage
from tests.support.loopback.process import BotProcess

COMMANDS_A_ROUND = 5_000


async def starting_and_stopping(rounds):
    starts, stops = [], []
    async with stage() as (discord, folder):
        for _ in range(rounds):
            began = time.perf_counter()
            async with BotProcess(discord, folder) as bot:
                starts.append(time.perf_counter() - began)
                burst = [await discord.send("downtime", days=1) for _ in range(100)]
                await burst[0]
                began = time.perf_counter()
                bot.terminate()
                assert await bot.ended() == 0
                stops.append(time.perf_counter() - began)
    print_table(
        ("Time", "Measured", "Target"),
        ("From start to ready", f"{median(starts):.2f} s", "Within 2 s"),
        ("From SIGTERM amid 100 commands to exit", f"{median(stops):.2f} s", "Within 10 s"),
    )


async def memory(rounds):
    rows = []
    async with stage() as (discord, folder), BotProcess(discord, folder, **NEVER_REACHED) as bot:
        process = psutil.Process(bot.pid)
        await loads.seat_parties(discord, active(discord))
        await drive(discord, [("combat start", {})], ACTIVE_TABLES)
        for done in range(1, rounds + 1):
            await drive(discord, loads.ORDINARY_PLAY, COMMANDS_A_ROUND)
            if done in (1, rounds):
                rows.append((f"After {done * COMMANDS_A_ROUND:,} commands", megabytes(process), "Under 100 MB"))
        await drive(discord, [("odds chart", {})], rounds, in_flight=1)
        rows.append((f"After {rounds} charts as well", megabytes(process), "No growth"))
        rows.append(("The worker, until it has been idle for five minutes", megabytes(*process.children()), ""))
    print_table(("Resident memory", "Measured", "Target"), *rows)


def megabytes(*processes):
    return f"{sum(process.memory_info().rss for process in processes) / 1e6:.0f} MB"

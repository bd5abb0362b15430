"""What commands cost, each beside the do-nothing command."""

import asyncio
from contextlib import AsyncExitStack
from statistics import median

import psutil

from bot.core import limits
from scripts.bench import loads
from scripts.bench.stage import ACTIVE_TABLES, NEVER_REACHED, PING, active, drive, print_table, ratio, stage, yardstick
from tests.support.crowds import crowded_file
from tests.support.loopback.channels import StandInWithChannels
from tests.support.loopback.process import BotProcess
from tests.support.loopback.stand_in import StandIn

COMMANDS_A_ROUND = 800
MANY_TABLES, MANY_ENTRIES = 10_000, 1_000_000
NOTHING = "A discord.py command that does nothing"
LARGE, FIGHTING = "`/damage`, large database", "`/damage` in a fight, with its tracker"
SPELLS, PRESS = "Autocomplete of `/cast`", "A press that draws the panel"
_LAST_EDITS_SECONDS = 2  # Or the trackers would be edited during the next load.


async def speed(rounds):
    async with AsyncExitStack() as stack:

        async def seated_bot(channels, kind=StandIn):
            discord, folder = await stack.enter_async_context(stage(channels, kind))
            async with BotProcess(discord, folder) as bot:
                await loads.seat_parties(discord, active(discord))
                await drive(discord, loads.DAMAGE, ACTIVE_TABLES * limits.UNDO_DEPTH)
            if channels == MANY_TABLES:
                loads.crowd(bot.database, discord.channels, MANY_ENTRIES)
            await stack.enter_async_context(BotProcess(discord, folder, **NEVER_REACHED))
            return discord

        new, large = await seated_bot(ACTIVE_TABLES), await seated_bot(MANY_TABLES)
        fighting = await seated_bot(ACTIVE_TABLES, StandInWithChannels)
        await drive(fighting, [("combat start", {})], ACTIVE_TABLES)
        turns = {NOTHING: (await stack.enter_async_context(yardstick()), PING)}
        turns |= {"`/damage`": (new, loads.DAMAGE), "`/attack`": (new, loads.ATTACK)}
        turns |= {"`/cast`": (new, loads.CAST), SPELLS: (new, loads.SPELL_SUGGESTIONS), PRESS: (new, loads.PANEL)}
        turns |= {LARGE: (large, loads.DAMAGE), "Autocomplete, large database": (large, loads.SUGGESTIONS)}
        turns |= {FIGHTING: (fighting, loads.DAMAGE)}
        runs = {name: [] for name in turns}
        # The loads take turns, so that a busy moment on the machine slows them alike.
        for _ in range(rounds):
            for name, turn in turns.items():
                runs[name].append(await drive(*turn, COMMANDS_A_ROUND))
            await drive(new, loads.NIGHT, ACTIVE_TABLES)
            await asyncio.sleep(_LAST_EDITS_SECONDS)

    medians = {name: map(median, zip(*results, strict=True)) for name, results in runs.items()}
    print_table(
        ("Load, 10 in flight", "A second", "p50", "p99"),
        *((name, f"{rate:,.0f}", f"{p50:.1f} ms", f"{p99:.1f} ms") for name, (rate, p50, p99) in medians.items()),
    )
    print_table(
        ("Ratio", "Median", "Quartiles"),
        ("`/damage` rate ÷ do-nothing rate", *ratio(runs["`/damage`"], runs[NOTHING], "rate")),
        *(
            (f"{name} ÷ `/damage`, in rate", *ratio(runs[name], runs["`/damage`"], "rate"))
            for name in ("`/attack`", "`/cast`", SPELLS, PRESS)
        ),
        *((f"Large ÷ new database, {each}", *ratio(runs[LARGE], runs["`/damage`"], each)) for each in ("p50", "p99")),
    )


async def high_level(rounds):
    commands = {"`/attack`": loads.ATTACK, "`/cast`": loads.RAY}
    async with stage() as (discord, folder), BotProcess(discord, folder, **NEVER_REACHED):
        low, high, wizards = discord.channels[:5], discord.channels[5:10], ("wizard",) * len(loads.PARTY)
        await loads.seat_parties(discord, low, wizards, 1)
        await loads.seat_parties(discord, high, wizards, 20, loads.TWELVE_EFFECTS)
        runs = {(name, level): [] for name in commands for level in (1, 20)}
        for _ in range(rounds):
            # Each has three cantrips a day at 1st level.
            for (name, level), results in runs.items():
                results.append(await drive(discord, commands[name], 120, at=low if level == 1 else high, in_flight=1))
            await drive(discord, loads.NIGHT, 10, at=[*low, *high])
    print_table(
        ("One at a time", "1st level", "20th level, 12 effects", "Ratio", "Quartiles"),
        *(
            (
                name,
                *(f"{median(run.p50 for run in runs[name, level]):.1f} ms" for level in (1, 20)),
                *ratio(runs[name, 20], runs[name, 1], "p50"),
            )
            for name in commands
        ),
    )


async def large_table(rounds):
    commands = {"`/combat next`": [("combat next", {})], "`/party`": [("party", {})], "`/damage`": loads.DAMAGE}
    async with yardstick() as idle, stage() as (discord, folder), BotProcess(discord, folder, **NEVER_REACHED) as bot:
        small, large = discord.channels[:2]
        for channel, characters in ((small, 8), (large, limits.CHARACTERS)):
            await discord.ask("gm restore", at=channel, file=crowded_file(characters=characters, effects=20))
            await discord.ask("combat start", at=channel)
            await drive(discord, loads.DAMAGE, 2 * limits.UNDO_DEPTH, at=[channel], in_flight=1)
        pings, runs = [], {(name, channel): [] for name in commands for channel in (small, large)}
        for _ in range(rounds):
            pings.append(await drive(idle, PING, 100, in_flight=1))
            for (name, channel), results in runs.items():
                results.append(await drive(discord, commands[name], 30, at=[channel], in_flight=1))
        hits, before = 300, psutil.Process(bot.pid).io_counters().write_bytes
        await drive(discord, loads.DAMAGE, hits, at=[large], in_flight=1)
        written = (psutil.Process(bot.pid).io_counters().write_bytes - before) / hits

    print_table(
        ("With 20 effects each", "At 8", "At 200", "At 200 ÷ do-nothing", "At 200 ÷ at 8", "Quartiles"),
        *(
            (
                name,
                *(f"{median(run.p50 for run in runs[name, channel]):.1f} ms" for channel in (small, large)),
                ratio(runs[name, large], pings, "p50")[0],
                *ratio(runs[name, large], runs[name, small], "p50"),
            )
            for name in commands
        ),
    )
    print_table(
        ("At 200", "Measured"),
        ("Written to disk for one `/damage`, checkpoints included", f"{written / 1e3:.0f} kB"),
    )

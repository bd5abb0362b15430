"""How long /odds fight takes, from a worker that has yet to start, and how long another table waits meanwhile."""

import re

import psutil

from scripts.bench import loads
from scripts.bench.floods import waits_until
from scripts.bench.stage import NEVER_REACHED, print_table, stage
from tests.support.crowds import file_of, skirmish
from tests.support.loopback.process import BotProcess


async def odds_of_a_fight(_rounds):
    fights = {"Four against six": skirmish(), "16 against 24": skirmish(16, ["Ogre", "Gnoll"] * 12)}
    print_table(
        (
            "`/odds fight`",
            "Runs",
            "Answered (under 10 s)",
            "Worker's CPU",
            "Another table's wait (under 0.1 s)",
        ),
        *[(name, *await _forecast(table)) for name, table in fights.items()],
    )


async def _forecast(table):
    async with stage() as (discord, folder):
        async with BotProcess(discord, folder):
            await loads.seat_parties(discord, discord.channels[1:2])
            await discord.appoint_everyone(discord.channels[1])
            assert "🚫" not in await discord.ask("gm restore", file=file_of(table))
        async with BotProcess(discord, folder, **NEVER_REACHED) as bot:
            asked = await discord.send("odds fight")
            waits = await waits_until(asked.answer, discord)
            cpu = sum(sum(child.cpu_times()[:2]) for child in psutil.Process(bot.pid).children())
    [runs] = re.findall(r"played \W*([\d,]+) times", asked.answer.result())
    return runs, f"{asked.seconds_to_answer:.1f} s", f"{cpu:.1f} s", f"{max(waits):.2f} s"

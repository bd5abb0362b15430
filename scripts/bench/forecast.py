"""How fast /odds fight plays, how soon it first answers from a worker that has yet to start, and who waits."""

import re
import time

from bot.analysis.simulation import forecast
from bot.app.seeded_dice import SeededDice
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
            "Runs in all",
            "Runs a second of CPU",
            "Runs in the first answer",
            "First answer",
            "Another table's wait (under 0.1 s)",
        ),
        *[(name, *_rate(table), *await _first_answer(table)) for name, table in fights.items()],
    )


def _rate(table):
    dice, began = SeededDice(1), time.process_time()
    found = forecast.begun(table, dice)
    while not found.finished:
        found = forecast.refined(found, dice)
    return f"{found.runs:,}", f"{found.runs / (time.process_time() - began):.0f}"


async def _first_answer(table):
    async with stage() as (discord, folder):
        async with BotProcess(discord, folder):
            await loads.seat_parties(discord, discord.channels[1:2])
            await discord.appoint_everyone(discord.channels[1])
            assert "🚫" not in await discord.ask("gm restore", file=file_of(table))
        async with BotProcess(discord, folder, **NEVER_REACHED):
            asked = await discord.send("odds fight")
            waits = await waits_until(asked.answer, discord)
    [runs] = re.findall(r"played \W*([\d,]+) times", asked.answer.result())
    return runs, f"{asked.seconds_to_answer:.1f} s", f"{max(waits):.2f} s"

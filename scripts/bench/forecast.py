"""How fast /odds fight plays, how soon it first answers from a worker that has yet to start, and who waits."""

import os
import re
import subprocess
import sys
import tarfile
import time
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.analysis.simulation import forecast
from bot.app.seeded_dice import SeededDice
from scripts.bench import loads
from scripts.bench.floods import waits_until
from scripts.bench.stage import NEVER_REACHED, print_table, stage
from tests.support.crowds import file_of, skirmish
from tests.support.loopback.process import BotProcess

# The first forecast, of weapons alone. It played all three systems in each of its runs.
YARDSTICK = "0d2224f"
_ITS_RATE = """
import time
from bot.app.seeded_dice import SeededDice
from bot.rules.simulation.forecast import of_fight
from tests.support.crowds import skirmish
table, began = skirmish(), time.process_time()
print(of_fight(table, SeededDice(1)).runs / (time.process_time() - began))
"""


async def odds_of_a_fight(_rounds):
    fights = {"Four against six": skirmish(), "16 against 24": skirmish(16, ["Ogre", "Gnoll"] * 12)}
    rates = {name: _rate(table) for name, table in fights.items()}
    print_table(
        (
            "`/odds fight`",
            "Runs in all",
            "Runs a second of CPU",
            "Runs in the first answer",
            "First answer",
            "Another table's wait (under 0.1 s)",
        ),
        *[
            (name, f"{runs:,}", f"{rate:.0f}", *await _first_answer(fights[name]))
            for name, (runs, rate) in rates.items()
        ],
    )
    if before := _yardstick():
        ratio = rates["Four against six"][1] / before
        print(f"Commit {YARDSTICK} plays four against six {before:.0f} times a second of CPU: a ratio of {ratio:.1f}.")
    else:
        print(f"This checkout's history lacks commit {YARDSTICK}, so there is no ratio.")


def _yardstick():
    archive = subprocess.run(["git", "archive", YARDSTICK], cwd=Path(__file__).parents[2], capture_output=True)
    if archive.returncode:
        return None
    with TemporaryDirectory() as folder, tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        there = os.environ | {"PYTHONPATH": folder}
        return float(subprocess.check_output([sys.executable, "-c", _ITS_RATE], cwd=folder, env=there))


def _rate(table):
    dice, began = SeededDice(1), time.process_time()
    found = forecast.begun(table, dice)
    while not found.finished:
        found = forecast.refined(found, dice)
    return found.runs, found.runs / (time.process_time() - began)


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

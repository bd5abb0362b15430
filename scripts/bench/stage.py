"""What every part of the benchmark needs: a stand-in, a driver, and tables for the manual."""

import asyncio
import gc
import itertools
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tests.support.loopback.process import BotProcess
from tests.support.loopback.stand_in import StandIn

IN_FLIGHT = 10
ACTIVE_TABLES = 50
# The limit's bookkeeping is measured, but it refuses nothing.
NEVER_REACHED = {"RATE_LIMIT": "100000"}
PING = [("ping", {})]
_DO_NOTHING = (sys.executable, str(Path(__file__).with_name("do_nothing.py")))


class Run(NamedTuple):
    rate: float
    p50: float  # Milliseconds.
    p99: float


@asynccontextmanager
async def stage(channels=ACTIVE_TABLES, kind=StandIn):
    # Beside the checkout, since a temporary folder may be in memory, where a durable commit costs nothing.
    with TemporaryDirectory(prefix=".bench-", dir=Path.cwd()) as folder:
        async with kind(channels) as discord:
            yield discord, folder


@asynccontextmanager
async def yardstick():
    async with stage() as (discord, folder), BotProcess(discord, folder, _DO_NOTHING):
        yield discord


def active(discord):
    return discord.channels[:: len(discord.channels) // ACTIVE_TABLES]


async def drive(discord, commands, count, *, at=None, in_flight=IN_FLIGHT):
    script = itertools.islice(itertools.cycle(itertools.product(commands, at or active(discord))), count)
    times = []
    # The stand-in remembers every command, and a collection over them all would outlast Discord's three seconds.
    gc.freeze()

    async def player():
        for (command, options), channel in script:
            typed = isinstance(command, str)
            asked = await (
                discord.send(command, at=channel, **options) if typed else discord.press(str(command), at=channel)
            )
            assert "🚫" not in (answer := await asked), answer
            times.append(1_000 * asked.seconds_to_answer)

    began = time.perf_counter()
    await asyncio.gather(*(player() for _ in range(in_flight)))
    return Run(count / (time.perf_counter() - began), median(times), quantiles(times, n=100)[-1])


def ratio(runs, others, figure):
    """The median and the quartiles, taken within each round, since the machine's speed drifts between them."""
    pairs = zip(runs, others, strict=True)
    low, middle, high = quantiles(getattr(one, figure) / getattr(other, figure) for one, other in pairs)
    return f"{middle:.2f}", f"{low:.2f}–{high:.2f}"


def print_table(heading, *rows):
    lines = ["| " + " | ".join(row) + " |" for row in (heading, *rows)]
    print(lines[0], "|---" * len(heading) + "|", *lines[1:], "", sep="\n", flush=True)

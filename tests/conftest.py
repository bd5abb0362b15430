import asyncio
import gc

import pytest
from hypothesis import HealthCheck, settings

from tests.support.harness import SHARED_WORKER, Game
from tests.support.loopback.process import BotProcess
from tests.support.loopback.stand_in import StandIn

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
async def game(tmp_path):
    async with Game(tmp_path / "test.db") as running:
        yield running


@pytest.fixture
async def hero(game):
    """A game in which the player has Brannoc: Fort +6, and 5 hp left of 30."""
    await game.player.makes()
    await game.gm("damage", target="Brannoc", amount="25")
    return game


@pytest.fixture
async def trauma(game):
    """A Trauma game in which the player has Brannoc: Fort +4, unhurt, with 24 Stamina ranks."""
    await game.gm("gm injury", system="trauma")
    await game.player("character create", name="Brannoc", fort=4, levels="fighter 5 / rogue 2")
    return game


@pytest.fixture
def worker_in_process(monkeypatch):
    """For a test whose patches must reach a heavy job."""
    monkeypatch.setattr(SHARED_WORKER, "run", asyncio.to_thread)


@pytest.fixture
async def discord():
    async with StandIn() as serving:
        yield serving


@pytest.fixture
async def bot(discord, tmp_path):
    """The real process on the loopback stand-in, with Ana at 100 hp."""
    async with BotProcess(discord, tmp_path) as running:
        await discord.ask("character create", name="Ana", fort=0, max_hp=100)
        yield running


def pytest_collection_finish():
    """Thousands of collected tests would otherwise be walked by every full collection of garbage."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since a worker spends a third of its time waiting for a process or a timer."""
    return (yield) + 1

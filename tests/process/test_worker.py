"""The worker process and its queue."""

import asyncio
import os
import sys
import time
from contextlib import ExitStack, closing, suppress
from functools import partial

import psutil
import pytest

from bot.app.heavy import QUEUE_LENGTH, HeavyWork
from bot.app.worker import Worker
from bot.core.refusal import Refusal, SaveWaiting
from tests.support.loopback.process import CHECKOUT

BUSY_PARENT = """
import asyncio, functools, os
from bot.app.worker import Worker

async def main():
    await Worker().run(functools.partial(exec, "import os; print(os.getpid(), flush=True)\\nwhile True: pass"))

asyncio.run(main())
"""


def refuse():
    raise SaveWaiting("Answer first.", (7,))


async def gone(pid):
    async with asyncio.timeout(10):
        with suppress(psutil.NoSuchProcess):
            while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:  # noqa: ASYNC110
                await asyncio.sleep(0.02)


async def test_it_runs_at_a_lower_priority_and_hands_back_what_is_raised():
    with closing(Worker()) as worker:
        pid = await worker.run(os.getpid)
        assert psutil.Process(pid).nice() > psutil.Process().nice()
        with pytest.raises(SaveWaiting) as refusal:
            await worker.run(refuse)
        assert (str(refusal.value), refusal.value.character_ids) == ("Answer first.", (7,))
        with pytest.raises(ZeroDivisionError, match="In the worker process"):
            await worker.run(partial(divmod, 1, 0))
        assert await worker.run(os.getpid) == pid
    await gone(pid)


async def test_it_comes_back_after_dying_in_a_job_or_between_jobs():
    with closing(Worker()) as worker:
        with pytest.raises(Refusal, match="cut short"):
            await worker.run(partial(os._exit, 1))
        psutil.Process(pid := await worker.run(os.getpid)).kill()
        await gone(pid)
        assert await worker.run(os.getpid) != pid


def sign_and_die(path):
    with path.open("a") as file:
        file.write("x")
    os._exit(1)


async def test_a_job_that_kills_a_reused_worker_gets_one_more_try(tmp_path):
    with closing(Worker()) as worker:
        await worker.run(os.getpid)
        with pytest.raises(Refusal, match="cut short"):
            await worker.run(partial(sign_and_die, tmp_path / "tries"))
    assert (tmp_path / "tries").read_text() == "xx"


async def test_it_is_replaced_after_so_many_jobs_and_goes_when_idle():
    with closing(Worker(idle_seconds=0.1, jobs_a_life=2)) as worker:
        first, second, third = [await worker.run(os.getpid) for _ in range(3)]
        assert first == second != third
        await gone(first)
        await gone(third)


async def test_a_job_that_never_ends_is_given_up():
    with closing(Worker(job_seconds=0.2)) as worker, pytest.raises(Refusal, match="too long"):
        await worker.run(partial(time.sleep, 60))


async def test_it_dies_in_mid_job_when_the_bot_is_killed():
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", BUSY_PARENT, cwd=CHECKOUT, stdout=-1)
    pid = int(await parent.stdout.readline())
    parent.kill()
    await gone(pid)
    await parent.communicate()


def test_the_queue_takes_one_job_from_each_of_a_few_members():
    heavy = HeavyWork(Worker())
    with ExitStack() as queue:
        for user in range(QUEUE_LENGTH):
            queue.enter_context(heavy.place_in_queue(user))
        for user, cause in ((0, "your last"), (QUEUE_LENGTH, "too many")):
            with pytest.raises(Refusal, match=cause):
                queue.enter_context(heavy.place_in_queue(user))
    with heavy.place_in_queue(0):
        pass

"""A second process for jobs that would hold up every table, or load libraries that never unload.

It is not a ProcessPoolExecutor, because that cannot stop a job that is running.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar, cast

from bot.core.refusal import Refusal

_log = logging.getLogger(__name__)

_Result = TypeVar("_Result")
_NICENESS = 10


class Worker:
    """Runs one job at a time. It starts on first use, and is replaced before its caches can pile up."""

    def __init__(self, *, idle_seconds: float = 300, job_seconds: float = 120, jobs_a_life: int = 100) -> None:
        self._idle_seconds = idle_seconds
        self._job_seconds = job_seconds
        self._jobs_a_life = jobs_a_life
        self._jobs_left = 0
        self._running: tuple[BaseProcess, Connection] | None = None
        self._idle_timer: asyncio.TimerHandle | None = None
        self._one_at_a_time = asyncio.Lock()

    async def run(self, job: Callable[[], _Result]) -> _Result:
        """The job and its result are pickled. What it raises is raised here."""
        async with self._one_at_a_time:
            try:
                async with asyncio.timeout(self._job_seconds):
                    result, error = await self._hand_over(job)
            except BaseException as cause:
                self.close()
                if isinstance(cause, TimeoutError):
                    raise Refusal("That took too long, so I gave it up. Ask for something smaller.") from cause
                if isinstance(cause, EOFError | OSError):
                    _log.error("The worker process died or could not start: %r", cause)
                    raise Refusal("That job was cut short on my side, and nothing was changed. Try again.") from cause
                raise
            self._jobs_left -= 1
            self._idle_timer = asyncio.get_running_loop().call_later(self._idle_seconds, self.close)
        if error:
            raise error
        return cast(_Result, result)

    def close(self) -> None:
        if self._running:
            (process, _), self._running = self._running, None
            process.kill()
            threading.Thread(target=process.join, daemon=True).start()

    async def _hand_over(self, job: Callable[[], Any]) -> Any:
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._running and self._jobs_left:
            # Only its pipe can tell that a worker has died since its last job. Jobs change nothing, so may run twice.
            with suppress(EOFError, OSError):
                return await asyncio.to_thread(_exchange, self._running[1], job)
        return await asyncio.to_thread(_exchange, self._start_afresh(), job)

    def _start_afresh(self) -> Connection:
        self.close()
        ours, theirs = multiprocessing.Pipe()
        # A fork would copy the database's locks and the gateway's socket.
        process = multiprocessing.get_context("spawn").Process(target=_serve, args=(theirs,), daemon=True)
        with theirs:
            process.start()
        self._running, self._jobs_left = (process, ours), self._jobs_a_life
        return ours


def _exchange(pipe: Connection, job: Callable[[], Any]) -> Any:
    pipe.send(job)
    return pipe.recv()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches both processes, and the bot decides.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_die_with_the_bot, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            job = pipe.recv()
            try:
                pipe.send((job(), None))
            except Exception as error:
                error.add_note(f"In the worker process:\n{traceback.format_exc()}")
                pipe.send((None, error))


def _die_with_the_bot() -> None:
    bot = multiprocessing.parent_process()
    assert bot
    bot.join()
    os._exit(0)

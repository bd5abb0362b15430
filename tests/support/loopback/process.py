"""The real bot, as its own process, talking to the stand-in."""

import asyncio
import os
import signal
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.loopback.stand_in import TOKEN

CHECKOUT = Path(__file__).parents[3]
REDIRECT = Path(__file__).with_name("redirect")
PYTHON_M_BOT = (sys.executable, "-m", "bot")


def patched(statements):
    """The command, with a constant or two changed first."""
    return sys.executable, "-c", f"import bot.cli; {statements}; bot.cli.main()"


async def refusal(discord, folder, *arguments, command=PYTHON_M_BOT, **environment):
    process = BotProcess(discord, folder, (*command, *arguments), **environment)
    assert await process.run_to_its_end() != 0
    said = [line for line in process.log.splitlines() if " INFO " not in line]
    assert len(said) == 1 and said[0].startswith("gravesmith: "), process.log
    return said[0]


async def succeeds(discord, folder, *arguments, **environment):
    process = BotProcess(discord, folder, (*PYTHON_M_BOT, *arguments), DISCORD_TOKEN=None, **environment)
    assert await process.run_to_its_end() == 0, process.log
    return process.log


class BotProcess:
    def __init__(self, stand_in, folder, command=PYTHON_M_BOT, *, ready="Ready as", from_checkout=True, **environment):
        """A variable given as None is left unset."""
        assert (REDIRECT / "sitecustomize.py").is_file(), "without its redirect the bot would dial Discord itself"
        self.database = Path(folder, "bot.db")
        self.log = ""
        self._folder, self._command, self._ready = folder, command, ready
        self._logged = asyncio.Condition()
        path = os.pathsep.join(map(str, [REDIRECT, CHECKOUT] if from_checkout else [REDIRECT]))
        variables = os.environ | {
            "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.defpath]),
            "PYTHONPATH": path,
            "PYTHONDONTWRITEBYTECODE": None,  # Or every start would compile the whole bot.
            "STAND_IN_PORT": str(stand_in.port),
            "DISCORD_TOKEN": TOKEN,
            "RATE_LIMIT": "0",
            "BACKUP_DIR": None,
            "DATABASE_PATH": str(self.database),
        }
        self._environment = {name: value for name, value in (variables | environment).items() if value is not None}

    async def __aenter__(self):
        await self._spawn()
        try:
            await self.logs(self._ready)
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_):
        await self.kill()

    async def logs(self, text):
        async with asyncio.timeout(60), self._logged:
            await self._logged.wait_for(lambda: text in self.log or self._process.stdout.at_eof())
        assert text in self.log, self.log

    async def run_to_its_end(self):
        await self._spawn()
        try:
            return await self.ended()
        finally:
            await self.kill()

    async def ended(self):
        await asyncio.wait_for(asyncio.shield(self._reading), 60)
        return await self._process.wait()

    @contextmanager
    def paused(self):
        """So that it sees all of a change to its files at once, and writes nothing in the middle of it."""
        os.kill(self.pid, signal.SIGSTOP)
        os.waitid(os.P_PID, self.pid, os.WSTOPPED)
        try:
            yield
        finally:
            os.kill(self.pid, signal.SIGCONT)

    def terminate(self):
        self._process.terminate()

    async def stop(self):
        self.terminate()
        assert await self.ended() == 0 and "Traceback" not in self.log, self.log

    async def kill(self):
        if self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
        await self.ended()

    async def _spawn(self):
        self._process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self._folder,
            env=self._environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            start_new_session=True,
        )
        self.pid = self._process.pid
        self._reading = asyncio.create_task(self._read_log())

    async def _read_log(self):
        while not self._process.stdout.at_eof():
            self.log += (await self._process.stdout.readline()).decode()
            async with self._logged:
                self._logged.notify_all()

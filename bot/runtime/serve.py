"""The running process: connect, and on a signal stop without dropping a command."""

import asyncio
import gc
import logging
import signal
import sys
from importlib import import_module

import aiohttp
import discord

from bot.runtime.client import COGS, Gravesmith
from bot.runtime.safekeeping import Safekeeper
from bot.store.backups import Backups

_log = logging.getLogger(__name__)

# With the closing of the gateway and the database, a stop takes under ten seconds.
_WORKING_SECONDS, _SENDING_SECONDS = 2.0, 5.0
_PUBLISHING_SECONDS, _CLOSE_SECONDS = 0.5, 1.5
_EDIT_SECONDS = 1.5
_BAD_TOKEN = 4004


class CannotServe(Exception):
    """One line for whoever started the bot."""


async def serve(token: str, backups: Backups, rate_limit: int) -> None:
    # The bot has no voice, so the missing voice libraries are not worth a warning.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    for name in COGS:
        import_module(name)
    # By default cycles are collected every few commands, and now and then over all that was imported.
    gc.freeze()
    gc.set_threshold(2_000)
    gc.enable()
    # While a heavy job runs in a thread, a command waits this long after each of its dozen system calls.
    sys.setswitchinterval(0.001)
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))

    backups.before_start()
    async with Gravesmith.on_database(backups.database, rate_limit=rate_limit, edit_seconds=_EDIT_SECONDS) as bot:
        safekeeper = Safekeeper(backups, lambda: bot.replies.clock.now)
        bot.add_listener(safekeeper.on_connect)
        connection = asyncio.create_task(_connect(bot, token))
        stopped = asyncio.create_task(stop.wait())
        try:
            done, _ = await asyncio.wait((connection, stopped), return_when=asyncio.FIRST_COMPLETED)
            await bot.replies.finish(_WORKING_SECONDS, _SENDING_SECONDS)
            await bot.publisher.stop(_PUBLISHING_SECONDS)
        finally:
            safekeeper.close()
            await asyncio.wait([asyncio.create_task(bot.close())], timeout=_CLOSE_SECONDS)
            connection.cancel()
            stopped.cancel()
        if connection in done:
            connection.result()
    _log.info("Stopped.")


async def _connect(bot: Gravesmith, token: str) -> None:
    rejected = "Discord rejected DISCORD_TOKEN. Reset the token in the Developer Portal and put the new one in .env."
    try:
        await bot.start(token)
    except discord.LoginFailure as error:
        raise CannotServe(rejected) from error
    except discord.ConnectionClosed as error:
        closed = f"Discord closed the connection for good, with code {error.code}."
        raise CannotServe(rejected if error.code == _BAD_TOKEN else closed) from error
    except discord.HTTPException as error:
        raise CannotServe(f"Discord would not let me in: {str(error).replace(token, '[token]')[:300]!r}") from error
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise CannotServe(f"cannot reach Discord ({type(error).__name__}). Check the network, then retry.") from error

"""The 30 days of a lost server's tables, and a wipe whose export does not get through."""

import asyncio
import sqlite3
import time
from contextlib import closing

from tests.support.loopback.process import BotProcess
from tests.support.loopback.stand_in import BOT_USER, StandIn, buttons_of

DAY = 86_400


class Fickle(StandIn):
    has_the_server = True

    async def end_the_session(self):
        await self._socket.send_json({"op": 9, "d": False})

    async def _identified(self):
        if self.has_the_server:
            return await super()._identified()
        ready = {"user": BOT_USER, "session_id": "2", "resume_gateway_url": self._gateway_url, "shard": [0, 1]}
        return await self._dispatch("READY", ready | {"guilds": []})


async def lost_since(bot):
    async with asyncio.timeout(30):
        while True:
            with closing(sqlite3.connect(bot.database)) as sql:
                if found := sql.execute("SELECT since FROM departed").fetchone():
                    return found[0]
            await asyncio.sleep(0.05)


async def test_a_new_session_finds_a_server_gone_and_dates_that_by_discords_clock(tmp_path):
    async with Fickle(clock_ahead=40 * DAY) as discord, BotProcess(discord, tmp_path) as bot:
        await discord.ask("character create", name="Ana", fort=0, max_hp=100)
        discord.has_the_server = False
        await discord.end_the_session()
        assert round((await lost_since(bot) - time.time()) / DAY) == 40


async def test_a_wipe_deletes_nothing_until_discord_has_taken_the_export(discord, bot):
    await (question := await discord.send("gm wipe"))
    discord.faults["webhook"].append((400, 40005))
    assert "nothing was deleted" in await (await discord.press(buttons_of(question)[0]))
    assert "Ana" in await discord.ask("party")

"""Kill the bot at a random moment under load, and audit what it left on disk."""

import asyncio
import json
import random
import sqlite3
from collections import Counter
from contextlib import closing

from tests.support.loopback.process import BotProcess
from tests.support.loopback.stand_in import StandIn

IN_FLIGHT = 10
NAMES = ("Ana", "Bo")


async def kill_repeatedly(folder, times, seed):
    """Returns how many changes were announced, and how many more were stored but cut off before their answer."""
    chance, sent = random.Random(seed), []
    async with StandIn(channels=4) as discord:

        async def keep_hitting():
            while True:
                at = chance.choice(discord.channels)
                if chance.random() < 0.1:
                    sent.append(await discord.send("undo", at=at))
                else:
                    sent.append(await discord.send("damage", at=at, target="party", amount="1", nonlethal=True))
                await sent[-1]

        async with BotProcess(discord, folder):
            for channel in discord.channels:
                for name in NAMES:
                    await discord.ask("character create", at=channel, name=name, fort=0, max_hp=10)
                # Undo reaches back 50 changes, so after these it can never reach the characters' making.
                for _ in range(50):
                    await discord.ask("gm craft", at=channel, free_time=True)
        for _ in range(times):
            async with BotProcess(discord, folder) as bot:
                load = [asyncio.create_task(keep_hitting()) for _ in range(IN_FLIGHT)]
                await asyncio.sleep(chance.uniform(0.02, 0.4))
                await bot.kill()
                for task in load:
                    task.cancel()
            announced = {each.id for each in sent if each.answer.done() and "🚫" not in each.answer.result()}
            stored = audit(bot.database) & {each.id for each in sent}
            assert announced <= stored, "an announced change was lost"
    return len(announced), len(stored - announced)


def audit(database):
    """Checks that every table agrees with its log and undo records. Returns the interactions in the log."""
    # Read-only, so that the next start has to recover the write-ahead log by itself.
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as sql:
        assert sql.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        log = sql.execute("SELECT table_id, interaction, mark, instr(events, 'Struck') > 0 FROM log").fetchall()
        marks = Counter((table, mark) for table, _, mark, _ in log)
        hits = Counter(table for table, _, mark, is_hit in log if is_hit and mark == "done")
        for table, document in sql.execute("SELECT id, document FROM tables").fetchall():
            damage = [each.get("health", {}).get("nonlethal", 0) for each in json.loads(document)["characters"]]
            assert damage == [hits[table]] * len(NAMES), "a change was half applied or doubled"
            assert marks[table, "undo"] == marks[table, "undone"]
        standing = {interaction for _, interaction, mark, _ in log if mark == "done"}
        assert {interaction for (interaction,) in sql.execute("SELECT interaction FROM undo")} <= standing
    return {interaction for _, interaction, _, _ in log}

"""Kill the bot at a random moment under load, and audit what it left on disk."""

import asyncio
import json
import random
import sqlite3
from collections import Counter
from contextlib import closing

from bot.core import limits
from tests.support.crowds import crowded_file
from tests.support.loopback.process import BotProcess
from tests.support.loopback.stand_in import StandIn

IN_FLIGHT = 10
# Each command, and how often it is sent. `audit` must be able to tell from the log what each has done.
COMMANDS = [
    (("damage", {"target": "party", "amount": "1", "nonlethal": True, "ignore_dr": True}), 9),
    (("attack", {"character": "Hero 1", "target": "Hero 2", "weapon": "Pin +15 (2)"}), 4),
    (("gold pay", {"character": "Hero 1", "to": "Hero 2", "amount": "1 cp"}), 4),
    (("cast", {"character": "Mage", "spell": "mage armor"}), 4),
    (("use", {"character": "Mage", "what": "potion of blur"}), 3),
    (("rest", {"character": "Mage", "length": "night"}), 1),
    (("undo", {}), 2),
]
COPPER = 1_000_000  # What Hero 1 begins with.
POTIONS = 100_000
MAGE = {
    "name": "Mage",
    "levels": "wizard 20",
    "abilities": "Str 8, Dex 14, Con 12, Int 30, Wis 10, Cha 10",
    "npc": True,
}
# One table for each.
CASTS = (2, 2, 12, 12)


async def kill_repeatedly(folder, times, seed):
    """Returns how many changes were announced, and how many more were stored but cut off before their answer."""
    chance, sent = random.Random(seed), []
    async with StandIn(channels=len(CASTS)) as discord:

        async def keep_hitting():
            while True:
                [(command, options)] = chance.choices(*zip(*COMMANDS, strict=True))
                sent.append(await discord.send(command, at=chance.choice(discord.channels), **options))
                await sent[-1]

        async with BotProcess(discord, folder):
            for at, characters in zip(discord.channels, CASTS, strict=True):
                await discord.ask("gm restore", at=at, file=crowded_file(characters=characters, effects=2))
                await discord.ask("gold gain", at=at, to="Hero 1", amount=f"{COPPER} cp")
                await discord.ask("character build", at=at, **MAGE)
                await discord.ask("item add", at=at, character="Mage", item="potion of blur", count=POTIONS)
                # After these, undo can never reach the characters' making.
                await asyncio.gather(
                    *(discord.ask("gm craft", at=at, free_time=True) for _ in range(limits.UNDO_DEPTH))
                )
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
        log = sql.execute("SELECT table_id, interaction, mark, events FROM log ORDER BY id").fetchall()
        marks = Counter((table, mark) for table, _, mark, _ in log)
        hits, wounds, transfers = Counter(), Counter(), Counter()
        slots, potions = Counter(), Counter()
        for table, events in ((table, json.loads(events)) for table, _, mark, events in log if mark == "done"):
            used = [each.get("kind") for each in events if each["event"] == "Used"]
            rested = any(each["event"] == "Rested" for each in events)
            slots[table] = 0 if rested else slots[table] + used.count("spell")
            potions[table] += len(used) - used.count("spell")
            struck = [each for each in events if each["event"] == "Struck"]
            transfers[table] += any(each.get("cause") == "transfer" for each in events)
            hits[table] += any(each.get("nonlethal") for each in struck)
            wounds[table] += sum(each["dealt"] for each in struck if not each.get("nonlethal"))
        for table, document in sql.execute("SELECT id, document FROM tables").fetchall():
            *characters, mage = json.loads(document)["characters"]
            assert len(mage.get("magic", {}).get("spent", ())) == slots[table], "a cast was half applied or doubled"
            assert mage["items"][0]["count"] == POTIONS - potions[table], "a potion was half drunk or drunk twice"
            damage = {each.get("health", {}).get("nonlethal", 0) for each in characters}
            assert damage == {hits[table]}, "a change was half applied or doubled"
            lethal = sum(each.get("health", {}).get("damage", 0) for each in characters)
            assert lethal == wounds[table], "an attack was half applied or doubled"
            purses = [each.get("gold", 0) for each in characters[:2]]
            assert purses == [COPPER - transfers[table], transfers[table]], "a transfer was half applied or doubled"
            for (earlier,) in sql.execute("SELECT document FROM undo WHERE table_id = ?", (table,)):
                assert "characters" in json.loads(earlier), "an undo record is not a table"
            assert marks[table, "undo"] == marks[table, "undone"]
        standing = {interaction for _, interaction, mark, _ in log if mark == "done"}
        assert {interaction for (interaction,) in sql.execute("SELECT interaction FROM undo")} <= standing
    return {interaction for _, interaction, _, _ in log}

"""The real process, on the loopback stand-in, when things go wrong."""

import asyncio
import resource
import sqlite3
from contextlib import closing

import pytest

from tests.support.crowds import crowded_file
from tests.support.harness import dump
from tests.support.loopback.ana import HIT, has
from tests.support.loopback.kills import kill_repeatedly
from tests.support.loopback.process import BotProcess
from tests.support.loopback.stand_in import GM, TOKEN, buttons_of


async def test_kill_9_under_load_loses_nothing_that_was_announced(tmp_path):
    announced, _ = await kill_repeatedly(tmp_path, times=3, seed=2)
    assert announced > 0


async def test_sigterm_in_a_burst_answers_what_is_running_and_exits_cleanly(discord, bot, tmp_path):
    burst = [await discord.send("damage", **HIT) for _ in range(90)]
    await burst[0]
    bot.terminate()
    bot.terminate()
    answers = await asyncio.gather(*burst)
    assert await bot.ended() == 0 and bot.log.endswith("Stopped.\n") and "ERROR" not in bot.log
    applied = sum("Ana takes 1" in answer for answer in answers)
    assert applied + sum("restarting" in answer for answer in answers) == 90
    async with BotProcess(discord, tmp_path):
        assert await has(discord, 100 - applied)


async def test_fifty_commands_at_once_lose_no_update(discord, bot):
    answers = await asyncio.gather(*(discord.ask("damage", **HIT) for _ in range(50)))
    assert all(sum(f" {hp} / 100 hp" in answer for answer in answers) == 1 for hp in range(50, 100))
    assert await has(discord, 50)


async def test_a_button_pressed_twice_at_once_rolls_once(discord, bot):
    await discord.ask("gm table", who_rolls="players")
    await (card := await discord.send("damage", target="Ana", amount="100"))
    roll = buttons_of(card)[0]
    answers = await asyncio.gather(await discord.press(roll), await discord.press(roll))
    assert sorted("already been answered" in answer for answer in answers) == [False, True]


async def test_a_button_that_this_version_does_not_know_is_answered(discord, bot):
    assert "out of date" in await (await discord.press("gs:fly:1"))


async def test_what_was_missed_while_the_gateway_was_down_is_applied_once(discord, bot):
    await discord.ask("damage", **HIT)
    await discord.drop()
    assert "98 / 100" in await discord.ask("damage", **HIT)
    assert discord.resumes == 1 and await has(discord, 98)


async def test_an_interaction_that_arrives_again_is_ignored_even_after_a_restart(discord, bot, tmp_path):
    hit = await discord.send("damage", **HIT)
    await discord.send_again(hit)
    await hit
    await bot.kill()
    async with BotProcess(discord, tmp_path):
        await discord.send_again(hit)
        assert "98 / 100" in await discord.ask("damage", **HIT)
    assert [each["route"] for each in hit.messages if each["route"] != "second acknowledgement"] == ["callback"]


async def test_a_full_disk_changes_nothing_and_play_goes_on_once_there_is_room(discord, bot):
    before, size = dump(bot.database), bot.database.with_name("bot.db-wal").stat().st_size
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (size + 5_000, resource.RLIM_INFINITY))
    for command, options in (("damage", HIT), ("undo", {})):
        assert "disk is full" in await discord.ask(command, **options)
    assert dump(bot.database) == before
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert "99 / 100" in await discord.ask("damage", **HIT)


async def confirm(discord, command):
    await (question := await discord.send(command))
    return await (await discord.press(buttons_of(question)[0]))


def on_disk(bot):
    return b"".join(path.read_bytes() for path in bot.database.parent.glob("bot.db*"))


async def erased_from_disk(bot, text):
    async with asyncio.timeout(10):
        while text in on_disk(bot):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


@pytest.mark.parametrize(("command", "success"), [("gm wipe", "Table wiped"), ("forget-me", "Forgotten")])
async def test_an_erasure_is_told_as_done_though_the_file_cannot_grow(discord, bot, command, success):
    await discord.ask("gm restore", at=discord.channels[1], file=crowded_file(owner=None))
    await confirm(discord, "gm wipe")  # Empties the WAL, which then has room to grow while the file itself has none.
    await discord.ask("character create", name="Anastasia", fort=0, max_hp=100)
    await discord.ask("gm restore", at=discord.channels[2], file=crowded_file(owner=None, characters=20))
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (bot.database.stat().st_size, resource.RLIM_INFINITY))
    assert success in await confirm(discord, command)
    assert "Nobody is here" in await discord.ask("party") and b"Anastasia" in on_disk(bot)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    await erased_from_disk(bot, b"Anastasia")


async def test_a_name_leaves_the_disk_once_a_backup_has_stopped_reading(discord, bot):
    await discord.ask("character create", name="Anastasia", fort=0, max_hp=100)
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM tables")
        assert "Forgotten" in await confirm(discord, "forget-me")
        assert b"Anastasia" in bot.database.with_name("bot.db-wal").read_bytes()
    await erased_from_disk(bot, b"Anastasia")


async def test_forget_me_changes_every_table_or_none(discord, bot):
    await discord.ask("gm restore", at=discord.channels[1], file=crowded_file(owner=GM))
    await confirm(discord, "gm wipe")  # Empties the WAL.
    await discord.ask("character create", name="Ana", fort=0, max_hp=100)
    room = bot.database.with_name("bot.db-wal").stat().st_size + 80_000
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, resource.RLIM_INFINITY))
    assert "Nothing was changed" in await confirm(discord, "forget-me")
    assert "Ana" in await discord.ask("party")
    assert "Hero 1" in await discord.ask("party", at=discord.channels[1])


async def test_one_tables_failure_fails_no_other_in_its_commit(discord, bot):
    others = discord.channels[1:]
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as sql:
        sql.execute(
            f"""CREATE TRIGGER spoil BEFORE INSERT ON log WHEN NEW.table_id = {others[2]}
                BEGIN SELECT raise(ABORT, 'spoilt'); END"""
        )
        # While the first change waits for this lock, the others gather behind it.
        sql.execute("BEGIN IMMEDIATE")
        sent = [await discord.send("damage", **HIT)]
        await discord.ask("party")
        sent += [await discord.send("character create", at=at, name="Bo", fort=0, max_hp=9) for at in others]
        await discord.ask("party")
    assert ["🚫" in await each for each in sent] == [at == others[2] for at in discord.channels]
    assert ["Bo" in await discord.ask("party", at=at) for at in others] == [at != others[2] for at in others]


async def test_the_token_never_reaches_the_log(discord, bot):
    discord.faults["callback"].append((400, 0))
    await discord.send("npc paste")
    await bot.logs("Failed for")
    assert "Failed for [token]" in bot.log and TOKEN not in bot.log

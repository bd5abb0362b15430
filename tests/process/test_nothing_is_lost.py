"""The real process and its backups: restarts, lost files, damage and restores."""

import os
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime

import pytest

from tests.support.damage import garble_a_table, zero_a_page
from tests.support.harness import dump
from tests.support.loopback.ana import HIT, has
from tests.support.loopback.process import CHECKOUT, BotProcess, patched, refusal, succeeds
from tests.support.loopback.stand_in import StandIn

DAY = 86_400
OLD_FORMAT = CHECKOUT / "tests/samples/database-v1.sqlite"
EAGER = patched("import bot.runtime.safekeeping as keeping; keeping.LOOK_SECONDS = 0.02")


def backups_in(folder):
    return sorted(path.name for path in (folder / "backups").iterdir())


def zero_it_all(path):
    for each in path.parent.glob("bot.db*"):
        each.write_bytes(bytes(each.stat().st_size))


def modes_in(folder):
    return {path.stat().st_mode & 0o777 for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
async def backed_up(discord, tmp_path):
    """A running bot. Ana has 100 hp in its newest backup, and 99 in the game."""
    async with BotProcess(discord, tmp_path, EAGER, ready="Backed up") as bot:
        await discord.ask("character create", name="Ana", fort=0, max_hp=100)
        await bot.logs("bot.db.0002.")
        await discord.ask("damage", **HIT)
        yield bot


async def test_with_only_a_token_it_backs_up_privately_and_says_where(discord, tmp_path):
    async with BotProcess(discord, tmp_path, ready="Backed up", DATABASE_PATH=None, RATE_LIMIT=None) as bot:
        assert f"Database: {tmp_path}/gravesmith.db. Tables: 0. Backups: {tmp_path}/backups." in bot.log
        assert len(backups_in(tmp_path)) == 1 and modes_in(tmp_path) == {0o600}


async def test_days_go_by_discords_clock_while_it_runs_and_across_restarts(tmp_path):
    noon = datetime(2040, 3, 1, 12, tzinfo=UTC).timestamp()
    async with StandIn(clock_ahead=noon - time.time()) as discord:
        async with BotProcess(discord, tmp_path, EAGER, ready="0001.2040-03-01.db") as bot:
            for days, name in ((6, "0002.2040-03-07.db"), (1, "0003.2040-03-08.db")):
                discord.clock_ahead += days * DAY
                await discord.ask("party")
                await bot.logs(name)
            await bot.stop()
        discord.clock_ahead += DAY
        async with BotProcess(discord, tmp_path, ready="2040-03-09.db"):
            assert backups_in(tmp_path) == [f"bot.db.000{day - 5}.2040-03-0{day}.db" for day in (7, 8, 9)]


async def test_a_backup_that_never_ends_holds_up_neither_play_nor_a_stop(discord, tmp_path):
    stuck = patched("import time; bot.cli.files.rename = lambda *_: print('Stuck', flush=True) or time.sleep(600)")
    async with BotProcess(discord, tmp_path, stuck, ready="Stuck") as bot:
        assert "Ana" in await discord.ask("character create", name="Ana", fort=0, max_hp=100)
        await bot.stop()
    async with BotProcess(discord, tmp_path, ready="Backed up"):
        assert len(backups_in(tmp_path)) == 1


async def test_an_upgrade_is_preceded_by_a_copy_that_restores_and_old_files_become_private(discord, tmp_path):
    (tmp_path / "backups").mkdir()
    for name in ("bot.db", "backups/bot.db.0001.2999-01-01.db"):
        shutil.copy(OLD_FORMAT, tmp_path / name).chmod(0o644)
    (tmp_path / "bot.db.lock").touch(0o644)
    before = dump(tmp_path / "bot.db")
    async with BotProcess(discord, tmp_path, ready="bot.db.0003.") as bot:
        assert modes_in(tmp_path) == {0o600} and dump(bot.database) != before
    await succeeds(discord, tmp_path, "restore", "bot.db.0002.before-upgrade.db")
    assert dump(bot.database) == before


@pytest.mark.parametrize("lose", [os.unlink, lambda path: os.truncate(path, 0), zero_it_all])
async def test_a_lost_database_does_not_start_afresh_and_is_restored(discord, backed_up, tmp_path, lose):
    await backed_up.kill()
    lose(backed_up.database)
    assert "Run `gravesmith restore`" in await refusal(discord, tmp_path)
    assert "Tables: 1." in await succeeds(discord, tmp_path, "restore")
    async with BotProcess(discord, tmp_path) as bot:
        assert "Tables: 1." in bot.log and await has(discord, 100)


async def test_a_restore_waits_for_the_bot_to_stop_and_can_be_taken_back(discord, backed_up, tmp_path):
    assert "already running" in await refusal(discord, tmp_path, "restore")
    await backed_up.kill()  # The hit is only in the WAL.
    assert "bot.db.before-restore-1." in await succeeds(discord, tmp_path, "restore")
    assert dump(backed_up.database) == dump(tmp_path / "backups" / backups_in(tmp_path)[-1])
    assert "bot.db.before-restore-2." in await succeeds(discord, tmp_path, "restore", "bot.db.before-restore-1")
    async with BotProcess(discord, tmp_path, ready="Ready as"):
        assert await has(discord, 99) and modes_in(tmp_path) == {0o600}


def mark_newer(path):
    with closing(sqlite3.connect(path)) as sql:
        sql.execute("PRAGMA user_version = 99")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (zero_a_page, "damaged"),
        (lambda path: os.truncate(path, 10_000), "damaged"),
        (mark_newer, "newer Gravesmith"),
        (lambda path: path.write_text("A shopping list. " * 20), "not a database"),
        (lambda path: path.write_text(""), "not a Gravesmith database"),
        (os.unlink, "no database there"),
    ],
)
async def test_a_bad_file_is_not_restored(discord, tmp_path, spoil, cause):
    database = shutil.copy(OLD_FORMAT, tmp_path / "bot.db")
    spoil(shutil.copy(OLD_FORMAT, tmp_path / "copy.db"))
    assert cause in await refusal(discord, tmp_path, "restore", "copy.db")
    assert database.read_bytes() == OLD_FORMAT.read_bytes()
    assert {path.name for path in tmp_path.glob("bot.db*")} == {"bot.db", "bot.db.lock"}


async def test_with_no_backup_a_restore_asks_for_a_file(discord, tmp_path):
    assert "name the file" in await refusal(discord, tmp_path, "restore")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize("owned", ["bot.db", "."])
async def test_under_sudo_the_files_stay_the_bots(discord, tmp_path, owned):
    if owned == "bot.db":
        shutil.copy(OLD_FORMAT, tmp_path / owned)
    os.chown(tmp_path / owned, 1234, 567)
    await succeeds(discord, tmp_path, "restore", shutil.copy(OLD_FORMAT, tmp_path / "copy.db"))
    assert {(path.stat().st_uid, path.stat().st_gid) for path in tmp_path.glob("bot.db*")} == {(1234, 567)}


def swap_in_a_backup(folder):
    shutil.copy(folder / "backups" / backups_in(folder)[-1], folder / "new").replace(folder / "bot.db")


@pytest.mark.parametrize(
    "lose",
    [
        lambda folder: (folder / "bot.db").unlink(),
        lambda folder: (folder / "bot.db-wal").unlink(),
        swap_in_a_backup,
        lambda folder: [shutil.rmtree(folder), folder.mkdir(exist_ok=True)],
    ],
)
async def test_a_file_that_goes_under_the_bot_stops_play_and_is_rescued(discord, backed_up, tmp_path, lose):
    with backed_up.paused():
        lose(tmp_path)
    for command, options in (("damage", HIT), ("undo", {}), ("party", {})):
        assert "deleted or replaced" in await discord.ask(command, **options)
    await backed_up.logs("All that it held is saved")
    await backed_up.kill()
    await succeeds(discord, tmp_path, "restore")
    async with BotProcess(discord, tmp_path):
        assert await has(discord, 99) and any("rescued" in name for name in backups_in(tmp_path))


async def test_a_rescue_that_is_deleted_too_is_made_again_as_the_bot_stops(discord, backed_up, tmp_path):
    backed_up.database.unlink()
    await backed_up.logs("All that it held is saved")
    with backed_up.paused():
        shutil.rmtree(tmp_path)
    await backed_up.stop()
    await succeeds(discord, tmp_path, "restore")
    async with BotProcess(discord, tmp_path):
        assert await has(discord, 99)


async def test_a_file_moved_away_just_before_a_stop_is_whole(discord, backed_up, tmp_path):
    moved = backed_up.database.rename(tmp_path / "moved.db")
    await backed_up.stop()
    async with BotProcess(discord, tmp_path, DATABASE_PATH=str(moved)):
        assert await has(discord, 99)


@pytest.mark.parametrize("how", ["mv a backup", "cp a backup", "cp an older file"])
async def test_a_replacement_is_not_spoilt_by_the_old_files_changes(discord, bot, tmp_path, how):
    await bot.stop()
    copy = tmp_path / "copy.db"
    await succeeds(discord, tmp_path, "backup", copy) if "backup" in how else shutil.copy(bot.database, copy)
    async with BotProcess(discord, tmp_path) as bot:
        await discord.ask("damage", **HIT)
        with bot.paused():
            (shutil.copy if "cp" in how else os.replace)(copy, bot.database)
        assert "deleted or replaced" in await discord.ask("damage", **HIT)
        await bot.stop()
    async with BotProcess(discord, tmp_path):
        assert await has(discord, 100)


async def test_another_programs_checkpoint_does_not_stop_play(discord, bot):
    with closing(sqlite3.connect(bot.database)) as sql:
        sql.executescript("CREATE TABLE replication (id); PRAGMA wal_checkpoint(TRUNCATE)")
    assert "99 / 100" in await discord.ask("damage", **HIT)


@pytest.mark.parametrize(
    ("spoil", "command", "on_reading"),
    [(zero_a_page, "log", "a page that was needed"), (garble_a_table, "party", "a table cannot be read")],
)
async def test_damage_is_logged_and_the_good_backup_restores(discord, backed_up, tmp_path, spoil, command, on_reading):
    await backed_up.stop()
    [good] = backups_in(tmp_path)
    spoil(backed_up.database)
    async with BotProcess(discord, tmp_path) as bot:  # Today's backup is made already.
        await bot.logs("The database is damaged")
        assert "damaged" in await discord.ask(command)
        await bot.logs(on_reading)
    discord.clock_ahead = 30 * DAY
    async with BotProcess(discord, tmp_path, ready="damaged.db"):
        assert backups_in(tmp_path) == [good, "bot.db.0003.damaged.db"]
        assert "copied to copy.db as it is" in await refusal(discord, tmp_path, "backup", "copy.db")
    assert good in await succeeds(discord, tmp_path, "restore")
    async with BotProcess(discord, tmp_path, ready="Backed up") as bot:
        assert await has(discord, 100) and "ERROR" not in bot.log

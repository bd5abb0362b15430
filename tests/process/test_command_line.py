"""Starting, refusing to start, backing up, and the demo."""

import asyncio
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import aiohttp
import pytest

from bot import __version__
from tests.support.loopback.process import CHECKOUT, PYTHON_M_BOT, BotProcess, refusal, succeeds
from tests.support.loopback.stand_in import TOKEN


def test_version():
    assert subprocess.check_output([*PYTHON_M_BOT, "--version"], text=True) == f"gravesmith {__version__}\n"


async def test_it_reads_dot_env_makes_its_database_syncs_and_logs_its_invite(discord, tmp_path):
    (tmp_path / ".env").write_text(f'DISCORD_TOKEN = "{TOKEN}"\r\nDATABASE_PATH=my game.db\r\n', encoding="utf-8-sig")
    async with BotProcess(discord, tmp_path, DISCORD_TOKEN=None, DATABASE_PATH=None) as bot:
        await bot.logs("Synced")
        assert (tmp_path / "my game.db").is_file() and "damage" in [command["name"] for command in discord.synced]
        assert "oauth2/authorize?client_id=1&scope=bot+applications.commands" in bot.log and "WARNING" not in bot.log
    [gm] = (command for command in discord.synced if command["name"] == "gm")
    [[channel]] = (option["options"] for option in gm["options"] if option["name"] == "link")
    text, voice, news, threads, stage = 0, 2, 5, (10, 11, 12), 13
    assert sorted(channel["channel_types"]) == [text, voice, news, *threads, stage]


@pytest.mark.parametrize(("failure", "logged"), [((400, 30034), "30034"), ((429, 0, 3_600), "Retrying in 3600")])
async def test_it_serves_though_its_commands_cannot_be_synced(discord, tmp_path, failure, logged):
    discord.faults["sync"].append(failure)
    async with BotProcess(discord, tmp_path) as bot:
        await bot.logs(logged)
        assert "Nobody is here" in await discord.ask("party")
        bot.terminate()
        assert await bot.ended() == 0 and "Traceback" not in bot.log


async def test_an_old_sqlite_is_refused(discord, tmp_path):
    pretend = "import sqlite3, bot.cli; sqlite3.sqlite_version_info = (3, 34, 1); bot.cli.main()"
    process = BotProcess(discord, tmp_path, (sys.executable, "-c", pretend))
    assert await process.run_to_its_end() != 0
    assert "needs SQLite 3.35" in process.log and "has 3.34.1" in process.log and not process.database.exists()


@pytest.mark.parametrize(
    ("environment", "cause"),
    [
        ({"DISCORD_TOKEN": None}, "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "wrong"}, "rejected DISCORD_TOKEN"),
        ({"DISCORD_TOKEN": f"Bot {TOKEN}"}, "token alone"),
        ({"DATABASE_PATH": "missing/bot.db"}, "folder is missing"),
        ({"BACKUP_DIR": "bot.db.lock/backups"}, "(BACKUP_DIR): Not a directory"),
        ({"RATE_LIMIT": "-1"}, "RATE_LIMIT is how many"),
        ({"DATABASE_PATH": "."}, "is a folder"),
    ],
)
async def test_a_bad_setting_is_one_line(discord, tmp_path, environment, cause):
    assert cause in await refusal(discord, tmp_path, **environment)


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def mark_read_only(path):
    # File modes do not bind root, but SQLite also refuses to write when byte 18 names a later file format.
    content = path.read_bytes()
    path.write_bytes(content[:18] + b"\3" + content[19:])


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 99"), "newer Gravesmith"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "another program"),
        (lambda path: path.write_text("A shopping list. " * 20), "not a database"),
        (mark_read_only, "read-only"),
    ],
)
async def test_an_unusable_database_is_named_and_left_untouched(discord, tmp_path, spoil, cause):
    path = shutil.copy(CHECKOUT / "tests/samples/database-v1.sqlite", tmp_path / "bot.db")
    spoil(path)
    before = path.read_bytes()
    assert cause in await refusal(discord, tmp_path)
    assert path.read_bytes() == before


async def test_a_second_bot_on_the_same_file_stops_and_the_first_plays_on(discord, bot, tmp_path):
    assert "already running" in await refusal(discord, tmp_path)
    assert "Ana" in await discord.ask("party")


async def test_a_backup_under_load_is_consistent_and_restores(discord, bot, tmp_path):
    backup = BotProcess(discord, tmp_path, (*PYTHON_M_BOT, "backup", "copy.db"))
    await discord.ask("damage", target="Ana", amount="7")
    backing_up = asyncio.create_task(backup.run_to_its_end())
    while not backing_up.done():
        await discord.ask("damage", target="Ana", amount="1", nonlethal=True)
    assert backing_up.result() == 0 and (tmp_path / "copy.db").stat().st_mode & 0o777 == 0o600
    assert "never overwrites" in await refusal(discord, tmp_path, "backup", "copy.db")
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        [(bruises,)] = copy.execute("SELECT count(*) - 2 FROM log")

    await discord.ask("character delete", character="Ana")
    await bot.kill()
    await succeeds(discord, tmp_path, "restore", "copy.db")
    async with BotProcess(discord, tmp_path):
        assert f"93 / 100 hp, {bruises} nonlethal" in await discord.ask("party")


async def test_the_procfile_starts_it_under_honcho(discord, tmp_path):
    shutil.copy(CHECKOUT / "Procfile", tmp_path)
    async with BotProcess(discord, tmp_path, (sys.executable, "-m", "honcho", "start")) as honcho:
        try:
            assert "Nobody is here" in await discord.ask("party")
        finally:
            honcho.terminate()
            await honcho.ended()
    assert "Stopped." in honcho.log


async def test_the_demo_needs_no_token_and_serves_its_page_on_loopback_until_sigterm(discord, tmp_path):
    in_the_background = ("sh", "-c", 'trap "" INT; exec "$@"', "sh", *PYTHON_M_BOT, "demo")
    async with BotProcess(discord, tmp_path, in_the_background, ready="/craft quote", DISCORD_TOKEN=None) as demo:
        [address] = re.findall(r"http://127\.0\.0\.1:\S+", demo.log)
        async with aiohttp.request("GET", address) as page:
            assert (page.status, page.content_type) == (200, "text/html")
        demo.terminate()
        assert await demo.ended() == 0


async def test_a_busy_demo_port_and_a_backup_of_nothing_are_one_line_each(discord, tmp_path):
    assert "cannot serve the demo" in await refusal(discord, tmp_path, "demo", "--port", str(discord.port))
    (tmp_path / "bot.db").touch()
    assert "not a Gravesmith database" in await refusal(discord, tmp_path, "backup", "copy.db")

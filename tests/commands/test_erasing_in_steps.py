"""An erasure of many commits, which the disk cuts short after any number of them."""

import itertools
import sqlite3
from contextlib import asynccontextmanager, closing

import pytest

from bot.store.database import Database, StoreError
from tests.support.crowds import crowded_file
from tests.support.disk import on_disk
from tests.support.moves import forget, restore


@pytest.fixture
async def bulky(game, monkeypatch):
    await restore(game, crowded_file(characters=12, effects=2, owner=None))
    await game.player.makes("Brannoc")
    await game.gm("damage", target="Brannoc, Hero 1", amount="2")
    await game.gm("gm appoint", who=game.player.actor)
    monkeypatch.setattr("bot.store.bulk.BYTES_A_COMMIT", 1)
    return game


def fill_the_disk(patch, *, after):
    commits, write, transaction = itertools.count(), Database.write, Database.transaction

    def take_room():
        if next(commits) >= after:
            raise StoreError("the disk is full")

    async def written(*arguments):
        take_room()
        return await write(*arguments)

    @asynccontextmanager
    async def transacted(database):
        take_room()
        async with transaction(database) as sql:
            yield sql

    patch.setattr(Database, "write", written)
    patch.setattr(Database, "transaction", transacted)


async def cut_short(member, command, button, monkeypatch, commits):
    question = await member(command)
    with monkeypatch.context() as patch:
        fill_the_disk(patch, after=commits)
        return await member.press(question, button)


def rows_left(game):
    with closing(sqlite3.connect(game.path)) as sql:
        tables = [name for (name,) in sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        return sum(sql.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables)


async def test_a_wipe_that_cannot_begin_changes_nothing(bulky, monkeypatch):
    before = bulky.rows()
    assert "Nothing was changed" in await cut_short(bulky.gm, "gm wipe", "Wipe the table", monkeypatch, 0)
    assert bulky.rows() == before


@pytest.mark.parametrize("commits", [1, 5])
async def test_a_wipe_is_whole_from_its_first_commit_and_the_next_start_clears_the_file(bulky, monkeypatch, commits):
    assert "Table wiped" in await cut_short(bulky.gm, "gm wipe", "Wipe the table", monkeypatch, commits)
    assert "Nobody is here" in await bulky.gm("party") and "Nothing has happened" in await bulky.gm("log")
    assert "nothing to undo" in await bulky.gm.refused("undo")
    assert "Only a GM" in await bulky.player.refused("gm export")
    assert b"Brannoc" in on_disk(bulky)
    await bulky.restart()
    assert b"Brannoc" not in on_disk(bulky) and rows_left(bulky) == 0


async def test_the_next_purge_clears_the_file_too(bulky, monkeypatch):
    await cut_short(bulky.gm, "gm wipe", "Wipe the table", monkeypatch, 1)
    await bulky.pass_days(0.26)
    assert b"Brannoc" not in on_disk(bulky) and rows_left(bulky) == 0


async def test_clearing_the_file_spares_a_game_that_has_begun_since(bulky, monkeypatch):
    for name in ("Ana", "Bo"):
        await cut_short(bulky.gm, "gm wipe", "Wipe the table", monkeypatch, 1)
        assert "Nothing has happened" in await bulky.gm("log")
        await bulky.player.makes(name)
    await bulky.restart()
    assert b"Brannoc" not in on_disk(bulky) and b'"Ana"' not in on_disk(bulky)
    assert "Bo" in await bulky.gm("party") and "Bo" in await bulky.gm("log")


# A log entry and an undo record go first. The table goes last, with the entry that names Brannoc.
@pytest.mark.parametrize("commits", [1, 2])
async def test_forget_me_says_that_it_was_cut_short_and_finishes_when_asked_again(bulky, monkeypatch, commits):
    assert "ask again" in await cut_short(bulky.player, "forget-me", "Forget me", monkeypatch, commits)
    assert len((await bulky.state())["characters"]) == 13
    assert "1 character" in await bulky.player.press(await bulky.player("forget-me"), "Forget me")
    assert b"Brannoc" not in on_disk(bulky) and str(bulky.player.id).encode() not in on_disk(bulky)
    await bulky.gm("undo")
    assert "health" not in (await bulky.state())["characters"][0]


@pytest.mark.parametrize("commits", range(1, 9))
async def test_forget_me_still_knows_a_former_name_when_asked_again(bulky, monkeypatch, commits):
    await bulky.gm("damage", target="Hero 2", amount="2", source="Brannoc")
    await bulky.player("character edit", character="Brannoc", name="Renamed")
    await cut_short(bulky.player, "forget-me", "Forget me", monkeypatch, commits)
    await forget(bulky.player)
    assert b"Brannoc" not in on_disk(bulky) and b"Renamed" not in on_disk(bulky)


@pytest.mark.parametrize("commits", range(1, 9))
async def test_forget_me_still_reaches_a_deleted_character_when_asked_again(bulky, monkeypatch, commits):
    await bulky.player.makes("Successor", gold="50")
    await bulky.player("character use", character="Brannoc")
    await bulky.player("character delete", character="Brannoc")
    await cut_short(bulky.player, "forget-me", "Forget me", monkeypatch, commits)
    await forget(bulky.player)
    assert b"Brannoc" not in on_disk(bulky) and b"Successor" not in on_disk(bulky)

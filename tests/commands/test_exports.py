"""An export is whole, survives a damaged database, and comes back after a hand has edited it."""

import gzip
import json
import sqlite3
from contextlib import closing

import pytest

from bot.core import limits
from bot.core.refusal import Refusal
from bot.store import archive
from tests.support.exports import restored
from tests.support.moves import hp, restore


def lengthen_the_log(game, copies):
    """With copies of its last entry, each a second later than the one before."""
    with closing(sqlite3.connect(game.path)) as sql, sql:
        [(*start, time, mark, subjects, events)] = sql.execute(
            "SELECT table_id, server, history, user, time, mark, subjects, events FROM log ORDER BY id DESC LIMIT 1"
        )
        rows = ((*start, time + n, mark, subjects, events) for n in range(1, copies + 1))
        sql.executemany("INSERT INTO log VALUES (NULL, ?, ?, ?, NULL, ?, ?, ?, ?, ?)", rows)
    return time


async def zero_a_page(game, tree):
    """Its middle leaf. Gives how many rows that held."""
    await game.restart()  # Which empties the WAL into the file.
    with closing(sqlite3.connect(game.path)) as sql:
        [(root,)] = sql.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (tree,))
    with game.path.open("r+b") as file:

        def page(number):
            file.seek((number - 1) * 4_096)
            return file.read(4_096)

        leaf = root
        while (node := page(leaf))[0] in (2, 5):  # SQLite's two kinds of interior page.
            cell = int.from_bytes(node[12 + 2 * (int.from_bytes(node[3:5]) // 2) :][:2])
            leaf = int.from_bytes(node[cell : cell + 4])
        file.seek((leaf - 1) * 4_096)
        file.write(bytes(4_096))
    return int.from_bytes(node[3:5])


async def exported(game):
    card = await game.gm("gm export")
    return card, await card.message.attachments[0].read()


@pytest.fixture
def small_files(monkeypatch, worker_in_process):
    monkeypatch.setattr(limits, "RESTORE_BYTES", 40_000)
    monkeypatch.setattr(archive, "EXPORT_BYTES", 39_000)


@pytest.mark.usefixtures("small_files")
async def test_a_long_log_is_compressed_and_restores_whole(hero):
    lengthen_the_log(hero, 1_000)
    card, file = await exported(hero)
    assert card.message.attachments[0].filename.endswith(".json.gz") and "1,002 changes" in card and "⚠️" not in card
    original = json.loads(gzip.decompress(file))
    elsewhere = hero.guild.create_text_channel("elsewhere")
    await restore(hero, file, at=elsewhere)
    copy = json.loads(gzip.decompress(await hero.export(at=elsewhere)))
    assert len(original["log"]) == 1_002 and copy["log"][:-1] == original["log"] and copy["table"] == original["table"]


@pytest.mark.usefixtures("small_files")
async def test_past_what_a_file_may_unpack_to_the_oldest_go_and_the_card_says_so(hero, monkeypatch):
    last = lengthen_the_log(hero, 1_000) + 1_000
    whole = await hero.export()
    monkeypatch.setattr(limits, "RESTORE_BYTES_UNPACKED", 100_000)
    assert "unpacks to over" in await hero.gm.refused("gm restore", file=("table.json.gz", whole))
    card, file = await exported(hero)
    log = json.loads(gzip.decompress(file))["log"]
    assert f"{1_002 - len(log)} older changes would not fit" in card and log[-1]["entry"]["time"] == last
    await restore(hero, file)


@pytest.mark.usefixtures("small_files")
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file[:-200], "cut off or damaged"),
        (lambda file: file[:-8] + bytes(8), "cut off or damaged"),
        (lambda file: gzip.compress(gzip.decompress(file)[:-4]), "cut off or damaged at line 1006"),
        (lambda file: gzip.compress(gzip.decompress(file).replace(b"\n", b"")), "keep the lines"),
        (lambda file: gzip.compress(gzip.decompress(file).replace(b'"dealt":25', b'"dealt":-1')), "dealt"),
    ],
)
async def test_a_bad_compressed_file_is_refused_with_the_cause(hero, spoil, cause):
    lengthen_the_log(hero, 1_000)
    assert cause in await hero.gm.refused("gm restore", file=("table.json.gz", spoil(await hero.export())))


def test_a_small_file_that_unpacks_to_a_gigabyte_is_not_unpacked():
    with pytest.raises(Refusal, match="unpacks to over"):
        restored(gzip.compress(b"[" * 10**7) * 100, 1)


async def test_with_a_page_of_the_log_zeroed_the_rest_is_exported_and_the_loss_is_counted(hero):
    lengthen_the_log(hero, 300)
    lost = await zero_a_page(hero, "log")
    card, file = await exported(hero)
    kinds = [line["entry"]["events"][0]["event"] for line in json.loads(file)["log"]]
    assert (len(kinds), kinds.count("Illegible")) == (302, lost) and f"{lost} of those changes could not be" in card
    assert restored(file, hero.guild.id)[0].characters[0].health.damage == 25


async def test_a_damaged_index_costs_an_export_nothing(hero):
    lengthen_the_log(hero, 900)
    whole = await hero.export()
    await zero_a_page(hero, "log_by_table")
    card, file = await exported(hero)
    assert file == whole and "⚠️" not in card


async def test_with_the_log_and_its_index_both_damaged_it_says_that_more_may_be_missing(hero):
    lengthen_the_log(hero, 900)
    await zero_a_page(hero, "log_by_table")
    await zero_a_page(hero, "log")
    card, file = await exported(hero)
    assert "more of the log may be missing" in card and 800 < len(json.loads(file)["log"]) <= 902


async def test_a_table_whose_own_page_is_lost_is_exported_from_its_last_undo_record(hero):
    await hero.gm("damage", target="Brannoc", amount="1")
    await zero_a_page(hero, "tables")
    await hero.restart()
    card, file = await exported(hero)
    table, log = restored(file, hero.guild.id)
    assert "before its last change" in card and table.characters[0].health.damage == 25 and len(log) >= 3
    assert (await hero.player.tries("gm export")).refused


@pytest.mark.parametrize(
    ("was", "now", "cause"),
    [
        (b'"max_hp":30,', b'"max_hp":30,,', "line 2"),
        (b"\n]}", b",\n]}", "a comma after the last item"),
        (b'"damage":25}', b'"damage":25, }', "a comma after the last item"),
        (b'"max_hp":30,', b'"max_hp":30, // was 5\n', "a comment"),
        (b'"Brannoc"', "“Brannoc”".encode(), "quotation mark"),
        (b'"Brannoc"', b"'Brannoc'", "quotation mark"),
        (b'"Brannoc"', b"Brannoc", "without its quotation marks"),
        (b'"max_hp":30', b"max_hp:30", "without its quotation marks"),
        (b'"active":true', b'"active":True', "small letters"),
        (b'"max_hp":30', b'"max_hp":+30', "a plus"),
        (b'"max_hp":30', b'"max_hp":030', "leading 0"),
        (b'"max_hp":30,', b'"max_hp":30,,', "a comma too many"),
        (b'"max_hp":30,', b'"max_hp":30 ', "lacks a comma"),
        (b'"max_hp":30', b'"max_hp":30.5', "table.characters[0].max_hp must be a whole number, not a number with"),
        (b'"max_hp":30', b'"max_hp":"30"', "must be a whole number, not text in quotation marks"),
        (b'"max_hp":30', b'"max_hp":-4', "must be 1 or more"),
        (b'"active":true', b'"active":1', "must be true or false, not a whole number"),
        (b'"max_hp":30', b'"hp":30', "has “hp”, which I do not know"),
        (b'"server": ', b'"server": 1.4560744439808e18, "was": ', "server must be a whole number"),
    ],
)
async def test_a_slip_of_the_hand_is_named(hero, was, now, cause):
    file = await hero.export()
    assert was in file
    assert cause in await hero.gm.refused("gm restore", file=("table.json", file.replace(was, now, 1)))


async def test_a_whole_number_with_a_point_is_read(hero):
    file = json.loads(await hero.export())
    file["version"], file["table"]["characters"][0]["max_hp"] = float(file["version"]), 40.0
    await restore(hero, json.dumps(file).encode())
    assert await hp(hero) == 15


@pytest.mark.parametrize(
    ("command", "options", "most"),
    [
        ("roll", {"dice": "1000d1000"}, 200),
        ("roll", {"dice": "20#50d1000" + "+1" * 40 + " " + "words " * 60}, 3_500),
        ("damage", {"target": "Brannoc", "amount": "1000d2"}, 1_000),
    ],
)
async def test_many_dice_leave_a_small_entry_that_still_has_the_total(game, command, options, most):
    await game.player.makes(max_hp=10_000)
    await game.gm(command, **options, faces=[2] * 1_000)
    events = json.loads(await game.export())["log"][-1]["entry"]["events"]
    assert len(json.dumps(events)) < most
    assert sum(event.get("total", 0) for event in events) == 2_000 + 800 * ("#" in options.get("dice", ""))
    assert "= " in await game.player("log")


async def test_an_entry_past_the_limit_keeps_its_start_and_how_everyone_ended(hero, monkeypatch):
    monkeypatch.setattr(limits, "ENTRY_BYTES", 100)
    monkeypatch.setattr("bot.app.entries._FIRST_EVENTS", 2)
    await hero.gm("damage", target="Brannoc", amount="1; 1; 1; 40", faces=[1])
    kinds = [each["event"] for each in json.loads(await hero.export())["log"][-1]["entry"]["events"]]
    assert kinds.count("Struck") == 2 and "Died" in kinds and kinds[-1] == "AndMore"

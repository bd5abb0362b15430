"""What a release stored opens whole in every later one. The samples are never regenerated."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from bot.app.tables import Caller
from bot.formats import chain
from bot.model.defenses import clauses
from bot.model.table import Table
from bot.runtime.client import Gravesmith
from bot.store.games import Place
from tests.support.exports import restored
from tests.support.harness import Game
from tests.support.moves import open_form

SAMPLES = Path(__file__).parents[1] / "samples"
EXPORT = json.loads((SAMPLES / "export-v1.json").read_bytes())
# Later formats keep these in another shape, which the tests below read through the cards.
RESHAPED = {"dr", "dr_bypass", "last_hit", "fort", "init", "levels", "unused", "unused_stamp", "effects"}
TABLE, LINKED_CHANNEL, APPOINTED_GM = 1456074443980800027, 1456074443980800063, 1456074443980800031


async def test_the_first_export_format(game):
    card = await game.gm("gm restore", file=("table.json", (SAMPLES / "export-v1.json").read_bytes()))
    brannoc, smith = await game.sheet(), await game.sheet("Ærin")
    assert (brannoc["Hit points"], brannoc["Armor"], brannoc["Effects"]) == ("-4 / 30", "+5", "Bless (3 rounds)")
    assert smith["Gold"] == "44 gp 3 sp 3 cp" and "1 / 3 days" in smith["Crafting"]
    assert "Goblin 1 · day 4" in await game.player("graveyard")
    assert "dc_relief is now 5" in (await game.player.pages(await game.player("log")))[-1]
    assert "DC 39" in await game.gm.press(card, "Roll: Brannoc", [20])


@pytest.mark.parametrize("channel", [TABLE, LINKED_CHANNEL])
async def test_the_first_database_format(tmp_path, channel):
    path = shutil.copy(SAMPLES / "database-v1.sqlite", tmp_path / "old.db")
    caller = Caller(Place(EXPORT["server"], channel, channel), APPOINTED_GM, frozenset(), False, 1, 0)
    async with Gravesmith.on_database(path) as bot:
        exported = json.loads((await bot.tables.export(caller))[0])
        from_file = restored((SAMPLES / "export-v1.json").read_bytes(), EXPORT["server"])
        assert restored(json.dumps(exported).encode(), EXPORT["server"]) == from_file
        for was, now in zip(EXPORT["table"]["characters"], exported["table"]["characters"], strict=True):
            assert {key: now.get(key) for key in was.keys() - RESHAPED} == {
                key: was[key] for key in was.keys() - RESHAPED
            }
        undone = await bot.tables.undo(caller, lambda _before, after, _entry: after)
        assert undone.characters[0].health.damage == 0


EVERY_EVENT = json.loads((SAMPLES / "export-v1-every-event.json").read_bytes())
BUTTONS = json.loads((SAMPLES / "buttons-v1.json").read_bytes())

FORMAT_1_EVENTS = 34
ID_COLUMNS = {"tables": "id server parent document", "undo": "table_id server document", "log": "table_id server user"}


@pytest.fixture
async def old_game(tmp_path):
    """Format 1 in mid-fight, with its server, channel and members swapped for the simulated ones."""
    async with Game(shutil.copy(SAMPLES / "database-v1-every-event.sqlite", tmp_path / "old.db")) as game:
        await game.pass_days(1)
        with closing(sqlite3.connect(game.path)) as sql, sql:
            sql.create_function("moved", 1, lambda value: type(value)(moved(game, str(value))))
            for table, columns in ID_COLUMNS.items():
                sql.execute(f"UPDATE {table} SET {', '.join(f'{each} = moved({each})' for each in columns.split())}")
        await game.gm("gm screen")  # The table had no appointed GM, so this seats its manager.
        yield game


def moved(game, text):
    ids = {"024": game.guild, "027": game.channel, "029": game.gm, "030": game.player, "031": game.other}
    return re.sub(rf"1456074443980800({'|'.join(ids)})", lambda found: str(ids[found[1]].id), text)


def tags_in(export):
    return [event["event"] for line in export["log"] for event in line["entry"]["events"]]


async def test_every_kind_of_event_in_the_first_format_is_read_and_told(old_game):
    assert len(set(tags_in(EVERY_EVENT))) == FORMAT_1_EVENTS
    assert tags_in(json.loads(await old_game.export())) == tags_in(EVERY_EVENT)
    book = await old_game.player.pages(await old_game.player("log"))
    assert len(book) > 3 and not any("damaged" in page for page in book)


async def test_the_first_formats_database_and_export_hold_the_same_table(old_game):
    from_database = json.loads(await old_game.export())
    await old_game.gm("gm restore", file=("table.json", moved(old_game, json.dumps(EVERY_EVENT)).encode()))
    from_file = json.loads(await old_game.export())
    assert from_file["table"] == from_database["table"]
    assert from_file["log"][:-1] == from_database["log"][: len(from_file["log"]) - 1]


async def test_the_first_formats_fight_effects_and_defences(old_game):
    order = await old_game.player("combat show")
    assert "Round 1: Brannoc's turn" in order and "Bless (Fort +2, 3 rounds)" in order
    assert (await old_game.sheet("Quasit"))["DR"] == "5/cold iron or good"
    assert (await old_game.sheet("Ærin"))["Gold"] == "43 gp 9 sp 9 cp"


async def test_the_first_formats_buttons_still_answer(old_game):
    old, player = await old_game.posted(BUTTONS), old_game.player
    # Fort +6 and Bless's +2, against the DC 44 that was waiting.
    assert "DC 44" in (saved := await player.press(old, "Roll", [20])) and "20 + 8 = 28" in saved
    assert "out of date" in await old_game.gm.press(old, "Land unused hits on Brannoc")
    form = await open_form(old_game.gm, await old_game.gm("party"), "Aim the hits left over from Brannoc")
    assert "Brannoc takes 4 damage" in await old_game.gm.fill_in(form, target="Brannoc")
    await player("fortsave", d20=20)
    assert "Ærin's turn" in await player.press(old, "Next turn")
    assert "Page 2" in await player.press(old, "Next page")


async def test_the_first_formats_undo_stack(old_game):
    await old_game.gm("undo")
    assert (await old_game.sheet())["Hit points"] == "30 / 30"
    for _ in range(4):
        await old_game.gm("undo")
    assert "No fight is on" in await old_game.player.refused("combat show")
    assert await old_game.condition("Goblin") == "healthy"


async def test_the_first_formats_dr_keeps_its_bypass_and_it_now_works(old_game):
    assert "takes no damage" in await old_game.gm("damage", target="Quasit", amount="4")
    await old_game.gm("damage", target="Quasit", amount="4 cold iron; 4 good")
    assert (await old_game.sheet("Quasit"))["Hit points"] == "5 / 13"


@pytest.mark.parametrize(
    ("printed", "written"),
    [
        ("", "DR 5/—"),
        ("-", "DR 5/—"),
        ("good and silver", "DR 5/good and silver"),
        ("+2", "DR 5/magic"),
        ("+7 (garbled in the source)", "DR 5/epic"),
        ("epic (garbled in the source)", "DR 5/epic"),
        ("jade", "DR 5/—; DR 5/jade"),
    ],
)
def test_every_bypass_that_the_first_format_could_hold(printed, written):
    raw = {"characters": [{"id": 1, "name": "It", "fort": 0, "dr": 5, "dr_bypass": printed}]}
    chain.upgrade_table(raw, since=1)
    held = msgspec.convert(raw, Table).characters[0].defenses
    assert "; ".join([*clauses(held), *held.unapplied]) == written


async def test_the_first_formats_purses_open_with_their_balance_and_its_finished_work_is_owned(old_game):
    gm = old_game.gm
    assert "Opening balance: 43 gp 9 sp 9 cp" in await gm("gold ledger", character="Ærin")
    assert "Dagger · 2 gp" in await gm("item list", character="Ærin")
    await gm("item sell", item="dagger", character="Ærin")
    ledger = await gm("gold ledger", character="Ærin")
    assert "Sold Dagger\n+1 gp → 44 gp 9 sp 9 cp" in ledger and "Opening balance: 43 gp 9 sp 9 cp" in ledger

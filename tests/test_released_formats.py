"""What a release stored opens whole in every later one. The samples are never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from bot.client import Gravesmith
from bot.store.games import Place
from bot.tables import Caller

SAMPLES = Path(__file__).parent / "samples"
EXPORT = json.loads((SAMPLES / "export-v1.json").read_bytes())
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
        assert (exported["table"], exported["log"]) == (EXPORT["table"], EXPORT["log"])
        undone = await bot.tables.undo(caller, lambda _before, after, _entry: after)
        assert undone.characters[0].health.damage == 0

"""A table of format 2 in mid-fight, with hidden and summoned creatures, a poison and a ledger. Never regenerated."""

import json
import shutil
from pathlib import Path

from bot.app.tables import Caller
from bot.runtime.client import Gravesmith
from bot.store import archive
from bot.store.games import Place

SAMPLES = Path(__file__).parents[1] / "samples"
EXPORT = (SAMPLES / "export-v2.json").read_bytes()
SERVER, TABLE, APPOINTED_GM = 1456074443980800032, 1456074443980800035, 1456074443980800039
BUTTONS = {"Roll": "gs:roll:17:1456074443980800117", "Step in": "gs:step:21"}


async def test_the_export_opens_whole_and_its_buttons_answer(game):
    await game.pass_days(1)
    await game.gm("gm restore", file=("table.json", EXPORT))
    brannoc = await game.sheet()
    assert (brannoc["Will"], brannoc["Defenses"]) == ("+4 (Rage +2)", "DR 2/magic; resist fire 5; fast healing 1")
    assert "Str 19 (Rage +4, drain -1)" in brannoc["Abilities"] and "Wyvern poison" in brannoc["Effects"]
    assert "−5 gp → 995 gp" in await game.gm("gold ledger", character="Brannoc")
    assert "Troll · 63 / 63 hp · hidden" in await game.gm("gm screen") and "Troll" not in await game.player("party")
    assert not any("damaged" in page for page in await game.player.pages(await game.player("log")))
    old = await game.posted(BUTTONS)
    assert "Orla takes 6 damage" in await game.gm.press(old, "Roll", [12])
    assert "Goblin 2 steps in" in await game.gm.press(old, "Step in")


async def test_the_database_holds_the_same_table_and_can_be_undone(tmp_path):
    path = Path(shutil.copy(SAMPLES / "database-v2.sqlite", tmp_path / "old.db"))
    caller = Caller(Place(SERVER, TABLE, TABLE), APPOINTED_GM, frozenset(), False, 1, 0)
    async with Gravesmith.on_database(path) as bot:
        exported = (await bot.tables.export(caller)).content
        assert archive.read(exported, SERVER) == archive.read(EXPORT, SERVER)
        assert len(json.loads(exported)["log"]) == len(json.loads(EXPORT)["log"]) > 50
        undone = await bot.tables.undo(caller, lambda _before, after, _entry: after)
        assert not any(each.waiting for each in undone.characters)

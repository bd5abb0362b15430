"""A table of format 3 in mid-fight: built characters, spells, items, a summons and two pauses. Never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from bot.app.caller import Caller
from bot.runtime.client import Gravesmith
from bot.store.games import Place
from tests.support.exports import restored
from tests.support.moves import restore

SAMPLES = Path(__file__).parents[1] / "samples"
EXPORT = (SAMPLES / "export-v3.json").read_bytes()
SERVER, TABLE, APPOINTED_GM = 1456074443980800039, 1456074443980800042, 1456074443980800044


@pytest.fixture
async def old(game):
    await game.pass_days(1)
    await restore(game, EXPORT)
    return game


async def test_built_characters_keep_their_figures(old):
    # Dwarf fighter 5 / rogue 2, Str 16, Dex 13, Con 16, in a breastplate with a heavy shield and a +1 cloak.
    brannoc, mira = await old.sheet(), await old.sheet("Mira")
    assert (brannoc["Fortitude"], brannoc["Reflex"], brannoc["Will"]) == ("+8", "+6", "+2")
    assert brannoc["AC"] == "18, touch 11, flat-footed 17"
    assert "+1 longsword +11/+6 melee (1d8+4/19–20)" in brannoc["Attacks"]
    assert mira["AC"].startswith("17, touch 13") and "43,960" in mira["Experience"]


async def test_slots_charges_work_and_the_stash_are_kept(old):
    spells = await old.gm("spell list", character="Mira")
    assert "3rd: 1 / 3" in spells and "Haste" in spells and "Frost lance" in spells
    assert "Wand of magic missile (49 charges)" in await old.gm("item list", character="Mira")
    assert "Ring of Protection +1" in await old.gm("item list", character="stash")
    assert "1 / 6 days" in await old.gm("craft list", character="Brannoc")
    assert "Wraith" in await old.gm("gm screen") and "Wraith" not in await old.player("party")
    assert not any("damaged" in page for page in await old.player.pages(await old.player("log")))


async def test_effects_go_on_working(old):
    await old.gm("damage", target="Brannoc", amount="65 fire")  # Protection from energy at caster level 5 soaks 60.
    assert (await old.sheet())["Hit points"] == "63 / 68"
    assert "Mira takes 9 damage" in await old.gm("save", kind="reflex", target="Mira", d20=20)  # Half of 18.


async def test_the_database_holds_the_same_table_and_can_be_undone(tmp_path):
    path = Path(shutil.copy(SAMPLES / "database-v3.sqlite", tmp_path / "old.db"))
    caller = Caller(Place(SERVER, TABLE, TABLE), APPOINTED_GM, frozenset(), False, 1, 0)
    async with Gravesmith.on_database(path) as bot:
        exported = (await bot.tables.export(caller)).content
        assert restored(exported, SERVER) == restored(EXPORT, SERVER)
        assert len(json.loads(exported)["log"]) == len(json.loads(EXPORT)["log"]) > 35
        before, after = await bot.tables.undo(caller, lambda before, after, _entry: (before, after))
        assert [any(each.waiting for each in table.characters) for table in (before, after)] == [True, False]

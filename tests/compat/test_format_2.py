"""A table of format 2 in mid-fight, with hidden and summoned creatures, a poison and a ledger. Never regenerated."""

import json
import shutil
from pathlib import Path

import pytest

from bot.app.tables import Caller
from bot.runtime.client import Gravesmith
from bot.store.games import Place
from tests.support.exports import restored
from tests.support.moves import open_form, restore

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
        assert restored(exported, SERVER) == restored(EXPORT, SERVER)
        assert len(json.loads(exported)["log"]) == len(json.loads(EXPORT)["log"]) > 50
        undone = await bot.tables.undo(caller, lambda _before, after, _entry: after)
        assert not any(each.waiting for each in undone.characters)


PAUSED = {
    "Attack Ogre": "gs:aim:1456074443980800071:9",
    "Give the AC": "gs:ac:1456074443980800073",
    "Poison": "gs:roll:3:1456074443980800075",
    "Blast": "gs:roll:1:1456074443980800077",
}


@pytest.fixture
async def paused(game):
    """Half a full attack, a sting that waits for an AC, a poison's first save and a save for half."""
    await game.pass_days(1)
    await restore(game, (SAMPLES / "export-v2-paused.json").read_bytes())
    return await game.posted(PAUSED)


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("Ana", ("+6", "+5", "+2", "+2", "18, touch 12, flat-footed 16")),
        ("Wyvern", ("+7", "+6", "+6", "+1", "18, touch 10, flat-footed 17")),
        ("Iron Golem", ("+6", "+5", "+6", "-1", "30, touch 8, flat-footed 30")),
    ],
)
async def test_totals_are_as_that_release_showed_them(game, paused, name, figures):
    sheet = await game.sheet(name)
    assert tuple(sheet[each] for each in ("Fortitude", "Reflex", "Will", "Initiative", "AC")) == figures


async def test_a_save_for_half_and_the_rest_of_a_full_attack_go_on(game, paused):
    await game.gm.press(paused, "Blast", [10])
    assert (await game.sheet("Ana"))["Hit points"] == "33 / 40"
    # The kept 17 with +4, less 4 for being prone, against AC 16. Magic weapon adds nothing to a +1 sword.
    assert "17 (entered) + 0 = 17" in await game.gm.press(paused, "Attack Ogre", [3])
    assert (await game.sheet("Ogre"))["Hit points"] == "22 / 29"


async def test_rolls_that_wait_for_an_ac_land_with_their_poison(game, paused):
    card = await game.gm.fill_in(await open_form(game.gm, paused, "Give the AC"), [2], ac="12")
    await game.gm.press(card, "Roll", [1, 1, 1])
    assert "Con 10" in (await game.sheet("Bo"))["Abilities"]


async def test_a_waiting_poison_takes_hold_and_wears_off(game, paused):
    card = await game.gm.press(paused, "Poison", [1])
    assert await game.condition("Cy") == "unconscious"
    await game.gm.press(card, "Second poison save", [20])
    assert await game.condition("Cy") == "healthy"


async def test_stored_monsters_gain_the_immunities_that_were_only_named(game, paused):
    assert "no effect" in await game.gm("effect add", target="Ghoul", name="Hold person")
    await game.gm("heal", target="Iron Golem", amount="5 negative")
    assert (await game.sheet("Iron Golem"))["Hit points"] == "129 / 129"


async def test_a_stored_monster_keeps_its_state_and_gains_its_powers(game):
    await game.pass_days(1)
    await game.gm("gm restore", file=("table.json", EXPORT))
    troll = await game.sheet("Troll")
    assert (troll["Hit points"], troll["Grapple"], troll["Powers"]) == ("63 / 63", "+14", "Rend")

"""Large tables, and tables at the limit of their size."""

import json
import sqlite3
import threading
from contextlib import closing

import msgspec
import pytest

from bot.core import limits
from bot.core.value import replace
from bot.formats import chain
from bot.model.item import Item
from bot.model.job import Made
from bot.store import archive, documents
from bot.store.documents import TableCache, Unstorable
from tests.support.crowds import crowd, crowded_file, file_of
from tests.support.disk import on_disk
from tests.support.exports import restored
from tests.support.loopback.stand_in import SERVER
from tests.support.moves import forget, restore

HEROES = 12
HIT = {"target": "Hero 1", "amount": "2"}


@pytest.fixture
async def large(game):
    await restore(game, crowded_file(characters=HEROES, effects=2))
    return game


async def test_play_goes_on_across_restarts_and_undo_retraces_it(large):
    large.roll_freely()
    states = []
    for command, options in (
        ("combat start", {}),
        ("gm override", {"character": "Hero 2", "condition": "dead"}),
        ("combat next", {}),
        ("damage", HIT),
    ):
        states.append(await large.state())
        await large.gm(command, **options)
        now = await large.state()
        await large.restart()
        assert await large.state() == now != states[-1]
    for state in reversed(states):
        await large.gm("undo")
        assert await large.state() | {"next_id": 0} == state | {"next_id": 0}


async def test_undo_reaches_less_far_where_its_records_would_take_too_much_room(large, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_BYTES", 50_000)
    for _ in range(8):
        await large.gm("damage", **HIT)
    with closing(sqlite3.connect(large.path)) as sql:
        sizes = [size for (size,) in sql.execute("SELECT length(CAST(document AS BLOB)) FROM undo")]
    assert sum(sizes) <= 50_000 < sum(sizes) + max(sizes)
    for _ in sizes:
        await large.gm("undo")
    assert (await large.state())["characters"][0]["health"]["damage"] == 8 - len(sizes)
    assert "nothing to undo" in await large.gm.refused("undo")


@pytest.mark.parametrize(
    "spoilt",
    [
        lambda table: replace(table, characters=(replace(table.characters[0], armor=101), *table.characters[1:])),
        lambda table: replace(table, characters=crowd(limits.CHARACTERS + limits.HIDDEN_NPCS + 1).characters),
        lambda table: replace(table, graves=(None,)),
        lambda table: replace(table, day=-1),
    ],
)
def test_nothing_invalid_is_stored(spoilt):
    before = crowd(2, effects=2)
    with pytest.raises(Unstorable):
        documents.of_table(spoilt(before), documents.Document(documents.encoded(before).encode(), before))


async def test_erasing_reaches_the_undo_records(large):
    await large.player.makes("Brannoc")
    await large.gm("damage", target="Brannoc, Hero 1", amount="2")
    await forget(large.player)
    assert b"Brannoc" not in on_disk(large) and str(large.player.id).encode() not in on_disk(large)
    await large.gm("undo")
    assert "health" not in (await large.state())["characters"][0]
    await large.gm.press(await large.gm("gm wipe"), "Wipe the table")
    assert b"Hero" not in on_disk(large)


async def test_an_upgrade_sees_whole_tables_and_undo_records(large, monkeypatch):
    def table(raw):
        for character in raw["characters"]:
            character["name"] = character["name"].replace("Hero", "Sage")

    await large.gm("damage", **HIT)
    monkeypatch.setattr(chain, "STEPS", (*chain.STEPS, chain.Step(table, lambda _event: None)))
    await large.restart()
    assert "Sage 12" in await large.gm("character show", character="Sage 12")
    await large.gm("undo")
    assert "Sage 12" in await large.gm("character show", character="Sage 12")


async def test_a_full_table_takes_play_but_no_additions_and_can_never_outgrow_its_export(large, monkeypatch):
    monkeypatch.setattr(limits, "FULL_TABLE_BYTES", 1_000)
    assert "table is full" in await large.player.refused("character create", name="Late", fort=0, max_hp=9)
    await large.gm("damage", **HIT)
    monkeypatch.setattr(limits, "TABLE_BYTES", 2_000)
    assert "table is full" in await large.gm.refused("effect add", target="Hero 1", name="Bless")
    await large.gm("character delete", character="Hero 2")


def test_the_largest_table_in_chinese_exports_and_restores():
    trades = tuple(("龘" * 48 + f"{n:02}", 0) for n in range(limits.TRADES))
    made = tuple(Made("龘" * 100, 1) for _ in range(limits.FINISHED_ITEMS))
    heroes = tuple(replace(each, craft_bonuses=trades, made=made) for each in crowd(effects=20).characters)
    heroes = tuple(replace(each, effects=tuple(replace(e, name="龘" * 50) for e in each.effects)) for each in heroes)
    table = replace(crowd(0), characters=heroes)
    size = len(documents.of_table(table).text)
    assert size < limits.TABLE_BYTES < archive.EXPORT_BYTES - 1_000
    assert len(json.dumps(msgspec.to_builtins(table), separators=(",", ":"))) > limits.RESTORE_BYTES
    file = file_of(table)
    assert len(file) < size + 1_000 and restored(file, SERVER)[0] == table


def test_the_cache_keeps_only_the_latest_tables():
    cache = TableCache()
    for size, kept in ((1, 256), (5_000_000, 2)):
        text = bytes(size)
        for table_id in range(300):
            cache.put(table_id, documents.Document(text, None))
        assert [each for each in range(300) if cache.get(each, text)] == list(range(300 - kept, 300))


async def test_the_log_abridges_an_entry_of_any_length_and_still_names_its_last_death(game):
    await restore(game, crowded_file(characters=120))
    await game.gm("character edit", character="Hero 120", max_hp=1)
    await game.gm("damage", target="party", amount="60", faces=[1])
    page = await game.gm("log")
    assert "Hero 120 dies" in page and "more" in page


async def test_the_hidden_take_none_of_the_200_places(game):
    await restore(game, crowded_file(characters=199))
    for _ in range(5):
        await game.gm("npc add", monster="Goblin", count=10, hidden=True)
    await game.player.makes()
    assert "at most 200" in await game.player.refused("character create", name="Late", fort=0, max_hp=9)
    await restore(game, await game.export())
    assert len((await game.state())["characters"]) == 250


@pytest.mark.parametrize(
    ("heroes", "items", "command", "options"),
    [
        (31, 0, "roll", {"dice": "1d6", "character": "Zed"}),
        (31, 0, "undo", {"character": "Zed"}),
        (31, 0, "odds damage", {"target": "Zed", "amount": "1"}),
        (31, 0, "odds attack", {"target": "Hero 1", "character": "Zed"}),
        (31, 0, "odds chart", {"character": "Zed"}),
        (25, 51, "item remove", {"item": "Zed", "character": "Hero 1"}),
    ],
)
async def test_a_near_miss_among_many_names_is_sought_off_the_loop(game, monkeypatch, heroes, items, command, options):
    table, hoard = crowd(heroes, effects=20), tuple(Item(f"Gem {n}") for n in range(items))
    await restore(game, file_of(replace(table, characters=tuple(replace(c, items=hoard) for c in table.characters))))
    threads = set()
    monkeypatch.setattr("bot.core.names.did_you_mean", lambda *_: threads.add(threading.current_thread()) or "")
    assert "called “Zed”" in await game.gm.refused(command, **options)
    assert threads and threading.current_thread() not in threads

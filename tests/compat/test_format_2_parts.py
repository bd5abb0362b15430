"""Format 2 stored a large table in parts, and wiped one by many commits. The sample is never regenerated.

It holds twelve heroes and a hidden goblin, where Hero 1 was hit for 2, 3 and 4 against DR 1. Two more tables were
left half wiped, and Ana has since come to one of them.
"""

import itertools
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.app.caller import Caller
from bot.runtime.client import Gravesmith
from bot.store.games import Place

SERVER, TABLE, BEGUN_AGAIN, GM = 1456074443980800032, 1456074443980800035, 1456074443980800064, 1456074443980800037
_interactions = itertools.count(1)


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(Path(__file__).parents[1] / "samples" / "database-v2-parts.sqlite", tmp_path / "old.db"))


def gm_at(channel):
    return Caller(Place(SERVER, channel, channel), GM, frozenset(), False, next(_interactions), 0)


async def test_a_table_in_parts_opens_whole_with_every_undo_record(path):
    async with Gravesmith.on_database(path) as bot:
        tables = [await bot.tables.table_if_readable(gm_at(TABLE))]
        tables += [await bot.tables.undo(gm_at(TABLE), lambda _was, now, *_: now) for _ in range(5)]
    assert [len(table.characters) for table in tables] == [13, 13, 13, 13, 12, 0]
    assert [table.characters[0].health.damage for table in tables[:4]] == [6, 3, 1, 0]
    assert all(len(hero.weapons) == 3 and len(hero.effects) == 2 for hero in tables[0].in_view)


async def test_the_upgrade_finishes_a_wipe_and_spares_a_game_that_has_begun_since(path):
    assert b"Gone 1" in path.read_bytes()
    async with Gravesmith.on_database(path) as bot:
        assert [each.name for each in (await bot.tables.permissions(gm_at(BEGUN_AGAIN))).table.characters] == ["Ana"]
    assert b"Gone 1" not in path.read_bytes()
    with closing(sqlite3.connect(path)) as sql:
        assert sql.execute("SELECT id FROM tables ORDER BY id").fetchall() == [(TABLE,), (BEGUN_AGAIN,)]


async def test_a_lost_part_damages_only_the_documents_that_held_it(path):
    with closing(sqlite3.connect(path)) as sql, sql:
        assert sql.execute("""DELETE FROM parts WHERE instr(text, '"damage":6')""").rowcount == 1
    async with Gravesmith.on_database(path) as bot:
        assert await bot.tables.table_if_readable(gm_at(TABLE)) is None
        assert len((await bot.tables.undo(gm_at(TABLE), lambda _was, now, *_: now)).characters) == 13

"""What is stored changes only on purpose, and one chain upgrades all of it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import get_args

from bot.formats import chain
from bot.model.events import Event
from bot.store.opening import open_database
from tests.support import schema
from tests.support.exports import restored

SAMPLES = Path(__file__).parents[1] / "samples"


def test_the_stored_format_matches_its_snapshot():
    """If this fails, see "Changing what is stored" in docs/architecture.md."""
    assert schema.described().splitlines() == schema.SNAPSHOT.read_text(encoding="utf-8").splitlines()


def test_every_event_gives_its_own_tag():
    tags = [kind.__struct_config__.tag for kind in get_args(Event)]
    assert "untagged" not in tags and len(set(tags)) == len(tags)


def add_a_step(monkeypatch):
    def table(raw):
        raw["day"] += 1_000

    def event(raw):
        if "who" in raw:
            raw["who"]["name"] = "Upgraded"

    monkeypatch.setattr(chain, "STEPS", (*chain.STEPS, chain.Step(table, event)))


async def test_one_step_upgrades_tables_graves_undo_records_and_the_log_once(tmp_path, monkeypatch):
    add_a_step(monkeypatch)
    path = Path(shutil.copy(SAMPLES / "database-v1-every-event.sqlite", tmp_path))
    with closing(sqlite3.connect(path)) as sql, sql:
        sql.execute("INSERT INTO tables VALUES (1, 1, 1, 0, '{\"day\": ')")
    for _ in range(2):
        async with open_database(path) as database:
            damaged, table = await database.read("SELECT document FROM tables ORDER BY id")
            undo = await database.read("SELECT document FROM undo")
            log = await database.read("SELECT events FROM log")
    assert damaged == ('{"day": ',)
    assert [json.loads(document)["day"] for (document,) in (table, *undo)] == [1_006] * 6
    events = [event for (text,) in log for event in json.loads(text)]
    events += [grave["death"] for grave in json.loads(table[0])["graves"]]
    assert {event["who"]["name"] for event in events if "who" in event} == {"Upgraded"}


def test_the_same_step_upgrades_an_export(monkeypatch):
    add_a_step(monkeypatch)
    table, log = restored((SAMPLES / "export-v1-every-event.json").read_bytes(), 1)
    assert table.day == 1_006
    assert {event.who.name for entry, _ in log for event in entry.events if hasattr(event, "who")} == {"Upgraded"}

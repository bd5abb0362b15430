"""Which backups are made and kept, day by day."""

import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.store.backups import Backups
from bot.store.database import StoreError
from bot.store.opening import open_database
from tests.support.damage import garble_a_table, zero_a_page

OLD_FORMAT = Path(__file__).parents[2] / "samples/database-v1.sqlite"


def march(day):
    return date(2027, 3, 1) + timedelta(day - 1)


def placed(path, folder=None):
    path.parent.mkdir(exist_ok=True)
    shutil.copy(OLD_FORMAT, path)
    return Backups(path, folder)


def labels(backups):
    return [each.label.removeprefix("2027-") for each in backups.all()]


@pytest.fixture
def backups(tmp_path):
    return placed(tmp_path / "bot.db")


def test_one_is_made_each_day_however_often_it_starts_and_seven_are_kept(backups):
    for day in range(1, 11):
        for _ in range(3):
            assert Backups(backups.database).keep_up(march(day))
    assert sorted(path.name for path in backups.folder.iterdir()) == [
        f"bot.db.{day:04}.2027-03-{day:02}.db" for day in range(4, 11)
    ]


def test_after_a_long_stop_the_newest_is_kept(backups):
    backups.keep_up(march(1))
    backups.keep_up(march(200))
    assert labels(backups) == ["09-16"]


def test_one_dated_in_the_future_is_not_the_newest_and_goes_in_its_turn(backups):
    backups.keep_up(march(300))
    backups.keep_up(march(1))
    assert backups.newest().name == "bot.db.0002.2027-03-01.db"
    backups.keep_up(march(8))
    assert labels(backups) == ["03-08"]


def test_the_copy_before_an_upgrade_does_not_pile_up_and_is_kept_seven_days(backups):
    for _ in range(3):
        backups.before_start()
    backups.keep_up(march(1))
    backups.keep_up(march(7))
    assert labels(backups) == ["before-upgrade", "03-01", "03-07"]
    backups.keep_up(march(8))
    assert labels(backups) == ["03-07", "03-08"]


async def test_an_empty_first_copy_is_replaced_once_there_is_a_table(tmp_path):
    backups = Backups(tmp_path / "bot.db")
    async with open_database(backups.database) as database:
        backups.keep_up(march(1))
        await database.write("INSERT INTO tables VALUES (1, 1, 1, 0, '{}')")
        backups.keep_up(march(1))
    [only] = backups.all()
    with closing(sqlite3.connect(only.path)) as sql:
        assert sql.execute("SELECT id FROM tables").fetchall() == [(1,)]


@pytest.mark.parametrize("spoil", [zero_a_page, garble_a_table, lambda path: zero_a_page(path, "log_by_table")])
def test_damage_is_logged_and_rotates_nothing_out(backups, spoil, caplog):
    backups.keep_up(march(1))
    backups.before_start()
    spoil(backups.database)
    backups.before_start()
    assert not any(backups.keep_up(march(day)) for day in range(2, 20))
    assert labels(backups) == ["03-01", "before-upgrade", "damaged-before-upgrade", "damaged"]
    assert backups.newest().name == "bot.db.0002.before-upgrade.db" and "database is damaged" in caplog.text


def test_a_disk_with_no_room_keeps_the_old_and_allows_no_upgrade(backups, monkeypatch):
    backups.keep_up(march(1))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=backups.database.stat().st_size))
    for attempt in (lambda: backups.keep_up(march(20)), backups.before_start):
        with pytest.raises(StoreError, match="too little room"):
            attempt()
    assert labels(backups) == ["03-01"]


def test_a_copy_that_was_cut_short_never_counts(backups):
    backups.folder.mkdir()
    for name in ("bot.db.unfinished", "bot.db.unfinished-journal"):
        (backups.folder / name).write_text("Half a copy")
    assert backups.all() == [] and backups.keep_up(march(1))
    assert [path.name for path in backups.folder.iterdir()] == ["bot.db.0001.2027-03-01.db"]


@pytest.mark.parametrize("other", ["bot.db.0001", "bot.db-2", "bot", "bot_db", "elsewhere/bot.db", "backups/bot.db"])
def test_databases_that_share_a_folder_leave_each_other_alone(backups, tmp_path, other):
    backups.keep_up(march(1))
    (backups.folder / "bot.db.0000.mine.db").touch()
    (tmp_path / other).parent.mkdir(exist_ok=True)
    Backups(tmp_path / other, backups.folder).before_start()  # New, so the first one's backups do not stop it.
    second = placed(tmp_path / other, backups.folder)
    second.keep_up(march(20))
    assert (labels(backups), labels(second)) == (["03-01"], ["03-20"])
    backups.keep_up(march(30))
    assert (labels(backups), labels(second)) == (["03-30"], ["03-20"])
    assert (backups.folder / "bot.db.0000.mine.db").exists()


def test_a_folder_that_is_moved_whole_keeps_its_backups(tmp_path):
    placed(tmp_path / "old/bot.db").keep_up(march(1))
    assert labels(Backups((tmp_path / "old").rename(tmp_path / "new") / "bot.db")) == ["03-01"]

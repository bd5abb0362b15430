"""The database as files on a disk: who may use them, and checked copies."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from bot.formats import chain
from bot.store import schema
from bot.store.database import SMALL_CACHE, Damaged, StoreError, causes, read_only

PRIVATE = 0o600
SQLITE_FILES = ("", "-wal", "-shm")
_GARBLED = """SELECT (SELECT count(*) FROM tables WHERE NOT json_valid(document))
                   + (SELECT count(*) FROM log WHERE NOT json_valid(events))"""


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


@contextmanager
def sole_use(path: Path) -> Iterator[None]:
    """SQLite's own lock on a side file works on every system and dies with the process."""
    if path.is_dir():
        raise StoreError("it is a folder")
    with causes(), closing(sqlite3.connect(f"{path}.lock", timeout=0, isolation_level=None)) as lock:
        make_private(beside(path, ".lock"))
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname == "SQLITE_BUSY":
                raise StoreError("another Gravesmith is already running on it, so stop that one first") from error
            raise
        yield


def make_private(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):  # It may be absent, another user's, or on a disk that has no modes.
            path.chmod(path.stat().st_mode & PRIVATE)


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    if not path.is_file():
        raise StoreError("there is no database there")
    with causes(), closing(read_only(path)) as sql:
        yield sql


def format_of(sql: sqlite3.Connection) -> int:
    """0 for a database with nothing in it."""
    application, version = sql.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    if application != schema.APPLICATION_ID and sql.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StoreError("it belongs to another program")
    if version > chain.current():
        raise StoreError("it was written by a newer Gravesmith, so upgrade this one")
    return int(version)


def tables_in(path: Path) -> int:
    with reading(path) as sql:
        return int(sql.execute("SELECT count(*) FROM tables").fetchone()[0])


def damage_in(path: Path) -> str | None:
    """Reads every page. SQLite keeps no checksums, so the text is checked as well."""
    try:
        with reading(path) as sql:
            sql.execute(SMALL_CACHE)
            for (finding,) in sql.execute("PRAGMA integrity_check(1000000000)"):
                # SQLite 3.40 sees a NULL in every row of some sound WITHOUT ROWID tables.
                if finding != "ok" and not finding.startswith("NULL value in"):
                    return str(finding).removeprefix("*** in database main ***\n").partition("\n")[0]
            (garbled,) = sql.execute(_GARBLED).fetchone()
    except Damaged:
        return "some pages cannot be read"
    return f"{garbled} of its tables and log entries cannot be read" if garbled else None


def copy(source: sqlite3.Connection, draft: Path) -> str | None:
    """Page for page as of one moment, even while the bot writes. Returns the damage in the copy, if any."""
    if source.execute("PRAGMA application_id").fetchone() != (schema.APPLICATION_ID,):
        raise StoreError("it is not a Gravesmith database")
    for ending in (*SQLITE_FILES, "-journal"):  # Of one that was cut short.
        beside(draft, ending).unlink(missing_ok=True)
    draft.touch(PRIVATE, exist_ok=False)
    with suppress(sqlite3.DatabaseError):  # A damaged one is copied all the same.
        source.execute(SMALL_CACHE)
    try:
        with closing(sqlite3.connect(draft)) as written:
            written.execute(SMALL_CACHE)
            source.backup(written)
            written.execute("PRAGMA journal_mode = DELETE")  # Reading a copy in WAL mode would leave side files.
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    return damage_in(draft)


def rename(path: Path, target: Path) -> None:
    """On the disk by the time it returns, so that what it supersedes may be deleted."""
    path.replace(target)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

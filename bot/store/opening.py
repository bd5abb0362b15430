"""Opening the database file, and copying it."""

import asyncio
import sqlite3
import stat
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path

import aiosqlite

from bot.store import formats, schema
from bot.store.database import BRIEFLY_BUSY_SECONDS, BUSY_SECONDS, Database, StoreError, causes

_OLDEST_SQLITE = (3, 35)


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    _require_sqlite()
    path = await asyncio.to_thread(path.resolve)
    async with AsyncExitStack() as stack:
        with causes():
            stack.enter_context(_sole_use(path))
            await asyncio.to_thread(_migrate, path)
            writer = await stack.enter_async_context(_connect(path, "rw"))
            await writer.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                "PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 16000000; PRAGMA wal_autocheckpoint = 3500;"
            )
            await writer.execute_fetchall("SELECT count(*) FROM sqlite_master")
            reader = await stack.enter_async_context(_connect(path, "ro"))
            read_only_uri = f"{path.as_uri()}?mode=ro"
            quick = sqlite3.connect(read_only_uri, uri=True, timeout=BRIEFLY_BUSY_SECONDS)
            stack.callback(quick.close)
        database = Database(writer, reader, quick, read_only_uri)
        stack.callback(database.stop_chores)
        await database.scrub()  # The last run may have ended owing one.
        yield database


def back_up(path: Path, copy: Path) -> None:
    """A consistent copy, even while the bot is writing."""
    if not path.is_file():
        raise StoreError("there is no database there")
    if copy.exists():
        raise StoreError(f"{copy} already exists, and a backup never overwrites")
    with causes(), closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        if connection.execute("PRAGMA application_id").fetchone() != (schema.APPLICATION_ID,):
            raise StoreError("it is not a Gravesmith database")
        connection.execute("PRAGMA synchronous = FULL")
        copy.touch(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)  # No more readable than the original.
        try:
            connection.execute("VACUUM INTO ?", (str(copy.resolve()),))
        except sqlite3.Error:
            copy.unlink(missing_ok=True)
            raise


def _require_sqlite() -> None:
    with closing(sqlite3.connect(":memory:")) as connection:
        has_json = connection.execute("SELECT 1 FROM pragma_table_info('json_each')").fetchone()
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE or not has_json:
        found = ".".join(map(str, sqlite3.sqlite_version_info))
        raise StoreError(f"it needs SQLite 3.35 or later with its JSON functions, and this Python has {found}")


def _connect(path: Path, mode: str) -> aiosqlite.Connection:
    return aiosqlite.connect(f"{path.as_uri()}?mode={mode}", uri=True, isolation_level=None, timeout=BUSY_SECONDS)


@contextmanager
def _sole_use(path: Path) -> Iterator[None]:
    """SQLite's own lock on a side file works on every system and dies with the process."""
    if path.is_dir():
        raise StoreError("it is a folder")
    with closing(sqlite3.connect(f"{path}.lock", timeout=0, isolation_level=None)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname == "SQLITE_BUSY":
                raise StoreError("another Gravesmith is already running on it") from error
            raise
        yield


def _migrate(path: Path) -> None:
    with closing(sqlite3.connect(path, isolation_level=None, timeout=BUSY_SECONDS)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        if application != schema.APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StoreError("it belongs to another program")
        if version > formats.current():
            raise StoreError("it was written by a newer Gravesmith, so upgrade this one")
        connection.execute("PRAGMA journal_mode = WAL")
        schema.upgrade(connection, version)

"""One file, one writer, one reader."""

import asyncio
import sqlite3
import stat
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store import formats, schema

_BUSY_SECONDS = 1.0
_CAUSES = {
    "FULL": "the disk is full",
    "IOERR": "the disk is full or failing",
    "BUSY": "another program has it locked",
    "LOCKED": "another program has it locked",
    "READONLY": "it is read-only",
    "CANTOPEN": "its folder is missing or not writable, or the path is not a file",
    "NOTADB": "it is not a database",
    "CORRUPT": "it is damaged, so restore a backup",
}

Parameters = Sequence[object] | Mapping[str, object]


class StoreError(Exception):
    """The database cannot be used just now. The message is the cause, and nothing was changed."""


class Database:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader  # A shared connection would show rows that are not yet committed.
        self._write_lock = asyncio.Lock()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with _causes():
            return list(await self._reader.execute_fetchall(sql, parameters))

    async def write(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """One statement, which is its own transaction."""
        async with self._write_lock:
            with _causes():
                return list(await self._writer.execute_fetchall(sql, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._write_lock:
            with _causes():
                try:
                    await self._writer.execute("BEGIN IMMEDIATE")
                    yield self._writer
                    await self._writer.commit()
                except BaseException:
                    await self._writer.rollback()
                    raise

    async def scrub(self) -> None:
        """After an erasure: deleted rows are zeroed in the file, but old copies linger in the WAL."""
        await self.write("PRAGMA wal_checkpoint(TRUNCATE)")


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    path = await asyncio.to_thread(path.resolve)
    async with AsyncExitStack() as stack:
        with _causes():
            stack.enter_context(_sole_use(path))
            await asyncio.to_thread(_migrate, path)
            writer = await stack.enter_async_context(_connect(path, "rw"))
            await writer.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                "PRAGMA temp_store = MEMORY; PRAGMA journal_size_limit = 16000000;"
            )
            await writer.execute_fetchall("SELECT count(*) FROM sqlite_master")
            reader = await stack.enter_async_context(_connect(path, "ro"))
        yield Database(writer, reader)


def back_up(path: Path, copy: Path) -> None:
    """A consistent copy, even while the bot is writing."""
    if not path.is_file():
        raise StoreError("there is no database there")
    if copy.exists():
        raise StoreError(f"{copy} already exists, and a backup never overwrites")
    with _causes(), closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        if connection.execute("PRAGMA application_id").fetchone() != (schema.APPLICATION_ID,):
            raise StoreError("it is not a Gravesmith database")
        connection.execute("PRAGMA synchronous = FULL")
        copy.touch(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)  # No more readable than the original.
        try:
            connection.execute("VACUUM INTO ?", (str(copy.resolve()),))
        except sqlite3.Error:
            copy.unlink(missing_ok=True)
            raise


def _connect(path: Path, mode: str) -> aiosqlite.Connection:
    return aiosqlite.connect(f"{path.as_uri()}?mode={mode}", uri=True, isolation_level=None, timeout=_BUSY_SECONDS)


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
    with closing(sqlite3.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        if application != schema.APPLICATION_ID and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StoreError("it belongs to another program")
        if version > formats.current():
            raise StoreError("it was written by a newer Gravesmith, so upgrade this one")
        connection.execute("PRAGMA journal_mode = WAL")
        schema.upgrade(connection, version)


@contextmanager
def _causes() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        cause = _CAUSES.get(getattr(error, "sqlite_errorname", "_").split("_")[1])
        if cause is None:
            raise
        raise StoreError(cause) from error

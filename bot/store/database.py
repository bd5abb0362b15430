"""One file and one writer."""

import asyncio
import logging
import os
import sqlite3
import threading
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing, contextmanager
from io import FileIO
from pathlib import Path
from typing import Any

import aiosqlite

_log = logging.getLogger(__name__)

BUSY_SECONDS = 1.0
BRIEFLY_BUSY_SECONDS = 0.05
_ROWS_A_COMMIT = 32
# For all but the writer, whose commits empty the others' caches. A large one would only take memory.
SMALL_CACHE = "PRAGMA cache_size = -256"
DAMAGE_FOUND = "The database is damaged: %s. To go back to a backup, stop the bot and run `gravesmith restore`."
_LOCKED = "another program has it locked"
_CAUSES = {
    "FULL": "the disk is full",
    "IOERR": "the disk is full or failing",
    "BUSY": _LOCKED,
    "LOCKED": _LOCKED,
    "READONLY": "it is read-only",
    "CANTOPEN": "its folder is missing or not writable, or the path is not a file",
    "NOTADB": "it is not a database",
    "CORRUPT": "it is damaged",
}

Parameters = Sequence[object] | Mapping[str, object]
_Group = list[tuple[Sequence[object], asyncio.Future[None]]]  # Rows, each with who waits for its commit.


class StoreError(Exception):
    """The database cannot be used just now. The message is the cause, and nothing was changed."""


class Damaged(StoreError):
    pass


class Database:
    def __init__(
        self, file: FileIO, writer: aiosqlite.Connection, reader: aiosqlite.Connection, quick: sqlite3.Connection
    ) -> None:
        """`file` must outlive the connections, as closing it drops all of this process's locks on the database."""
        self._path, self._file, self._seeking = Path(str(file.name)), file, threading.Lock()
        self._opened = {each: each.stat() for each in (self._path, Path(f"{self._path}-wal"))}
        self._starts = file.read(44)[40:]
        self._writer = writer
        self._reader = reader  # A shared connection would show rows that are not yet committed.
        self._quick_reader = quick
        self._write_lock = asyncio.Lock()
        self._gathered: dict[str, _Group] = {}
        self._chores: set[asyncio.Task[None]] = set()
        self.owes_scrub = self._is_lost = self._damage_is_logged = False

    def is_lost(self) -> bool:
        """SQLite goes on committing to a file that has been deleted or replaced. Only a restart mends it."""
        try:
            now = ((opened, path.stat()) for path, opened in self._opened.items())
            self._is_lost |= not all(os.path.samestat(*each) for each in now) or self.is_overwritten()
        except (FileNotFoundError, NotADirectoryError):
            self._is_lost = True
        return self._is_lost

    def is_overwritten(self) -> bool:
        """As by `cp`. A backup is not in WAL mode, and any older copy has a lower schema version: starts raise it."""
        with self._seeking:
            self._file.seek(0)
            header = self._file.read(44)
        return header[18:20] != b"\2\2" or header[40:] < self._starts

    def look_up(self, sql: str, parameters: Parameters) -> list[Any]:
        """A few rows by their key, on the event loop: that takes less time than a trip to a thread would."""
        with self._in_use(look=False):
            return self._quick_reader.execute(sql, parameters).fetchall()

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with self._in_use(look=False):
            return list(await self._reader.execute_fetchall(sql, parameters))

    @contextmanager
    def own_reader(self) -> Iterator[sqlite3.Connection]:
        """For a thread that reads much: it holds up no other read, and takes the rows one at a time."""
        with self._in_use(), closing(read_only(self._path)) as connection:
            connection.execute(SMALL_CACHE)
            yield connection

    async def write(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """One statement, which is its own transaction."""
        async with self._write_lock:
            with self._in_use():
                return list(await self._writer.execute_fetchall(sql, parameters))

    async def insert_with_others(self, table: str, row: Sequence[object]) -> None:
        """Rows that arrive while the disk is busy share one commit. Each returns only once it is durable."""
        if len(self._gathered.get(table, ())) in (0, _ROWS_A_COMMIT):
            self._gathered[table] = []
            self._chores.add(task := asyncio.create_task(self._insert_gathered(table, self._gathered[table])))
            task.add_done_callback(self._chores.discard)
        committed = asyncio.get_running_loop().create_future()
        self._gathered[table].append((row, committed))
        await asyncio.shield(committed)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._write_lock:
            with self._in_use():
                try:
                    await self._writer.execute("BEGIN IMMEDIATE")
                    yield self._writer
                    await self._writer.commit()
                except BaseException:
                    await self._writer.rollback()
                    raise

    async def scrub(self) -> None:
        """After an erasure: deleted rows are zeroed in the file, but old copies linger in the WAL.

        The erasure is committed by now, so this never fails. If a backup or a full disk is in the way, it is owed.
        """
        async with self._write_lock:
            if self.is_overwritten():
                return  # The WAL is another file's.
            # Every table's changes wait for as long as this does.
            await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {BRIEFLY_BUSY_SECONDS * 1_000:.0f}")
            try:
                [(self.owes_scrub, _, _)] = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.DatabaseError:
                self.owes_scrub = True
            finally:
                await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1_000:.0f}")

    def stop_chores(self) -> None:
        for chore in self._chores:
            chore.cancel()

    @contextmanager
    def _in_use(self, *, look: bool = True) -> Iterator[None]:
        """A read on an open connection can lose nothing, so it saves the system calls of a look."""
        if self.is_lost() if look else self._is_lost:
            raise StoreError("its file has been deleted or replaced")
        try:
            with causes():
                yield
        except Damaged:
            if not self._damage_is_logged:
                self._damage_is_logged = True
                _log.error(DAMAGE_FOUND, "a page that was needed cannot be read")
            raise

    async def _insert_gathered(self, table: str, group: _Group) -> None:
        async with self._write_lock:
            if self._gathered.get(table) is group:
                del self._gathered[table]
            await self._insert(table, group)

    async def _insert(self, table: str, group: _Group) -> None:
        try:
            with self._in_use():
                await self._writer.execute_fetchall(*inserting(table, [row for row, _ in group]))
        except Exception as error:
            # One row may be to blame, so each is tried alone. A lock would only make each wait in turn.
            for row, committed in group:
                if len(group) == 1 or str(error) == _LOCKED:
                    committed.set_exception(error)
                else:
                    await self._insert(table, [(row, committed)])
        else:
            for _, committed in group:
                committed.set_result(None)


def read_only(path: Path, timeout: float = BUSY_SECONDS) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", timeout, uri=True, check_same_thread=False)


def inserting(table: str, rows: Sequence[Sequence[object]]) -> tuple[str, list[object]]:
    """One statement for all the rows, as `executemany` would take the interpreter's lock again for each."""
    values = ", ".join([f"({', '.join('?' * len(rows[0]))})"] * len(rows))
    return f"INSERT INTO {table} VALUES {values}", [value for row in rows for value in row]


@contextmanager
def causes() -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        kind = getattr(error, "sqlite_errorname", "_").split("_")[1]
        if kind not in _CAUSES:
            raise
        raise (Damaged if kind in ("CORRUPT", "NOTADB") else StoreError)(_CAUSES[kind]) from error

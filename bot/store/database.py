"""One file and one writer."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Coroutine, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, closing, contextmanager
from typing import Any, NamedTuple

import aiosqlite

from bot.store.watch import Watch

_log = logging.getLogger(__name__)

BUSY_SECONDS = 1.0
BRIEFLY_BUSY_SECONDS = 0.05
_SCRUB_RETRY_SECONDS = 1.0
_ROWS_A_COMMIT = 32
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


class StoreError(Exception):
    """The database cannot be used just now. The message is the cause, and nothing was changed."""


class Damaged(StoreError):
    pass


class _Waiting(NamedTuple):
    row: Sequence[object]
    committed: asyncio.Future[None]


class Database:
    def __init__(
        self,
        writer: aiosqlite.Connection,
        reader: aiosqlite.Connection,
        quick: sqlite3.Connection,
        read_only_uri: str,
        watch: Watch,
    ) -> None:
        self._watch = watch
        self._damage_is_logged = False
        self._read_only_uri = read_only_uri
        self._writer = writer
        self._reader = reader  # A shared connection would show rows that are not yet committed.
        self._quick_reader = quick
        self._write_lock = asyncio.Lock()
        self._gathered: dict[str, list[_Waiting]] = {}
        self._chores: set[asyncio.Task[None]] = set()
        self._owes_scrub = False

    def look_up(self, sql: str, parameters: Parameters) -> Any:
        """One row by its key, on the event loop: that takes less time than a trip to a thread would."""
        with self._in_use(look=False):
            [row] = self._quick_reader.execute(sql, parameters)
        return row

    async def read(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with self._in_use(look=False):
            return list(await self._reader.execute_fetchall(sql, parameters))

    @contextmanager
    def own_reader(self) -> Iterator[sqlite3.Connection]:
        """For a thread that reads much: it holds up no other read, and takes the rows one at a time."""
        with (
            self._in_use(),
            closing(sqlite3.connect(self._read_only_uri, uri=True, timeout=BUSY_SECONDS)) as connection,
        ):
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
            self._start(self._insert_gathered(table, self._gathered[table]))
        committed = asyncio.get_running_loop().create_future()
        self._gathered[table].append(_Waiting(row, committed))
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

        The erasure is committed by now, so this never fails. If a backup or a full disk is in the way, it is retried.
        """
        if not await self._emptied_wal() and not self._owes_scrub:
            self._owes_scrub = True
            self._start(self._keep_scrubbing())

    def stop_chores(self) -> None:
        for chore in self._chores:
            chore.cancel()

    @contextmanager
    def _in_use(self, *, look: bool = True) -> Iterator[None]:
        """A read on an open connection can lose nothing, so it saves the system calls of a look."""
        if self._watch.look() if look else self._watch.is_lost:
            raise StoreError("its file has been deleted or replaced")
        try:
            with causes():
                yield
        except Damaged:
            if not self._damage_is_logged:
                self._damage_is_logged = True
                _log.error(DAMAGE_FOUND, "a page that was needed cannot be read")
            raise

    def _start(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(chore)
        self._chores.add(task)
        task.add_done_callback(self._chores.discard)

    async def _insert_gathered(self, table: str, group: list[_Waiting]) -> None:
        async with self._write_lock:
            if self._gathered.get(table) is group:
                del self._gathered[table]
            await self._insert(table, group)

    async def _insert(self, table: str, group: list[_Waiting]) -> None:
        try:
            with self._in_use():
                await self._writer.execute_fetchall(*inserting(table, [each.row for each in group]))
        except Exception as error:
            # One row may be to blame, so each is tried alone. A lock would only make each wait in turn.
            for each in group:
                if len(group) == 1 or str(error) == _LOCKED:
                    each.committed.set_exception(error)
                else:
                    await self._insert(table, [each])
        else:
            for each in group:
                each.committed.set_result(None)

    async def _keep_scrubbing(self) -> None:
        while self._owes_scrub:
            await asyncio.sleep(_SCRUB_RETRY_SECONDS)
            self._owes_scrub = not await self._emptied_wal()

    async def _emptied_wal(self) -> bool:
        async with self._write_lock:
            if self._watch.is_overwritten():
                return True  # The WAL is another file's.
            # Every table's changes wait for as long as this does.
            await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {BRIEFLY_BUSY_SECONDS * 1_000:.0f}")
            try:
                [(blocked, _, _)] = await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.DatabaseError:
                blocked = True
            finally:
                await self._writer.execute_fetchall(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1_000:.0f}")
        return not blocked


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

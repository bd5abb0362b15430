"""Opening the database file, and saving what can be saved if it goes while it is open."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path

import aiosqlite

from bot.store import files, schema
from bot.store.database import BRIEFLY_BUSY_SECONDS, BUSY_SECONDS, Database, StoreError, causes
from bot.store.files import beside
from bot.store.watch import Watch

_log = logging.getLogger(__name__)

_LOOK_SECONDS = 1.0
_OLDEST_SQLITE = (3, 35)


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    _require_sqlite()
    path = await asyncio.to_thread(path.resolve)
    async with AsyncExitStack() as stack:
        with causes():
            stack.enter_context(files.sole_use(path))
            await asyncio.to_thread(_migrate, path)
            file = stack.enter_context(path.open("rb", buffering=0))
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
        watch, closing_down = Watch(path, file), asyncio.Event()
        database = Database(writer, reader, quick, read_only_uri, watch)
        stack.callback(database.stop_chores)
        await database.scrub()  # The last run may have ended owing one.

        async def keep_watch() -> None:
            while not watch.look():
                if closing_down.is_set():
                    return
                with suppress(TimeoutError):
                    await asyncio.wait_for(closing_down.wait(), _LOOK_SECONDS)
            _log.error("Play has stopped: %s has been deleted or replaced while in use.", path)
            # Either way the WAL must not be left, or the next start would replay it into whatever file is there.
            if watch.is_overwritten():
                with suppress(OSError):
                    beside(path, "-wal").replace(beside(path, "-wal.overwritten"))
                await closing_down.wait()
                await writer.close()  # Whichever connection closes last replays it too, unless it is read-only.
            else:
                await database.scrub()
                await _rescue(reader, beside(path, ".rescued"))

        watching = asyncio.create_task(keep_watch())
        try:
            yield database
        finally:
            closing_down.set()
            await watching


async def _rescue(reader: aiosqlite.Connection, rescued: Path) -> None:
    """A deleted file can be read for as long as it is open."""
    draft = beside(rescued, "-unfinished")
    try:
        rescued.parent.mkdir(parents=True, exist_ok=True)
        files.begin_draft(draft)
        async with _connect(draft, "rw") as copy:
            await reader.backup(copy)
            await copy.execute_fetchall(files.AS_ONE_FILE)
        files.rename(draft, rescued)
    except (OSError, sqlite3.Error) as error:
        _log.error("What it held could not be saved (%s). Stop the bot and run `gravesmith restore`.", error)
    else:
        _log.error(
            "All that it held is saved in %s. To bring it back, stop the bot and run `gravesmith restore`.", rescued
        )


def _require_sqlite() -> None:
    with closing(sqlite3.connect(":memory:")) as connection:
        has_json = connection.execute("SELECT 1 FROM pragma_table_info('json_each')").fetchone()
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE or not has_json:
        found = ".".join(map(str, sqlite3.sqlite_version_info))
        raise StoreError(f"it needs SQLite 3.35 or later with its JSON functions, and this Python has {found}")


def _connect(path: Path, mode: str) -> aiosqlite.Connection:
    return aiosqlite.connect(f"{path.as_uri()}?mode={mode}", uri=True, isolation_level=None, timeout=BUSY_SECONDS)


def _migrate(path: Path) -> None:
    with suppress(FileExistsError):
        path.touch(files.PRIVATE, exist_ok=False)  # SQLite gives the side files the same mode.
    with closing(sqlite3.connect(path, isolation_level=None, timeout=BUSY_SECONDS)) as connection:
        version = files.format_of(connection)
        files.make_private(*(beside(path, ending) for ending in files.SQLITE_FILES))
        connection.execute("PRAGMA journal_mode = WAL")
        schema.upgrade(connection, version)
        (starts,) = connection.execute("PRAGMA schema_version").fetchone()
        connection.execute(f"PRAGMA schema_version = {starts + 1}")  # By this, `Watch` knows an older copy.

"""Opening the database file, and saving what can be saved if it goes while it is open."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from pathlib import Path

import aiosqlite

from bot.store import files, schema
from bot.store.database import BRIEFLY_BUSY_SECONDS, BUSY_SECONDS, SMALL_CACHE, Database, StoreError, causes, read_only
from bot.store.files import beside

_log = logging.getLogger(__name__)

_LOOK_SECONDS = 1.0


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    if sqlite3.sqlite_version_info < (3, 35):
        found = ".".join(map(str, sqlite3.sqlite_version_info))
        raise StoreError(f"it needs SQLite 3.35 or later, and this Python has {found}")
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
            reader = await stack.enter_async_context(_connect(path, "ro"))
            quick = stack.enter_context(closing(read_only(path, BRIEFLY_BUSY_SECONDS)))
            await writer.execute_fetchall("SELECT count(*) FROM sqlite_master")  # Its first read opens the WAL.
            files.format_of(quick)  # Likewise, so that a rescue can read it.
            quick.execute(SMALL_CACHE)
            await reader.execute_fetchall(SMALL_CACHE)
        database, closing_down = Database(file, writer, reader, quick), asyncio.Event()
        stack.callback(database.stop_chores)
        await database.scrub()  # The last run may have ended owing one.

        async def keep_watch() -> None:
            while not database.is_lost():
                if closing_down.is_set():
                    return
                if database.owes_scrub:
                    await database.scrub()
                with suppress(TimeoutError):
                    await asyncio.wait_for(closing_down.wait(), _LOOK_SECONDS)
            _log.error("Play has stopped: %s has been deleted or replaced while in use.", path)
            # Either way the WAL must not be left, or the next start would replay it into whatever file is there.
            if database.is_overwritten():
                with suppress(OSError):
                    beside(path, "-wal").replace(beside(path, "-wal.overwritten"))
                await closing_down.wait()
                await writer.close()  # Whichever connection closes last replays it too, unless it is read-only.
            else:
                await database.scrub()
                await asyncio.to_thread(_rescue, quick, rescued := beside(path, ".rescued"))
                await closing_down.wait()
                await database.scrub()  # A reader may have been in the first one's way.
                if not any(map(Path.exists, (path, rescued))):  # An `rm -r` under way takes the first copy too.
                    await asyncio.to_thread(_rescue, quick, rescued)

        watching = asyncio.create_task(keep_watch())
        try:
            yield database
        finally:
            closing_down.set()
            await watching


def _rescue(reader: sqlite3.Connection, rescued: Path) -> None:
    """A deleted file can be read for as long as it is open."""
    draft = beside(rescued, "-unfinished")
    try:
        rescued.parent.mkdir(parents=True, exist_ok=True)
        files.copy(reader, draft)  # Even a damaged one is kept, as it is all there is.
        files.rename(draft, rescued)
        _log.error("All that it held is saved in %s. Stop the bot and run `gravesmith restore`.", rescued)
    except (OSError, sqlite3.Error, StoreError) as error:
        _log.error("What it held could not be saved (%s). Stop the bot and run `gravesmith restore`.", error)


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
        connection.execute(f"PRAGMA schema_version = {starts + 1}")  # By this, `Database` knows an older copy.

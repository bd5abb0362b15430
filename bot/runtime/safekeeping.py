"""What the running bot does so that nothing is lost: a check as it starts, and a backup each day."""

import logging
import threading
from collections.abc import Callable
from datetime import UTC, datetime

from bot.store import files
from bot.store.backups import Backups
from bot.store.database import DAMAGE_FOUND, StoreError

_log = logging.getLogger(__name__)

LOOK_SECONDS, RETRY_SECONDS = 60.0, 3_600.0


class Safekeeper:
    """Its thread is a daemon, so a long copy holds up neither play nor a stop. A copy cut short is never counted."""

    def __init__(self, backups: Backups, discord_time: Callable[[], float]) -> None:
        self._backups, self._discord_time = backups, discord_time
        self._connected, self._closed = threading.Event(), threading.Event()
        path = backups.database
        try:
            tables = str(files.tables_in(path))
        except StoreError:
            tables = "unknown"
        _log.info("Database: %s. Tables: %s. Backups: %s.", path, tables, backups.folder)
        threading.Thread(target=self._keep, daemon=True).start()

    async def on_connect(self) -> None:
        """Until Discord has been heard from there is only the host's clock, which may be wrong."""
        self._connected.set()

    def close(self) -> None:
        self._closed.set()

    def _keep(self) -> None:
        _attempt("check the database", self._check)
        self._connected.wait()
        pause = 0.0
        while not self._closed.wait(pause):
            pause = LOOK_SECONDS if _attempt("make today's backup", self._back_up) else RETRY_SECONDS

    def _check(self) -> bool:
        if damage := files.damage_in(self._backups.database):
            _log.error(DAMAGE_FOUND, damage)
        return not damage

    def _back_up(self) -> bool:
        return self._backups.keep_up(datetime.fromtimestamp(self._discord_time(), UTC).date())


def _attempt(what: str, chore: Callable[[], bool]) -> bool:
    try:
        return chore()
    except Exception as error:
        _log.error("Could not %s: %s.", what, error, exc_info=not isinstance(error, StoreError | OSError))
        return False

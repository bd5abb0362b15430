"""One database's backups: making them, rotating them and putting one back."""

import itertools
import logging
import os
import re
import shutil
import zlib
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from bot.formats import chain
from bot.store import files
from bot.store.database import DAMAGE_FOUND, StoreError
from bot.store.files import SQLITE_FILES, beside

_log = logging.getLogger(__name__)

DAYS_KEPT = 7
_DAMAGED, _UPGRADE, _RESCUED = "damaged", "before-upgrade", "rescued"
_LABELS = rf"\d{{4}}-\d\d-\d\d|{_DAMAGED}|(?:{_DAMAGED}-)?{_UPGRADE}|{_RESCUED}"


class Backup(NamedTuple):
    number: int  # They are ordered by this, so that no clock can make an old one the newest.
    label: str  # A daily copy's date, or else the reason for the copy.
    path: Path


class Backups:
    def __init__(self, database: Path, folder: Path | None = None) -> None:
        self.database = database.resolve()
        self.folder = (folder or self.database.parent / "backups").resolve()
        self._rescued = beside(self.database, f".{_RESCUED}")
        # A folder elsewhere may serve namesakes. One beside the database may be moved along with it.
        is_beside = self.database.parent == self.folder.parent
        self._name = self.database.name + ("" if is_beside else f"-{zlib.crc32(bytes(self.database)):08x}")

    def all(self) -> list[Backup]:
        """Oldest first."""
        pattern = re.escape(self._name) + rf"\.(\d+)\.({_LABELS})\.db"
        paths = self.folder.iterdir() if self.folder.is_dir() else ()
        return sorted(
            Backup(int(name[1]), name[2], path) for path in paths if (name := re.fullmatch(pattern, path.name))
        )

    def newest(self) -> Path:
        sound = [each.path for each in self.all() if not each.label.startswith(_DAMAGED)]
        sound += filter(Path.exists, [self._rescued])
        if not sound:
            raise StoreError(f"it has no sound backup in {self.folder} (BACKUP_DIR), so name the file to restore")
        return sound[-1]

    def before_start(self) -> None:
        with files.sole_use(self.database):
            version = 0
            if self.database.exists() and self.database.stat().st_size:
                with files.reading(self.database) as sql:
                    version = files.format_of(sql)
            if not version and (self.all() or self._rescued.exists()):
                raise StoreError(
                    f"it is missing or empty, yet it has backups. Run `gravesmith restore` to bring back the newest. "
                    f"To start with no tables instead, move them out of {self.folder}, and any .rescued file away"
                )
            self._make_folder()
            files.make_private(*(each.path for each in self.all()))
            if self._rescued.exists():
                shutil.move(self._rescued, self._next(_RESCUED))
            if 0 < version < chain.current():
                self._make(_UPGRADE)

    def keep_up(self, today: date) -> bool:
        """Makes today's copy if it is owed. Older ones go only once that has proved sound, as the result says."""
        if self._rescued.exists():
            return False  # Whatever is at the database's path, it is not what the bot was playing on.
        older = self.all()
        is_made = older and older[-1].label == str(today)
        # A new bot's first copy is empty, which is no cover for its first evening.
        if is_made and (files.tables_in(older[-1].path) or not files.tables_in(self.database)):
            return True
        if not self._make(str(today)):
            return False
        expired = str(today - timedelta(DAYS_KEPT))
        # A copy with no date goes along with the first dated one after it.
        up_to = max((each.number for each in older if each.label[0].isdigit() and each.label <= expired), default=0)
        for each in older:
            if each.number <= up_to:
                each.path.unlink(missing_ok=True)
        return True

    def restore(self, source: Path) -> Path | None:
        """Returns where the old database was set aside, if there was one."""
        lock, draft = beside(self.database, ".lock"), beside(self.database, ".restoring")
        with files.sole_use(self.database):
            try:
                with files.reading(source) as sql:
                    files.format_of(sql)
                    damage = files.copy(sql, draft)
                if damage:
                    raise StoreError(f"that file is damaged ({damage}), so name an older backup")
                # Under sudo, the files must stay the bot's.
                owners = (path.stat() for path in (self.database, lock, lock.parent) if path.exists())
                if owner := next((each for each in owners if each.st_uid), None):
                    for path in (draft, lock):
                        if path.stat().st_uid != owner.st_uid:
                            os.lchown(path, owner.st_uid, owner.st_gid)
                aside = self._set_aside()
                files.rename(draft, self.database)
            finally:
                draft.unlink(missing_ok=True)
        return aside if aside.exists() else None

    def _set_aside(self) -> Path:
        """Its side files keep their endings, so it still opens with its latest changes."""
        names = (beside(self.database, f".before-restore-{number}") for number in itertools.count(1))
        aside = next(name for name in names if not any(beside(name, ending).exists() for ending in SQLITE_FILES))
        for ending in SQLITE_FILES:
            if (path := beside(self.database, ending)).exists():
                files.make_private(path.rename(beside(aside, ending)))
        return aside

    def _make(self, label: str) -> bool:
        draft, last = self.folder / f"{self._name}.unfinished", self.all()[-1:]
        self._make_folder()
        draft.unlink(missing_ok=True)
        if shutil.disk_usage(self.folder).free < 2 * self.database.stat().st_size:
            raise StoreError(f"a backup would leave too little room on the disk of {self.folder}")
        with files.reading(self.database) as sql:
            damage = files.copy(sql, draft)
        if damage:
            _log.error(DAMAGE_FOUND, damage)
            label = f"{_DAMAGED}-{label}" if label == _UPGRADE else _DAMAGED
        files.rename(draft, made := self._next(label))
        if last and last[0].label == label:  # Or retries and restarts would fill the disk.
            last[0].path.unlink(missing_ok=True)
        _log.info("Backed up to %s.", made)
        return not damage

    def _make_folder(self) -> None:
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            TemporaryFile(dir=self.folder).close()
        except OSError as error:
            raise StoreError(
                f"its backups cannot be written in {self.folder} (BACKUP_DIR): {error.strerror}"
            ) from error

    def _next(self, label: str) -> Path:
        number = max((each.number for each in self.all()), default=0) + 1
        return self.folder / f"{self._name}.{number:04}.{label}.db"

"""SQLite goes on committing to a file that has been deleted or replaced, so something else has to notice."""

import os
import threading
from io import FileIO
from pathlib import Path


class Watch:
    """`file` must outlive the connections, as closing it drops every lock that this process has on the database."""

    def __init__(self, path: Path, file: FileIO) -> None:
        self._file, self._seeking = file, threading.Lock()
        self._opened = {each: each.stat() for each in (path, Path(f"{path}-wal"))}
        self._starts = self._header()[40:44]
        self.is_lost = False

    def look(self) -> bool:
        """Whether the file is lost. It stays so until a restart."""
        try:
            moved = not all(os.path.samestat(opened, path.stat()) for path, opened in self._opened.items())
        except (FileNotFoundError, NotADirectoryError):
            moved = True
        if moved or self.is_overwritten():
            self.is_lost = True
        return self.is_lost

    def is_overwritten(self) -> bool:
        """As by `cp`. A backup is not in WAL mode, and any older copy has a lower schema version: starts raise it."""
        header = self._header()
        return header[18:20] != b"\2\2" or header[40:44] < self._starts

    def _header(self) -> bytes:
        with self._seeking:
            self._file.seek(0)
            return self._file.read(44)

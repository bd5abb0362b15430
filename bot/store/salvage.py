"""A table and its log for an export, read around any damaged pages."""

import logging
import sqlite3
from typing import Any, NamedTuple

from bot.core import limits
from bot.store.documents import EMPTY
from bot.store.log import Row

_log = logging.getLogger(__name__)

_IDS = "SELECT id FROM log {} WHERE table_id = ? AND history = ? ORDER BY id {}"
# The index and the log itself each list the entries, and either may be damaged in the middle.
_WAYS_TO_THE_IDS = [_IDS.format(way, order) for way in ("", "NOT INDEXED") for order in ("DESC", "ASC")]
_ENTRY = "SELECT CAST(events AS BLOB), time, mark, user FROM log WHERE id = ?"
_DOCUMENT = "SELECT history, CAST(document AS BLOB) FROM {} ORDER BY id DESC LIMIT 1"


class Contents(NamedTuple):
    document: bytes
    newest_first: list[Row]  # An entry that cannot be read has no events.
    entries: int | None  # None if even their number cannot be read.
    table_is_lost: bool  # The document is then the newest undo record, or else an empty table.


def contents(sql: sqlite3.Connection, table_id: int) -> Contents:
    found, has_table = _rows(sql, _DOCUMENT.format("tables WHERE id = ?"), table_id)
    if not has_table:
        found = _rows(sql, _DOCUMENT.format("undo WHERE table_id = ?"), table_id)[0]
    history, document = found[0] if found else (0, EMPTY.encode())
    ids: set[int] = set()
    for query in _WAYS_TO_THE_IDS:
        found, has_all_ids = _rows(sql, query, table_id, history)
        ids.update(each for (each,) in found)
        if has_all_ids:
            break
    rows: list[Row] = []
    room, is_sound = limits.RESTORE_BYTES_UNPACKED, has_table and has_all_ids
    for row_id in sorted(ids, reverse=True):
        found, is_read = _rows(sql, _ENTRY, row_id)
        rows.append(found[0] if found else (b"", rows[-1][1] if rows else 0, "done", None))
        room, is_sound = room - (len(found[0][0]) if found else 0), is_sound and is_read
        if room < 0:
            break
    if not is_sound:
        _log.error("The database is damaged, and the export of table %s lacks what cannot be read.", table_id)
    return Contents(document, rows, len(ids) if has_all_ids else None, not has_table)


def _rows(sql: sqlite3.Connection, query: str, *parameters: int) -> tuple[list[Any], bool]:
    """Those that come before any damage, and whether they are all."""
    rows: list[Any] = []
    try:
        rows.extend(sql.execute(query, parameters))
    except sqlite3.DatabaseError as error:
        if not error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
            raise
        return rows, False
    return rows, True

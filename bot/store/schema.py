"""Bringing a database to the current format, in one transaction."""

import sqlite3
from collections.abc import Callable
from functools import partial
from importlib import resources
from typing import Any

import msgspec

from bot.formats import chain

APPLICATION_ID = int.from_bytes(b"GRAV")
_UPGRADE_DOCUMENTS = """
UPDATE tables SET document = upgraded_table(document);
UPDATE undo SET document = upgraded_table(document);
UPDATE log SET events = upgraded_events(events) WHERE events != upgraded_events(events);
"""


def upgrade(connection: sqlite3.Connection, since: int) -> None:
    connection.create_function("joined", 2, partial(_joined, connection))
    connection.create_function("upgraded_table", 1, partial(_upgraded, chain.upgrade_table, since))
    connection.create_function("upgraded_events", 1, partial(_upgraded, chain.upgrade_events, since))
    documents = _UPGRADE_DOCUMENTS if 0 < since < chain.current() else ""
    # Writing the version even when it is current proves that the file can be written.
    connection.executescript(
        f"PRAGMA secure_delete = ON; BEGIN IMMEDIATE; {_migrations(since)} {documents}"
        f"PRAGMA user_version = {chain.current()}; PRAGMA application_id = {APPLICATION_ID}; COMMIT;"
    )


def _migrations(since: int) -> str:
    """A file's number is the format that it brings. A format that changes only JSON has none."""
    files = sorted(resources.files("bot.store").joinpath("migrations").iterdir(), key=lambda file: file.name)
    return "".join(file.read_text(encoding="utf-8") for file in files if int(file.name[:4]) > since)


def _joined(connection: sqlite3.Connection, table_id: int, outline: str) -> str:
    """Format 2 left each part's key in its place, between two marks. A missing part leaves a damaged table."""
    pieces = outline.split("\x1f")
    query = "SELECT coalesce((SELECT text FROM parts WHERE table_id = ? AND key = ?), '')"
    pieces[1::2] = [connection.execute(query, (table_id, key)).fetchone()[0] for key in pieces[1::2]]
    return "".join(pieces)


def _upgraded(upgrade_value: Callable[[Any, int], None], since: int, text: str) -> str:
    """A damaged document stays as it is, so that it costs no other table its upgrade."""
    try:
        value = msgspec.json.decode(text)
        upgrade_value(value, since)
    except (msgspec.DecodeError, *chain.MISSHAPEN):
        return text
    return msgspec.json.encode(value).decode()

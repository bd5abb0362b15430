"""A table as a versioned JSON file."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from bot.core import limits
from bot.core.limits import Snowflake
from bot.core.names import quoted
from bot.core.refusal import Refusal
from bot.core.value import Value, replace
from bot.model.events import Entry
from bot.model.table import Table
from bot.rules import validate
from bot.rules.combat import effects
from bot.store import documents, formats
from bot.store.log import Logged, Row, logged_in, row_of

_FORMAT = "gravesmith-table"
# Room is left for an editor that adds a carriage return to every line.
EXPORT_BYTES = limits.RESTORE_BYTES - 200_000
_HEAD = b'{"format": "%s", "version": %d, "server": %d,\n"table": %s,\n"log": [\n'


class _Line(Value, frozen=True):
    entry: Entry
    user: Snowflake | None = None


class _File(Value, frozen=True):
    format: str
    version: int
    server: Snowflake
    table: Table
    log: tuple[_Line, ...]


class Export(NamedTuple):
    content: bytes
    entries: int
    trimmed: bool  # Older log entries were left out.
    damaged: bool


def exported(server: int, document: bytes, newest_first: Sequence[Row], size: int) -> Export:
    """From stored text to a file, so that the worker process is sent nothing that is slow to pickle."""
    table = documents.read(document).table
    content, fitted = write(server, table or document, [logged_in(row) for row in newest_first], size)
    return Export(content, fitted, fitted < len(newest_first), table is None)


def restorable(content: bytes, server: int) -> tuple[bytes, list[Row]]:
    """From a file to stored text, likewise."""
    table, log = read(content, server)
    text = documents.of_table(table).text
    if len(text) > limits.TABLE_BYTES:
        raise Refusal(f"That file cannot be restored: its table alone is over {limits.TABLE_BYTES / 1e6:g} MB.")
    return text, [row_of(logged) for logged in log]


def write(
    server: int, table: Table | bytes, newest_first: Sequence[Logged], size: int = EXPORT_BYTES
) -> tuple[bytes, int]:
    """The file, and how many log entries fitted. A table that cannot be read goes in as its stored text."""
    # Pure ASCII, which no editor's encoding can spoil, unless the room is needed.
    for encode in (_in_ascii, msgspec.json.encode):
        body = table if isinstance(table, bytes) else encode(table)
        head = _HEAD % (_FORMAT.encode(), formats.current(), server, body)
        room, lines = size - len(head), []
        for logged in newest_first:
            line = encode(_Line(*logged))
            room -= len(line) + 2
            if room < 0:
                break
            lines.append(line)
        if room >= 0:
            break
    if len(head) > size:
        raise Refusal("Even without its log this table is past the 10 MB limit. Abandon some queued jobs first.")
    return head + b",\n".join(reversed(lines)) + b"\n]}\n", len(lines)


def refuse_if_oversized(size: int) -> None:
    if size > limits.RESTORE_BYTES:
        raise Refusal(f"That file has {size:,} bytes; the limit is 10 MB. Attach a file made by /gm export.")


def read(content: bytes, server: int) -> tuple[Table, list[Logged]]:
    """The table and its log, oldest first. Members' ids come along only within the same server."""
    refuse_if_oversized(len(content))
    try:
        file = _validated(_parsed(content))
    except Refusal as cause:
        raise Refusal(f"That file cannot be restored, and nothing has changed. {cause}") from cause
    if file.server == server:
        return file.table, [Logged(line.entry, line.user) for line in file.log]
    return _without_members(file.table), [Logged(line.entry, None) for line in file.log]


def _in_ascii(value: object) -> bytes:
    return json.dumps(msgspec.to_builtins(value), separators=(",", ":")).encode()


def _parsed(content: bytes) -> object:
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        if _FORMAT not in error.doc[:200]:
            raise Refusal("It is not a Gravesmith export. Attach a file made by /gm export.") from error
        raise Refusal(f"It is cut off or damaged at line {error.lineno}, column {error.colno}.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal("It is cut off, or is not JSON text. Attach a file made by /gm export.") from error


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        repeated = next(key for index, key in enumerate(keys) if key == keys[index + 1])
        raise Refusal(f"It gives {quoted(repeated)} twice in one place.")
    return fields


def _validated(data: object) -> _File:
    if not isinstance(data, dict) or data.get("format") != _FORMAT:
        raise Refusal("It is not a Gravesmith export. Attach a file made by /gm export.")
    version = data.get("version")
    if isinstance(version, int) and version > formats.current():
        raise Refusal("It was made by a newer version of Gravesmith. Ask whoever hosts this bot to upgrade.")
    if type(version) is not int or version < 1:
        raise Refusal("Its version is missing or unknown.")
    # What is too misshapen to upgrade is named by the check that follows.
    with suppress(*formats.MISSHAPEN):
        formats.upgrade_table(data["table"], version)
        for line in data["log"]:
            formats.upgrade_events(line["entry"]["events"], version)
    try:
        file = msgspec.convert(data, _File)
        msgspec.json.encode(file)  # JSON can spell half a surrogate pair, which no database can store.
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(f"A value is wrong: {str(error).replace('`', '')[:300]!a}.") from error
    validate.verify(file.table)
    return file


def _without_members(table: Table) -> Table:
    return replace(
        table,
        characters=tuple(replace(effects.forgetting(each), owner=None, active=False) for each in table.characters),
        graves=tuple(replace(grave, owner=None) for grave in table.graves),
        fight=table.fight and replace(table.fight, gm=None),
    )

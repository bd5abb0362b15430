"""A table as a versioned JSON file."""

import gzip
import itertools
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any, TypeVar

import msgspec

from bot.core import limits
from bot.core.limits import Snowflake
from bot.core.refusal import Refusal
from bot.core.value import Value, replace
from bot.formats import chain
from bot.model.events import Entry
from bot.model.events.table import Illegible
from bot.model.table import Table
from bot.model.table_data import GZIP, Export
from bot.parse import edited_json, wrong_values
from bot.rules import validate
from bot.rules.effects import ending
from bot.store import documents
from bot.store.log import Logged, Row, logged_in, row_of
from bot.store.salvage import Contents

_Value = TypeVar("_Value")

_FORMAT = "gravesmith-table"
_CANNOT = "That file cannot be restored, and nothing has changed."
_NOT_AN_EXPORT = "It is not a Gravesmith export. Attach a file made by /gm export."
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


def exported(server: int, stored: Contents) -> Export:
    """From stored text to a file, so that the worker process is sent nothing that is slow to pickle."""
    table, illegible = documents.read(stored.document).table, []

    def entries() -> Iterator[Logged]:
        for logged in map(logged_in, stored.newest_first):
            illegible.append(logged.entry.events == (Illegible(),))
            yield logged

    content, fitted = write(server, table or stored.document, entries())
    left_out = None if stored.entries is None else stored.entries - fitted
    return Export(content, fitted, sum(illegible[:fitted]), left_out, table is None, stored.table_is_lost)


def write(server: int, table: Table | bytes, newest_first: Iterable[Logged]) -> tuple[bytes, int]:
    """The file, and how many log entries fitted. A table that cannot be read goes in as its stored text."""
    body = table if isinstance(table, bytes) else msgspec.json.encode(table)
    head = _HEAD % (_FORMAT.encode(), chain.current(), server, body)
    lines = [line for logged in newest_first if len(line := msgspec.json.encode(_Line(*logged))) < EXPORT_BYTES]
    while True:
        text = head + b",\n".join(reversed(lines)) + b"\n]}\n"
        # Pure ASCII, which no editor's encoding can spoil.
        if len(text) <= EXPORT_BYTES and len(plain := _in_ascii(text)) <= EXPORT_BYTES:
            return plain, len(lines)
        packed = gzip.compress(text, 6, mtime=0)
        excess = max(len(packed) / EXPORT_BYTES, len(text) / limits.RESTORE_BYTES_UNPACKED)
        if excess <= 1 or not lines:
            return packed, len(lines)
        del lines[int(len(lines) / excess * 0.99) :]


def refuse_if_oversized(size: int) -> None:
    if size > limits.RESTORE_BYTES:
        raise Refusal(f"That file has {size:,} bytes; the limit is 10 MB. Attach a file made by /gm export.")


def restorable(content: bytes, server: int) -> tuple[bytes, list[Row]]:
    """From a file to a stored table and its log, oldest first. Members' ids come along only within the same server."""
    refuse_if_oversized(len(content))
    try:
        data, more_lines = _unpacked(content) if content.startswith(GZIP) else (_parsed(content), ())
        file = _validated(data)
        lines = itertools.chain(file.log, (_line(each, file.version) for each in more_lines))
        log = [row_of(Logged(line.entry, line.user if file.server == server else None)) for line in lines]
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal(f"{_CANNOT} It is compressed, and is cut off or damaged.") from error
    except Refusal as cause:
        raise Refusal(f"{_CANNOT} {cause}") from cause
    text = documents.of_table(file.table if file.server == server else _without_members(file.table)).text
    if len(text) > limits.TABLE_BYTES:
        raise Refusal(f"That file cannot be restored: its table alone is over {limits.TABLE_BYTES / 1e6:g} MB.")
    return text, log


def _in_ascii(text: bytes) -> bytes:
    """The bytes of a damaged table that are no text at all become U+FFFD."""
    return re.sub(r"[^\x00-\x7f]+", lambda run: json.dumps(run[0])[1:-1], text.decode(errors="replace")).encode()


def _unpacked(content: bytes) -> tuple[object, Iterable[object]]:
    """The log of a file that unpacks to much is read line by line, which bounds the memory that it takes."""
    stream = gzip.GzipFile(fileobj=BytesIO(content))
    start = stream.read(limits.RESTORE_BYTES + 1)
    if len(start) <= limits.RESTORE_BYTES:
        return _parsed(start), ()
    if not (opening := re.search(rb'^"log": \[\r?\n', start, re.MULTILINE)):
        raise Refusal("It unpacks to over 10 MB, so it must keep the lines that /gm export gave it.")
    head = start[: stream.seek(opening.end())]

    def lines() -> Iterator[object]:
        for number in itertools.count(head.count(b"\n") + 1):
            line = stream.readline(limits.RESTORE_BYTES).strip()
            if stream.tell() > limits.RESTORE_BYTES_UNPACKED:
                raise Refusal(f"It unpacks to over {limits.RESTORE_BYTES_UNPACKED / 1e6:g} MB.")
            if line == b"]}" and not stream.read(100).strip():  # Reading to the end checks the checksum.
                return
            yield edited_json.read(line.removesuffix(b","), number)

    return _parsed(head + b"]}"), lines()


def _parsed(content: bytes) -> object:
    if _FORMAT.encode() not in content.replace(b"\0", b""):  # As UTF-16 has a zero beside each letter.
        raise Refusal(_NOT_AN_EXPORT)
    return edited_json.read(content)


def _validated(data: object) -> _File:
    if not isinstance(data, dict) or data.get("format") != _FORMAT:
        raise Refusal(_NOT_AN_EXPORT)
    version = data.get("version")
    if isinstance(version, int) and version > chain.current():
        raise Refusal("It was made by a newer version of Gravesmith. Ask whoever hosts this bot to upgrade.")
    if type(version) is not int or version < 1:
        raise Refusal("Its version is missing or unknown.")
    # What is too misshapen to upgrade is named by the check that follows.
    with suppress(*chain.MISSHAPEN):
        chain.upgrade_table(data["table"], version)
        for line in data["log"]:
            chain.upgrade_events(line["entry"]["events"], version)
    file = _converted(data, _File)
    validate.verify(file.table)
    return file


def _line(data: Any, version: int) -> _Line:
    with suppress(*chain.MISSHAPEN):
        chain.upgrade_events(data["entry"]["events"], version)
    return _converted(data, _Line)


def _converted(data: object, kind: type[_Value]) -> _Value:
    try:
        value = msgspec.convert(data, kind)
        msgspec.json.encode(value)  # JSON can spell half a surrogate pair, which no database can store.
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Refusal(wrong_values.explained(error)) from error
    return value


def _without_members(table: Table) -> Table:
    return replace(
        table,
        characters=tuple(replace(ending.forgetting(each), owner=None, active=False) for each in table.characters),
        graves=tuple(replace(grave, owner=None) for grave in table.graves),
        fight=table.fight and replace(table.fight, gm=None),
    )

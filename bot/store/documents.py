"""Tables and events as stored text. Nothing is written that could not be read back."""

import logging
from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import msgspec
from msgspec import structs

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events import Event
from bot.model.events.table import Illegible
from bot.model.table import Table

_log = logging.getLogger(__name__)

_Value = TypeVar("_Value")
_Struct = TypeVar("_Struct", bound=msgspec.Struct)

_TABLE, _CHARACTER = msgspec.json.Decoder(Table), msgspec.json.Decoder(Character)
_NO_TABLE, _NOBODY = Table(), Character(id=0, name="Nobody")
EMPTY = msgspec.json.encode(_NO_TABLE).decode()
_EVENTS = msgspec.json.Decoder(tuple[Event, ...])
_CACHED_TABLES = 256
_CACHED_BYTES = 12_000_000  # Of documents: more than the largest table.


class Unreadable(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This table's stored data is damaged and cannot be read. "
            "A GM can still use /undo, /gm export, /gm restore or /gm wipe."
        )


class Unstorable(Refusal):
    """The cause goes to the host's log alone, since it may hold an NPC's numbers."""

    def __init__(self, cause: Exception) -> None:
        _log.error("A change was refused, as it would have left an invalid table: %s", cause)
        super().__init__("That would leave the table in a state that I cannot store, so nothing was changed.")


class Document(NamedTuple):
    text: bytes
    table: Table | None  # None if the text is damaged.


class TableCache:
    """The tables in play, decoded. An entry counts only while its text is the stored one, so none can be stale."""

    def __init__(self) -> None:
        self._oldest_first: OrderedDict[int, Document] = OrderedDict()
        self._bytes = 0

    def get(self, table_id: int, text: bytes) -> Document | None:
        document = self._oldest_first.get(table_id)
        return document if document and document.text == text else None

    def put(self, table_id: int, document: Document) -> None:
        tables = self._oldest_first
        replaced = tables.pop(table_id, None)
        self._bytes += len(document.text) - (len(replaced.text) if replaced else 0)
        while tables and (self._bytes > _CACHED_BYTES or len(tables) >= _CACHED_TABLES):
            self._bytes -= len(tables.popitem(last=False)[1].text)
        tables[table_id] = document


class _Counter(msgspec.Struct):
    next_id: int = 1


class _Roster(msgspec.Struct):
    characters: tuple[msgspec.Raw, ...] = ()


_ROSTER = msgspec.json.Decoder(_Roster)


def encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


def read(text: bytes) -> Document:
    try:
        return Document(text, _TABLE.decode(text))
    except (msgspec.DecodeError, UnicodeError) as error:
        _log.warning("A stored table cannot be read: %s", error)
        return Document(text, None)


def of_table(table: Table, before: Document | None = None) -> Document:
    """What it shares with `before` has been read back already, and a shared character keeps their text."""
    if len(table.characters) > limits.CHARACTERS + limits.HIDDEN_NPCS:
        raise Unstorable(ValueError("too many characters"))
    was, texts = _NO_TABLE, dict[int, msgspec.Raw]()
    if before and before.table:
        was = before.table
        texts = dict(zip(map(id, was.characters), _ROSTER.decode(before.text).characters, strict=True))
    earlier = {each.id: each for each in was.characters}
    characters = tuple(
        each if id(each) in texts else _changes_read_back(each, earlier.get(each.id), _NOBODY, _CHARACTER)
        for each in table.characters
    )
    table = _changes_read_back(replace(table, characters=was.characters), was, _NO_TABLE, _TABLE)
    written = structs.replace(table, characters=[texts.get(id(each), each) for each in characters])
    return Document(msgspec.json.encode(written), replace(table, characters=characters))


def next_id_in(document: bytes) -> int:
    """Read even from a table whose other values are wrong."""
    try:
        return msgspec.json.decode(document, type=_Counter).next_id
    except msgspec.DecodeError:
        return 1


def events_in(text: str | bytes) -> tuple[Event, ...]:
    try:
        return _EVENTS.decode(text) or (Illegible(),)
    except (msgspec.DecodeError, UnicodeError):
        return (Illegible(),)


def of_events(events: Sequence[Event]) -> str:
    return encoded(_read_back(events, _EVENTS))


def _read_back(value: object, reader: "msgspec.json.Decoder[_Value]") -> _Value:
    """Ranges are checked only on reading, so new text is read once before it is trusted."""
    try:
        return reader.decode(msgspec.json.encode(value))
    except (msgspec.MsgspecError, UnicodeError, OverflowError) as error:
        raise Unstorable(error) from error


def _changes_read_back(
    value: _Struct, was: _Struct | None, blank: _Struct, reader: "msgspec.json.Decoder[_Struct]"
) -> _Struct:
    """The other fields stay the very objects that they were, which the rules' caches find without comparing."""
    fields = zip(value.__struct_fields__, structs.astuple(value), structs.astuple(was or blank), strict=True)
    if not (changes := {name: now for name, now, then in fields if now is not then}):
        return value
    reread = _read_back(structs.replace(blank, **changes), reader)
    return structs.replace(value, **{name: getattr(reread, name) for name in changes})

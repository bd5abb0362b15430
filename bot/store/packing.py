"""A table as rows. A large one is an outline and parts, so that a change writes only the parts that it touched.

A part is a character, the fight or the graves. The outline is the document with each part's key in its place, and
the key is a hash of the part, so that the table and its undo records share whatever they have in common.
"""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any, NamedTuple, get_type_hints

import msgspec

from bot.core import limits
from bot.core.value import replace
from bot.model.character import Character
from bot.model.table import Table
from bot.store import documents

WHOLE_BYTES = 8_000
_MARK = "\x1f"  # Stands on both sides of a key. No JSON text can hold it.
_CHARACTER = msgspec.json.Decoder(Character)
_FIGHT, _GRAVES = (msgspec.json.Decoder(get_type_hints(Table, include_extras=True)[f]) for f in ("fight", "graves"))


class Rows(NamedTuple):
    outline: str
    parts: Mapping[str, str] = {}

    @property
    def document(self) -> str:
        """A missing part leaves a gap, which makes the table a damaged one."""
        pieces = self.outline.split(_MARK)
        pieces[1::2] = [self.parts.get(key, "") for key in pieces[1::2]]
        return "".join(pieces)


class _Part(NamedTuple):
    value: Any
    key: str
    marked: msgspec.Raw
    size: int


class Packed(NamedTuple):
    """A table as it reads back from its rows."""

    outline: str
    size: int  # Of the whole document, in bytes.
    table: Table | None
    damaged_document: str = ""
    parts: Mapping[int, _Part] = {}  # By the identity of each one's value.
    changes: int = 0  # Since it was unpacked.

    @property
    def document(self) -> str:
        return documents.encoded(self.table) if self.table else self.damaged_document


class Packing(NamedTuple):
    packed: Packed
    new_parts: Mapping[str, str] = {}


def keys_in(outline: str) -> list[str]:
    return outline.split(_MARK)[1::2]


def is_small(outline: str) -> bool:
    return len(outline) <= WHOLE_BYTES and _MARK not in outline


def unpack(rows: Rows) -> Packed:
    document = rows.document
    table, size, keys = documents.table_in(document), len(document.encode()), keys_in(rows.outline)
    if table is None:
        return Packed(rows.outline, size, None, document)
    values = [*table.characters, table.fight, table.graves]
    if len(keys) != len(values):
        return Packed(rows.outline, size, table)
    parts = (_part(value, key, len(rows.parts[key].encode())) for value, key in zip(values, keys, strict=True))
    return Packed(rows.outline, size, table, parts={id(part.value): part for part in parts})


def pack(table: Table, before: Packed | None = None) -> Packing:
    """Whatever the table does not share with `before` is read back, which checks every range in it."""
    if len(table.characters) > limits.CHARACTERS + limits.HIDDEN_NPCS:
        raise documents.Unstorable(ValueError("too many characters"))
    known = before.parts if before else {}
    if not known and len(text := documents.written(table)) <= WHOLE_BYTES:
        return Packing(Packed(text.decode(), len(text), _read_back_whole(table, before.table if before else None)))
    new_parts, stored_keys = {}, {part.key for part in known.values()}

    def new_part(value: object, reader: "msgspec.json.Decoder[Any]") -> _Part:
        text = documents.written(value)
        key = blake2b(text, digest_size=12).hexdigest()
        if key not in stored_keys:
            new_parts[key] = text.decode()
        return _part(documents.read_back(text, reader), key, len(text))

    characters = [known.get(id(each)) or new_part(each, _CHARACTER) for each in table.characters]
    fight = known.get(id(table.fight)) or new_part(table.fight, _FIGHT)
    graves = known.get(id(table.graves)) or new_part(table.graves, _GRAVES)
    rest = documents.read_back(documents.written(replace(table, characters=(), fight=None, graves=())), documents.TABLE)
    outline = documents.written(
        msgspec.structs.replace(
            rest, characters=[each.marked for each in characters], fight=fight.marked, graves=graves.marked
        )
    )
    parts = [*characters, fight, graves]
    size = len(outline) + sum(part.size - len(part.marked) for part in parts)
    table = replace(rest, characters=tuple(each.value for each in characters), fight=fight.value, graves=graves.value)
    by_identity, changes = {id(part.value): part for part in parts}, before.changes + 1 if before else 0
    return Packing(Packed(outline.decode(), size, table, parts=by_identity, changes=changes), new_parts)


def _read_back_whole(table: Table, before: Table | None) -> Table:
    shared = set(map(id, before.characters)) if before else set()
    changed = replace(table, characters=tuple(each for each in table.characters if id(each) not in shared))
    changed = documents.read_back(documents.written(changed), documents.TABLE)
    reread = iter(changed.characters)
    return replace(changed, characters=tuple(each if id(each) in shared else next(reread) for each in table.characters))


def _part(value: object, key: str, size: int) -> _Part:
    return _Part(value, key, msgspec.Raw(f"{_MARK}{key}{_MARK}".encode()), size)

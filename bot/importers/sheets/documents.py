"""A stranger's JSON, XML or zip, opened within bounds. Keys, tags and attributes come out in lower case."""

import json
import zipfile
import zlib
from collections.abc import Sequence
from io import BytesIO
from sys import intern
from typing import Any, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from bot.core import limits
from bot.core.refusal import Refusal
from bot.importers.sheets.cells import cell
from bot.parse import edited_json

# A parsed value takes some fifty times its bytes, so values are counted before any is made.
MOST_JSON_VALUES = 170_000
MOST_XML_VALUES = 135_000
MOST_OF_A_KIND = 1_000  # Skills, feats or weapons.
_DEEPEST = 100
_MOST_FILES = 2_000
_EXPORT_AGAIN = "Export it again, and attach it unchanged."
_TOO_INTRICATE = "That file holds far more entries than a character sheet does. Export one character by itself."
_TOO_DEEP = "That file is nested far more deeply than a character sheet is."


def json_in(content: bytes) -> Any:
    if sum(map(content.count, (b",", b"[", b"{"))) > MOST_JSON_VALUES:
        raise Refusal(_TOO_INTRICATE)
    try:
        return json.loads(content, object_hook=lambda found: {key.lower(): value for key, value in found.items()})
    except RecursionError as error:
        raise Refusal(_TOO_DEEP) from error
    except json.JSONDecodeError as error:
        cause = edited_json.cause(error)
        raise Refusal(f"That JSON is damaged or cut short. {cause} Or {_EXPORT_AGAIN.lower()}") from error
    except ValueError as error:
        raise Refusal(f"That JSON is damaged or cut short. {_EXPORT_AGAIN}") from error


def at(value: Any, path: str) -> Any:
    """What a dotted path leads to in JSON, or None."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, dict) else None
    return value


def entries(value: Any) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


def refuse_if_intricate(documents: Sequence[bytes]) -> None:
    """They share one allowance, since a zip may hold many."""
    quotes = sum(each.count(b'"') + each.count(b"'") for each in documents)
    if sum(each.count(b"<") - each.count(b"</") for each in documents) + quotes // 2 > MOST_XML_VALUES:
        raise Refusal(_TOO_INTRICATE)


def xml_in(content: bytes) -> Element:
    refuse_if_intricate([content])
    builder, parser = TreeBuilder(), expat.ParserCreate(intern=None)
    depth = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > _DEEPEST:
            raise Refusal(_TOO_DEEP)
        builder.start(intern(tag.lower()), {name.lower(): text for name, text in attributes.items()})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag.lower())

    def refuse_definitions(*_declared: object) -> NoReturn:
        raise Refusal(f"That XML defines entities or defaults of its own, which no sheet tool writes. {_EXPORT_AGAIN}")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = start, end, builder.data
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_definitions
    try:
        parser.Parse(content.lstrip(), True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise Refusal(f"That XML is damaged or cut short. {_EXPORT_AGAIN}") from error
    return builder.close()


def text_at(element: Element, path: str) -> str:
    """An element's text or, after an @, its attribute."""
    path, _, attribute = path.partition("@")
    found = element.find(path) if path else element
    return "" if found is None else cell(found.get(attribute) if attribute else found.text)


def pairs_at(element: Element, path: str, name: str, figure: str) -> list[tuple[str, str]]:
    """Two texts of each element that the path finds."""
    return [(text_at(each, name), text_at(each, figure)) for each in element.findall(path)[:MOST_OF_A_KIND]]


def rows_at(element: Element, path: str, *columns: str) -> list[list[str]]:
    return [[text_at(each, column) for column in columns] for each in element.findall(path)[:MOST_OF_A_KIND]]


def zipped(content: bytes, folder: str) -> list[bytes]:
    """The files in one folder of a zip."""
    if content.count(b"PK\x01\x02") > _MOST_FILES:
        raise Refusal(_TOO_INTRICATE)
    try:
        with zipfile.ZipFile(BytesIO(content)) as archive:
            if sum(each.file_size for each in archive.infolist()) > limits.SHEET_BYTES_UNPACKED:
                raise Refusal(
                    f"That file unpacks to over {limits.SHEET_BYTES_UNPACKED // 10**6} MB, which is the limit."
                )
            wanted = [each for each in archive.infolist() if f"{folder}/" in each.filename.lower() and each.file_size]
            if any(each.file_size > limits.SHEET_BYTES for each in wanted):
                raise Refusal(_TOO_INTRICATE)
            # Only these two stop unpacking at the size that is asked for.
            if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in wanted):
                raise Refusal(f"That zip is packed in a way that Hero Lab does not use. {_EXPORT_AGAIN}")
            return [archive.open(each).read(each.file_size) for each in wanted]
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, OverflowError, RuntimeError, ValueError) as error:
        raise Refusal(f"That zip is damaged or locked. {_EXPORT_AGAIN}") from error

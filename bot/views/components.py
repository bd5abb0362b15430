"""Buttons, menus and forms. Each one's id is a typed value that says all it means, so it works after a restart."""

import zlib
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import discord
import msgspec

from bot.core.limits import Snowflake

_PREFIX = "gs"
MOST_BUTTONS = MOST_OPTIONS = 25
LONGEST_ID = LONGEST_OPTION = 100
ROW = 5  # Buttons. A menu takes a whole row.


class Id(msgspec.Struct, frozen=True, array_like=True, tag="untagged"):
    """A feature subclasses this beside its cards, with a tag of its own. No field holds what a user typed."""

    def __str__(self) -> str:
        fields = (int(e) if isinstance(e, bool) else "null" if e is None else e for e in msgspec.to_builtins(self))
        return ":".join((_PREFIX, *map(str, fields)))


class Page(Id, frozen=True):
    subject: Snowflake = 0  # A change's stamp, a character's id, or 0 for everyone.
    number: Snowflake = 0


_Id = TypeVar("_Id", bound=Id)


def tag_of(text: str) -> str:
    return text.removeprefix(f"{_PREFIX}:").partition(":")[0]


def read(text: str, kind: type[_Id]) -> _Id | None:
    try:
        return msgspec.convert(text.split(":")[1:], kind, strict=False)
    except msgspec.ValidationError:
        return None


class Button(NamedTuple):
    label: str
    id: Id
    style: discord.ButtonStyle = discord.ButtonStyle.secondary


class Option(NamedTuple):
    label: str
    value: str
    description: str | None = None
    chosen: bool = False


class Menu(NamedTuple):
    prompt: str
    id: Id
    options: Sequence[Option]
    most: int = 1


class Box(NamedTuple):
    id: str
    label: str
    required: bool = True
    long: bool = False
    default: str | None = None
    hint: str | None = None  # Under the label, in up to 100 characters.


class Form(NamedTuple):
    title: str
    id: Id
    boxes: Sequence[Box]


def fingerprint(value: object) -> int:
    """Short enough for an id, to find a name again or to tell whether something has changed since."""
    return zlib.crc32(str(value).encode(errors="replace"))

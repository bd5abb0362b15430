"""Whole tables seen from outside: in an export, in what a member would erase, or left by a deleted channel."""

from typing import NamedTuple

GZIP = b"\x1f\x8b"


class Export(NamedTuple):
    content: bytes
    entries: int
    illegible: int  # Of those entries.
    left_out: int | None  # The oldest, for want of room. None if some could not even be counted.
    table_is_damaged: bool  # It is in the file as it was stored.
    table_is_lost: bool

    @property
    def extension(self) -> str:
        return "json.gz" if self.content.startswith(GZIP) else "json"


class Stake(NamedTuple):
    """What a member has at one table."""

    table: int
    characters: tuple[str, ...]
    graves: tuple[str, ...]
    is_gm: bool


class Lost(NamedTuple):
    table: int
    cast: tuple[str, ...] | None  # None if the table cannot be read.
    since: int
    until: int | None  # None while a linked channel keeps it.

"""The conditions, tactics and class features that are known by name, as the rows of conditions.txt."""

from functools import cache

from bot.core import names
from bot.srd.index import Row, barred_rows, spelling


@cache
def rows() -> list[Row]:
    return barred_rows("conditions.txt")


@cache
def by_spelling() -> dict[str, Row]:
    return {spelling(name): row for row in rows() for name in (row["name"], *row["also"].split(", ")) if name}


def find(name: str) -> Row | None:
    return by_spelling().get(spelling(name))


def nearest(name: str) -> str:
    return names.did_you_mean(name, [row["name"] for row in rows()])

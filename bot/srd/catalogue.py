"""The equipment that can be crafted."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from rapidfuzz import fuzz, process

from bot.core import names
from bot.core.refusal import Refusal
from bot.rules.crafting.orders import Build, Category, Equipment, Grip, MadeOf, Order
from bot.srd.index import Index, Row, csv_rows, without_hint

_A_SLIP_OF_THE_PEN = 80
_IN_FULL = {"bolt": "crossbow bolts", "bullet": "sling bullets"}
_CURE = "Masterwork and str_rating are options. For an unlisted item give dc or category, and price."


@cache
def _index() -> Index:
    return Index("equipment.csv")


@cache
def _builds() -> dict[str, Build]:
    return {
        row["name"]: Build(
            MadeOf(row["made_of"]),
            Fraction(row["weight"]),
            Grip(row["grip"]) if row["grip"] else None,
            int(row["pieces"]) if row["pieces"] else None,
            bool(row["dragonhide"]),
        )
        for row in csv_rows("builds.csv")
    }


def exact(text: str) -> Equipment | None:
    row = _index().exact(_IN_FULL.get(names.key(text).removesuffix("s"), text))
    return _item(row) if row else None


def search(text: str) -> Iterator[Equipment]:
    return map(_item, _index().search(text))


def find(text: str, order: Order) -> Equipment:
    text = without_hint(text)
    try:
        return _item(_index().find(text, "item", _CURE))
    except Refusal:
        if order.dc is None and order.category is None:
            raise
    # With figures typed in, a name that means no one listed item is the crafter's own.
    return Equipment(names.label(text, "item's name"), resembles=nearest(text) if order.price is None else "")


def nearest(text: str) -> str:
    if any(map(str.isalnum, text)) and (rows := _index().search(text)):
        return rows[0]["name"]
    listed = [row["name"] for row in _index().rows]
    close = process.extractOne(text, listed, scorer=fuzz.ratio, processor=names.key, score_cutoff=_A_SLIP_OF_THE_PEN)
    return close[0] if close else ""


def _item(row: Row) -> Equipment:
    def number(column: str) -> int | None:
        return int(row[column]) if row[column] else None

    return Equipment(
        row["name"],
        Category(row["category"] or Category.GENERAL),
        number("price_cp"),
        number("dc"),
        bool(row["dc_suggested"]),
        row["trade"],
        number("masterwork_cp"),
        row["uncraftable"],
        build=_builds().get(row["name"]),
    )

"""The equipment that can be crafted."""

from collections.abc import Iterator
from functools import cache

from bot.core import names
from bot.rules.crafting.plans import Category, Item, Order
from bot.srd.index import Index, Row

_CURE = "Masterwork and str_rating are options. For an unlisted item give dc or category, and price."


@cache
def _index() -> Index:
    return Index("equipment.csv")


def search(text: str) -> Iterator[Item]:
    return map(_item, _index().search(text))


def find(text: str, order: Order) -> Item:
    text = text.partition(" · ")[0]  # Discord sends a suggestion's whole label once its option has been edited.
    if order.dc is None and order.category is None:
        return _item(_index().find(text, "item", _CURE))
    # With figures typed in, a name that merely resembles a listed one is the crafter's own item.
    row = _index().exact(text)
    return _item(row) if row else Item(names.label(text, "item's name"))


def _item(row: Row) -> Item:
    def number(column: str) -> int | None:
        return int(row[column]) if row[column] else None

    return Item(
        row["name"],
        Category(row["category"] or Category.GENERAL),
        number("price_cp"),
        number("dc"),
        bool(row["dc_suggested"]),
        row["trade"],
        number("masterwork_cp"),
        row["uncraftable"],
    )

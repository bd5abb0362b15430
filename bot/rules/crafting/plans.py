"""One-check crafting: what an item takes in time, DC and materials."""

import re
from dataclasses import dataclass
from enum import StrEnum

from bot.core import names
from bot.core.refusal import Refusal
from bot.model.job import MASTERWORK_SUFFIX, Plan, Stage
from bot.model.settings import Settings

RUSH_DC = 10
MASTERWORK_DC = 20
RUINOUS_MARGIN = -5


class Category(StrEnum):
    GENERAL = "general"
    SIMPLE_WEAPON = "simple weapon"
    BOW = "bow"
    CROSSBOW = "crossbow"
    COMPOSITE_BOW = "composite bow"
    MARTIAL_WEAPON = "martial weapon"
    SHIELD = "shield"
    LIGHT_ARMOR = "light armor"
    EXOTIC_WEAPON = "exotic weapon"
    MEDIUM_ARMOR = "medium armor"
    HEAVY_ARMOR = "heavy armor"
    FULL_PLATE = "full plate"


_ARMOUR = (Category.SHIELD, Category.LIGHT_ARMOR, Category.MEDIUM_ARMOR, Category.HEAVY_ARMOR, Category.FULL_PLATE)


@dataclass(frozen=True)
class Item:
    name: str
    category: Category = Category.GENERAL
    price: int | None = None
    dc: int | None = None  # General equipment only: arms and armour take theirs from the table.
    dc_suggested: bool = False
    trade: str = ""
    masterwork_price: int | None = None  # Only where it is not the usual one for the category.
    uncraftable: str = ""
    resembles: str = ""  # For the crafter's own item, a listed one that they may have meant.


@dataclass(frozen=True)
class Order:
    """How the crafter wants it made."""

    rush: bool = False
    str_rating: int = 0
    masterwork: bool = False
    quantity: int = 1
    per_day: int = 1
    dc: int | None = None
    price: int | None = None
    category: Category | None = None
    trade: str | None = None


def trade_name(typed: str) -> str:
    """One spelling for each trade, so that its bonus is found again."""
    trade = names.key(names.label(typed, "trade")).replace("armour", "armor")
    trade = re.sub(r"^craft ?\((.+)\)$", r"\1", trade)
    return names.label(re.sub(r"(?<=\w)[ -](?=smithing$|making$)", "", trade), "trade")


def general_days(dc: int) -> int:
    return max(1, -(-(dc - 5) // 5))


def arms_table(settings: Settings) -> list[tuple[tuple[Category, ...], int, int]]:
    """Rows of categories, days and DC."""
    three_days = (
        Category.CROSSBOW, Category.COMPOSITE_BOW, Category.MARTIAL_WEAPON, Category.SHIELD, Category.LIGHT_ARMOR
    )  # fmt: skip
    return [
        ((Category.SIMPLE_WEAPON, Category.BOW), 2, 12),
        (three_days, 3, 15),
        ((Category.EXOTIC_WEAPON, Category.MEDIUM_ARMOR), settings.week_days, 18),
        ((Category.HEAVY_ARMOR,), settings.month_days, 20),
        ((Category.FULL_PLATE,), 2 * settings.month_days, 20),
    ]


def plan(settings: Settings, item: Item, order: Order) -> Plan:
    category = order.category or item.category
    days, dc = _days_and_dc(settings, item, order, category)
    if order.str_rating and category is not Category.COMPOSITE_BOW:
        raise Refusal("Only a composite bow has a Strength rating. Leave out str_rating.")
    if order.per_day > 1 and (category is not Category.GENERAL or days > 1 or order.masterwork):
        raise Refusal("per_day is for general equipment of DC 10 or less. Use quantity to make several.")
    if order.rush and days + order.str_rating == 1:
        raise Refusal("That takes one day already, so rushing is pointless. Leave out rush.")

    each = order.price if order.price is not None else item.price or 0
    price = each * (1 + order.str_rating) * order.per_day
    stages = [_stage(dc + 2 * order.str_rating, days + order.str_rating, price, rush=order.rush)]
    name = f"{item.name} (+{order.str_rating} Str)" if order.str_rating else item.name
    if order.masterwork:
        component = _masterwork_price(item, category)
        stages.append(_stage(MASTERWORK_DC, general_days(MASTERWORK_DC), component, rush=order.rush))
        name, price = name + MASTERWORK_SUFFIX, price + component
    trade = order.trade or item.trade or _usual_trade(category)
    notes = _notes(item, order, trade)
    return Plan(
        item=name,
        trade=trade,
        stages=tuple(stages),
        price=price,
        rushed=order.rush,
        per_day=order.per_day,
        quantity=order.quantity,
        notes=notes,
    )


def _days_and_dc(settings: Settings, item: Item, order: Order, category: Category) -> tuple[int, int]:
    if item.uncraftable and order.dc is None and order.category is None:
        raise Refusal(f"{item.name} cannot be crafted: {item.uncraftable}.")
    for categories, days, table_dc in arms_table(settings):
        if category in categories:
            return days, table_dc if order.dc is None else order.dc
    dc = item.dc if order.dc is None else order.dc
    if dc is None:
        raise Refusal(f"{item.name} has no listed DC. Give dc: 5 very simple, 10 typical, 15 fine, 20 complex.")
    return general_days(dc), dc


def _stage(dc: int, days: int, price: int, *, rush: bool) -> Stage:
    materials = -(-price // 3)
    return Stage(dc + RUSH_DC, -(-days // 2), materials) if rush else Stage(dc, days, materials)


def _masterwork_price(item: Item, category: Category) -> int:
    if category is Category.GENERAL:
        raise Refusal("Only arms and armour take a masterwork component. Masterwork tools are listed by name.")
    return item.masterwork_price or (15_000 if category in _ARMOUR else 30_000)


def _usual_trade(category: Category) -> str:
    if category in _ARMOUR:
        return "armorsmithing"
    if category in (Category.BOW, Category.COMPOSITE_BOW):
        return "bowmaking"
    return "general" if category is Category.GENERAL else "weaponsmithing"


def _notes(item: Item, order: Order, trade: str) -> tuple[str, ...]:
    suggested = item.dc_suggested and order.dc is None and order.category in (None, Category.GENERAL)
    unpriced = order.price is None and item.price is None
    notes = {
        "The DC was typed in.": order.dc is not None,
        "The price was typed in.": order.price is not None,
        "It is taken as the +0 bow's, and paid again for each point of rating.": bool(order.price and order.str_rating),
        f"The category, {order.category}, was typed in.": order.category is not None,
        "The DC is a suggestion: the SRD has none. The dc option overrides it.": suggested,
        f"This is your own item. Did you mean {item.resembles}?": bool(item.resembles),
        "No price was given, so materials are not counted.": unpriced and not order.masterwork,
        "No price was given, so only the masterwork part's materials are counted.": unpriced and order.masterwork,
        "Alchemy needs a spellcaster.": "alchemy" in (trade, item.trade),
    }
    return tuple(note for note, applies in notes.items() if applies)

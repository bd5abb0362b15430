"""One-check crafting: what an item takes in time, DC and materials."""

import re
from dataclasses import replace

from bot.core import names
from bot.core.refusal import Refusal
from bot.model.job import Plan, Stage
from bot.model.settings import Settings
from bot.parse import skills
from bot.rules.crafting.designs import ALWAYS_MASTERWORK, Design
from bot.rules.crafting.orders import ARMOUR, Category, Equipment, Grip, Order

RUSH_DC = 10
MASTERWORK_DC = 20
RUINOUS_MARGIN = -5


def trade_name(typed: str) -> str:
    """One spelling for each trade, so that its bonus is found again."""
    trade = names.srd_key(names.label(typed, "trade"))
    trade = re.sub(r"^craft ?\((.+)\)$", r"\1", trade)
    return names.label(skills.trade(trade), "trade")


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


def plan(settings: Settings, item: Equipment, order: Order) -> Plan:
    category = order.category or item.category
    days, dc = _days_and_dc(settings, item, order, category)
    priced = replace(item, category=category, price=item.price if order.price is None else order.price)
    design = Design(priced, order.material, order.masterwork, order.str_rating)
    if order.per_day > 1 and (category is not Category.GENERAL or days > 1 or order.masterwork):
        raise Refusal("per_day is for general equipment of DC 10 or less. Use quantity to make several.")
    design.refuse_unless_possible()
    if order.rush and days + order.str_rating == 1:
        raise Refusal("That takes one day already, so rushing is pointless. Leave out rush.")
    if order.material and priced.price is None:
        raise Refusal(f"{item.name} has no listed price for {order.material} to add to. Give price.")

    price = (design.body_price or 0) * order.per_day
    stages = [_stage(dc + 2 * order.str_rating, days + order.str_rating, price, order)]
    if design.is_masterwork:
        stages.append(_stage(MASTERWORK_DC, general_days(MASTERWORK_DC), design.component_price, order))
    trade = order.trade or item.trade or _usual_trade(category)
    return Plan(
        item=design.name,
        trade=trade,
        stages=tuple(stages),
        price=price + design.component_price,
        rushed=order.rush,
        per_day=order.per_day,
        quantity=order.quantity,
        notes=_notes(item, order, trade),
        unpriced=priced.price is None,
        component_price=design.component_price,
        repair=order.repair,
    )


def _days_and_dc(settings: Settings, item: Equipment, order: Order, category: Category) -> tuple[int, int]:
    if item.uncraftable and order.dc is None and order.category is None:
        raise Refusal(f"{item.name} cannot be crafted: {item.uncraftable}.")
    for categories, days, table_dc in arms_table(settings):
        if category in categories:
            return days, table_dc if order.dc is None else order.dc
    dc = item.dc if order.dc is None else order.dc
    if dc is None:
        raise Refusal(f"{item.name} has no listed DC. Give dc: 5 very simple, 10 typical, 15 fine, 20 complex.")
    return general_days(dc), dc


def _stage(dc: int, days: int, price: int, order: Order) -> Stage:
    materials = -(-price // (5 if order.repair else 3))
    return Stage(dc + RUSH_DC, -(-days // 2), materials) if order.rush else Stage(dc, days, materials)


def _usual_trade(category: Category) -> str:
    if category in ARMOUR:
        return "armorsmithing"
    if category in (Category.BOW, Category.COMPOSITE_BOW):
        return "bowmaking"
    return "general" if category is Category.GENERAL else "weaponsmithing"


def notes_that_apply(*notes: tuple[object, str]) -> tuple[str, ...]:
    return tuple(note for applies, note in notes if applies)


def _notes(item: Equipment, order: Order, trade: str) -> tuple[str, ...]:
    suggested = item.dc_suggested and order.dc is None and order.category in (None, Category.GENERAL)
    unpriced = order.price is None and item.price is None
    batch = item.batch * order.per_day
    return notes_that_apply(
        (
            order.pieces and order.pieces % batch,
            f"They are made {batch} at a time, so asking for {order.pieces} makes {batch * order.quantity}.",
        ),
        (order.dc is not None, "The DC was typed in."),
        (order.price is not None, "The price was typed in."),
        (order.price and order.str_rating, "It is taken as the +0 bow's, and paid again for each point of rating."),
        (order.category is not None, f"The category, {order.category}, was typed in."),
        (suggested, "The DC is a suggestion: the SRD has none. The dc option overrides it."),
        (item.resembles, f"This is your own item. Did you mean {item.resembles}?"),
        (unpriced and not order.masterwork, "No price was given, so materials are not counted."),
        (unpriced and order.masterwork, "No price was given, so only the masterwork part's materials are counted."),
        (
            order.material in ALWAYS_MASTERWORK,
            f"{str(order.material).capitalize()} is always masterwork, and the price includes that part.",
        ),
        (order.material and item.build and item.build.grip is Grip.DOUBLE, f"Both ends are of {order.material}."),
        (order.material and not item.build, f"Your own item is taken to suit {order.material}."),
        (order.repair, "A repair takes materials at a fifth of the price, and makes no new item."),
        ("alchemy" in (trade, item.trade), "Alchemy needs a spellcaster."),
    )

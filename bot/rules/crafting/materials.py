"""The SRD's special materials: what each may be used for, and what it adds to the price."""

from math import ceil
from typing import assert_never

from bot.core.money import COPPER_PER
from bot.core.refusal import Refusal
from bot.rules.crafting.orders import ARMOUR, Build, Category, Grip, Item, MadeOf, Material

ALWAYS_MASTERWORK = (Material.ADAMANTINE, Material.MITHRAL, Material.DARKWOOD, Material.DRAGONHIDE)

_GP = COPPER_PER["gp"]
_ADAMANTINE_ARMOUR = {
    Category.LIGHT_ARMOR: 5_000,
    Category.MEDIUM_ARMOR: 10_000,
    Category.HEAVY_ARMOR: 15_000,
    Category.FULL_PLATE: 15_000,
}
_MITHRAL_ARMOUR = {
    Category.SHIELD: 1_000,
    Category.LIGHT_ARMOR: 1_000,
    Category.MEDIUM_ARMOR: 4_000,
    Category.HEAVY_ARMOR: 9_000,
    Category.FULL_PLATE: 9_000,
}
_SILVER = {Grip.LIGHT: 20, Grip.ONE_HAND: 90, Grip.TWO_HANDS: 180, Grip.DOUBLE: 180, None: 0}

_WITH_METAL = ("has no metal part", (MadeOf.METAL, MadeOf.METAL_OR_WOOD, MadeOf.PART_METAL, MadeOf.TIPPED_WOOD))
_NEEDS = {
    Material.COLD_IRON: _WITH_METAL,
    Material.SILVER: _WITH_METAL,
    Material.ADAMANTINE: _WITH_METAL,
    Material.MITHRAL: ("is not mostly metal", (MadeOf.METAL, MadeOf.METAL_OR_WOOD)),
    Material.DARKWOOD: ("is not mostly wood", (MadeOf.WOOD, MadeOf.METAL_OR_WOOD, MadeOf.TIPPED_WOOD)),
}
_BY_HAND = "Leave out material, and give the whole price as price."


def surcharge(material: Material, item: Item, price: int, component: int) -> int:
    """What the material adds to the ordinary `price`, apart from the masterwork `component`."""
    build = item.build
    match material:
        case Material.COLD_IRON:
            return price
        case Material.SILVER:
            build = _known(item, material, "size")
            return (2 * build.pieces if build.pieces else _SILVER[build.grip]) * _GP
        case Material.ADAMANTINE:
            for_a_weapon = 60 * build.pieces if build and build.pieces else 3_000
            return _ADAMANTINE_ARMOUR.get(item.category, for_a_weapon) * _GP - component
        case Material.MITHRAL:
            gold = _MITHRAL_ARMOUR.get(item.category) or 500 * _known(item, material, "weight").pounds
            return max(0, ceil(gold * _GP) - component)
        case Material.DARKWOOD:
            return ceil(10 * _GP * _known(item, material, "weight").pounds)
        case Material.DRAGONHIDE:
            return price + component
        case _:
            assert_never(material)


def refuse_unless_fitting(material: Material, item: Item) -> None:
    """An unlisted item is taken on trust to be of the right stuff."""
    if reason := _unfit(material, item):
        raise Refusal(f"{item.name} cannot be made of {material}: {reason}")


def _unfit(material: Material, item: Item) -> str:
    if item.category is Category.GENERAL:
        return f"I have its price only for arms and armour. {_BY_HAND}"
    if material is Material.DRAGONHIDE:
        fits = item.build.takes_dragonhide if item.build else item.category in ARMOUR
        shapes = "hide armor, banded mail, half-plate, a breastplate, full plate, or a light or heavy shield."
        return "" if fits else f"that makes only {shapes}"
    if material in (Material.COLD_IRON, Material.SILVER) and item.category in ARMOUR:
        return "that is for weapons and ammunition."
    fault, fitting = _NEEDS[material]
    if item.build and item.build.made_of not in fitting:
        return f"it {fault}."
    if material is Material.ADAMANTINE and item.category is Category.SHIELD:
        return f"the SRD has no price for such a shield. {_BY_HAND}"
    return ""


def _known(item: Item, material: Material, figure: str) -> Build:
    if item.build is None:
        raise Refusal(f"The price of {material} goes by {figure}, which I do not know for {item.name}. {_BY_HAND}")
    return item.build

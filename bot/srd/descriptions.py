"""Equipment as people describe it: "mwk cold iron longsword", "composite longbow (+3 Str)", "full plate +1"."""

import re
from dataclasses import replace

from bot.core import names
from bot.core.refusal import Refusal
from bot.parse import keyboards
from bot.rules.crafting.designs import Design
from bot.rules.crafting.orders import Equipment, Material, Order
from bot.srd import catalogue
from bot.srd.index import without_hint

_MATERIALS = {
    Material.COLD_IRON: r"cold[ -]?iron",
    Material.SILVER: r"(?:alchemical )?silver(?:ed)?",
    Material.ADAMANTINE: r"adamant(?:ine|ite|ium)",
    Material.MITHRAL: r"mithr[ai]l",
    Material.DARKWOOD: r"dark[ -]?wood",
    Material.DRAGONHIDE: r"dragon[ -]?hide",
}
_MASTERWORK = r"\b(?:master[ -]?work|mwk?)\b"
_RATING = r"\(?(?:\+ ?(\d{1,2}) ?str(?:ength)?\b|\bstr(?:ength)? ?\+ ?(\d{1,2})\b)\)?"
_BRACKETED_RATING = r"\(\+ ?(\d{1,2})\)"
_PLUS = r"\+ ?(\d{1,2})(?!\d)"


def design(text: str) -> Design | None:
    """None unless it comes down to one listed item."""
    text = names.key(keyboards.plain(text[:200]))
    # The list ignores signs, and +5 shuriken are not Shuriken (5).
    if "+" not in text and (item := catalogue.exact(text)):
        return Design(item)
    text, rating = _without(_RATING, text)
    if "bow" in text and not rating:
        text, rating = _without(_BRACKETED_RATING, text)
    text, plus = _without(_PLUS, text)
    text, masterwork = _without(_MASTERWORK, text)
    material = None
    for each, pattern in _MATERIALS.items():
        if material is None and re.search(rf"\b{pattern}\b", text):
            material, text = each, _without(rf"\b{pattern}\b", text)[0]
    item, abilities = _item_among(text, material, enchanted=bool(_number(plus)))
    return Design(item, material, bool(masterwork), _number(rating), _number(plus), abilities) if item else None


def ordered(text: str, order: Order) -> tuple[Equipment, Order]:
    """The item to craft, with whatever its name says folded into the order."""
    # With a DC or category typed in, "Silver dagger" is the crafter's own item.
    described = design(without_hint(text)) if order.dc is None and order.category is None else None
    if described is None:
        return catalogue.find(text, order), order
    if described.plus and not order.repair:
        raise Refusal(f"{described.name} is magic. Craft the masterwork item, or buy it, and use /enchant start.")
    if order.material and described.material not in (None, order.material):
        raise Refusal(f"The name says {described.material} and the option {order.material}. Leave out one.")
    return described.item, replace(
        order,
        material=order.material or described.material,
        masterwork=order.masterwork or described.masterwork or bool(described.plus),
        str_rating=order.str_rating or described.str_rating,
    )


def _item_among(text: str, material: Material | None, *, enchanted: bool) -> tuple[Equipment | None, tuple[str, str]]:
    """The listed item, and on a magic one the words before and after it."""
    own, of, after = text.partition(" of ") if enchanted else (text, "", "")
    words = own.split()
    # A material stands in for the steel or wood in a shield's name.
    stuff = {Material.MITHRAL: " steel", Material.DARKWOOD: " wooden", Material.DRAGONHIDE: " wooden", None: ""}
    for first in range(len(words) if enchanted else 1):
        name = " ".join(words[first:])
        item = catalogue.exact(name) or catalogue.exact(name + stuff.get(material, ""))
        if item and item.build:
            return item, (" ".join(words[:first]), f"{of}{after}".strip())
    return None, ("", "")


def _without(pattern: str, text: str) -> tuple[str, re.Match[str] | None]:
    found = re.search(pattern, text)
    return " ".join(re.sub(pattern, " ", text, count=1).replace(",", " ").split()), found


def _number(found: re.Match[str] | None) -> int:
    return int(next(filter(None, found.groups()))) if found else 0

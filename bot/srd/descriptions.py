"""Equipment as people describe it: "mwk cold iron longsword", "composite longbow (+3 Str)", "full plate +1"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from bot.core import limits, names
from bot.core.armory import shorthand
from bot.core.refusal import Refusal
from bot.parse import keyboards, treasure
from bot.rules.crafting.designs import Design
from bot.rules.crafting.orders import Equipment, Material, Order
from bot.srd import catalogue, special_abilities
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
_FEATURES = ("masterwork", "silver", *Material)
_MOST_ABILITIES = 3
# The SRD's own names for what is only a listed item in a special material.
_TRADE_NAMES = {
    "mithral shirt": "mithral chain shirt",
    "elven chain": "mithral chainmail",
    "dwarven plate": "adamantine full plate",
    "dragonhide plate": "dragonhide full plate",
    "darkwood shield": "darkwood heavy wooden shield",
}
_TRADE_NAME = re.compile(rf"\b(?:{'|'.join(_TRADE_NAMES)})\b(?! (?:shirt|mail))")


def design(text: str) -> Design | None:
    """None unless it comes down to one listed item."""
    text = shorthand.spelt_out(names.key(keyboards.plain(text[:200])))
    # The list ignores signs, and +5 shuriken are not Shuriken (5).
    if "+" not in text and (item := catalogue.exact(text)):
        return Design(item)
    text, make = _features(_TRADE_NAME.sub(lambda name: _TRADE_NAMES[name[0]], text))
    item, abilities = _item_among(text, make.material, enchanted=bool(make.plus))
    if item is None:
        return _with_abilities_last(text, make) if make.plus else None
    return special_abilities.recognised(replace(make, item=item, abilities=abilities))


def _with_abilities_last(text: str, make: Design) -> Design | None:
    """As in longsword +1 (flaming). Every such word must be one of the SRD's."""
    words = re.sub(r"[()\[\]]", " ", text).split()
    for end in range(len(words) - 1, 0, -1):
        item, (before, after) = _item_among(" ".join(words[:end]), make.material, enchanted=True)
        abilities = (" ".join([before, *words[end:]]), after)
        if item and (found := special_abilities.recognised(replace(make, item=item, abilities=abilities))).special:
            return found
    return None


def completions(text: str) -> Iterator[Design]:
    """For autocomplete: each design that can be made and that the text could be the start of, the likeliest first."""
    text = names.key(keyboards.plain(text[:200]))
    found = chain(filter(None, [design(text)]), _completed(text), *map(_completed, _with_a_feature_spelt_out(text)))
    seen = set()
    for each in found:
        if each.name not in seen and each.is_possible:
            seen.add(each.name)
            yield each


def ordered(text: str, order: Order) -> tuple[Equipment, Order]:
    """The item to craft, with whatever its name says folded into the order."""
    # With a DC or category typed in, "Silver dagger" is the crafter's own item.
    if order.dc is not None or order.category is not None:
        return catalogue.find(text, order), order
    asked = treasure.amount(without_hint(text), whole_name=design(without_hint(text)) is not None)
    described = design(asked.name) or Design(catalogue.find(asked.name, order))
    if described.plus and not order.repair:
        raise Refusal(f"{described.name} is magic. Craft the masterwork item, or buy it, and use /enchant start.")
    if order.material and described.material not in (None, order.material):
        raise Refusal(f"The name says {described.material} and the option {order.material}. Leave out one.")
    return described.item, replace(
        _counted(order, asked, described.item),
        material=order.material or described.material,
        masterwork=order.masterwork or described.masterwork or bool(described.plus),
        str_rating=order.str_rating or described.str_rating,
    )


def _counted(order: Order, asked: treasure.Amount, item: Equipment) -> Order:
    """Ammunition is made in whole batches."""
    if asked.pieces is None or (asked.count or 1, asked.batch or item.batch) == (1, item.batch):
        return order
    copies = -(-asked.pieces // (item.batch * order.per_day))
    if order.quantity not in (1, copies):
        raise Refusal(f"The name asks for {asked.pieces:,} and quantity says {order.quantity}. Leave out one.")
    if copies > limits.QUANTITY:
        raise Refusal(f"One job makes at most {limits.QUANTITY * item.batch * order.per_day:,} of those.")
    return replace(order, quantity=copies, pieces=asked.pieces)


def _features(text: str) -> tuple[str, Design]:
    """What is left of the text, and a design of no item with the features that were taken out."""
    text, rating = _without(_RATING, text)
    if "bow" in text and not rating:
        text, rating = _without(_BRACKETED_RATING, text)
    text, plus = _without(_PLUS, text)
    text, masterwork = _without(_MASTERWORK, text)
    material = None
    for each, pattern in _MATERIALS.items():
        if material is None and re.search(rf"\b{pattern}\b", text):
            material, text = each, _without(rf"\b{pattern}\b", text)[0]
    return text, Design(Equipment(""), material, bool(masterwork), _number(rating), _number(plus))


def _completed(text: str) -> Iterator[Design]:
    if "+" not in text:
        yield from map(Design, catalogue.search(text))
    rest, make = _features(text)
    words = rest.split()
    # The first words of a magic item's name may be its abilities.
    for first in range(min(len(words), _MOST_ABILITIES + 1) if make.plus and words else 1):
        items = [item for item in catalogue.search(" ".join(words[first:])) if item.build]
        abilities = (" ".join(words[:first]), "")
        designs = [special_abilities.recognised(replace(make, item=item, abilities=abilities)) for item in items]
        # Words that mean something on a weapon are not offered on armour.
        yield from [each for each in designs if each.special] or designs
        if items or any(feature.startswith(words[first]) for feature in _FEATURES):
            return


def _with_a_feature_spelt_out(text: str) -> Iterator[str]:
    """“mith chain” may be the start of “mithral chain”, and “cold i” of “cold iron”."""
    words = text.split()
    for at, word in enumerate(words[: _MOST_ABILITIES + 4]):
        for feature in _FEATURES:
            if feature.startswith(word) and feature not in text:
                rest = words[at + 1 :]
                rest = rest[1:] if rest and feature.startswith(f"{word} {rest[0]}") else rest
                yield " ".join([*words[:at], feature, *rest])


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

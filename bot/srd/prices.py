"""What the SRD says that a thing is called and is worth."""

from contextlib import suppress
from functools import lru_cache

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.item import Item
from bot.rules.crafting.designs import Design
from bot.rules.crafting.orders import Order
from bot.rules.treasure import inventory
from bot.srd import catalogue, descriptions, magic
from bot.srd.index import without_hint


@lru_cache(maxsize=1_024)
def listed(text: str) -> Item | None:
    """One of the thing that the text names exactly, if the SRD has it."""
    if item := magic.exact(text):
        return Item(item.name, 1, item.price)
    design = _possible_design(text)
    return Item(design.name, 1, design.price) if design else None


def loot(text: str, price: int | None) -> tuple[Item, str]:
    """One of what to note, and for an unlisted name a listed one that it resembles."""
    text = names.tidy(text[:300])
    known = listed(without_hint(text)) or (_begun(text) if price is None else None)
    # Without a price, the list has only guessed at the name: +1 Grandfather's longsword.
    if known and known.price is not None:
        return Item(known.item, 1, known.price if price is None else price), ""
    if design := descriptions.design(text) if price is None else None:
        design.refuse_unless_possible()
    name = magic.item_name(text)
    return Item(name, 1, price), _resembled(name) if price is None and not known else ""


def appraised(character: Character) -> Character:
    """With the SRD's price on whatever has none, as work finished under format 1 has not."""
    if all(stack.price is not None for stack in character.items):
        return character
    return replace(character, items=inventory.stacked(map(_priced, character.items)))


def arms_of(character: Character) -> list[tuple[Item, Design]]:
    described = ((stack, _possible_design(stack.item)) for stack in character.items)
    return [(stack, design) for stack, design in described if design and design.item.build]


def search(text: str) -> list[Item]:
    """For autocomplete: what the text names, then all that it could begin."""
    found = [Item(item.name, 1, item.price) for item in catalogue.search(text) if item.price is not None]
    found += [Item(item.name, 1, item.price) for item in magic.search(text)]
    return list(dict.fromkeys(filter(None, [listed(text[:200]), *found])))


def _priced(stack: Item) -> Item:
    known = listed(stack.item) if stack.price is None else None
    return replace(stack, price=known.price) if known else stack


def _possible_design(text: str) -> Design | None:
    with suppress(Refusal):
        if (design := descriptions.design(text)) and len(design.name) <= limits.ITEM_NAME_LENGTH:
            design.refuse_unless_possible()
            return design
    return None


def _begun(text: str) -> Item | None:
    """The one listed item whose first words these are."""
    if len(search(text)) == 1:
        with suppress(Refusal):
            return listed(catalogue.find(text, Order()).name)
        with suppress(Refusal):
            return listed(magic.find(text).name)
    return None


def _resembled(name: str) -> str:
    close = magic.search(name) if len(name.split()) > 1 and any(map(str.isalnum, name)) else []
    return close[0].name if close else catalogue.nearest(name)

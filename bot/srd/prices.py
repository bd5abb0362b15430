"""What the SRD says that a thing is called and is worth."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.item import Item
from bot.rules.crafting.designs import Design
from bot.rules.crafting.orders import Order
from bot.srd import catalogue, descriptions, magic
from bot.srd.index import without_hint


@lru_cache(maxsize=1_024)
def listed(text: str) -> Item | None:
    """One of the thing that the text names exactly, or one batch of ammunition, if the SRD has it."""
    if item := magic.exact(text):
        return Item(item.name, 1, item.price)
    design = _possible_design(text)
    return Item(design.name, 1, design.price).in_pieces() if design else None


def loot(text: str, price: int | None) -> tuple[Item, str]:
    """What to note, counted as `listed` counts, and for an unlisted name a listed one that it resembles."""
    text = names.tidy(text[:300])
    known = listed(without_hint(text)) or (_begun(text) if price is None else None)
    # Without a price, the list has only guessed at the name: +1 Grandfather's longsword.
    if known and known.price is not None:
        return replace(known, price=known.price if price is None else price), ""
    if design := descriptions.design(text) if price is None else None:
        design.refuse_unless_possible()
    name = magic.item_name(text)
    return Item(name, 1, price), _resembled(name) if price is None and not known else ""


def arms_among(stacks: Iterable[Item]) -> list[tuple[Item, Design]]:
    described = ((stack, _possible_design(stack.item)) for stack in stacks)
    return [(stack, design) for stack, design in described if design and design.item.build]


def _possible_design(text: str) -> Design | None:
    design = descriptions.design(text)
    return design if design and design.is_possible else None


def _begun(text: str) -> Item | None:
    """The one listed item whose first words these are."""
    if len([*(item for item in catalogue.search(text) if item.price is not None), *magic.search(text)]) == 1:
        with suppress(Refusal):
            return listed(catalogue.find(text, Order()).name)
        with suppress(Refusal):
            return listed(magic.find(text).name)
    return None


def _resembled(name: str) -> str:
    close = magic.search(name) if len(name.split()) > 1 and any(map(str.isalnum, name)) else []
    return close[0].name if close else catalogue.nearest(name)

"""An item as the cost of an action."""

from typing import Annotated

from msgspec import Meta

from bot.core.limits import Signed
from bot.core.value import Value
from bot.model.item import Item


class ItemUse(Value, frozen=True, tag_field="cost", tag="item"):
    """One of the stack goes, and what is left of it takes its place: a wand, with a charge the fewer."""

    stack: Item
    leaves: Annotated[tuple[Item, ...], Meta(max_length=9)] = ()
    charges: Signed | None = None  # Afterwards. Below 0, it has too few.

"""What using an item does to its user's pack and slots."""

from typing import Annotated

from msgspec import Meta

from bot.core.limits import Signed
from bot.core.value import Value
from bot.model.item import Item
from bot.model.magic import Slot


class ItemUse(Value, frozen=True, tag_field="cost", tag="item"):
    """One of the stack goes, and what is left of it takes its place: a wand, with a charge the fewer."""

    stack: Item
    leaves: Annotated[tuple[Item, ...], Meta(max_length=9)] = ()
    charges: Signed | None = None  # Afterwards. Below 0, it has too few.


class Recall(Value, frozen=True, tag_field="cost", tag="recall"):
    """A prepared spell that was cast is ready again."""

    slot: Slot

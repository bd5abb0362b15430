"""Events of gold and items. The ledger is made of `GoldMoved`."""

from collections.abc import Collection
from enum import StrEnum
from typing import Annotated, TypeVar

from msgspec import Meta

from bot.core.limits import Label, Note, Signed, Tally
from bot.core.value import replace
from bot.model.events.base import Personal
from bot.model.item import Item
from bot.model.who import Source, Who

_Event = TypeVar("_Event")

STASH_ID = 10**12 - 1  # Whom the stash's events are about. No character is ever given it.


class MovedBy(StrEnum):
    GAIN = "gain"
    LOSS = "loss"
    TRANSFER = "transfer"
    SALE = "sale"
    PURCHASE = "purchase"
    CREATION = "creation"
    EDIT = "edit"
    CRAFTING = "crafting"
    USE = "use"


class GoldMoved(Personal, frozen=True, kw_only=True, tag="GoldMoved"):
    cause: MovedBy
    amount: Signed
    balance: Tally | None  # None for a purse that is not tracked afterwards.
    day: Tally
    reason: Note = ""
    other: Who | None = None  # The other side of a transfer, who has an event of their own, until they are forgotten.
    xp: Signed = 0  # Spent, or with a refund given back.
    opened: bool = False  # The purse was not tracked before.
    source: Source = ""  # The character whose player used the stash, until they are forgotten.
    by_a_gm: bool = False

    @property
    def told_by_another(self) -> bool:
        """Whether cards leave it to the event of what caused it."""
        return self.cause not in (MovedBy.GAIN, MovedBy.LOSS, MovedBy.TRANSFER)


class ItemMoved(Personal, frozen=True, kw_only=True, tag="ItemMoved"):
    cause: MovedBy
    stack: Item
    gained: bool
    held: Tally  # How many they have afterwards.
    other: Who | None = None
    unlisted: bool = False
    resembles: Label = ""  # For an unlisted item, a listed one that may have been meant.
    source: Source = ""
    by_a_gm: bool = False

    @property
    def told_by_another(self) -> bool:
        return self.cause in (MovedBy.SALE, MovedBy.PURCHASE, MovedBy.CRAFTING, MovedBy.USE)


class ItemSold(Personal, frozen=True, kw_only=True, tag="ItemSold"):
    stack: Item
    held: Tally
    proceeds: Tally
    balance: Tally
    price_each: Tally | None = None  # None for the usual price.
    opened: bool = False
    in_full: bool = False  # The usual price is the whole of it, as for a gem, and not half.


class ItemBought(Personal, frozen=True, kw_only=True, tag="ItemBought"):
    stack: Item
    held: Tally
    cost: Tally
    balance: Tally
    unlisted: bool = False


class Gearing(StrEnum):
    WORN = "worn"
    WIELDED = "wielded"
    TAKEN_OFF = "taken off"
    LOST = "lost"  # It came off as it left their hands.
    EDITED = "edited"


class GearChanged(Personal, frozen=True, kw_only=True, tag="GearChanged"):
    item: Label
    how: Gearing
    displaced: Annotated[tuple[Label, ...], Meta(max_length=8)] = ()
    changes: Annotated[tuple[Note, ...], Meta(max_length=20)] = ()
    remarks: Annotated[tuple[Note, ...], Meta(max_length=8)] = ()


TreasureEvent = GoldMoved | ItemMoved | ItemSold | ItemBought | GearChanged


def without_partners(forgotten: Collection[int], event: _Event) -> _Event | GoldMoved | ItemMoved:
    """One side of a transfer outlives the other's being forgotten, but not with their name."""
    if isinstance(event, GoldMoved | ItemMoved) and event.other and event.other.id in forgotten:
        transfer: GoldMoved | ItemMoved = event
        return replace(transfer, other=None)
    return event

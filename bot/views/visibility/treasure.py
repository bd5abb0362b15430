"""Events of gold and items with an NPC's purse and belongings taken out. The match is exhaustive."""

from typing import assert_never

from bot.model.events.treasure import GearChanged, Gearing, GoldMoved, ItemBought, ItemMoved, ItemSold, TreasureEvent
from bot.model.item import Item
from bot.views.visibility import masks

_SOMETHING = Item("")


def of_an_npc(event: TreasureEvent) -> TreasureEvent:
    """What passes between an NPC and a player character is still told, by the player character's own event."""
    who = masks.who(event.who)
    match event:
        case GoldMoved():
            return GoldMoved(who, cause=event.cause, amount=0, balance=None, day=event.day, other=event.other)
        case ItemMoved():
            return ItemMoved(who, cause=event.cause, stack=_SOMETHING, gained=event.gained, held=0, other=event.other)
        case ItemSold():
            return ItemSold(who, stack=_SOMETHING, held=0, proceeds=0, balance=0)
        case ItemBought():
            return ItemBought(who, stack=_SOMETHING, held=0, cost=0, balance=0)
        case GearChanged():
            return GearChanged(who, item="", how=Gearing.EDITED)
        case _:
            assert_never(event)

"""The options that /craft quote and /craft start share."""

from collections.abc import Callable, Collection, Coroutine
from dataclasses import dataclass
from inspect import Signature, signature
from typing import Any, TypeVar

from discord import app_commands

from bot.parse import money
from bot.rules.crafting import plans
from bot.rules.crafting.plans import Category, Order
from cogs.plumbing import suggest
from cogs.plumbing.options import OWN, Bonus, OneToHundred, choices

_Callback = TypeVar("_Callback", bound=Callable[..., Coroutine[Any, Any, None]])


@dataclass(frozen=True)
class OrderOptions:
    item: str
    character: str | None = None
    bonus: Bonus | None = None
    rush: bool = False
    str_rating: app_commands.Range[int, 0, 20] = 0
    masterwork: bool = False
    quantity: OneToHundred = 1
    per_day: OneToHundred = 1
    take_ten: bool = False
    retry: bool = True
    dc: app_commands.Range[int, 0, 100] | None = None
    price: str | None = None
    category: str | None = None
    trade: str | None = None

    def order(self) -> Order:
        return Order(
            rush=self.rush,
            str_rating=self.str_rating,
            masterwork=self.masterwork,
            quantity=self.quantity,
            per_day=self.per_day,
            dc=self.dc,
            price=None if self.price is None else money.price(self.price),
            category=None if self.category is None else Category(self.category),
            trade=None if self.trade is None else plans.trade_name(self.trade),
        )


_DESCRIPTIONS = {
    "item": "From the list, or your own with dc or category",
    "character": OWN,
    "bonus": "Your Craft bonus, tools included; one for each trade, open jobs too",
    "rush": "+10 DC for half the time",
    "str_rating": "A composite bow's Strength rating",
    "masterwork": "Make a masterwork component too",
    "quantity": "Repeat the job this many times, with a check for each",
    "per_day": "For DC 10 or less: how many are made in a day, on one check",
    "take_ten": "Take 10 instead of rolling",
    "retry": "Start over by itself after a failure (default: yes)",
    "dc": "The DC to use instead of the listed one",
    "price": "The price of one, before masterwork or str_rating, like 15, 2.5 gp or 1 gp 5 sp",
    "category": "The row of the table to use instead of the listed one",
    "trade": "Which Craft skill this is, like carpentry",
}


def taking_an_order(*, without: Collection[str] = ()) -> Callable[[_Callback], _Callback]:
    """Gives a command's `**options` the fields of `OrderOptions`."""

    def decorate(callback: _Callback) -> _Callback:
        cog, interaction, _ = signature(callback).parameters.values()
        options = [each for each in signature(OrderOptions).parameters.values() if each.name not in without]
        # discord.py reads a command's options from its signature.
        vars(callback)["__signature__"] = Signature([cog, interaction, *options])
        app_commands.describe(**{each.name: _DESCRIPTIONS[each.name] for each in options})(callback)
        app_commands.choices(category=choices(Category))(callback)
        app_commands.autocomplete(item=suggest.equipment, character=suggest.own, trade=suggest.trade)(callback)
        return callback

    return decorate

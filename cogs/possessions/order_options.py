"""The options that a quote shares with its start, for /craft and for /enchant."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from inspect import Signature, signature
from typing import Any, TypeVar

from discord import app_commands

from bot.parse import money
from bot.rules.crafting import plans
from bot.rules.crafting.enchanting import Figures
from bot.rules.crafting.orders import Category, Material, Order
from cogs.possessions import suggest_items
from cogs.shared import suggest
from cogs.shared.options import OWN, OneToHundred, SmallInt, choices

_Callback = TypeVar("_Callback", bound=Callable[..., Coroutine[Any, Any, None]])


@dataclass(frozen=True)
class OrderOptions:
    item: str
    character: str | None = None
    bonus: SmallInt | None = None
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
    material: str | None = None
    repair: bool = False
    helper: str | None = None
    helper_bonus: SmallInt | None = None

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
            material=None if self.material is None else Material(self.material),
            repair=self.repair,
        )


@dataclass(frozen=True)
class EnchantOptions:
    item: str
    caster_level: app_commands.Range[int, 1, 40] | None = None
    spell_level: app_commands.Range[int, 0, 9] | None = None
    price: str | None = None
    character: str | None = None

    def figures(self) -> Figures:
        return Figures(self.caster_level, self.spell_level, None if self.price is None else money.price(self.price))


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
    "price": "The price of one, before masterwork, material or str_rating, like 15, 2.5 gp or 1 gp 5 sp",
    "category": "The row of the table to use instead of the listed one",
    "trade": "Which Craft skill this is, like carpentry",
    "material": "A special material, at the SRD's price",
    "repair": "Mend one instead: the same DC and days, with materials at a fifth of the price",
    "helper": "Another character, who spends the same days and rolls to aid for +2",
    "helper_bonus": "The helper's bonus in this trade, if it is not known already",
}
_ENCHANT_DESCRIPTIONS = {
    "item": "Like wand of light, +2 longsword, a listed magic item, or your own with price",
    "caster_level": "For a scroll, potion or wand (default: the lowest for its spell level)",
    "spell_level": "For a scroll, potion or wand: the level of its spell",
    "price": "The base price of the magic, instead of the listed one",
    "character": OWN,
}


def taking_an_order(callback: _Callback) -> _Callback:
    _give_options(callback, OrderOptions, _DESCRIPTIONS)
    app_commands.choices(category=choices(Category), material=choices(Material))(callback)
    suggestions = {"item": suggest_items.craftable, "character": suggest.own, "trade": suggest.trade}
    app_commands.autocomplete(**suggestions, helper=suggest.anyone)(callback)
    return callback


def taking_an_enchantment(callback: _Callback) -> _Callback:
    _give_options(callback, EnchantOptions, _ENCHANT_DESCRIPTIONS)
    app_commands.autocomplete(item=suggest_items.enchantable, character=suggest.own)(callback)
    return callback


def _give_options(callback: Callable[..., Any], options: type, descriptions: dict[str, str]) -> None:
    """Gives a command's `**options` the fields of a dataclass."""
    cog, interaction, _ = signature(callback).parameters.values()
    # discord.py reads a command's options from its signature.
    vars(callback)["__signature__"] = Signature([cog, interaction, *signature(options).parameters.values()])
    app_commands.describe(**descriptions)(callback)

"""The stack that the options of /item name."""

from typing import NamedTuple

from bot.core.value import replace
from bot.model.character import Character
from bot.model.item import Item
from bot.parse import money
from bot.parse import treasure as typed
from bot.rules.treasure import item_names
from bot.srd import prices, valuables
from bot.srd.index import without_hint


class New(NamedTuple):
    as_listed: Item
    price_each: int | None  # Where one was typed.
    resembles: str  # For an unlisted name, a listed one that may have been meant.

    @property
    def as_priced(self) -> Item:
        return self.as_listed if self.price_each is None else replace(self.as_listed, price=self.price_each)


def new(text: str, count: int | None, price: str | None) -> New:
    if (worded := prices.counted_in_words(text[:200])) and worded[1] > 1:
        text = f"{worded[1]} × {worded[0]}"
    whole = prices.listed(without_hint(text[:200]))
    # Without a price the list has only guessed, and takes the count of 10 +1 arrows for a word of the name.
    listed = whole is not None and (whole.price is not None or typed.counted(text)[1] is None)
    if not listed:
        typed.refuse_if_coins(text, "Add it with /gold gain.")
    asked = _amount(text, count, whole_name=listed)
    name, in_name = (asked.name, None) if listed else typed.priced(asked.name, asked.count)
    given = in_name if price is None else money.price(price)
    stack, resembles = prices.loot(name, given)
    known = prices.listed(without_hint(name)) if given is not None else stack
    worth = known.price if known and known.price is not None else in_name
    each = in_name if price is None else typed.price_of_one(price, asked.batch or (1 if asked.count else stack.count))
    return New(Item(stack.item, asked.pieces or stack.count, worth), each, resembles)


def owned(owner: Character, text: str, count: int | None) -> tuple[Item, int]:
    """So many of one of their stacks, and how many of them a typed price is for."""
    if item_names.is_owned(owner, text):
        return replace(item_names.find(owner, text), count=count or 1), 1
    asked = _amount(text, count)
    listed = prices.listed(asked.name[:200])
    if not (listed or item_names.is_owned(owner, asked.name)) and (count or text.lstrip()[:1].isdecimal()):
        typed.refuse_if_coins(text, "Spend it or hand it over with /gold pay.")
    stack = item_names.find(owner, asked.name, listed.item if listed else "")
    how_many = item_names.how_many(stack, asked.name, asked.pieces) if asked.pieces else 1
    return replace(stack, count=how_many), asked.batch or 1


def worth_by_name(stack: Item) -> int | None:
    """What one sells for, where it has no price but is called 100 gp pearl."""
    return typed.priced(stack.item)[1] if stack.price is None and prices.sells_in_full(stack.item) else None


def _amount(text: str, count: int | None, *, whole_name: bool = False) -> typed.Amount:
    good = valuables.trade_good(text[:200])
    if good and good.count > 1:
        return typed.amount(f"{good.count} × {good.item}", count)
    return typed.amount(text, count, whole_name=whole_name)

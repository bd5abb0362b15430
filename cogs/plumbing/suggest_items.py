"""Autocomplete for items. It offers belongings only to those who control their owner."""

from bot.app.permissions import Seat
from bot.core import names
from bot.rules.crafting.designs import MOST_PLUS, Design
from bot.rules.crafting.enchanting import SpellItem
from bot.rules.treasure import item_names
from bot.srd import catalogue, magic, prices
from bot.views import enchanting, treasure
from cogs.plumbing.suggest import Offers, named, suggesting, suggesting_for_the_character


@suggesting_for_the_character
def owned(seat: Seat, character: str | None, typed: str) -> Offers:
    owner = prices.appraised(seat.own(character))
    return named(typed, item_names.unique_names(owner, owner.items))


@suggesting
def loot(_seat: Seat, typed: str) -> Offers:
    return ((treasure.suggestion(each), each.item) for each in prices.search(typed))


@suggesting
def enchantable(_seat: Seat, typed: str) -> Offers:
    text = names.key(typed)
    if text.startswith("+"):
        bonuses = [plus for plus in range(1, MOST_PLUS + 1) if text[1:2] == str(plus)] or [1]
        arms = (Design(item, plus=plus).name for item in catalogue.search(text[2:]) if item.build for plus in bonuses)
        yield from ((name, name) for name in arms)
    forms = [f"{form.capitalize()} of …" for form in SpellItem if form is not SpellItem.OIL] + ["+1 longsword"]
    yield from ((form, form) for form in forms if names.key(form).startswith(text) and not text.startswith("+"))
    yield from ((enchanting.suggestion(each), each.name) for each in magic.search(typed))

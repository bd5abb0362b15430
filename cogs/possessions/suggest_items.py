"""Autocomplete for items. It offers a character's own only to those who control them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from bot.app.permissions import Permissions
from bot.core import names
from bot.core.money import written
from bot.model.item import Item, without_batch
from bot.parse.treasure import counted
from bot.rules.crafting.designs import Design
from bot.rules.crafting.spell_items import SpellItem
from bot.rules.treasure import equipping, item_names
from bot.srd import descriptions, magic, prices
from bot.views.crafting import craft
from cogs.possessions import holders
from cogs.shared.suggest import Offers, suggesting, suggesting_for_the_character


@suggesting_for_the_character
def owned(asker: Permissions, character: str | None, typed: str) -> Offers:
    owner = holders.own(asker, character)
    text, count = (typed, None) if item_names.fitting(owner, typed) else counted(typed)
    stacks = item_names.fitting(owner, text)
    stacks.sort(key=lambda stack: not names.key(stack.item).startswith(names.key(text)))
    return _offers(((name, "") for name in item_names.unique_names(owner, stacks)), count)


@suggesting_for_the_character
def to_equip(asker: Permissions, character: str | None, typed: str) -> Offers:
    owner = asker.own(character)
    stacks = [each for each in item_names.fitting(owner, typed) if not each.equipped]
    stacks.sort(key=lambda stack: not equipping.is_for_equipping(stack))
    return _offers((name, "") for name in item_names.unique_names(owner, stacks))


@suggesting_for_the_character
def equipped(asker: Permissions, character: str | None, typed: str) -> Offers:
    owner = asker.own(character)
    stacks = (each for each in item_names.fitting(owner, typed) if each.equipped)
    return _offers((name, "") for name in item_names.unique_names(owner, stacks))


@suggesting
def craftable(asker: Permissions, typed: str) -> Offers:
    text, count = _counted(typed)
    designs = (each for each in descriptions.completions(text) if not each.plus)
    return _offers(((each.name, craft.hint(asker.table.settings, each)) for each in designs), count)


@suggesting
def loot(_asker: Permissions, typed: str) -> Offers:
    text, count = _counted(typed)
    yield from _offers(((name, _price(prices.listed(name))) for name, _ in magic.search_spell_items(text)), count)
    designs = (each for each in descriptions.completions(text) if each.item.price is not None)
    stacks = (Item(each.name, 1, each.price).in_pieces() for each in designs)
    yield from _offers(((stack.item, _price(stack)) for stack in stacks), count)
    yield from _offers(_magic_items(text), count)


@suggesting
def enchantable(_asker: Permissions, typed: str) -> Offers:
    text, count = counted(typed)
    if count:
        yield from _offers(((each.name, "") for each in _magic_arms(text) if each.item.batch > 1), count)
        return
    begun = names.key(text)
    yield from _offers((name, f"spell level {level}") for name, level in magic.search_spell_items(text))
    forms = [f"{form.capitalize()} of …" for form in SpellItem if form.startswith(begun) and form != begun]
    yield from _offers((form, "") for form in forms + ["+1 longsword"] * (not begun))
    arms, listed = ((each.name, "") for each in _magic_arms(text)), _magic_items(text)
    yield from _offers(chain(arms, listed) if begun.startswith("+") else chain(listed, arms))


def _magic_arms(text: str) -> Iterator[Design]:
    """Those typed with no bonus are offered at +1."""
    text = text.removesuffix("+")
    if "+" in text:
        return (each for each in descriptions.completions(text) if each.plus)
    return (replace(each, plus=1) for each in descriptions.completions(text) if each.item.build)


def _counted(typed: str) -> tuple[str, int | None]:
    """A number that begins a listed name, as in “10 foot pole”, is no count."""
    return (typed, None) if any(descriptions.completions(typed)) else counted(typed)


def _magic_items(text: str) -> Iterator[tuple[str, str]]:
    return ((each.name, written(each.price)) for each in magic.search(text))


def _price(stack: Item | None) -> str:
    return "" if stack is None or stack.price is None else written(stack.price) + " each" * (stack.count > 1)


def _offers(found: Iterable[tuple[str, str]], count: int | None = None) -> Offers:
    """From names and their hints. A count that was typed stays, and counts pieces."""
    for name, hint in found:
        value = f"{count} {without_batch(name)[0]}" if count else name
        yield f"{value} · {hint}" if hint else value, value

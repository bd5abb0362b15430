"""What the SRD says that a thing is called and is worth."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from bot.core import kinds, limits, names
from bot.core.numbers import plural
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.item import Item
from bot.parse import keyboards, treasure
from bot.rules.crafting.designs import Design
from bot.rules.crafting.enchanting import ListedItem
from bot.rules.crafting.orders import Order
from bot.rules.crafting.spell_items import CHARGES, StoredSpell
from bot.srd import catalogue, descriptions, magic, valuables
from bot.srd.index import without_hint

_CHARGES = re.compile(r",? ?\(?\b([1-9][0-9]{0,2}) charges?(?: left)?\)?", re.IGNORECASE)

# The spell levels, points of damage or attacks that each can absorb are counted as charges.
_ABSORBS = {
    "Rod of Absorption": 50,
    "Ioun Stone (pale lavender ellipsoid)": 20,
    "Ioun Stone (lavender and green ellipsoid)": 50,
    "Brooch of Shielding": 101,
    "Scarab of Protection": 12,
}
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {"a dozen": 12, "a": 1, "an": 1, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50}
_COUNTS |= {word: count for count, word in enumerate(_NUMBERS.split(), 1)}
_WRAPPING = re.compile(r"^(?:an? )?(?:(?:flask|vial|bottle|pair|suit|set|dose)s? of )?", re.IGNORECASE)
_IN_FULL = {"stone of good luck": "Luckstone", "luck blade": "Luck Blade (0 wishes)"}
_ENERGY = re.compile(rf"\b({'|'.join(kinds.ENERGY)})\b", re.IGNORECASE)
_OF_AN_ENERGY = re.compile(r"resist|protection from", re.IGNORECASE)


class Known(NamedTuple):
    """What a name means."""

    thing: ListedItem | StoredSpell | Design
    charges: int | None = None  # Those left in a wand or a staff, where the name gives fewer than all.
    energy: str = ""  # Where its maker has to choose one.


@lru_cache(maxsize=1_024)
def known(text: str) -> Known | None:
    """None for what is only a name."""
    energy = _ENERGY.search(text) if _OF_AN_ENERGY.search(text) else None
    thing = _thing(_without_its_energy(text)) if energy else None
    if energy and thing and not isinstance(thing, Design) and "energy" in thing.name.lower():
        return Known(thing, energy=energy[1].lower())
    charges = _CHARGES.search(text)
    thing = _thing(_CHARGES.sub("", text, count=1))
    if thing is None or charges is None:
        return Known(thing) if thing else None
    left, full = int(charges[1]), full_charges(thing.name)
    return Known(thing, left if left < full else None) if left <= full else None


def _without_its_energy(text: str) -> str:
    """A ring of fire resistance is a minor ring of energy resistance."""
    text = _ENERGY.sub("" if "energy" in text.lower() else "energy", text, count=1).replace("()", "")
    ungraded = re.search(r"(?i)\bring\b", text) and not re.search("(?i)minor|major|greater", text)
    return names.tidy(f"minor {text}" if ungraded else text)


def charges_named(name: str) -> int | None:
    found = _CHARGES.search(name)
    return int(found[1]) if found else None


def without_charges(name: str) -> str:
    return _CHARGES.sub("", name, count=1).strip()


def full_charges(listed_name: str) -> int:
    """0 for what has none."""
    usual = listed_name.startswith(("Wand of ", "Staff of ", "Ring of the Ram", "Gem of Brightness"))
    return CHARGES if usual else _ABSORBS.get(listed_name, 0)


def listed(text: str) -> Item | None:
    """One of the thing that the text names exactly, or one batch of ammunition, if the SRD has it."""
    found = known(text)
    if found is None:
        return valuables.trade_good(text)
    name, price = names.bracketed(found.thing.name, found.energy), found.thing.price
    if found.charges:
        name += f" ({plural(found.charges, 'charge')})"
        price = price and price * found.charges // full_charges(found.thing.name)
    return Item(name, 1, price).in_pieces() if len(name) <= limits.ITEM_NAME_LENGTH else None


def as_listed(name: str, count: int = 1) -> Item:
    """For a name from the SRD's own tables."""
    stack = listed(name)
    assert stack, name
    return replace(stack, count=count)


def sells_in_full(name: str) -> bool:
    return not known(name) and (valuables.is_gem_or_art(name) or valuables.trade_good(name) is not None)


def loot(text: str, price: int | None) -> tuple[Item, str]:
    """What to note, counted as `listed` counts, and for an unlisted name a listed one that it resembles."""
    text = names.tidy(text[:300])
    found = listed(without_hint(text))
    if not found or found.price is None:
        found = next((each for name in _plainer(text) if (each := listed(name)) and each.price is not None), found)
    if not found and valuables.is_gem_or_art(text):
        return Item(magic.item_name(valuables.in_the_singular(text)), 1, price), ""
    found = found or (_begun(text) if price is None else None)
    # Without a price, the list has only guessed at the name: +1 Grandfather's longsword.
    if found and found.price is not None:
        return replace(found, price=found.price if price is None else price), ""
    if price is None and (described := descriptions.design(text) or magic.stored_spell(text)):
        described.refuse_unless_possible()
    name = magic.item_name(re.sub(r"(?i)^(potion|scroll|wand|oil)s(?= of )", r"\1", text))
    return Item(name, 1, price), _resembled(name) if price is None and not found else ""


def counted_in_words(text: str) -> tuple[str, int] | None:
    """A word is a count only before a listed item, since seven league boots are one pair."""
    for word, count in _COUNTS.items():
        if text.lower().startswith(f"{word} ") and not ((whole := listed(text)) and whole.price is not None):
            rest = text[len(word) + 1 :]
            if any(map(listed, (rest, *_plainer(rest)))):
                return rest, count
    return None


def _plainer(text: str) -> tuple[str, ...]:
    """Without an article or what it comes in, and in the singular: a +1 dagger, vials of holy water, torches."""
    bare = _WRAPPING.sub("", text)
    return tuple(dict.fromkeys((bare, re.sub(r"(?i)(?<=ch|sh)es$", "", bare))))


def refuse_if_magic(text: str) -> None:
    """For /craft, which makes nothing that is."""
    name = treasure.counted(without_hint(text))[0]
    spell = magic.stored_spell(name)
    if descriptions.design(name) is None and (
        magic.exact(name) or (spell and (spell.level is not None or " of " in names.key(name)))
    ):
        raise Refusal(f"{names.quoted(name)} is a magic item, which takes no Craft check. Make it with /enchant start.")


def _thing(text: str) -> ListedItem | StoredSpell | Design | None:
    if item := magic.exact(_IN_FULL.get(names.key(text), text)) or _possible_design(text):
        return item
    spell = magic.stored_spell(keyboards.plain(text))
    return spell if spell and spell.level is not None and not spell.fault else None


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
    if near := magic.nearest_spell_item(without_charges(name)):
        return near[: limits.LABEL_LENGTH]
    plain = [each.name for each in islice(catalogue.search(name), 4) if names.key(name) in names.key(each.name).split()]
    if plain:
        return names.listed(sorted(plain), "or")[: limits.LABEL_LENGTH]
    close = magic.search(name) if len(name.split()) > 1 and any(map(str.isalnum, name)) else []
    return close[0].name if close else catalogue.nearest(name)

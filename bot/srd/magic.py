"""The magic items that can be made, and what a typed name asks for."""

import re
from contextlib import suppress
from functools import cache

from bot.core import limits, names
from bot.core.money import COPPER_PER
from bot.core.refusal import Refusal
from bot.parse import keyboards
from bot.rules.crafting.enchanting import ListedItem, MagicItem, SpellItem, StoredSpell, UnlistedItem
from bot.srd import descriptions
from bot.srd.index import Index, Row, without_hint

_SPELL = re.compile(rf"(?:an? )?({'|'.join(SpellItem)})s?(?: of\b|:|\b) ?(.*)", re.IGNORECASE | re.ASCII)
_SPELL_FIRST = re.compile(rf"(.+) ({'|'.join(SpellItem)})", re.IGNORECASE | re.ASCII)
_CASTER_LEVEL = re.compile(r",? ?\(?\bcl ?([1-9]\d?)\)?$", re.IGNORECASE)
_NUMERALS = ("I", "II", "III", "IV", "V", "VI", "VII")
_CURE = "Type scroll of …, potion of …, wand of …, or arms like +1 longsword. Anything else needs a price."


@cache
def _index() -> Index:
    return Index("magic_items.csv", brackets_matter=True)


def search(text: str) -> list[ListedItem]:
    return [_listed(row) for row in _index().search(text)]


def exact(text: str) -> ListedItem | None:
    # Bag of holding 2 is type II, but 2 bags of holding are not.
    if text.lstrip()[:1].isdecimal():
        return None
    roman = re.sub(r"(?<!\+)(?<!\+ )\b[1-7]\b", lambda digit: _NUMERALS[int(digit[0]) - 1], text)
    row = _index().exact(text) or _index().exact(roman)
    return _listed(row) if row else None


def find(text: str) -> ListedItem:
    return exact(text) or _listed(_index().find(text, "magic item", _CURE))


def wanted(text: str, *, priced: bool) -> MagicItem:
    """With a price typed in, a name that is not exactly a listed one is the enchanter's own."""
    text = without_hint(names.tidy(text[:300])).strip('"“” ')
    plain = keyboards.plain(text)
    if listed := exact(plain):
        return listed
    # A scroll case with a price is no scroll.
    if (not priced or " of " in names.key(text)) and (spell := _stored_spell(text)):
        return spell
    design = descriptions.design(text)
    if design and design.plus:
        return design
    if priced:
        return UnlistedItem(item_name(text))
    if design and design.item.build:
        with suppress(Refusal):
            return find(plain)
        raise Refusal(f"Give the bonus to put on it, as in +1 {design.item.name.lower()}.")
    return find(plain)


def item_name(text: str) -> str:
    return names.label(text, "item's name", limits.ITEM_NAME_LENGTH)


def _stored_spell(text: str) -> StoredSpell | None:
    level = _CASTER_LEVEL.search(text)
    text = _CASTER_LEVEL.sub("", text)
    if match := _SPELL.fullmatch(text):
        form, spell = match.groups()
    elif match := _SPELL_FIRST.fullmatch(text):
        spell, form = match.groups()
    else:
        return None
    if not names.key(spell).strip(" .…"):
        raise Refusal(f"Name the spell, as in {form.lower()} of cure light wounds.")
    return StoredSpell(SpellItem(form.lower()), spell.strip(), int(level[1]) if level else None)


def _listed(row: Row) -> ListedItem:
    gp = COPPER_PER["gp"]
    cost = (int(row["cost_gp"]) * gp, int(row["cost_xp"])) if row["cost_gp"] else None
    level = int(row["caster_level"]) if row["caster_level"] else None
    return ListedItem(row["name"], int(row["price_gp"]) * gp, tuple(row["feats"].split(";")), level, cost)

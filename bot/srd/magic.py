"""The magic items that can be made, and what a typed name asks for."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache

from rapidfuzz import fuzz, process

from bot.core import limits, names
from bot.core.armory import shorthand
from bot.core.money import GP
from bot.core.numbers import ROMAN
from bot.core.refusal import Refusal
from bot.model.item import CASTER_LEVEL
from bot.model.spell import Spell
from bot.parse import keyboards
from bot.rules.crafting.enchanting import ListedItem, MagicItem, UnlistedItem
from bot.rules.crafting.spell_items import MAKING, SpellItem, StoredSpell
from bot.srd import descriptions, spells
from bot.srd.index import Index, Row, without_hint

_SPELL = re.compile(rf"(?:an? )?({'|'.join(SpellItem)})s?(?: of\b|:|\b) ?(.*)", re.IGNORECASE | re.ASCII)
_SPELL_FIRST = re.compile(rf"(.+) ({'|'.join(SpellItem)})s?", re.IGNORECASE | re.ASCII)
_TRADITION = re.compile(
    r"^(?:an? )?(arcane|divine) (?=scroll)|(?: ?[(\[]|, ?)(arcane|divine)(?:[)\]]|$|(?=,))", re.IGNORECASE
)
# Whose level a spell has on a scroll, from the likeliest scribes to the last.
_SCRIBES = {"arcane": (("wizard",), ("bard",)), "divine": (("cleric",), ("druid",), ("paladin", "ranger"))}
_SPELL_LEVEL = re.compile(r",? ?\(?\bspell level ([0-9])\b\)?", re.IGNORECASE)
_BONUS = re.compile(r" ?\+ ?([1-5])$")
# The SRD names these potions by their bonus. Each has the caster levels that give +1 to +5.
_BY_BONUS = {
    "barkskin": (None, 3, 6, 9, 12),
    "shield of faith": (None, 1, 6, 12, 18),
    **dict.fromkeys(("greater magic fang", "greater magic weapon", "magic vestment"), (5, 8, 12, 16, 20)),
}
# And these by their strength, with the caster level that gives it.
_STRENGTH = re.compile(r"(resist energy) +(10|20|30)|(protection from arrows) 10/magic", re.IGNORECASE)
_BY_STRENGTH = {"20": 7, "30": 11}
_A_SLIP = 85
_CURE = "Type scroll of …, potion of …, wand of …, or arms like +1 longsword. Anything else needs a price."


@cache
def _index() -> Index:
    return Index("magic_items.csv", brackets_matter=True)


@cache
def _spells() -> Index:
    rows = [{"name": name, "srd_name": "", "level": str(_item_level(each))} for name, each in spells.every().items()]
    return Index(rows, brackets_matter=True)


def _item_level(spell: Spell, tradition: str = "") -> int:
    """Its scribe's; else the lower of a wizard's and a cleric's or, for a spell that neither has, the lowest."""
    by_class = dict(spell.levels)
    domains = [each for each in by_class if not each.islower() and tradition == "divine"]
    for scribes in (*_SCRIBES.get(tradition, ()), domains):
        if theirs := [by_class[each] for each in scribes if each in by_class]:
            return min(theirs)
    levels = {name: level for name, level in spell.levels if name.islower()} or dict(spell.levels)
    return min([levels[each] for each in ("wizard", "cleric") if each in levels] or levels.values())


def search_spell_items(text: str) -> Iterator[tuple[str, int]]:
    """The scrolls, potions and wands that the text could be the start of, each with its spell's level."""
    first, _, rest = names.key(text[:200]).partition(" ")
    spell = "" if "of".startswith(rest) else rest.removeprefix("of ")
    for form in (each for each in SpellItem if first in (each, f"{each}s")):
        rows = _spells().search(spell)
        for row in sorted(rows, key=lambda row: (not names.key(row["name"]).startswith(spell), int(row["level"]))):
            if int(row["level"]) <= MAKING[form].highest_level:
                yield f"{form.capitalize()} of {_spell_name(row)}", int(row["level"])


def search(text: str) -> list[ListedItem]:
    return [_listed(row) for row in _index().search(text)]


def exact(text: str) -> ListedItem | None:
    # Bag of holding 2 is type II, but 2 bags of holding are not.
    if text.lstrip()[:1].isdecimal():
        return None
    row = _exact_in(_index(), text) or _stone(text)
    return _listed(row) if row else None


def _stone(text: str) -> Row | None:
    """An ioun stone goes by its colour alone."""
    words = sorted(re.findall(r"\w+", names.key(text)))
    stones = _index().search(text) if "ioun" in words else []
    return next((row for row in stones if sorted(re.findall(r"\w+", row["name"].lower())[:-1]) == words), None)


def nearest_spell_item(text: str) -> str:
    """For a scroll, a potion or a wand whose spell is nearly a listed one."""
    stored = stored_spell(text)
    if stored is None or stored.level is not None:
        return ""
    near = process.extractOne(names.key(stored.spell), list(map(_spell_name, _spells().rows)), scorer=fuzz.ratio)
    return replace(stored, spell=near[0]).name if near and near[1] >= _A_SLIP else ""


def find(text: str) -> ListedItem:
    return exact(text) or _listed(_index().find(text, "magic item", _CURE))


def wanted(text: str, *, priced: bool) -> MagicItem:
    """With a price typed in, a name that is not exactly a listed one is the enchanter's own."""
    text = without_hint(names.tidy(text[:300])).strip('"“” ')
    plain = keyboards.plain(text)
    if listed := exact(plain):
        return listed
    # A scroll case with a price is no scroll.
    if (not priced or " of " in names.key(text)) and (spell := stored_spell(text)):
        if not names.key(spell.spell).strip(" .…"):
            raise Refusal(f"Name the spell, as in {spell.form} of cure light wounds.")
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


def stored_spell(text: str) -> StoredSpell | None:
    """The scroll, potion, oil or wand that the text names, whether or not its spell is listed."""
    tradition = ""
    if "scroll" in text.lower() and (marked := _TRADITION.search(text)):
        tradition, text = (marked[1] or marked[2]).lower(), _TRADITION.sub("", text, count=1)
    spell_level, text = _SPELL_LEVEL.search(text), _SPELL_LEVEL.sub("", text)
    level, text = CASTER_LEVEL.search(text), CASTER_LEVEL.sub("", text).strip()
    if match := _SPELL.fullmatch(text):
        form, spell = match.groups()
    elif match := _SPELL_FIRST.fullmatch(text):
        spell, form = match.groups()
    else:
        return None
    caster_level = int(level[1] or level[2]) if level else None
    if strength := _STRENGTH.fullmatch(spell.strip()):
        spell, caster_level = strength[1] or strength[3], caster_level or _BY_STRENGTH.get(strength[2])
    stored = StoredSpell(
        SpellItem(form.lower()),
        spell.strip(),
        caster_level,
        int(spell_level[1]) if spell_level else None,
        tradition=tradition,
    )
    bonus = _BONUS.search(stored.spell)
    row = _exact_in(_spells(), _BONUS.sub("", stored.spell))
    if row and bonus:
        needed = _BY_BONUS.get(_spell_name(row), (None,) * 5)[int(bonus[1]) - 1]
        if needed is None:
            return stored
        caster_level = caster_level or needed
    if row is None:
        return stored
    listed = spells.every()[row["name"]]
    usual, by_class = _item_level(listed, tradition), dict(listed.levels)
    if usual > MAKING[stored.form].highest_level:  # Only a druid can brew Neutralize poison.
        usual = min(usual, by_class.get("druid", usual))
    return replace(
        stored,
        spell=_spell_name(row),
        stated_caster_level=caster_level,
        listed_level=usual,
        component=spells.component_gp(listed) * GP,
        bardic=tradition == "arcane" and "wizard" not in by_class and "bard" in by_class,
    )


def _exact_in(index: Index, text: str) -> Row | None:
    return index.exact(text) or index.exact(_in_roman(text)) or index.exact(shorthand.spelt_out(text))


def _spell_name(row: Row) -> str:
    """As a sentence has it: greater invisibility, summon monster II."""
    return " ".join(word if word in ROMAN else word.lower() for word in row["name"].split())


def _in_roman(text: str) -> str:
    return re.sub(r"(?<!\+)(?<!\+ )\b[1-9]\b", lambda digit: ROMAN[int(digit[0]) - 1], text)


def _listed(row: Row) -> ListedItem:
    cost = (int(row["cost_gp"]) * GP, int(row["cost_xp"])) if row["cost_gp"] else None
    level = int(row["caster_level"]) if row["caster_level"] else None
    return ListedItem(row["name"], int(row["price_gp"]) * GP, tuple(row["feats"].split(";")), level, cost)

"""Armour, shields and magic items, as their names describe them, and what they do for whoever has them on."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

from bot.core import kinds, names
from bot.core.armory import properties, specific, table
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Defenses, Reduction
from bot.model.effect_template import Flag
from bot.model.item import Item
from bot.model.stats import ABILITIES, Bonus, BonusType, Stat
from bot.parse.modifiers import Changes
from bot.rules.stats import armor_abilities, races
from bot.rules.stats.grants import NOTHING, granted
from bot.srd.index import Row, csv_rows

WEIGHTS = ("light", "medium", "heavy")
_MATERIALS = ("mithral", "adamantine", "darkwood", "dragonhide")
_RESPELT = {"armour": "armor", "mithril": "mithral", "chain mail": "chainmail", "fullplate": "full plate"}
_RESPELT |= {"breast plate": "breastplate", "halfplate": "half plate", "scalemail": "scale mail"}
# As the edition before named its shields.
_RESPELT |= {
    f"{old} {of}": f"{new} {of}" for old, new in (("large", "heavy"), ("small", "light")) for of in ("steel", "wooden")
}
_UNLIKE_THEIR_KIND: dict[str, dict[str, Any]] = {
    "Celestial Armor": {"category": "light", "max_dex": 8, "check_penalty": -2, "spell_failure": 15},
    "Rhino Hide": {"check_penalty": -1},
}
_SHUNNED_BY = {"holy": "evil", "unholy": "good", "axiomatic": "chaotic", "anarchic": "lawful"}
_ARCANE = ("bard", "sorcerer", "wizard", "assassin")
_DRAINED = (Stat.ATTACK, Stat.SAVES, Stat.CHECKS, Stat.GRAPPLE, Stat.CASTER_LEVEL)
_RESISTANCE = {"minor": 10, "major": 20, "greater": 30}
_AFTER_THE_NOUN = ("armor", "masterwork", "mwk", *_MATERIALS)


class Armor(NamedTuple):
    """A suit or a shield."""

    name: str
    kind: str  # As the SRD lists it: Full plate.
    category: str  # Light, medium, heavy, shield or tower, as its material leaves it.
    bonus: int
    enhancement: int
    max_dex: int | None
    check_penalty: int  # 0 or below.
    spell_failure: int
    reduction: int

    @property
    def is_shield(self) -> bool:
        return self.category not in WEIGHTS

    @property
    def takes_a_hand(self) -> bool:
        return self.is_shield and self.kind != "Buckler"

    @property
    def gives(self) -> Changes:
        kind = BonusType.SHIELD if self.is_shield else BonusType.ARMOR
        bonuses = [Bonus(Stat.AC, self.bonus + self.enhancement, kind, self.name)]
        if self.category == "tower":
            bonuses.append(Bonus(Stat.ATTACK, -2, source=self.name))
        return Changes(tuple(bonuses), Defenses(reductions=(Reduction(self.reduction),) if self.reduction else ()))


class MagicItem(NamedTuple):
    name: str
    slot: str  # Empty for what takes none.
    gives: Changes


class Outfit(NamedTuple):
    armor: Armor | None = None
    shield: Armor | None = None
    gives: tuple[Changes, ...] = ()
    listed: frozenset[str] = frozenset()  # The keys of their names.
    negative_levels: int = 0  # From what is not meant for one of their alignment.

    @property
    def pieces(self) -> list[Armor]:
        return [each for each in (self.armor, self.shield) if each]

    @property
    def max_dex(self) -> int | None:
        return min((each.max_dex for each in self.pieces if each.max_dex is not None), default=None)

    @property
    def check_penalty(self) -> int:
        return sum(each.check_penalty for each in self.pieces)


_NOTHING = Outfit()


def outfit(character: Character) -> Outfit:
    if not character.items:
        return _NOTHING
    equipped = tuple(each for each in character.items if each.equipped)
    if character.has_flag(Flag.MELDED):
        wild = (armor_named(each.item) for each in equipped if properties.says(each.item, "wild"))
        return Outfit(gives=tuple(Changes(each.gives.modifiers[:1]) for each in wild if each))
    whole = _outfit(equipped, wearer(character)) if equipped else _NOTHING
    return _in_antimagic(whole) if character.has_flag(Flag.ANTIMAGIC) else whole


def _in_antimagic(whole: Outfit) -> Outfit:
    """What items add to a score stays, since totals were worked out with it. `abilities.changes` takes it off."""
    armor, shield = (each and each._replace(enhancement=0) for each in (whole.armor, whole.shield))
    scores = Changes(tuple(bonus for each in whole.gives for bonus in each.modifiers if bonus.stat in ABILITIES))
    return Outfit(armor, shield, (*(each.gives for each in (armor, shield) if each), scores))


def wears(character: Character, name: str) -> bool:
    return _key(name) in outfit(character).listed


class Wearer(NamedTuple):
    """All that an item may ask of whoever has it on."""

    words: frozenset[str] = frozenset()
    paladin: int = 0

    def fits(self, test: str) -> bool:
        """Nothing is held against one whose alignment is unknown."""
        word = test.removeprefix("not ")
        if word in kinds.ALIGNMENTS and "aligned" not in self.words:
            return False
        return not test or (word in self.words) == (word == test)


def wearer(character: Character) -> Wearer:
    return _wearer(character.alignment, character.race, character.subtypes, character.levels.classes)


@lru_cache(maxsize=256)
def _wearer(alignment: str, race: str, subtypes: tuple[str, ...], classes: tuple[tuple[str, int], ...]) -> Wearer:
    levels, listed = dict(classes), races.of(race)
    words = {*(kinds.ALIGNMENT_LETTERS.get(letter, "") for letter in alignment), *subtypes, *levels}
    if alignment:
        words.add("aligned")
    if listed:
        words.add(listed.subtype)
    if not levels or not levels.keys().isdisjoint(_ARCANE):
        words.add("arcane")
    return Wearer(frozenset(words - {""}), levels.get("paladin", 0))


@lru_cache(maxsize=256)
def _outfit(equipped: tuple[Item, ...], by: Wearer) -> Outfit:
    pieces = [each for item in equipped if (each := armor_named(item.item))]
    armor = next((each for each in pieces if not each.is_shield), None)
    shield = next((each for each in pieces if each.is_shield), None)
    gives = [each.gives for each in (armor, shield) if each]
    gives += (each for item in equipped for each in given_by(item, by))
    if drained := sum(negative_levels(item.item, by) for item in equipped):
        gives.append(Changes(tuple(Bonus(key, -drained, source=kinds.NEGATIVE_LEVELS) for key in _DRAINED)))
    return Outfit(armor, shield, tuple(gives), frozenset(_key(item.item) for item in equipped), drained)


def given_by(item: Item, by: Wearer) -> list[Changes]:
    """Its magic, and what was typed for it. Armour's own bonus is apart."""
    found, row = list[Changes](), magic_row(item.item)
    if armor_named(item.item):
        found += armor_abilities.gives(item.item)
    if (magic := magic_named(item.item, by.paladin)) and by.fits(row["for"] if row else ""):
        found.append(magic.gives)
    with suppress(Refusal):  # A restored file may hold anything.
        found.append(granted(item.gives, item.item))
    return [each for each in found if each != NOTHING]


def negative_levels(name: str, by: Wearer) -> int:
    """Those that it bestows for as long as they have it on."""
    row = magic_row(name)
    test, _, count = (row["shuns"] if row else "").rpartition(" ")
    aligned = properties.abilities(specific.described(name, by.words)) if table.arm_named(name).group else ()
    opposed = sum(by.fits(_SHUNNED_BY[each]) for each in aligned if each in _SHUNNED_BY)
    return opposed + (int(count) if count and by.fits(test) else 0)


@lru_cache(maxsize=256)
def _key(name: str) -> str:
    return " ".join(sorted(word for word in _words(name.replace("'", "")) if word not in ("of", "the")))


def armor_bonus(character: Character) -> int:
    """Of the suit alone, without its enhancement."""
    armor = outfit(character).armor
    return armor.bonus if armor else character.armor


def spell_failure(character: Character, class_name: str = "") -> int:
    """In percent, for an arcane spell of that class with a somatic component."""
    excused = class_name in ("bard", "assassin")
    return sum(each.spell_failure for each in outfit(character).pieces if not (excused and each.category == "light"))


def _words(name: str) -> list[str]:
    text = names.key(name)
    for typed, meant in _RESPELT.items():
        text = text.replace(typed, meant)
    return re.findall(r"[a-z]+", text)


@cache
def armor_rows() -> list[Row]:
    return csv_rows("armor.csv")


@cache
def magic_rows() -> list[Row]:
    return csv_rows("worn_items.csv")


@lru_cache(maxsize=512)
def armor_named(name: str) -> Armor | None:
    """The fullest entry that has the name's noun: leather boots are not leather armour."""
    plain = specific.described(name)
    words = _words(plain)
    own = _words(re.split(r" of | with ", properties.unbracketed(names.key(plain)))[0])
    noun = [word for word in own if word not in _AFTER_THE_NOUN][-1:]
    fitting = (row for row in armor_rows() if set(noun) <= set(_words(row["name"])) <= {*own, *_MATERIALS} & set(words))
    row = max(fitting, key=lambda row: len(row["name"]), default=None)
    if row is None or not noun:
        return None
    material = row["made_of"] or next((each for each in _MATERIALS if each in words), "")
    category, plus = row["category"], properties.enhancement(name)
    mithral = material == "mithral"
    weight = WEIGHTS.index(category) + 1 if category in WEIGHTS else 0  # A shield's is 0.
    masterwork = bool(plus or material or properties.is_masterwork(name))
    eased = int(masterwork)
    if mithral:
        eased = 3
    elif material == "darkwood" and not weight:
        eased = 2
    armor = Armor(
        name=name,
        kind=row["name"],
        category=WEIGHTS[weight - 2] if mithral and weight > 1 else category,
        bonus=int(row["bonus"]),
        enhancement=plus,
        max_dex=int(row["max_dex"]) + 2 * mithral if row["max_dex"] else None,
        check_penalty=min(0, eased - int(row["check_penalty"])),
        spell_failure=max(0, int(row["spell_failure"]) - 10 * mithral),
        reduction=weight if material == "adamantine" else 0,
    )
    return armor._replace(**_UNLIKE_THEIR_KIND.get(specific.named(name), {}))


@cache
def _by_key() -> dict[str, Row]:
    return {_key(row["name"]): row for row in magic_rows()}


@lru_cache(maxsize=512)
def magic_row(name: str) -> Row | None:
    return _by_key().get(_key(name)) or _by_key().get(_key(properties.unbracketed(name)))


def weakest(row: Row) -> str:
    """The name of an item that comes in several strengths, at its lowest."""
    return f"{row['name'].lower()} +{row['pluses'].split()[0]}"


@lru_cache(maxsize=512)
def magic_named(name: str, paladin: int = 0) -> MagicItem | None:
    """None too for one that comes in several strengths, if its name gives none."""
    row, plus, words = magic_row(name), properties.enhancement(name), _words(name)
    if {"ring", "resistance"} <= set(words) and (energy := next((e for e in kinds.ENERGY if e in words), None)):
        amount = next((amount for grade, amount in _RESISTANCE.items() if grade in words), _RESISTANCE["minor"])
        return MagicItem(name, "ring", granted(f"resist {energy} {amount}", name))
    if row is None or (row["pluses"] and not 1 <= plus <= 20):
        return None
    gives = granted(row["gives"].format(n=plus, paladin=5 + paladin), name)
    if row["name"] == "Amulet of mighty fists":
        limbs = sorted(table.of_the_body())
        gives = Changes(tuple(replace(bonus, only=limb) for bonus in gives.modifiers for limb in limbs))
    return MagicItem(name, row["slot"], gives)

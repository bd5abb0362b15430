"""Armour, shields and magic items, as their names describe them, and what they do for whoever has them on."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from bot.core import names
from bot.core.armory import properties
from bot.model.character import Character
from bot.model.defenses import Defenses, Reduction
from bot.model.stats import Bonus, BonusType, Stat
from bot.parse.modifiers import Changes
from bot.rules.stats.grants import granted
from bot.srd.index import Row, csv_rows

_WEIGHTS = ("light", "medium", "heavy")
_MATERIALS = ("mithral", "adamantine", "darkwood", "dragonhide")
_RESPELT = {"armour": "armor", "mithril": "mithral", "chain mail": "chainmail", "fullplate": "full plate"}
_RESPELT |= {"breast plate": "breastplate", "halfplate": "half plate", "scalemail": "scale mail"}
# As the edition before named its shields.
_RESPELT |= {
    f"{old} {of}": f"{new} {of}" for old, new in (("large", "heavy"), ("small", "light")) for of in ("steel", "wooden")
}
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
        return self.category not in _WEIGHTS

    @property
    def gives(self) -> Changes:
        kind = BonusType.SHIELD if self.is_shield else BonusType.ARMOR
        bonuses = [Bonus(Stat.AC, self.bonus + self.enhancement, kind, self.name)]
        bonuses += [Bonus(Stat.ATTACK, -2, source=self.name)] * (self.category == "tower")
        return Changes(tuple(bonuses), Defenses(reductions=(Reduction(self.reduction),) * bool(self.reduction)))


class MagicItem(NamedTuple):
    name: str
    slot: str  # Empty for what takes none.
    gives: Changes


class Outfit(NamedTuple):
    armor: Armor | None = None
    shield: Armor | None = None
    gives: tuple[Changes, ...] = ()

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
    return _outfit(tuple(each.item for each in character.items if each.equipped))


@lru_cache(maxsize=256)
def _outfit(equipped: tuple[str, ...]) -> Outfit:
    pieces = [each for each in map(armor_named, equipped) if each]
    armor = next((each for each in pieces if not each.is_shield), None)
    shield = next((each for each in pieces if each.is_shield), None)
    return Outfit(armor, shield, tuple(each.gives for each in (armor, shield, *map(magic_named, equipped)) if each))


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
    words = _words(name)
    own = _words(re.split(r" of | with ", properties.unbracketed(names.key(name)))[0])
    noun = [word for word in own if word not in _AFTER_THE_NOUN][-1:]
    fitting = (row for row in armor_rows() if set(noun) <= set(_words(row["name"])) <= {*own, *_MATERIALS} & set(words))
    row = max(fitting, key=lambda row: len(row["name"]), default=None)
    if row is None or not noun:
        return None
    material = row["made_of"] or next((each for each in _MATERIALS if each in words), "")
    category, plus = row["category"], properties.enhancement(name)
    mithral, weight = material == "mithral", _WEIGHTS.index(category) + 1 if category in _WEIGHTS else 0
    masterwork = bool(plus or material or properties.is_masterwork(name))
    eased = 3 if mithral else 2 if material == "darkwood" and not weight else int(masterwork)
    return Armor(
        name,
        row["name"],
        _WEIGHTS[weight - 2] if mithral and weight > 1 else category,
        int(row["bonus"]),
        plus,
        int(row["max_dex"]) + 2 * mithral if row["max_dex"] else None,
        min(0, eased - int(row["check_penalty"])),
        max(0, int(row["spell_failure"]) - 10 * mithral),
        weight * (material == "adamantine"),
    )


def magic_row(name: str) -> Row | None:
    words = _words(properties.unbracketed(name))
    return next((row for row in magic_rows() if _words(row["name"]) == words), None)


@lru_cache(maxsize=512)
def magic_named(name: str) -> MagicItem | None:
    """None too for one that comes in several strengths, if its name gives none."""
    row, plus = magic_row(name), properties.enhancement(name)
    if row is None or (row["pluses"] and not 1 <= plus <= 20):
        return None
    return MagicItem(name, row["slot"], granted(row["gives"].format(n=plus), name))

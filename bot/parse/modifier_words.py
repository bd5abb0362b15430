"""The words of a modifier: what it changes, and its type."""

from bot.model.stats import SAVES, BonusType, Stat, When

Target = tuple[Stat, When | None]
_RANGES = (When.MELEE, When.RANGED)


def _saves(*spellings: str) -> str:
    return ", ".join(f"{each}{end}" for each in spellings for end in ("", " save", " saving throw"))


_BY_RANGE = {
    Stat.ATTACK: "{0} attack, {0} attack roll",
    Stat.DAMAGE: "{0} damage, {0} damage roll, {0} weapon damage, {0} dmg",
    Stat.AC: "{0} ac, ac vs {0}, ac against {0}, ac vs {0} attack, ac against {0} attack",
    Stat.MISS_CHANCE: "{0} miss chance, miss chance vs {0}, miss chance against {0}",
}
_TARGETS = {
    Stat.ATTACK: "attack, attack roll, hit, to-hit, atk, ab",
    Stat.DAMAGE: "damage, damage roll, weapon damage, weapon damage roll, dmg",
    Stat.AC: "ac, armor class",
    Stat.MISS_CHANCE: "miss chance, concealment",
    Stat.SAVES: "save, saving throw",
    Stat.FORT: _saves("fort", "fortitude"),
    Stat.REF: _saves("ref", "reflex"),
    Stat.WILL: _saves("will"),
    Stat.INIT: "init, initiative, initiative check, initiative roll",
    Stat.CHECKS: "check",
    Stat.SKILLS: "skill, skill check",
    Stat.HEAL: "heal, heal check",
    Stat.STR: "str, strength",
    Stat.DEX: "dex, dexterity",
    Stat.CON: "con, constitution",
    Stat.INT: "int, intelligence",
    Stat.WIS: "wis, wisdom",
    Stat.CHA: "cha, charisma",
}
_SPELLINGS: dict[Target, str] = {(stat, None): words for stat, words in _TARGETS.items()}
_SPELLINGS |= {(stat, when): words.format(when) for stat, words in _BY_RANGE.items() for when in _RANGES}
TARGETS = {f"{each}{end}": key for key, words in _SPELLINGS.items() for each in words.split(", ") for end in ("", "s")}
TARGETS |= {
    f"{word} {against} {when}": (stat, when)
    for word, (stat, _) in TARGETS.items()
    if stat in (Stat.SAVES, *SAVES)
    for against in ("vs", "against")
    for when in When
    if when not in _RANGES
}

_NOT_TYPED = ("", "ability", "concealment")
TYPES = {each.value: each for each in BonusType if each not in _NOT_TYPED and "_" not in each}
TYPES |= {"natural armor": BonusType.NATURAL, "enh": BonusType.ENHANCEMENT, "untyped": BonusType.UNTYPED}
# "+2 dodge" can only be to AC.
TYPES_OF_AC = ("armor", "shield", "natural", "natural_enhancement", "deflection", "dodge")

SIGNS = {"bonus": 1, "penalty": -1}
JOINS = ("and", "&", "/", ",")
PADDING = ("a", "an", "to", "on", "all", "the", "of", "(", ")", ":")

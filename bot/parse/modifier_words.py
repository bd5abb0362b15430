"""The words of a modifier: what it changes, and its type."""

from bot.core import kinds
from bot.model.skills import SKILLS
from bot.model.stats import ABILITIES, CHECK_OF, OF_THE_ATTACK, BonusType, Stat, When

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
    Stat.ABILITY_CHECKS: "ability check",
    Stat.BASE_ATTACK: "base attack, bab",
    Stat.GRAPPLE: "grapple, grapple check",
    Stat.CASTER_LEVEL: "caster level",
    Stat.STR: "str, strength",
    Stat.DEX: "dex, dexterity",
    Stat.CON: "con, constitution",
    Stat.INT: "int, intelligence",
    Stat.WIS: "wis, wisdom",
    Stat.CHA: "cha, charisma",
}
_TARGETS |= {skill: f"{rule.name}, {rule.name} check".lower() for skill, rule in SKILLS.items()}
for _ability in ABILITIES:
    _names = (_ability, kinds.ABILITY_NAMES[_ability])
    _TARGETS[CHECK_OF[_ability]] = ", ".join(f"{name} check" for name in _names)
    _TARGETS[Stat(f"{_ability}_skills")] = ", ".join(
        f"{name}{based} {skill}" for name in _names for based in ("", "-based") for skill in ("skill", "skill check")
    )
_SPELLINGS: dict[Target, str] = {(stat, None): words for stat, words in _TARGETS.items()}
_SPELLINGS |= {(stat, when): words.format(when) for stat, words in _BY_RANGE.items() for when in _RANGES}
_SPELLINGS[Stat.ATTACK, When.THROWN] = "thrown attack"
TARGETS = {f"{each}{end}": key for key, words in _SPELLINGS.items() for each in words.split(", ") for end in ("", "s")}

# What follows "against".
LIMITS = {f"{when}{end}": when for when in When if when not in OF_THE_ATTACK for end in ("", "s")}
LIMITS |= {"elves": When.ELF, "dwarves": When.DWARF, "goblins": When.GOBLINOID, "death": When.DEATH}
LIMITS |= {"law": When.LAWFUL, "chaos": When.CHAOTIC, "attacks of opportunity": When.ATTACK_OF_OPPORTUNITY}

_NOT_TYPED = ("", "ability", "concealment")
TYPES = {each.value: each for each in BonusType if each not in _NOT_TYPED and "_" not in each}
TYPES |= {"natural armor": BonusType.NATURAL, "enh": BonusType.ENHANCEMENT, "untyped": BonusType.UNTYPED}
# "+2 dodge" can only be to AC.
TYPES_OF_AC = ("armor", "shield", "natural", "natural_enhancement", "deflection", "dodge")

SIGNS = {"bonus": 1, "penalty": -1}
JOINS = ("and", "&", "/", ",")
PADDING = ("a", "an", "to", "on", "all", "the", "of", "(", ")", ":")

"""The words of a modifier: what it changes, and its type."""

from bot.model.stats import Stat


def _saves(*spellings: str) -> str:
    return ", ".join(f"{each}{end}" for each in spellings for end in ("", " save", " saving throw"))


_TARGETS = {
    Stat.ATTACK: "attack, attack roll, hit, to-hit, atk, ab",
    Stat.MELEE_ATTACK: "melee attack, melee attack roll",
    Stat.RANGED_ATTACK: "ranged attack, ranged attack roll",
    Stat.DAMAGE: "damage, damage roll, weapon damage, weapon damage roll, dmg",
    Stat.AC: "ac, armor class",
    Stat.MELEE_AC: "melee ac, ac vs melee, ac against melee, ac vs melee attack, ac against melee attack",
    Stat.RANGED_AC: "ranged ac, ac vs ranged, ac against ranged, ac vs ranged attack, ac against ranged attack",
    Stat.MISS_CHANCE: "miss chance, concealment",
    Stat.RANGED_MISS_CHANCE: "ranged miss chance, miss chance vs ranged, miss chance against ranged",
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
TARGETS = {f"{each}{end}": stat for stat, words in _TARGETS.items() for each in words.split(", ") for end in ("", "s")}

_TYPES = (
    "alchemical armor circumstance competence cover deflection dodge enhancement flanking inherent insight luck "
    "morale natural profane racial resistance sacred shield size"
)
TYPES = {each: each for each in _TYPES.split()} | {"natural armor": "natural", "enh": "enhancement", "untyped": ""}
# "+2 dodge" can only be to AC.
TYPES_OF_AC = ("armor", "shield", "natural", "natural_enhancement", "deflection", "dodge")

SIGNS = {"bonus": 1, "penalty": -1}
JOINS = ("and", "&", "/", ",")
PADDING = ("a", "an", "to", "on", "all", "the", "of", "(", ")", ":")

"""A character as a sheet tool's file gives it, whatever the format."""

from enum import StrEnum
from typing import NamedTuple

from bot.core.value import Value
from bot.model.character import Feat, Levels
from bot.model.defenses import Defenses
from bot.model.item import Item
from bot.model.skills import Ranks, Skill
from bot.model.stats import ArmorClass, Scores, Size
from bot.model.weapon import Weapon


class Entry(StrEnum):
    """A part of a sheet. Most are named as their option in /character edit is."""

    LEVELS = "levels"
    MAX_HP = "max_hp"
    FORT = "fort"
    REF = "ref"
    WILL = "will"
    INIT = "init"
    AC = "ac"
    ABILITIES = "abilities"
    DEFENSES = "defenses"
    HEAL = "heal_skill"
    GOLD = "gold"
    WEAPONS = "weapons"
    CRAFT = "craft_bonuses"
    RACE = "race"
    ALIGNMENT = "alignment"
    XP = "xp"
    BASE_ATTACK = "base_attack"
    GRAPPLE = "grapple"
    SKILLS = "skills"
    FEATS = "feats"
    GEAR = "items"
    SPELLS = "spells"


NO_SUCH_SKILL = "the SRD has no such skill, so it is not kept"


class Skip(NamedTuple):
    """Something that is in the file and was not taken, or not all of it."""

    entry: Entry
    what: str
    why: str


class ListedSpell(NamedTuple):
    name: str
    class_name: str = ""  # Empty, or None, where the file does not say.
    level: int | None = None
    prepared: int = 0  # With 0 it is only known.
    special: bool = False  # In a domain's slot, or a school's.


class Record(Value, frozen=True, kw_only=True):
    """None, or nothing in a list, is what the file does not give. It is never stored as it is."""

    source: str
    name: str = ""
    levels: Levels | None = None
    max_hp: int | None = None
    fort: int | None = None
    ref: int | None = None
    will: int | None = None
    init: int | None = None
    ac: ArmorClass | None = None
    abilities: Scores = ()
    defenses: Defenses | None = None
    unliving: bool | None = None
    heal_skill: int | None = None
    gold: int | None = None
    weapons: tuple[Weapon, ...] = ()
    craft_bonuses: tuple[tuple[str, int], ...] = ()
    race: str | None = None
    size: Size | None = None
    alignment: str | None = None
    xp: int | None = None
    base_attack: int | None = None
    grapple: int | None = None
    ranks: tuple[Ranks, ...] = ()
    skills: tuple[tuple[Skill, int], ...] = ()  # Totals, bar those of Heal and Craft.
    feats: tuple[Feat, ...] = ()
    items: tuple[Item, ...] = ()  # What is equipped is inside every total and score.
    spells: tuple[ListedSpell, ...] = ()
    skipped: tuple[Skip, ...] = ()
    notes: tuple[str, ...] = ()

    def gives(self, entry: Entry) -> bool:
        return getattr(self, entry) not in (None, ()) or (entry is Entry.SKILLS and bool(self.ranks))

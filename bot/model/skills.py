"""The SRD's skills, and a character's ranks in them."""

from string import capwords
from typing import Annotated, NamedTuple

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Label
from bot.core.value import Value
from bot.model.stats import Stat


class SkillRule(NamedTuple):
    name: str
    ability: Stat
    trained_only: bool = False
    armor: int = 0  # How many times the armour check penalty counts.


SKILLS = {
    Stat.APPRAISE: SkillRule("Appraise", Stat.INT),
    Stat.BALANCE: SkillRule("Balance", Stat.DEX, armor=1),
    Stat.BLUFF: SkillRule("Bluff", Stat.CHA),
    Stat.CLIMB: SkillRule("Climb", Stat.STR, armor=1),
    Stat.CONCENTRATION: SkillRule("Concentration", Stat.CON),
    Stat.CRAFT: SkillRule("Craft", Stat.INT),
    Stat.DECIPHER_SCRIPT: SkillRule("Decipher Script", Stat.INT, trained_only=True),
    Stat.DIPLOMACY: SkillRule("Diplomacy", Stat.CHA),
    Stat.DISABLE_DEVICE: SkillRule("Disable Device", Stat.INT, trained_only=True),
    Stat.DISGUISE: SkillRule("Disguise", Stat.CHA),
    Stat.ESCAPE_ARTIST: SkillRule("Escape Artist", Stat.DEX, armor=1),
    Stat.FORGERY: SkillRule("Forgery", Stat.INT),
    Stat.GATHER_INFORMATION: SkillRule("Gather Information", Stat.CHA),
    Stat.HANDLE_ANIMAL: SkillRule("Handle Animal", Stat.CHA, trained_only=True),
    Stat.HEAL: SkillRule("Heal", Stat.WIS),
    Stat.HIDE: SkillRule("Hide", Stat.DEX, armor=1),
    Stat.INTIMIDATE: SkillRule("Intimidate", Stat.CHA),
    Stat.JUMP: SkillRule("Jump", Stat.STR, armor=1),
    Stat.KNOWLEDGE_ARCANA: SkillRule("Knowledge (arcana)", Stat.INT, trained_only=True),
    Stat.KNOWLEDGE_ARCHITECTURE: SkillRule("Knowledge (architecture and engineering)", Stat.INT, trained_only=True),
    Stat.KNOWLEDGE_DUNGEONEERING: SkillRule("Knowledge (dungeoneering)", Stat.INT, trained_only=True),
    Stat.KNOWLEDGE_GEOGRAPHY: SkillRule("Knowledge (geography)", Stat.INT, trained_only=True),
    Stat.KNOWLEDGE_HISTORY: SkillRule("Knowledge (history)", Stat.INT, trained_only=True),
    Stat.KNOWLEDGE_LOCAL: SkillRule("Knowledge (local)", Stat.INT, trained_only=True),
    Stat.KNOWLEDGE_NATURE: SkillRule("Knowledge (nature)", Stat.INT, trained_only=True),
    Stat.KNOWLEDGE_NOBILITY: SkillRule("Knowledge (nobility and royalty)", Stat.INT, trained_only=True),
    Stat.KNOWLEDGE_RELIGION: SkillRule("Knowledge (religion)", Stat.INT, trained_only=True),
    Stat.KNOWLEDGE_PLANES: SkillRule("Knowledge (the planes)", Stat.INT, trained_only=True),
    Stat.KNOWLEDGE: SkillRule("Knowledge", Stat.INT, trained_only=True),
    Stat.LISTEN: SkillRule("Listen", Stat.WIS),
    Stat.MOVE_SILENTLY: SkillRule("Move Silently", Stat.DEX, armor=1),
    Stat.OPEN_LOCK: SkillRule("Open Lock", Stat.DEX, trained_only=True),
    Stat.PERFORM: SkillRule("Perform", Stat.CHA),
    Stat.PROFESSION: SkillRule("Profession", Stat.WIS, trained_only=True),
    Stat.RIDE: SkillRule("Ride", Stat.DEX),
    Stat.SEARCH: SkillRule("Search", Stat.INT),
    Stat.SENSE_MOTIVE: SkillRule("Sense Motive", Stat.WIS),
    Stat.SLEIGHT_OF_HAND: SkillRule("Sleight of Hand", Stat.DEX, trained_only=True, armor=1),
    Stat.SPELLCRAFT: SkillRule("Spellcraft", Stat.INT, trained_only=True),
    Stat.SPOT: SkillRule("Spot", Stat.WIS),
    Stat.SURVIVAL: SkillRule("Survival", Stat.WIS),
    Stat.SWIM: SkillRule("Swim", Stat.STR, armor=2),
    Stat.TUMBLE: SkillRule("Tumble", Stat.DEX, trained_only=True, armor=1),
    Stat.USE_MAGIC_DEVICE: SkillRule("Use Magic Device", Stat.CHA, trained_only=True),
    Stat.USE_ROPE: SkillRule("Use Rope", Stat.DEX),
}
EVERY_SKILL = frozenset((*SKILLS, Stat.OTHER_SKILL))
WITH_SPECIALITIES = (Stat.CRAFT, Stat.KNOWLEDGE, Stat.PERFORM, Stat.PROFESSION)


class Skill(Value, frozen=True, order=True):
    stat: Stat
    speciality: Label = ""  # In lower case: the weaponsmithing of Craft (weaponsmithing).

    @property
    def name(self) -> str:
        if self.stat is Stat.OTHER_SKILL:
            return capwords(self.speciality)
        return SKILLS[self.stat].name + f" ({self.speciality})" * bool(self.speciality)


class Ranks(Value, frozen=True):
    skill: Skill
    halves: Annotated[int, Meta(ge=1, le=2 * (limits.LEVEL + 3))]  # A point in a cross-class skill buys half a rank.

    @property
    def written(self) -> str:
        return f"{self.halves / 2:g}"

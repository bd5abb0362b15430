"""The statistics that rolls are built on, and what changes them."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Label, Score
from bot.core.value import Value


class Stat(StrEnum):
    FORT = "fort"
    REF = "ref"
    WILL = "will"
    INIT = "init"
    ROLL = "roll"  # A d20 whose purpose the bot is not told.

    AC = "ac"
    MISS_CHANCE = "miss_chance"
    ATTACK = "attack"
    DAMAGE = "damage"
    BASE_ATTACK = "base_attack"
    GRAPPLE = "grapple"
    CASTER_LEVEL = "caster_level"  # Only what is added to it.

    STR = "str"
    DEX = "dex"
    CON = "con"
    INT = "int"
    WIS = "wis"
    CHA = "cha"

    STR_CHECK = "str_check"
    DEX_CHECK = "dex_check"
    CON_CHECK = "con_check"
    INT_CHECK = "int_check"
    WIS_CHECK = "wis_check"
    CHA_CHECK = "cha_check"

    APPRAISE = "appraise"
    BALANCE = "balance"
    BLUFF = "bluff"
    CLIMB = "climb"
    CONCENTRATION = "concentration"
    CRAFT = "craft"
    DECIPHER_SCRIPT = "decipher_script"
    DIPLOMACY = "diplomacy"
    DISABLE_DEVICE = "disable_device"
    DISGUISE = "disguise"
    ESCAPE_ARTIST = "escape_artist"
    FORGERY = "forgery"
    GATHER_INFORMATION = "gather_information"
    HANDLE_ANIMAL = "handle_animal"
    HEAL = "heal"
    HIDE = "hide"
    INTIMIDATE = "intimidate"
    JUMP = "jump"
    KNOWLEDGE_ARCANA = "knowledge_arcana"
    KNOWLEDGE_ARCHITECTURE = "knowledge_architecture"
    KNOWLEDGE_DUNGEONEERING = "knowledge_dungeoneering"
    KNOWLEDGE_GEOGRAPHY = "knowledge_geography"
    KNOWLEDGE_HISTORY = "knowledge_history"
    KNOWLEDGE_LOCAL = "knowledge_local"
    KNOWLEDGE_NATURE = "knowledge_nature"
    KNOWLEDGE_NOBILITY = "knowledge_nobility"
    KNOWLEDGE_RELIGION = "knowledge_religion"
    KNOWLEDGE_PLANES = "knowledge_planes"
    KNOWLEDGE = "knowledge"  # Of a field that the SRD does not list.
    LISTEN = "listen"
    MOVE_SILENTLY = "move_silently"
    OPEN_LOCK = "open_lock"
    PERFORM = "perform"
    PROFESSION = "profession"
    RIDE = "ride"
    SEARCH = "search"
    SENSE_MOTIVE = "sense_motive"
    SLEIGHT_OF_HAND = "sleight_of_hand"
    SPELLCRAFT = "spellcraft"
    SPOT = "spot"
    SURVIVAL = "survival"
    SWIM = "swim"
    TUMBLE = "tumble"
    USE_MAGIC_DEVICE = "use_magic_device"
    USE_ROPE = "use_rope"
    OTHER_SKILL = "other_skill"  # Of another book. Only its total is known, and its speciality is its name.

    # Only bonuses name these. Each reaches several of the others.
    SAVES = "saves"
    CHECKS = "checks"
    SKILLS = "skills"
    ABILITY_CHECKS = "ability_checks"
    STR_SKILLS = "str_skills"
    DEX_SKILLS = "dex_skills"
    CON_SKILLS = "con_skills"
    INT_SKILLS = "int_skills"
    WIS_SKILLS = "wis_skills"
    CHA_SKILLS = "cha_skills"


ABILITIES = (Stat.STR, Stat.DEX, Stat.CON, Stat.INT, Stat.WIS, Stat.CHA)
CHECK_OF = {ability: Stat(f"{ability}_check") for ability in ABILITIES}
SAVES = {Stat.FORT: "Fortitude", Stat.REF: "Reflex", Stat.WILL: "Will"}

# An ability that is left out is unknown. None is no score at all, as with the undead's Constitution.
Scores = Annotated[tuple[tuple[Stat, Score | None], ...], Meta(max_length=len(ABILITIES))]
_Ac = Annotated[int, Meta(ge=limits.LOWEST_AC, le=limits.HIGHEST_AC)]


class ArmorClass(Value, frozen=True):
    normal: _Ac
    touch: _Ac | None = None
    flat_footed: _Ac | None = None


class BonusType(StrEnum):
    UNTYPED = ""
    ABILITY = "ability"
    ALCHEMICAL = "alchemical"
    ARMOR = "armor"
    CIRCUMSTANCE = "circumstance"
    COMPETENCE = "competence"
    CONCEALMENT = "concealment"
    COVER = "cover"
    DEFLECTION = "deflection"
    DODGE = "dodge"
    ENHANCEMENT = "enhancement"
    FLANKING = "flanking"
    INHERENT = "inherent"
    INSIGHT = "insight"
    LUCK = "luck"
    MORALE = "morale"
    NATURAL = "natural"
    NATURAL_ENHANCEMENT = "natural_enhancement"
    PROFANE = "profane"
    RACIAL = "racial"
    RESISTANCE = "resistance"
    SACRED = "sacred"
    SHIELD = "shield"
    SIZE = "size"
    # What is left of the gaps between a typed AC and its touch and flat-footed figures.
    OTHER_ARMOR = "other_armor"
    OTHER_DODGE = "other_dodge"


class When(StrEnum):
    """What a bonus is limited to. Past the first three, it counts if its word is in `Circumstances.against`."""

    MELEE = "melee"
    RANGED = "ranged"
    THROWN = "thrown"

    # What is being resisted.
    FEAR = "fear"
    POISON = "poison"
    DISEASE = "disease"
    DEATH = "death effects"
    PARALYSIS = "paralysis"
    SLEEP = "sleep"
    PETRIFICATION = "petrification"
    ENERGY_DRAIN = "energy drain"
    MIND_AFFECTING = "mind-affecting"
    SPELL = "spell"
    ENCHANTMENT = "enchantment"
    ILLUSION = "illusion"
    NECROMANCY = "necromancy"
    CHARM = "charm"
    COMPULSION = "compulsion"
    TRAP = "trap"
    ACID = "acid"
    COLD = "cold"
    ELECTRICITY = "electricity"
    FIRE = "fire"
    SONIC = "sonic"
    ATTACK_OF_OPPORTUNITY = "attack of opportunity"

    # Who is on the other side.
    GOOD = "good"
    EVIL = "evil"
    LAWFUL = "lawful"
    CHAOTIC = "chaotic"
    ABERRATION = "aberration"
    ANIMAL = "animal"
    CONSTRUCT = "construct"
    DRAGON = "dragon"
    ELEMENTAL = "elemental"
    FEY = "fey"
    GIANT = "giant"
    HUMANOID = "humanoid"
    MAGICAL_BEAST = "magical beast"
    MONSTROUS_HUMANOID = "monstrous humanoid"
    OOZE = "ooze"
    OUTSIDER = "outsider"
    PLANT = "plant"
    UNDEAD = "undead"
    VERMIN = "vermin"
    AIR = "air"
    EARTH = "earth"
    WATER = "water"
    NATIVE = "native"
    AQUATIC = "aquatic"
    SHAPECHANGER = "shapechanger"
    DWARF = "dwarf"
    ELF = "elf"
    GNOLL = "gnoll"
    GNOME = "gnome"
    GOBLINOID = "goblinoid"
    HALFLING = "halfling"
    HUMAN = "human"
    KOBOLD = "kobold"
    ORC = "orc"
    REPTILIAN = "reptilian"
    DODGED_FOE = "dodged foe"


OF_THE_ATTACK = (When.MELEE, When.RANGED, When.THROWN)
OF_CREATURES = tuple(When)[tuple(When).index(When.GOOD) :]


class Bonus(Value, frozen=True):
    """One part of a figure. A penalty is a bonus below 0."""

    stat: Stat
    amount: Annotated[int, Meta(ge=-100_000, le=100_000)]
    type: BonusType = BonusType.UNTYPED
    source: Label = ""
    when: When | None = None
    only: Label = ""  # One kind of weapon, or one speciality of a skill.


Bonuses = Annotated[tuple[Bonus, ...], Meta(max_length=300)]


class SaveKind(StrEnum):
    DEATH = "death"
    DYING = "dying"
    BLEEDING = "bleeding"
    TRAUMA = "trauma"
    MASSIVE = "massive"
    COUP_DE_GRACE = "coup_de_grace"
    # Those that an action calls for.
    PLAIN = "plain"
    FOR_HALF = "for_half"
    NEGATES = "negates"
    SECOND = "second"


class Size(StrEnum):
    FINE = "fine"
    DIMINUTIVE = "diminutive"
    TINY = "tiny"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    HUGE = "huge"
    GARGANTUAN = "gargantuan"
    COLOSSAL = "colossal"

    @property
    def rank(self) -> int:
        """From 0 for Fine."""
        return _SIZES.index(self)

    def larger_by(self, steps: int) -> "Size":
        """It stops at Fine and at Colossal."""
        return _SIZES[max(0, min(self.rank + steps, len(_SIZES) - 1))]


_SIZES = tuple(Size)


def ac_written(ac: ArmorClass) -> str:
    others = (("touch", ac.touch), ("flat-footed", ac.flat_footed))
    return ", ".join([str(ac.normal), *(f"{name} {figure}" for name, figure in others if figure is not None)])


def scores_written(scores: Scores) -> str:
    return ", ".join(f"{ability.capitalize()} {'—' if score is None else score}" for ability, score in scores)

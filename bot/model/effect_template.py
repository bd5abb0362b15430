"""What an effect is, before anyone has it."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core import limits, names
from bot.core.limits import Label, Name, Note, Rating, Tally
from bot.core.value import Value
from bot.model.defenses import Defenses, Reduction
from bot.model.stats import Bonus
from bot.model.weapon import DamageParts

ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400, "week": 100_800}


class Flag(StrEnum):
    FLAT_FOOTED = "flat_footed"
    UNSEEN = "unseen"  # Their targets are caught as if flat-footed.
    NO_DEX = "no_dex"
    HELPLESS = "helpless"
    NO_ACTIONS = "no_actions"
    UNCONSCIOUS = "unconscious"
    BLIND = "blind"  # Half of their own hits miss.
    MAGIC_WEAPON = "magic_weapon"
    KEEPS_A_TURN = "keeps_a_turn"  # For a move or a save, despite NO_ACTIONS.
    SUMMONED = "summoned"  # A summoned creature stays for as long as this does.
    NO_ATTACKS = "no_attacks"
    NO_FULL_ATTACK = "no_full_attack"
    ONE_ROLL = "one_roll"  # The first d20 that it adds to spends it.
    SURE_AIM = "sure_aim"  # Their attacks ignore concealment.
    ON_A_WEAPON = "on_a_weapon"  # It belongs to one weapon, which it does not make magic.
    KEEN = "keen"
    EXTRA_ATTACK = "extra_attack"
    NO_SPELLS = "no_spells"
    SILENCED = "silenced"  # No spell with a verbal component.
    DEAF = "deaf"
    ENDS_ON_ATTACK = "ends_on_attack"
    ENDS_ON_DAMAGE = "ends_on_damage"
    INVISIBLE = "invisible"  # Its bonus and its miss chance are lost on those who see the invisible.
    ILLUSORY = "illusory"  # They are lost on those who see truly.
    OUTLINED = "outlined"  # Those two are lost on everyone.
    SEES_INVISIBLE = "sees_invisible"
    TRUE_SEEING = "true_seeing"
    NO_CONCEALMENT = "no_concealment"  # Its miss chance does not stop a sneak attack.
    FORCE = "force"  # Its AC counts against the incorporeal.
    ENDS_IF_ATTACKED = "ends_if_attacked"
    NO_CHARGE = "no_charge"
    RAGING = "raging"  # Nothing that takes patience or concentration.
    PRONE = "prone"  # Of ranged weapons, only a crossbow or shuriken.
    PINNED = "pinned"
    GRAPPLING = "grappling"  # Only light and natural weapons. They keep their Dexterity against its caster.
    CONFUSED = "confused"
    ENTANGLED = "entangled"
    MELDED = "melded"  # Their gear is part of a new shape, and does nothing.
    RECHARGING = "recharging"
    SHARES_WOUNDS = "shares_wounds"  # Its caster takes half of their damage.
    DROPS_WEAPONS = "drops_weapons"
    CALM = "calm"  # It suppresses morale bonuses, rage and fear.
    ANTIMAGIC = "antimagic"  # It suppresses spells and magic items.
    BLINKING = "blinking"  # Some of their own spells fail, and half of those aimed at them.
    EVADES = "evades"  # A made Reflex save leaves nothing of an energy that it halves.
    DELAYS_POISON = "delays_poison"  # A poison that its immunity stops takes its course when it ends.
    CASTING = "casting"  # They began a spell that takes a round, and can still lose it.
    HINDERS = "hinders"  # In a way that the bot leaves to the table.


class Until(StrEnum):
    """An end that is not counted in rounds."""

    FIGHT_ENDS = "fight_ends"
    RESTED = "rested"


class Aftermath(StrEnum):
    FATIGUED = "fatigued"
    WINDED = "winded"


class Assumption(StrEnum):
    NO_DURATION = "no_duration"
    LOWEST_FIGURES = "lowest_figures"
    CON_UNKNOWN = "con_unknown"
    A_DAY_AT_MOST = "a_day_at_most"
    LEVEL_UNUSED = "level_unused"
    ONLY_A_LABEL = "only_a_label"
    USUAL_WEAPON = "usual_weapon"
    ANY_WEAPON = "any_weapon"
    NO_TEMPORARY_HP = "no_temporary_hp"
    OUTDONE = "outdone"


class Ward(Value, frozen=True):
    """Protection that is used up, and its effect with it."""

    against: Label  # A kind of energy, or one of the four below.
    points: Tally = 0
    reduction: Reduction | None = None


TO_THE_LEAST = -1_000  # As a penalty to a score, which stops at 1.
OF_THE_PIECE = "enhancement"  # As the source of an armor or shield bonus: it adds to what they wear.
ELSEWHERE = "elsewhere"  # As a descriptor: the spell is not on whoever holds this effect, who only keeps its time.
TURNING, REBUKING = "turning", "rebuking"  # As the speciality of a Charisma check.
WEAPONS, RANGED_WEAPONS, IMAGES, SPELL_LEVELS = "weapons", "ranged weapons", "images", "spell levels"


class EffectTemplate(Value, frozen=True, kw_only=True):
    name: Name
    modifiers: Annotated[tuple[Bonus, ...], Meta(max_length=limits.MODIFIERS)] = ()
    flags: Annotated[tuple[Flag, ...], Meta(max_length=len(Flag))] = ()
    defenses: Defenses = Defenses()
    weapon: Label = ""  # The only one whose attack and damage it changes.
    extra: DamageParts = ()  # Added to their weapons' damage.
    qualities: Annotated[tuple[Label, ...], Meta(max_length=8)] = ()  # That their weapons gain.
    ward: Ward | None = None
    size_steps: Annotated[int, Meta(ge=-8, le=8)] = 0
    shape: Label = ""  # The listed creature whose body it gives.
    base_attack: limits.Score = 0  # The least that they have.
    hit_dice: Rating = 0  # More of them, against what goes by Hit Dice.
    distraction: Rating = 0  # The Concentration DC for casting under it, before the spell's level.
    descriptors: Annotated[tuple[Label, ...], Meta(max_length=limits.DESCRIPTORS)] = ()  # Of what brought it.

    rounds: Annotated[int, Meta(ge=1, le=limits.LONGEST_ROUNDS)] | None = None
    unit: Annotated[int, Meta(ge=1, le=limits.LONGEST_ROUNDS)] = 1  # The rounds in the unit that its length is told in.
    until: Until | None = None
    sustained: Rating | None = None  # It lasts while its caster concentrates, and then so many rounds more.
    aftermath: Aftermath | None = None
    family: Label = ""  # Forms of one thing, such as the degrees of fear.
    rank: Rating = 0  # Its degree in the family. Forms with none, such as postures, exclude each other.
    only: Label = ""  # When it is meant to count, which the bot cannot tell.
    unapplied: Note = ""

    public: bool = False  # Its figures are no secret, even on an NPC.
    secret_rounds: bool = False  # On an NPC, they would give away a score or a level.

    @property
    def tires(self) -> bool:
        """Whether it is a rage, which leaves fatigue behind, as opposed to exhaustion that eases into it."""
        return self.aftermath is Aftermath.FATIGUED and not self.until

    @property
    def needs_a_weapon(self) -> bool:
        return Flag.MAGIC_WEAPON in self.flags or Flag.ON_A_WEAPON in self.flags

    @property
    def source(self) -> tuple[str, str]:
        """Effects of one source never add up."""
        return self.family, "" if self.family else names.key(self.name)

"""A character as it is stored."""

from enum import StrEnum
from typing import Annotated, Any

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Label, Name, Rating, SmallInt, Snowflake, Tally
from bot.core.value import Value, replace, taking_fields_of
from bot.model.defenses import Defenses
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.health import Health, InjuryState
from bot.model.imported import LastImport
from bot.model.item import Item
from bot.model.job import Job, Made
from bot.model.magic import Magic
from bot.model.skills import Ranks
from bot.model.stats import Bonuses, Scores, Size, Stat
from bot.model.use import Pending, Tactic
from bot.model.weapon import Weapon
from bot.model.who import Source

RANKS_PER_HIT_DIE = {4: 1, 6: 2, 8: 3, 10: 4, 12: 5}


class StaminaUse(StrEnum):
    ASK = "ask"
    ALWAYS = "always"
    WHEN_STAGGERED = "when_staggered"
    NEVER = "never"


class ClassFigures(Value, frozen=True):
    """What a class from another book was said to give."""

    name: Name
    hit_die: Annotated[int, Meta(ge=4, le=12)]
    attack_quarters: Annotated[int, Meta(ge=2, le=4)]  # Of a point of base attack, for each level.
    good_saves: Annotated[tuple[Stat, ...], Meta(max_length=3)] = ()


class Feat(Value, frozen=True):
    name: Name
    choice: Label = ""  # In lower case: the longsword of Weapon Focus (longsword).

    @property
    def written(self) -> str:
        return self.name + f" ({self.choice})" * bool(self.choice)


class HitDie(Value, frozen=True):
    """A level that was gained in play: what is left to choose of it, and what was chosen and would go with it."""

    class_name: Name
    face: Annotated[int, Meta(ge=1, le=12)]
    skill_points: limits.Amount = 0
    feats_left: Rating = 0
    bonus_feats_left: Rating = 0
    scores_left: Rating = 0
    feats: Annotated[tuple[Feat, ...], Meta(max_length=5)] = ()
    ranks: Annotated[tuple[Ranks, ...], Meta(max_length=limits.SKILLS)] = ()
    score: Stat | None = None


class Levels(Value, frozen=True):
    """The defaults stand for levels that were never given."""

    text: Label = "level 1"
    level: Annotated[int, Meta(ge=1, le=limits.LEVEL)] = 1
    stamina_ranks: Annotated[int, Meta(ge=0, le=5 * limits.LEVEL)] = 0
    classes: Annotated[tuple[tuple[Name, limits.Score], ...], Meta(max_length=30)] = ()
    # What stood in brackets, by class and in lower case: domains, a specialist, favoured enemies, a combat style.
    options: Annotated[tuple[tuple[Name, Name], ...], Meta(max_length=30)] = ()
    unlisted: Annotated[tuple[ClassFigures, ...], Meta(max_length=30)] = ()

    def options_of(self, class_name: str) -> tuple[str, ...]:
        return tuple(option for name, option in self.options if name == class_name)

    def of(self, class_name: str) -> int:
        return sum(level for name, level in self.classes if name == class_name)


class LastHit(Value, frozen=True):
    """What a later hit must match to join its incident."""

    source: Source = ""
    turn: Snowflake | None = None


class LastAttack(Value, frozen=True):
    """For a panel to propose again."""

    target: Tally | None = None
    full: bool = True
    tactics: Annotated[tuple[Tactic, ...], Meta(max_length=len(Tactic))] = ()


class CauseOfDeath(Value, frozen=True):
    """What a grave would say, should they die of what they have now."""

    damage: Tally = 0
    source: Source = ""
    other: Label = ""  # Where it is not damage.


class Character(Value, frozen=True, kw_only=True):
    id: Tally
    name: Name
    max_hp: Annotated[int, Meta(ge=1, le=limits.HIT_POINTS)] | None = None
    levels: Levels = Levels()
    size: Size | None = None
    creature_type: Label = ""
    subtypes: Annotated[tuple[Label, ...], Meta(max_length=20)] = ()
    race: Label = ""  # In lower case. Only the SRD's seven bring figures.
    alignment: Annotated[str, Meta(pattern="^[LNC]?[GNE]?$")] = ""  # LG, N or, where only so much is known, E.
    monster: Label = ""  # The listed creature that they were made from.
    powers: Annotated[tuple[limits.Note, ...], Meta(max_length=20)] = ()  # A pasted block's, as rows of powers.txt.
    built: bool = False  # Every part is known, so saves and AC need no typed total.
    feats: Annotated[tuple[Feat, ...], Meta(max_length=limits.FEATS)] = ()
    ranks: Annotated[tuple[Ranks, ...], Meta(max_length=limits.SKILLS)] = ()
    hit_dice: Annotated[tuple[HitDie, ...], Meta(max_length=limits.LEVEL)] = ()  # Of the latest levels, in order.
    xp: Annotated[int, Meta(ge=0, le=limits.EXPERIENCE)] | None = None  # None is not tracked.
    printed: Bonuses = ()  # The parts that a stat block or a sheet tool's file gives.
    remainders: Bonuses = ()  # Of the totals that were typed or imported, less the parts known then.
    abilities: Scores = ()
    defenses: Defenses = Defenses()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=limits.WEAPONS)] = ()
    armor: Rating = 0
    magic: Magic = Magic()
    unliving: bool = False
    stamina_use: StaminaUse = StaminaUse.ASK
    last_import: LastImport | None = None

    owner: Snowflake | None = None
    active: bool = False
    npc: bool = False
    away: bool = False
    hidden: bool = False  # An NPC of whom players see no trace.
    summoned: bool = False
    acts_with: Tally | None = None  # The character whose turn they share.

    health: Health = Health()
    stamp: Snowflake = 0  # The action that last changed `health`. Save buttons name it.
    acted: Snowflake = 0  # The last action that was their own. A panel names it, so that it acts once.
    last_hit: LastHit = LastHit()
    cause: CauseOfDeath = CauseOfDeath()
    last_weapon: Label = ""
    last_attack: LastAttack = LastAttack()
    power_attack: Rating = 0  # The last that they chose, for a panel to propose.
    dodging: Tally | None = None  # Whom they last attacked, if they have Dodge.
    pending: Annotated[tuple[Pending, ...], Meta(max_length=limits.PENDING)] = ()
    effects: Annotated[tuple[Effect, ...], Meta(max_length=limits.EFFECTS)] = ()

    gold: Tally | None = None
    jobs: Annotated[tuple[Job, ...], Meta(max_length=limits.JOBS)] = ()
    made: Annotated[tuple[Made, ...], Meta(max_length=limits.FINISHED_ITEMS)] = ()
    craft_bonuses: Annotated[tuple[tuple[Name, SmallInt], ...], Meta(max_length=limits.TRADES)] = ()
    saved_days: Tally = 0
    # Open jobs may finish into a pack that has filled up meanwhile, with two kinds of item each at most.
    items: Annotated[tuple[Item, ...], Meta(max_length=limits.ITEMS + 2 * limits.JOBS)] = ()
    quotes_taken: Annotated[tuple[Snowflake, ...], Meta(max_length=limits.QUOTES)] = ()

    @property
    def dead(self) -> bool:
        return self.health.condition is InjuryState.DEAD

    @property
    def dying(self) -> bool:
        return self.health.condition is InjuryState.DYING

    @property
    def waiting(self) -> bool:
        return bool(self.health.due)

    @property
    def with_the_party(self) -> bool:
        return not self.npc or self.owner is not None

    @property
    def doses(self) -> list[Effect]:
        """What is to happen to them within rounds, such as a poison's second save."""
        return [effect for effect in self.effects if effect.pending and effect.unit == 1]

    def has_flag(self, flag: Flag) -> bool:
        return bool(self.effects) and any(flag in effect.flags for effect in self.effects)

    def with_effect(self, old: Effect, new: Effect) -> "Character":
        return replace(self, effects=tuple(new if each is old else each for each in self.effects))

    @taking_fields_of(Health)
    def with_health(self, **changes: Any) -> "Character":
        return replace(self, health=replace(self.health, **changes))

    def unaffected(self) -> "Character":
        """The sheet alone, with no effects and no wounds."""
        return replace(self, effects=(), health=Health())

"""What the rest of the game may ask of an injury system."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from bot.core import kinds
from bot.core.value import Value
from bot.model.character import Character
from bot.model.defenses import Trait
from bot.model.effect_template import Flag
from bot.model.health import DueSave, HitPoints, InjuryState, Ladder, Rest
from bot.model.settings import Settings
from bot.model.stats import SaveKind, Stat
from bot.rules.damage import protections
from bot.rules.stats import figures
from bot.rules.stats.abilities import at_zero
from bot.rules.stats.stacking import Breakdown

HEALING_PER_LEVEL = {Rest.MINUTES: 0, Rest.NIGHT: 1, Rest.DAY: 2}
_HOURS = {Rest.MINUTES: 0, Rest.NIGHT: 8, Rest.DAY: 24}


class Wound(Value, frozen=True, kw_only=True):
    """One hit of at least 1 point, after defences."""

    lethal: int = 0
    nonlethal: int = 0
    joins_incident: bool = False
    flat_footed: bool = False
    fighting: bool = False
    strain: bool = False

    @property
    def damage(self) -> int:
        return self.lethal + self.nonlethal


@dataclass(frozen=True)
class Fiat:
    """What a GM's override sets."""

    condition: InjuryState | None = None
    hp: int | None = None
    damage: int | None = None
    stamina: int | None = None
    temporary: int | None = None


class InjurySystem(ABC):
    """Methods take a character and return the changed one. Saves are queued in `health.due`, never rolled."""

    title: ClassVar[str]
    caution: ClassVar[str] = ""
    conditions: ClassVar[tuple[InjuryState, ...]]
    check_kinds: ClassVar[tuple[SaveKind, ...]]
    pools_incidents: ClassVar[bool] = False
    saves_read_damage: ClassVar[bool] = True  # If `resolve` never does, the odds have far fewer states to follow.

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def missing(self, character: Character) -> str | None:
        """The option this system needs and the character lacks."""
        return None

    def condition(self, character: Character) -> InjuryState:
        if _is_sound(character):
            return InjuryState.HEALTHY
        condition = self._from_wounds(character)
        return InjuryState.UNCONSCIOUS if is_senseless(character) and condition.conscious else condition

    def kept_up_by(self, character: Character) -> Trait | None:
        """The trait that keeps them conscious where others would not be."""
        return None

    def is_conscious(self, character: Character) -> bool:
        if _is_sound(character):
            return True
        if character.dead:
            return False
        return self.condition(character).conscious or (character.dying and bool(self.kept_up_by(character)))

    def is_helpless(self, character: Character) -> bool:
        return not _is_sound(character) and (
            not self.is_conscious(character)
            or character.has_flag(Flag.HELPLESS)
            or at_zero(character, Stat.STR, Stat.DEX)
        )

    def pays_for_strain(self, character: Character) -> bool:
        return self.condition(character) is InjuryState.DISABLED

    def has_one_action(self, character: Character) -> bool:
        """A standard action or a move, and so no full round."""
        return self.pays_for_strain(character)

    def maximum_hp(self, character: Character) -> int:
        """With Constitution and negative levels counted in. 0 in a system that has none."""
        return 0

    def rebalance(self, before: Character, after: Character) -> Character:
        """What comes of a change to abilities or negative levels, from damage or from an effect."""
        return after.with_health(condition=InjuryState.DEAD) if fatal_loss(after) else after

    def mend(self, character: Character, *, in_full: bool = False) -> Character:
        """A round of fast healing and regeneration, or all that they can do."""
        held, health = protections.of(character), character.health
        if held.fast_healing:
            character = self.heal(character, health.damage + health.nonlethal if in_full else held.fast_healing)
        if held.regeneration and (nonlethal := character.health.nonlethal):
            character = self._regenerate(character, nonlethal if in_full else min(nonlethal, held.regeneration.amount))
        return character

    def rest(self, character: Character, length: Rest, hours: int | None = None) -> Character:
        """`hours` is all the time that passes, where that is longer than the rest."""
        rate, before = HEALING_PER_LEVEL[length] * protections.heals_by_rest(character), character
        losses = ((kind, lost - rate * (kind in kinds.ABILITY_DAMAGE)) for kind, lost in character.health.losses)
        character = self.rebalance(before, character.with_health(losses=tuple(each for each in losses if each[1] > 0)))
        level = max(1, character.levels.level - character.health.lost(kinds.NEGATIVE_LEVELS))
        character = self.mend(character, in_full=True)
        bruised = max(0, character.health.nonlethal - _HOURS[length] * level)
        if protections.heals_by_the_hour(character):
            hours = hours or _HOURS[length]
            return self._rest(character, hours * level, max(0, bruised - (12 * hours - _HOURS[length]) * level))
        return self._rest(character, rate * level, bruised)

    def grant_temporary(self, character: Character, amount: int, effect: str = "") -> Character:
        higher = amount >= character.health.temporary
        return character.with_health(temporary=amount, temporary_from=effect) if higher else character

    def penalty(self, character: Character) -> int:
        """Added to every d20 the character rolls."""
        return 0

    def stat(self, character: Character, key: Stat, **circumstances: Any) -> Breakdown:
        """A d20's bonus, with what their wounds do to it."""
        if circumstances.get("stated") is None:
            figures.require(character, key, circumstances.get("speciality", ""))
        helpless = key is Stat.REF and self.is_helpless(character)
        at = figures.Circumstances(wounds=self.penalty(character), helpless=helpless, **circumstances)
        return figures.stat(character, key, at)

    def dying_save(self, character: Character) -> DueSave | None:
        """The save that the character's next turn calls for."""
        return None

    def stamina_left(self, character: Character) -> int:
        return 0

    def conform(self, before: Character, after: Character) -> Character:
        """Keep health meaningful once a sheet or the settings have changed."""
        return after

    @abstractmethod
    def coherent(self, character: Character) -> bool:
        """Whether a living character's condition and numbers can go together."""

    @abstractmethod
    def gauge(self, character: Character) -> HitPoints | Ladder: ...

    @abstractmethod
    def take(self, character: Character, wound: Wound) -> Character: ...

    @abstractmethod
    def resolve(self, character: Character, check: DueSave, margin: int) -> Character:
        """What a save does. A margin of 0 or more is a success, naturals already counted.

        Margins with the same result must form one unbroken range: the odds rely on it.
        """

    @abstractmethod
    def heal(self, character: Character, amount: int) -> Character: ...

    @abstractmethod
    def healing_to_recover(self, character: Character) -> int:
        """The least healing that would lift them out of their condition; 0 if they are healthy."""

    @abstractmethod
    def override(self, character: Character, fiat: Fiat) -> Character: ...

    def _from_wounds(self, character: Character) -> InjuryState:
        return character.health.condition

    @abstractmethod
    def _regenerate(self, character: Character, nonlethal: int) -> Character: ...

    @abstractmethod
    def _rest(self, character: Character, healing: int, nonlethal: int) -> Character:
        """With no healing, it is a rest of a few minutes. `nonlethal` is what the hours leave of that damage."""


def _is_sound(character: Character) -> bool:
    """The usual case, and the question most often asked."""
    health = character.health
    return health.condition is InjuryState.HEALTHY and not (health.nonlethal or health.losses or character.effects)


def is_senseless(character: Character) -> bool:
    if not (character.effects or character.health.losses):
        return False
    return character.has_flag(Flag.UNCONSCIOUS) or at_zero(character, Stat.INT, Stat.WIS, Stat.CHA)


def fatal_loss(character: Character) -> str | None:
    """What they have lost that nobody lives without, as a grave would say it."""
    if at_zero(character, Stat.CON):
        return "the loss of all Constitution"
    return "negative levels" if character.health.lost(kinds.NEGATIVE_LEVELS) >= character.levels.level else None


def has_no_last_breath(character: Character) -> bool:
    """Destroyed, dispersed or sent back, where others fall."""
    return character.unliving or character.summoned or protections.has(character, Trait.SWARM)

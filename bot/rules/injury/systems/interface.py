"""What the rest of the game may ask of an injury system."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from bot.model.character import Character
from bot.model.health import Check, CheckKind, Condition, HitPoints, Ladder, Rest
from bot.model.settings import Settings

HEALING_PER_LEVEL = {Rest.MINUTES: 0, Rest.NIGHT: 1, Rest.DAY: 2}


@dataclass(frozen=True, kw_only=True)
class Wound:
    """One hit of at least 1 point, after damage reduction."""

    damage: int
    nonlethal: bool = False
    joins_incident: bool = False
    flat_footed: bool = False
    fighting: bool = False
    strain: bool = False


@dataclass(frozen=True)
class Fiat:
    """What a GM's override sets."""

    condition: Condition | None = None
    hp: int | None = None
    damage: int | None = None
    stamina: int | None = None


class InjurySystem(ABC):
    """Methods take a character and return the changed one. Saves are queued in `health.due`, never rolled."""

    title: ClassVar[str]
    caution: ClassVar[str] = ""
    conditions: ClassVar[tuple[Condition, ...]]
    check_kinds: ClassVar[tuple[CheckKind, ...]]
    save_ends_the_blow: ClassVar[bool] = False
    pools_incidents: ClassVar[bool] = False

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def missing(self, character: Character) -> str | None:
        """The option this system needs and the character lacks."""
        return None

    def condition(self, character: Character) -> Condition:
        return character.health.condition

    def penalty(self, character: Character) -> int:
        """Added to every d20 the character rolls."""
        return 0

    def dying_save(self, character: Character) -> Check | None:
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
    def resolve(self, character: Character, check: Check, margin: int) -> Character:
        """What a save does. A margin of 0 or more is a success, naturals already counted.

        Margins with the same result must form one unbroken range: the odds rely on it.
        """

    @abstractmethod
    def heal(self, character: Character, amount: int) -> Character: ...

    @abstractmethod
    def grant_temporary(self, character: Character, amount: int) -> Character: ...

    @abstractmethod
    def rest(self, character: Character, length: Rest) -> Character: ...

    @abstractmethod
    def override(self, character: Character, fiat: Fiat) -> Character: ...

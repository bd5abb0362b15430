"""An effect on a character, as it is stored."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core import limits, names
from bot.core.limits import Label, Name, Note, Rating, Snowflake, Tally
from bot.core.value import Value
from bot.model.defenses import Defenses
from bot.model.stats import Modifier
from bot.model.weapon import Poison

ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600}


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


class Until(StrEnum):
    """An end that is not counted in rounds."""

    FIGHT_ENDS = "fight_ends"
    RESTED = "rested"


class Aftermath(StrEnum):
    FATIGUED = "fatigued"
    WINDED = "winded"


Modifiers = Annotated[tuple[Modifier, ...], Meta(max_length=limits.MODIFIERS)]


class Effect(Value, frozen=True, kw_only=True):
    """In a fight, its rounds count from `since_round`, at the place in the order where it began."""

    name: Name
    modifiers: Modifiers = ()
    flags: Annotated[tuple[Flag, ...], Meta(max_length=10)] = ()
    defenses: Defenses = Defenses()
    rounds: Annotated[int, Meta(ge=1, le=limits.ROUNDS)] | None = None
    since_round: Tally = 1
    since_slot: Tally | None = None
    dose: Poison | None = None  # A poison whose second save comes as the effect ends.
    stamp: Snowflake = 0  # The action that gave the dose. Its button names it.

    until: Until | None = None
    aftermath: Aftermath | None = None
    family: Label = ""  # Forms of one thing, such as the degrees of fear.
    rank: Rating = 0  # Its degree in the family.
    only: Label = ""  # When it is meant to count, which the bot cannot tell.
    unapplied: Note = ""

    by: Snowflake | None = None  # The member who put it there. Events never hold it.
    public: bool = False  # Its figures are no secret, even on an NPC.
    secret_rounds: bool = False  # On an NPC, they would give away a score or a level.

    @property
    def tires(self) -> bool:
        """Whether it is a rage, which leaves fatigue behind, as opposed to exhaustion that eases into it."""
        return self.aftermath is Aftermath.FATIGUED and not self.until

    @property
    def source(self) -> tuple[str, str]:
        """Effects of one source never add up."""
        return self.family, "" if self.family else names.key(self.name)

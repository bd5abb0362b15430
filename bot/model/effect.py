"""An effect on a character, as it is stored."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Name, Snowflake, Tally
from bot.core.value import Value
from bot.model.defenses import Defenses
from bot.model.stats import Modifier
from bot.model.weapon import Poison


class Flag(StrEnum):
    FLAT_FOOTED = "flat_footed"
    UNSEEN = "unseen"  # Their targets are caught as if flat-footed.
    NO_DEX = "no_dex"
    HELPLESS = "helpless"
    NO_ACTIONS = "no_actions"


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

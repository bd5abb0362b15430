"""An action as someone uses it: who asks, on whom and how, and what is kept when it has to wait."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Label, SmallInt, Snowflake, Tally
from bot.core.value import Value, replace
from bot.model.action import Action, Labels, Steps
from bot.model.weapon import DamageParts
from bot.model.who import Source

_Ids = Annotated[tuple[Tally, ...], Meta(max_length=limits.CHARACTERS + limits.HIDDEN_NPCS)]


class User(Value, frozen=True):
    """The member who asks. With no id it is the rules themselves, or a member who has been forgotten."""

    id: Snowflake | None = None
    is_gm: bool = False

    def speaks_for(self, owner: int | None) -> bool:
        return self.is_gm or (owner is not None and owner == self.id)


class Tactic(StrEnum):
    CHARGE = "charge"
    FLANKING = "flanking"
    DEFENSIVE = "defensive"
    SMITE = "smite"
    RAPID_SHOT = "rapid shot"
    POINT_BLANK = "point blank"
    INTO_MELEE = "into melee"
    COVER = "cover"
    FLURRY = "flurry"
    TWO_WEAPONS = "two weapons"
    TWO_HANDS = "two hands"
    OPPORTUNITY = "opportunity"


class Situation(Value, frozen=True, kw_only=True):
    """What the players say of this one use."""

    faces: Annotated[tuple[Annotated[int, Meta(ge=1, le=20)], ...], Meta(max_length=2 * limits.SWINGS)] = ()
    modifier: SmallInt = 0
    extra: DamageParts = ()
    qualities: Labels = ()
    tactics: Annotated[tuple[Tactic, ...], Meta(max_length=len(Tactic))] = ()
    power: limits.Rating | None = None  # Power Attack. None is as they have set it this round.
    expertise: limits.Rating = 0
    overruled: bool = False  # A GM lets them do what a condition forbids.
    flat_footed: bool = False
    touch: bool = False
    nonlethal: bool | None = None  # None is as the weapon deals it.
    same_incident: bool = False
    in_a_fight: bool = False  # For a power: the odds work on a table that has no fight of its own.
    saved: _Ids = ()  # Elsewhere.
    unreached: _Ids = ()  # By an action's allowance.
    ac: limits.Signed | None = None  # Given by the target's player, where the sheet has none.
    weapon: Label | None = None  # For an effect that belongs to one.


class Use(Value, frozen=True):
    action: Action
    targets: _Ids = ()
    user: User = User(is_gm=True)
    actor: Tally | None = None
    situation: Situation = Situation()
    source: Source = ""
    secret: bool = False  # Its DCs and dice are among an NPC's numbers.
    allowed: bool = False  # By the target's player.
    resumed: bool = False

    def with_steps(self, steps: Steps) -> "Use":
        return replace(self, action=replace(self.action, steps=steps))


class Waits(StrEnum):
    SAVE = "save"
    TIME = "time"
    LEAVE = "leave"
    AC = "ac"
    TARGET = "target"
    CHECK = "check"  # For its player to roll.


class Pending(Value, frozen=True):
    """A use that has paused, with the steps that it has left and their figures fixed.

    A due save or a timed effect holds the one that waits for it. Any other is held by whoever it concerns.
    """

    use: Use
    waits: Waits
    stamp: Snowflake  # The command that left it, which its buttons name.

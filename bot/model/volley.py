"""An attack that is under way, or what is left of one."""

from typing import Annotated

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Bonus, Label, Name, Snowflake, Tally
from bot.core.value import Value
from bot.model.die import Die
from bot.model.weapon import Parts, Strike


class Swing(Value, frozen=True):
    """One attack roll's worth of a strike. Its dice are kept if they were rolled before the AC was known."""

    strike: Strike
    die: Die | None = None
    confirmation: Die | None = None


class Volley(Value, frozen=True, kw_only=True):
    weapon: Name
    swings: Annotated[tuple[Swing, ...], Meta(min_length=1, max_length=limits.SWINGS)]
    full: bool = False
    faces: Annotated[tuple[Annotated[int, Meta(ge=1, le=20)], ...], Meta(max_length=2 * limits.SWINGS)] = ()
    modifier: Bonus = 0
    extra: Parts = ()
    qualities: Annotated[tuple[Label, ...], Meta(max_length=20)] = ()
    flat_footed: bool = False
    touch: bool = False
    nonlethal: bool | None = None  # None is as the weapon deals it.
    coup_de_grace: bool = False

    stamp: Snowflake = 0  # The action that left it. Its buttons name it.
    awaiting: Tally | None = None  # The target whose AC somebody has to give.

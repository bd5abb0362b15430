"""Damage on its way to one target."""

from typing import Annotated

from msgspec import Meta

from bot.core import limits
from bot.core.dice import Hit
from bot.core.limits import Label
from bot.core.value import Value
from bot.model.weapon import SaveForHalf


class Blow(Value, frozen=True, kw_only=True):
    hits: Annotated[tuple[Hit, ...], Meta(min_length=1, max_length=limits.ROLLS)]
    save: SaveForHalf | None = None  # With a DC of 0, the saves were made away from the bot.
    halved: bool = False  # The save was a success.
    nonlethal: bool = False
    ignore_dr: bool = False
    flat_footed: bool = False
    source: Label = ""
    same_incident: bool = False

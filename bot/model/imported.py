"""What a character's file said when it was last read. The next import takes only what differs from it."""

from typing import Annotated

from msgspec import Meta

from bot.core import limits
from bot.core.limits import Label
from bot.core.value import Value
from bot.model.defenses import Defenses
from bot.model.item import Item
from bot.model.magic import MOST_KNOWN
from bot.model.weapon import Weapon


class LastImport(Value, frozen=True, kw_only=True):
    figures: Annotated[tuple[tuple[Label, Label], ...], Meta(max_length=400)] = ()  # By name, as written.
    feats: Annotated[tuple[tuple[Label, Label], ...], Meta(max_length=limits.FEATS)] = ()  # With their choices.
    defenses: Defenses = Defenses()
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=limits.WEAPONS)] = ()
    items: Annotated[tuple[Item, ...], Meta(max_length=limits.ITEMS)] = ()
    spells: Annotated[tuple[Label, ...], Meta(max_length=MOST_KNOWN)] = ()  # As keys.

"""The statistics that rolls are built on, and what changes them."""

from enum import StrEnum

from bot.core.limits import Bonus, Label, Signed
from bot.core.value import Value


class Stat(StrEnum):
    FORT = "fort"
    INIT = "init"
    HEAL = "heal"
    CRAFT = "craft"
    ROLL = "roll"  # A d20 whose purpose the bot is not told.


class Modifier(Value, frozen=True):
    target: Stat
    amount: Bonus
    type: Label = ""  # Empty is untyped.


class Share(Value, frozen=True):
    """One source's part in a total."""

    source: Label
    amount: Signed

"""A die as it fell, and what was added to it."""

from enum import StrEnum

from bot.core.limits import Signed, Tally
from bot.core.value import Value
from bot.model.stats import Bonuses


class Way(StrEnum):
    ROLLED = "rolled"
    ENTERED = "entered"
    TAKEN = "taken"


class Die(Value, frozen=True):
    face: Tally
    bonus: Signed = 0
    penalty: Signed = 0
    way: Way = Way.ROLLED
    changes: Bonuses = ()  # What in the bonus is not the sheet's own.

    @property
    def total(self) -> int:
        return self.face + self.bonus + self.penalty

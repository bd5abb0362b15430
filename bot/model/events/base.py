"""What every event is made of."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta

from bot.core.limits import Name, Signed, Tally
from bot.core.value import Value
from bot.model.character import Character
from bot.model.stats import Share


class Who(Value, frozen=True):
    id: Tally
    name: Name
    npc: bool = False


def who(character: Character) -> Who:
    return Who(character.id, character.name, character.npc)


class Way(StrEnum):
    ROLLED = "rolled"
    ENTERED = "entered"
    TAKEN = "taken"


class Die(Value, frozen=True):
    face: Tally
    bonus: Signed = 0
    penalty: Signed = 0
    way: Way = Way.ROLLED
    shares: Annotated[tuple[Share, ...], Meta(max_length=300)] = ()  # What in the bonus is not the sheet's own.

    @property
    def total(self) -> int:
        return self.face + self.bonus + self.penalty


class Happening(Value, frozen=True, tag_field="event", tag="untagged"):
    """Each event gives its own tag, which is stored for good, so its class is free to be renamed or moved."""


class Personal(Happening, frozen=True):
    """An event about one character."""

    who: Who

"""What every event is made of."""

from bot.core.value import Value
from bot.model.character import Character
from bot.model.who import Who


def who(character: Character) -> Who:
    return Who(character.id, character.name, character.npc, character.hidden)


class Happening(Value, frozen=True, tag_field="event", tag="untagged"):
    """Each event gives its own tag, which is stored for good, so its class is free to be renamed or moved."""


class Personal(Happening, frozen=True):
    """An event about one character."""

    who: Who

"""A character as an event, a wound or a grave remembers them, since they may be gone when it is read."""

from bot.core import names
from bot.core.limits import Label, Name, Tally
from bot.core.value import Value


class Who(Value, frozen=True):
    id: Tally
    name: Name
    npc: bool = False
    hidden: bool = False


# What dealt a wound: a character, or words such as "a falling rock". The empty text is unknown.
Source = Who | Label


def name_of(source: Source) -> str:
    return source.name if isinstance(source, Who) else source


def is_same(one: Source, other: Source) -> bool:
    if isinstance(one, Who) and isinstance(other, Who):
        return one.id == other.id
    return names.key(name_of(one)) == names.key(name_of(other))

"""Taking a name out of the places that say who dealt a blow, which hold it as text and with no id."""

from collections.abc import Collection
from typing import TypeVar, cast

from msgspec import structs

from bot.core import names
from bot.core.value import Value, replace
from bot.model.blow import Blow
from bot.model.character import CauseOfDeath, Character, LastHit
from bot.model.events.injury import Died, Struck
from bot.model.health import Check

_Held = TypeVar("_Held")

_NAMING: dict[type, tuple[str, ...]] = {
    Blow: ("source",),
    CauseOfDeath: ("source", "other"),
    Check: ("against",),
    Died: ("source", "other_cause"),
    LastHit: ("source",),
    Struck: ("source",),
}


def without(keys: Collection[str], held: _Held) -> _Held:
    """Wherever in it they lie. `keys` are as `names.key` gives them. What names none of them is returned itself."""
    if isinstance(held, tuple):
        items = tuple(without(keys, each) for each in held)
        return held if items == held else cast("_Held", items)
    if not isinstance(held, Value):
        return held
    naming, changes = _NAMING.get(type(held), ()), {}
    for field in held.__struct_fields__:
        was = getattr(held, field)
        now = "" if field in naming and names.key(was) in keys else without(keys, was)
        if now != was:
            changes[field] = now
    return structs.replace(held, **changes) if changes else held


def unblaming(keys: Collection[str], character: Character) -> Character:
    """As `without`, sparing the walk through a whole sheet."""
    held = character.health, character.last_hit, character.cause, character.unused
    health, last_hit, cause, unused = without(keys, held)
    return replace(character, health=health, last_hit=last_hit, cause=cause, unused=unused)

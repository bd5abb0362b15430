"""Taking forgotten characters out of the places that say who dealt a wound."""

from collections.abc import Collection
from typing import TypeVar, cast

from msgspec import structs

from bot.core import names
from bot.core.value import Value
from bot.model.stats import Bonus
from bot.model.who import Who

_Held = TypeVar("_Held")


def without(ids: Collection[int], keys: Collection[str], held: _Held) -> _Held:
    """Wherever in it they lie. `keys` are for names that were only typed. What has neither is returned itself."""
    if isinstance(held, tuple):
        items = tuple(without(ids, keys, each) for each in held)
        return held if items == held else cast("_Held", items)
    if not isinstance(held, Value) or isinstance(held, Bonus):
        return held
    changes = {}
    for field in held.__struct_fields__:
        was = getattr(held, field)
        theirs = field == "source" and (was.id in ids if isinstance(was, Who) else names.key(was) in keys)
        if (now := "" if theirs else without(ids, keys, was)) != was:
            changes[field] = now
    return structs.replace(held, **changes) if changes else held

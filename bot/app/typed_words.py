"""What a member typed, found in their log entries and taken out wherever it has spread.

Fields are known by their names, so that a new event with a `source` or a `reason` is covered as well.
"""

from collections.abc import Collection, Iterator, Mapping
from enum import Enum
from itertools import count
from typing import TypeVar, cast

from msgspec import structs

from bot.core import names
from bot.core.value import Value
from bot.model.action import Action
from bot.model.effect_template import EffectTemplate
from bot.model.events.combat import EffectEnded
from bot.model.events.roster import Imported
from bot.model.events.treasure import GoldMoved
from bot.model.stats import Bonus
from bot.model.who import Who
from bot.srd import effects
from bot.store import documents

_Held = TypeVar("_Held")

REMARK, SOURCE, EFFECT, CHARACTER = "remark", "source", "effect", "character"
_REMARKS = ("comment", "reason")
_TYPED_INTO = (*_REMARKS, "source", "name")
_SOURCES = ("source", "against", "other", "other_cause")
_ECHOES_OF_EFFECTS = ("replaced", "rival", "because", "temporary_from")
_STAND_IN = "Unnamed effect"


def words_in(held: object) -> Iterator[tuple[str, str]]:
    """Each with its kind. The names of characters come too, since a source that is one is not the typist's own."""
    if isinstance(held, tuple):
        for each in held:
            yield from words_in(each)
    elif isinstance(held, Who):
        yield CHARACTER, held.name
    elif isinstance(held, Value) and not isinstance(held, Bonus | Imported | EffectEnded):
        for field in held.__struct_fields__:
            value = getattr(held, field)
            if type(value) is not str:
                yield from words_in(value)
            elif value and field in _TYPED_INTO and (kind := _kind_of(held, field)):
                yield kind, value


class TypedWords:
    def __init__(self, theirs: Collection[tuple[str, str]] = (), everyones: Collection[tuple[str, str]] = ()) -> None:
        cast_list = {names.key(word) for kind, word in everyones if kind == CHARACTER}
        labels = sorted(word for kind, word in theirs if kind == EFFECT and _is_own_name(word))
        # Numbered, since effects of one name do not add up.
        free = (name for number in count(1) if (EFFECT, name := f"{_STAND_IN} {number}") not in everyones)
        self._effects = dict(zip(labels, free, strict=False))
        sources = (word for kind, word in theirs if kind == SOURCE and names.key(word) not in cast_list)
        self._sources = dict.fromkeys(sources, "") | self._effects
        self._remarks = dict.fromkeys((word for kind, word in theirs if kind == REMARK), "")
        self._as_stored = [documents.encoded(word).encode() for word in self._sources]

    def have_spread_to(self, text: bytes) -> bool:
        return any(word in text for word in self._as_stored)

    def without(self, held: _Held, *, remarks: bool = False, swaps: Mapping[str, str] | None = None) -> _Held:
        """What holds none of them is returned itself."""
        if isinstance(held, str):
            return cast("_Held", swaps.get(held, held)) if swaps and not isinstance(held, Enum) else held
        if isinstance(held, tuple):
            items = tuple(self.without(each, remarks=remarks, swaps=swaps) for each in held)
            return held if items == held else cast("_Held", items)
        if not isinstance(held, Value):
            return held
        by_kind = {EFFECT: self._effects, SOURCE: self._sources, REMARK: self._remarks if remarks else {}}
        changes = {}
        for field in held.__struct_fields__:
            echoes = field in _ECHOES_OF_EFFECTS or (field == "name" and isinstance(held, Action))
            was, kind = getattr(held, field), EFFECT if echoes else _kind_of(held, field)
            if (now := self.without(was, remarks=remarks, swaps=by_kind.get(kind))) != was:
                changes[field] = now
        return structs.replace(held, **changes) if changes else held


def _kind_of(held: Value, field: str) -> str:
    if field in _REMARKS:
        return "" if isinstance(held, GoldMoved) and held.told_by_another else REMARK
    if field == "name" and isinstance(held, EffectTemplate | EffectEnded):
        return EFFECT
    return SOURCE if field in _SOURCES else ""


def _is_own_name(effect: str) -> bool:
    return effects.proper_name(effect) != effect and not effect.startswith(_STAND_IN)

"""What a member typed, found in their log entries and taken out wherever it has spread.

Fields are known by their names, so that a new event with a `source` or a `reason` is covered as well.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from enum import Enum
from itertools import count
from typing import TypeVar, cast

from msgspec import structs

from bot.core import names
from bot.core.value import Value, replace
from bot.model.action import Action, ExtraDice, Note
from bot.model.character import Character
from bot.model.cost import EffectUse
from bot.model.effect_template import EffectTemplate, Ward
from bot.model.events.combat import EffectEnded
from bot.model.events.powers import Awaited, Noted, Recurred, SpellDefined, Used
from bot.model.events.roster import Imported
from bot.model.events.treasure import GoldMoved
from bot.model.stats import Bonus
from bot.model.table import Table
from bot.model.weapon import Attack
from bot.model.who import Who
from bot.srd import effects
from bot.store import documents

_Held = TypeVar("_Held")

REMARK, SOURCE, EFFECT, CHARACTER, SPELL, NOTE = "remark", "source", "effect", "character", "spell", "note"
_REMARKS = ("comment", "reason")
_TYPED_INTO = (*_REMARKS, "source", "name")
_SOURCES = ("source", "against", "other", "other_cause")
_ECHOES_OF_EFFECTS = ("replaced", "rival", "because", "temporary_from", "effect")
_ECHOES_OF_SPELLS = ("spell", "spells", "by", "what", "strike", "action", "descriptors")
_NAMED_AFTER_THEIR_ACTION = Action | Used | Awaited | Recurred | Attack | EffectUse
_NOBODYS_WORDS = Ward | ExtraDice  # What these are against is a kind of thing, which a source may happen to spell.
_A_SPELL, _A_NOTE = "Unnamed spell", "is affected"
_STAND_IN = "Unnamed effect"


def words_in(held: object) -> Iterator[tuple[str, str]]:
    """Each with its kind. The names of characters come too, since a source that is one is not the typist's own."""
    if isinstance(held, tuple):
        for each in held:
            yield from words_in(each)
    elif isinstance(held, Who):
        yield CHARACTER, held.name
    elif isinstance(held, SpellDefined):
        yield from [(SPELL, held.spell)] * (held.how != "removed")
    elif isinstance(held, Noted | Note):
        yield NOTE, held.text
    elif isinstance(held, Value) and not isinstance(held, Bonus | Imported | EffectEnded):
        for field in held.__struct_fields__:
            value = getattr(held, field)
            if type(value) is not str:
                yield from words_in(value)
            elif value and field in _TYPED_INTO and (kind := _kind_of(held, field)):
                yield kind, value


def is_a_form_of(spell: str, name: str) -> bool:
    """Such as Empowered frost lance ×2."""
    return bool(
        re.fullmatch(rf"(?:\w+(?:ed|ll|nt) (?:\d+ )?)*{re.escape(spell)}(?: ×\d+| \(.*\))?", name, re.IGNORECASE)
    )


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
        self._notes = dict.fromkeys((word for kind, word in theirs if kind == NOTE), _A_NOTE)
        self._spells = {word for kind, word in theirs if kind == SPELL}
        self._as_stored = [documents.encoded(word).encode() for word in (*self._sources, *self._notes)]
        # Metamagic goes before a spell's name, and puts its first letter in lower case.
        self._as_stored += [documents.encoded(word[1:] or word).encode()[1:-1] for word in self._spells]

    def have_spread_to(self, text: bytes) -> bool:
        return any(word in text for word in self._as_stored)

    def out_of(self, table: Table) -> Table:
        """Their spells go from the table's list and from everyone's. What those have done stays, without their name."""
        spells = tuple(each for each in table.spells if each.name not in self._spells)
        return self.without(replace(table, spells=spells, characters=tuple(map(self._unlearnt, table.characters))))

    def _unlearnt(self, character: Character) -> Character:
        known = tuple(each for each in character.magic.known if each[1] not in self._spells)
        prepared = tuple(each for each in character.magic.prepared if each.spell not in self._spells)
        return replace(character, magic=replace(character.magic, known=known, prepared=prepared))

    def _unnamed(self, held: _Held) -> _Held:
        if isinstance(held, tuple):
            return cast("_Held", tuple(map(self._unnamed, held)))
        theirs = isinstance(held, str) and any(is_a_form_of(each, held) for each in self._spells)
        return cast("_Held", _A_SPELL) if theirs else held

    def without(self, held: _Held, *, remarks: bool = False, swaps: Mapping[str, str] | None = None) -> _Held:
        """What holds none of them is returned itself."""
        if isinstance(held, str):
            return cast("_Held", swaps.get(held, held)) if swaps and not isinstance(held, Enum) else held
        if isinstance(held, tuple):
            items = tuple(self.without(each, remarks=remarks, swaps=swaps) for each in held)
            return held if items == held else cast("_Held", items)
        if not isinstance(held, Value):
            return held
        by_kind = {
            EFFECT: self._effects,
            SOURCE: self._sources,
            REMARK: self._remarks if remarks else {},
            NOTE: self._notes,
        }
        changes = {}
        for field in held.__struct_fields__:
            echoes = field in _ECHOES_OF_EFFECTS or (field == "name" and isinstance(held, _NAMED_AFTER_THEIR_ACTION))
            was, kind = getattr(held, field), EFFECT if echoes else _kind_of(held, field)
            now = self._unnamed(was) if self._spells and (kind or field in _ECHOES_OF_SPELLS) else was
            if (now := self.without(now, remarks=remarks, swaps=by_kind.get(kind))) != was:
                changes[field] = now
        return structs.replace(held, **changes) if changes else held


def _kind_of(held: Value, field: str) -> str:
    if field in _REMARKS:
        return "" if isinstance(held, GoldMoved) and held.told_by_another else REMARK
    if field == "name" and isinstance(held, EffectTemplate | EffectEnded):
        return EFFECT
    if field == "text" and isinstance(held, Noted | Note):
        return NOTE
    return SOURCE if field in _SOURCES and not isinstance(held, _NOBODYS_WORDS) else ""


def _is_own_name(effect: str) -> bool:
    return effects.proper_name(effect) != effect and not effect.startswith(_STAND_IN)

"""Spells a day: how many slots someone has of each sort, what is in them, and what is left."""

from functools import cache, lru_cache
from typing import NamedTuple

from bot.core import kinds, numbers
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.magic import MOST_SLOTS, Magic, Slot
from bot.rules.magic import casters
from bot.rules.stats import abilities
from bot.srd.index import csv_rows


class Pool(NamedTuple):
    """The slots of one class, level and sort."""

    empty: Slot
    total: int
    left: int
    ready: tuple[Slot, ...]  # What is prepared and not yet cast. It is more than `left` once slots are lost.

    @property
    def open(self) -> int:
        return max(0, self.left - len(self.ready))


def ordinal(level: int) -> str:
    return numbers.ordinal(level) if level else "0"


def label(level: int) -> str:
    """Where it stands beside a count, and a bare 0 would read as none."""
    return numbers.ordinal(level) if level else "cantrip"


def named(actor: Character, slot: Slot) -> str:
    whose = f"{slot.class_name} " * (len(casters.of(actor)) > 1)
    return f"{ordinal(slot.level)}-level {whose}{f'{sort_of(slot)} ' * slot.special}slots"


def sort_of(slot: Slot) -> str:
    return "domain" if slot.class_name == "cleric" else "school"


@cache
def _tables() -> dict[tuple[str, str], list[dict[int, int]]]:
    found: dict[tuple[str, str], list[dict[int, int]]] = {}
    for row in csv_rows("spell_slots.csv"):
        by_level = {level: int(row[str(level)]) for level in range(10) if row[str(level)]}
        found.setdefault((row["class"], row["table"]), []).append(by_level)
    return found


def _row(caster: casters.Caster, table: str) -> dict[int, int]:
    """Past its last level a class gains no more."""
    return _tables()[caster.name, table][: caster.level][-1]


def bonus_spells(score: int | None, level: int) -> int:
    modifier = 0 if score is None else abilities.modifier(score)
    return 1 + (modifier - level) // 4 if 0 < level <= modifier else 0


def most_known(caster: casters.Caster, level: int) -> int:
    """For a spontaneous caster, who knows nothing of a level that they have no slot of."""
    return _row(caster, "known").get(level, 0) if Slot(caster.name, level) in totals(caster) else 0


def totals(caster: casters.Caster) -> dict[Slot, int]:
    found = {}
    for level, count in _row(caster, "per_day").items():
        doubled = level in caster.doubled and caster.is_arcane
        if total := count * (1 + doubled) + bonus_spells(caster.lasting_score, level):
            found[Slot(caster.name, level)] = total
        if caster.school or (caster.name == "cleric" and level):
            found[Slot(caster.name, level, special=True)] = 1
    return found


def pools(actor: Character) -> tuple[Pool, ...]:
    return _pools(casters.of(actor), actor.magic, actor.health.lost(kinds.NEGATIVE_LEVELS))


@lru_cache(maxsize=64)
def _pools(classes: tuple[casters.Caster, ...], magic: Magic, negative_levels: int) -> tuple[Pool, ...]:
    found = [_pool(empty, total, magic) for each in classes for empty, total in totals(each).items()]
    # Each negative level takes one of the highest slots that are left.
    for index, pool in sorted(enumerate(found), key=lambda each: -each[1].empty.level):
        lost = min(negative_levels, pool.left)
        found[index], negative_levels = pool._replace(left=pool.left - lost), negative_levels - lost
    return tuple(found)


def _pool(empty: Slot, total: int, magic: Magic) -> Pool:
    ready, spent = ([each for each in held if emptied(each) == empty] for held in (magic.prepared, magic.spent))
    for each in spent:
        if each in ready:
            ready.remove(each)
    return Pool(empty, total, max(0, total - len(spent)), tuple(ready))


def emptied(slot: Slot) -> Slot:
    return Slot(slot.class_name, slot.level, slot.special)


def spend(actor: Character, slot: Slot) -> tuple[Character, int]:
    """Returns the caster, and how many slots of that sort are left."""
    pool = next((each for each in pools(actor) if each.empty == emptied(slot)), None)
    if not (pool and pool.left and (slot in pool.ready if slot.spell else pool.open)):
        raise Refusal(f"{actor.name} no longer has the slot for that spell.")
    spent = (*actor.magic.spent, slot)[-2 * MOST_SLOTS :]
    return replace(actor, magic=replace(actor.magic, spent=spent)), pool.left - 1

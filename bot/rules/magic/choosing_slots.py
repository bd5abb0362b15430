"""Which slot pays for a spell, or why none can."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.core import names
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.magic import Slot
from bot.model.spell import Spell
from bot.rules.magic import casters, shaping, slots
from bot.srd import spells


class HigherSlotOffered(Refusal):
    def __init__(self, message: str, level: int) -> None:
        super().__init__(message)
        self.level = level


class Source(NamedTuple):
    """A slot that could pay for a spell, and how many times."""

    way: casters.Way
    slot: Slot
    castings: int
    higher: bool  # The slot is higher than the spell needs, and the spell was not prepared in it.
    converted: bool = False  # It takes the place of a prepared spell, as a cleric's cure does.


def sources(
    pools: Iterable[slots.Pool], ways: Sequence[casters.Way], spell: Spell, shaped: shaping.Shaping
) -> list[Source]:
    """The best first: a prepared copy, then the slot that is of least use for anything else."""
    found = [each for way in ways for each in _of_one_way(pools, way, spell, shaped)]
    found.sort(key=_cost)
    return found


def _cost(source: Source) -> tuple[int, ...]:
    slot = source.slot
    first = (source.higher * slot.level, source.converted, not slot.spell)
    return (*first, slot.level, -source.way.caster.caster_level, not slot.special)


def _of_one_way(
    pools: Iterable[slots.Pool], way: casters.Way, spell: Spell, shaped: shaping.Shaping
) -> Iterator[Source]:
    needed, written = shaped.slot(way.level), shaped.written(way.level)
    for pool in pools:
        empty = pool.empty
        if empty.level < needed or not pool.left or empty.class_name != way.caster.name:
            continue
        if not way.fits(special=empty.special):
            continue
        higher = empty.level > needed
        copies = [each for each in pool.ready if (each.spell, each.metamagic) == (spell.name, written)]
        if copies:
            yield Source(way, copies[0], min(len(copies), pool.left), higher=False)
        if higher and not shaped.higher_slot:
            continue
        if pool.open:
            yield Source(way, empty, pool.open, higher)
        others = [each for each in pool.ready if each not in copies]
        if others and not empty.special and casters.converts_to(way.caster, spell):
            yield Source(way, others[-1], max(0, pool.left - pool.open - len(copies)), higher, converted=True)


def open_ways(actor: Character, spell: Spell, shaped: shaping.Shaping) -> list[casters.Way]:
    """The ways in which they could cast it, given a slot. If there are none, the refusal says why."""
    return list(_open_ways(actor.name, casters.of(actor), spell, shaped))


@lru_cache(maxsize=64)
def _open_ways(
    name: str, classes: tuple[casters.Caster, ...], spell: Spell, shaped: shaping.Shaping
) -> tuple[casters.Way, ...]:
    if not classes:
        raise Refusal(
            f"{name} has no spells of their own. Set levels with /character edit, like wizard 5, "
            "or give caster_level to cast with no slot."
        )
    listed = [way for each in classes for way in casters.on_the_list(each, spell)]
    if not listed:
        raise Refusal(_not_listed(classes, spell))
    reasons = [_why_not(name, way, spell, shaped) for way in listed]
    if all(reasons):
        raise Refusal(reasons[0])
    return tuple(way for way, reason in zip(listed, reasons, strict=True) if not reason)


def _not_listed(classes: Sequence[casters.Caster], spell: Spell) -> str:
    lists = names.listed((each.name for each in classes), "or")
    unnamed = any(each.name == "cleric" and not each.domains for each in classes)
    domain = next((each for each in spells.levels_of(spell) if unnamed and not each.islower()), None)
    hint = f" If they have the domain, put it in levels, like cleric 5 ({domain})." if domain else ""
    return f"{spell.name} is not on the {lists} list.{hint} /cast with caster_level casts it with no slot."


def _why_not(name: str, way: casters.Way, spell: Spell, shaped: shaping.Shaping) -> str | None:
    caster = way.caster
    if reason := casters.forbidden(caster, spell):
        return reason
    if not casters.knows(way, spell):
        where = "in {}'s book" if caster.name == "wizard" else "among {}'s spells known"
        return f"{spell.name} is not {where.format(name)}. /spell learn adds it."
    if reason := shaping.why_not(shaped, spell, way.level, caster.name, spontaneous=caster.name in casters.SPONTANEOUS):
        return reason
    needed, level = shaped.slot(way.level), shaped.level(way.level)
    if all(each.level < needed for each in slots.totals(caster)):
        unknown = f" Their {casters.ABILITY[caster.name].capitalize()} is unknown: set abilities with /character edit."
        shaped_name = shaping.in_a_name(shaped.written(way.level), spell.name)
        return f"{shaped_name} needs a slot of level {needed}, and {name} has none." + unknown * (caster.score is None)
    if not caster.can_reach(level):
        ability = casters.ABILITY[caster.name].capitalize()
        return f"A spell of level {level} needs {ability} {10 + level}, and {name} has {caster.score}."
    return None


def source(actor: Character, spell: Spell, shaped: shaping.Shaping) -> Source:
    ways, pools = open_ways(actor, spell, shaped), slots.pools(actor)
    best = next(iter(sources(pools, ways, spell, shaped._replace(higher_slot=True))), None)
    if best and (shaped.higher_slot or not best.higher):
        return best
    needed = min(shaped.slot(way.level) for way in ways)
    sort = "domain " * (not any(way.ordinary for way in ways))
    message = f"{actor.name} has no {slots.ordinal(needed)}-level {sort}slot left for {spell.name}."
    ready = [each for pool in pools if pool.left for each in pool.ready]
    if forms := {shaping.in_a_name(each.metamagic, each.spell): 0 for each in ready if each.spell == spell.name}:
        message += f" They have prepared {names.listed(forms)}."
    elif any(each.level == needed for each in ready):
        message += " What is left holds other spells: /spell prepare changes that."
    if best:
        raise HigherSlotOffered(message, best.slot.level)
    raise Refusal(f"{message} A night's rest brings slots back.")

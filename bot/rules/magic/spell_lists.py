"""Preparing, learning and forgetting spells, and a table's own."""

from collections import Counter
from collections.abc import Iterable, Sequence

from bot.core import names
from bot.core.numbers import plural
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.powers import ListChanged, SpellDefined
from bot.model.magic import MOST_KNOWN, MOST_SLOTS, Slot
from bot.model.spell import MOST_DEFINED, Spell
from bot.model.table import Table
from bot.parse.spell_lists import Entry
from bot.rules.magic import casters, casting, choosing_slots, shaping, slots
from bot.rules.play import Play
from bot.srd import spells

_SPECIAL = ("domain", "school", "d")


def prepare(play: Play, actor: Character, entries: Sequence[Entry]) -> None:
    """Replaces their list. The spell with the fewest slots that can hold it is placed first."""
    preparing = [each for each in casters.of(actor) if each.name not in casters.SPONTANEOUS]
    if not preparing and (entries or not actor.magic.prepared):
        cure = "/spell learn sets what they know." if casters.of(actor) else "Set levels with /character edit."
        raise Refusal(f"{actor.name} has no class that prepares spells. {cure}")
    room = {slot: total for each in preparing for slot, total in slots.totals(each).items()}
    wanted = [fitting for each in entries for fitting in [_slots_for(play.table, actor, each, room)] * each.copies]
    if len(wanted) > MOST_SLOTS:
        raise Refusal(f"That is past the limit of {MOST_SLOTS} prepared spells.")
    placed: dict[int, Slot] = {}
    for place, fitting in sorted(enumerate(wanted), key=lambda each: len(each[1])):
        slot = next((each for each in fitting if room[slots.emptied(each)]), None)
        if slot is None:
            raise Refusal(_no_room(actor, fitting[-1]))
        room[slots.emptied(slot)] -= 1
        placed[place] = slot
    prepared = tuple(placed[each] for each in sorted(placed))
    play.put(replace(actor, magic=replace(actor.magic, prepared=prepared)))
    play.emit(ListChanged(who(actor), "prepares", counted(prepared)))


def within_reach(table: Table, classes: Iterable[casters.Caster]) -> list[str]:
    """The spells of which those classes have a slot, the highest first."""
    highest = {each: max((slot.level for slot in slots.totals(each)), default=-1) for each in classes}
    found = casters.repertoire(tuple(highest), table.spells)
    return [spell.name for spell, ways in found if any(way.level <= highest[way.caster] for way in ways)]


def counted(prepared: Iterable[Slot]) -> tuple[str, ...]:
    copies = Counter(shaping.in_a_name(each.metamagic, each.spell) for each in prepared)
    return tuple(name + f" ×{count}" * (count > 1) for name, count in copies.items())


def _slots_for(table: Table, actor: Character, entry: Entry, room: dict[Slot, int]) -> list[Slot]:
    spell, shaped = casting.named(table, entry.text)
    shaping.refuse_unless_allowed(actor, spell, shaped)
    ways = _of_the_named_class(choosing_slots.open_ways(actor, spell, shaped), entry, _SPECIAL)
    special = any(each in _SPECIAL for each in entry.words)
    found = [
        replace(empty, spell=spell.name, metamagic=shaped.written(way.level))
        for way in ways
        for empty in room
        if empty.class_name == way.caster.name
        and way.fits(special=empty.special)
        and (empty.special or not special)
        and empty.level == (entry.slot_level or shaped.slot(way.level)) >= shaped.slot(way.level)
    ]
    if not found:
        raise Refusal(f"{actor.name} has no such slot to prepare {spell.name} in. /spell list shows their slots.")
    return sorted(dict.fromkeys(found), key=lambda each: (each.level, not each.special))


def _of_the_named_class(ways: list[casters.Way], entry: Entry, others: Sequence[str] = ()) -> list[casters.Way]:
    named = [each for each in entry.words if each not in others]
    if unknown := [each for each in named if each not in casters.ABILITY]:
        raise Refusal(
            f"I cannot read {names.quoted(unknown[0])} after {names.quoted(entry.text)}. "
            "A bracket names a class or, when preparing, domain or a slot like 3rd."
        )
    return [each for each in ways if not named or each.caster.name in named]


def _no_room(actor: Character, slot: Slot) -> str:
    higher = f" To use a higher one, write {slot.spell} ({slots.ordinal(slot.level + 1)})."
    full = f"That is more than {actor.name}'s {slots.named(actor, slot)} hold: {slot.spell} does not fit."
    return full + higher * (Slot(slot.class_name, slot.level + 1) in (each.empty for each in slots.pools(actor)))


def learn(play: Play, actor: Character, entries: Sequence[Entry]) -> None:
    learners = [each for each in casters.of(actor) if each.name in (*casters.SPONTANEOUS, "wizard")]
    if not learners:
        raise Refusal(f"Only a wizard, sorcerer, bard or assassin keeps a list of spells, and {actor.name} is none.")
    known, learnt = list(actor.magic.known), []
    for entry in entries:
        spell = spells.find(entry.text, play.table.spells)
        ways = _of_the_named_class([way for each in learners for way in casters.on_the_list(each, spell)], entry)
        if not ways:
            raise Refusal(f"{spell.name} is not on the {names.listed((e.name for e in learners), 'or')} list.")
        if any((way.caster.name, spell.name) in known for way in ways):
            continue
        reasons = [_why_not_learn(play.table, actor, way, spell, known) for way in ways]
        if all(reasons):
            raise Refusal(reasons[0])
        known.append((ways[reasons.index(None)].caster.name, spell.name))
        learnt.append(spell.name)
    if not learnt:
        raise Refusal(f"{actor.name} knows that already." if entries else "Name the spells, like sleep, shield.")
    if len(known) > MOST_KNOWN:
        raise Refusal(f"That is past the limit of {MOST_KNOWN} spells known.")
    play.put(replace(actor, magic=replace(actor.magic, known=tuple(known))))
    play.emit(ListChanged(who(actor), "learns", tuple(learnt)))


def _why_not_learn(
    table: Table, actor: Character, way: casters.Way, spell: Spell, known: Sequence[tuple[str, str]]
) -> str | None:
    caster = way.caster
    if (reason := casters.forbidden(caster, spell)) or caster.name == "wizard":
        return reason
    most = slots.most_known(caster, way.level)
    if len(known_by_level(table.spells, caster.name, known).get(way.level, ())) < most:
        return None
    limit = f"{plural(most, 'spell')} of level {way.level}"
    return f"{actor.name} can know {limit}, so there is no room for {spell.name}." + " Use /spell forget." * bool(most)


def known_by_level(defined: Sequence[Spell], class_name: str, known: Sequence[tuple[str, str]]) -> dict[int, list[str]]:
    found: dict[int, list[str]] = {}
    for spell in filter(None, (spells.exact(name, defined) for each, name in known if each == class_name)):
        found.setdefault(spells.levels_of(spell).get(class_name, spell.level), []).append(spell.name)
    return found


def forget(play: Play, actor: Character, spell: Spell) -> None:
    holders = {class_name for class_name, name in actor.magic.known if name == spell.name}
    if not holders:
        raise Refusal(f"{spell.name} is not among the spells that {actor.name} has learnt. /spell list shows them.")
    play.put(_without(actor, spell, holders))
    play.emit(ListChanged(who(actor), "forgets", (spell.name,)))


def _without(actor: Character, spell: Spell, classes: Iterable[str]) -> Character:
    gone = {(each, spell.name) for each in classes}
    known = tuple(each for each in actor.magic.known if each not in gone)
    prepared = tuple(each for each in actor.magic.prepared if (each.class_name, each.spell) not in gone)
    return replace(actor, magic=replace(actor.magic, known=known, prepared=prepared))


def define(play: Play, spell: Spell) -> Spell:
    """One of the same name is replaced, and keeps the spelling that characters' lists have."""
    old = spells.exact(spell.name, play.table.spells)
    others = tuple(each for each in play.table.spells if each != old)
    if len(others) >= MOST_DEFINED:
        raise Refusal(f"This table is at the limit of {MOST_DEFINED} spells of its own. Use /spell forget first.")
    spell = replace(spell, name=old.name) if old else spell
    play.update(spells=(*others, spell))
    if old:
        lost = dict(old.levels).keys() - dict(spell.levels).keys()
        moved = {name for name, _ in {*old.levels} - {*spell.levels}} - lost
        for each in play.table.characters:
            kept = _without(each, spell, lost)
            prepared = _without(kept, spell, moved).magic.prepared
            play.put(replace(kept, magic=replace(kept.magic, prepared=prepared)))
    play.emit(SpellDefined(spell.name, "changed" if old else "added"))
    return spell


def undefine(play: Play, spell: Spell) -> None:
    play.update(
        spells=tuple(each for each in play.table.spells if each != spell),
        characters=tuple(_without(each, spell, casters.ABILITY) for each in play.table.characters),
    )
    play.emit(SpellDefined(spell.name, "removed"))

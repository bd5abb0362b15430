"""A record's parts and totals, written on a sheet so that each total shows as the file gives it."""

from collections.abc import Iterator
from typing import Any

from bot.core import limits, names
from bot.core.value import replace
from bot.model.character import Character
from bot.model.item import Item
from bot.model.magic import MOST_KNOWN, Slot
from bot.model.stats import ABILITIES, Scores, Stat
from bot.model.table import Table
from bot.rules.character.record import Entry, ListedSpell, Record, Skip
from bot.rules.magic import casters, slots
from bot.rules.stats import abilities, classes, creature, skills, totals
from bot.srd import spells

TOTALS = ("fort", "ref", "will", "init", "heal_skill", "ac", "base_attack", "grapple")
PARTS = ("levels", "defenses", "unliving", "race", "alignment", "xp", "gold", "feats")
_KEEP_A_LIST = (*casters.SPONTANEOUS, "wizard")


def written_on(held: Character, record: Record, items: tuple[Item, ...]) -> Character:
    """What the record lacks stays as it is. What is equipped among `items` is inside its figures."""
    given: dict[str, Any] = {name: value for name in PARTS if (value := getattr(record, name)) not in (None, ())}
    parts = replace(held, items=items, **given)
    if record.size and record.size is not creature.own_size(parts):
        parts = replace(parts, size=record.size)
    scores = dict(scores_of(held)) | dict(record.abilities)
    parts = replace(parts, abilities=tuple((a, _bare(parts, a, scores[a])) for a in ABILITIES if a in scores))
    ranks = {each.skill: each for each in (*held.ranks, *record.ranks)}
    if max_hp := record.max_hp or abilities.hit_points_as_worn(held):
        max_hp = max(1, min(limits.HIT_POINTS, max_hp - abilities.from_worn_con(parts)))
    after = totals.edited(
        held,
        **given,
        **{name: total for name in TOTALS if (total := getattr(record, name)) is not None},
        items=items,
        size=parts.size,
        abilities=parts.abilities,
        max_hp=max_hp,
        ranks=tuple(ranks[each] for each in sorted(ranks))[: limits.SKILLS],
        built=held.built and classes.are_known(parts.levels),
        hit_dice=held.hit_dice if parts.levels.classes == held.levels.classes else (),
    )
    # A tool prints every skill. One that the parts explain needs no total of its own.
    after = totals.without_skills(after, [skill for skill, _ in record.skills])
    return totals.with_skills(
        after,
        {
            skill: total
            for skill, total in record.skills
            if not (skills.is_known(after, skill) and skills.may_try(after, skill))
            or totals.of_skill(after, skill) != total
        },
    )


def scores_of(character: Character) -> Scores:
    """As a sheet prints them, with what is worn."""
    return tuple((each, abilities.own_score(character, each)) for each, _ in character.abilities)


def _bare(character: Character, ability: Stat, score: int | None) -> int | None:
    """A printed score, less what their items add to it."""
    worn = sum(each.amount for each in abilities.from_items(character, ability))
    return score and max(1, min(limits.SCORE, score - worn))


def with_spells(table: Table, sheet: Character, record: Record) -> tuple[Character, Record]:
    """A list that the file gives replaces theirs, and slots stay spent. The record then says what found no place."""
    room = {slot: total for each in casters.of(sheet) for slot, total in slots.totals(each).items()}
    known: list[tuple[str, str]] = []
    wanted: list[list[Slot]] = []
    unplaced, unlisted = [], []
    for listed in record.spells:
        spell = spells.exact(listed.name, table.spells)
        name = spell.name if spell else listed.name
        theirs = [each for each in casters.of(sheet) if listed.class_name in ("", each.name)]
        ways = [way for each in theirs for way in casters.on_the_list(each, spell)] if spell else []
        caster = ways[0].caster if ways else theirs[0] if len(theirs) == 1 else None
        if caster is None:
            unplaced.append(name)
        elif listed.prepared and caster.name not in casters.SPONTANEOUS:
            wanted += [list(_slots_for(listed, name, caster.name, ways))] * listed.prepared
            if not wanted[-1]:
                unplaced.append(name)
        elif caster.name in _KEEP_A_LIST:
            known.append((caster.name, name))
        else:
            continue  # A cleric knows the whole list.
        if not spell:
            unlisted.append(name)
    prepared = []
    for fitting in sorted(filter(None, wanted), key=len):
        if slot := next((each for each in fitting if room.get(slots.emptied(each))), None):
            room[slots.emptied(slot)] -= 1
            prepared.append(slot)
        else:
            unplaced.append(fitting[0].spell)
    if any(name == "wizard" for name, _ in known):
        known += ((each.class_name, each.spell) for each in prepared if each.class_name == "wizard")
    magic = replace(
        sheet.magic,
        known=tuple(dict.fromkeys(known))[:MOST_KNOWN] or sheet.magic.known,
        prepared=tuple(sorted(prepared, key=lambda each: each.level)) or sheet.magic.prepared,
    )
    why = "no class or slot of theirs has room for that"
    skipped = [Skip(Entry.SPELLS, _some(unplaced), why)] if unplaced else []
    unlisted = [each for each in unlisted if each not in unplaced]
    notes = [f"Spells not in the SRD, kept as names until /spell define: {_some(unlisted)}."] if unlisted else []
    return replace(sheet, magic=magic), replace(
        record, skipped=(*record.skipped, *skipped), notes=(*record.notes, *notes)
    )


def _slots_for(listed: ListedSpell, name: str, class_name: str, ways: list[casters.Way]) -> Iterator[Slot]:
    """The file's own level is trusted, since it may be a domain's or a higher slot's. A special slot is tried first."""
    of_a_domain = listed.special and class_name == "cleric"
    for level in dict.fromkeys([listed.level] if listed.level is not None else [way.level for way in ways]):
        if listed.special or any(way.special for way in ways):
            yield Slot(class_name, level, special=True, spell=name)
        if not of_a_domain and (not ways or any(way.ordinary for way in ways)):
            yield Slot(class_name, level, spell=name)


def _some(listed: list[str]) -> str:
    return names.listed(dict.fromkeys(listed), most=4)

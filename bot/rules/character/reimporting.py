"""A second import. It takes what the file has changed since the last one, and keeps what was set in play."""

import zlib
from collections.abc import Iterator
from typing import Any

from bot.core import limits, names
from bot.core.value import replace
from bot.model.character import Character, Feat, Levels
from bot.model.events.attack import Armed
from bot.model.events.base import who
from bot.model.imported import LastImport
from bot.model.item import Item
from bot.model.magic import MOST_KNOWN
from bot.model.skills import Skill
from bot.model.stats import ArmorClass, Stat, ac_written
from bot.rules.character import changing, merging, progression, roster, transcribing
from bot.rules.character.record import Entry, Record, Skip
from bot.rules.crafting import checks
from bot.rules.play import Play, refuse_if_waiting
from bot.rules.stats import totals
from bot.srd import spells

_SINGLE = (*transcribing.TOTALS, "max_hp", "levels", "unliving", "race", "size", "alignment", "xp", "gold")
_OF_THE_TABLE = ("gold", "xp", "alignment", "spells")  # No level moves these.
_EDITED = ("name", "max_hp", "levels", "abilities", "defenses", "unliving", "race", "alignment", "xp", "gold", "feats")


def remembered(record: Record, last: LastImport | None = None) -> LastImport:
    """What this file lacks is remembered from the one before."""
    last = last or LastImport()
    figures = _figures(record)
    figures |= {name: written for name, written in last.figures if name not in figures}
    return LastImport(
        figures=tuple(figures.items())[:400],
        feats=tuple((each.name, each.choice) for each in record.feats) or last.feats,
        defenses=record.defenses or last.defenses,
        weapons=record.weapons or last.weapons,
        items=record.items or last.items,
        spells=tuple(dict.fromkeys(_spell_key(each.name) for each in record.spells))[:MOST_KNOWN] or last.spells,
    )


def _spell_key(name: str) -> str:
    spell = spells.exact(name)
    return names.key(spell.name if spell else name)[: limits.LABEL_LENGTH]


def _figures(record: Record) -> dict[str, str]:
    found: dict[str, Any] = {name: value for name in _SINGLE if (value := getattr(record, name)) is not None}
    found |= {str(ability): score for ability, score in record.abilities}
    found |= {skill.name: total for skill, total in record.skills}
    found |= {f"{each.skill.name} ranks": each.halves for each in record.ranks}
    found |= {Skill(Stat.CRAFT, trade).name: bonus for trade, bonus in record.craft_bonuses}
    for name, listed in (("spells", record.spells), ("prepared", [each for each in record.spells if each.prepared])):
        if listed:
            found[name] = zlib.crc32(repr(sorted(map(repr, map(tuple, listed)))).encode())
    return {name: _written(value) for name, value in found.items()}


def _written(value: object) -> str:
    if isinstance(value, ArmorClass):
        return ac_written(value)
    return value.text if isinstance(value, Levels) else str(value)


def update(play: Play, held: Character, record: Record) -> tuple[Record, tuple[str, ...]]:
    """Returns the record, with what found no room as skipped, and the names of the gear that counts on top of it."""
    refuse_if_waiting([held])
    last = held.last_import or LastImport()
    news = _news(held, record)
    items = merging.items(held.items, last.items, record.items) if record.items else held.items
    if len(items) > (room := max(limits.ITEMS, len(held.items))):
        full = Skip(Entry.GEAR, "The last items", f"a pack holds {limits.ITEMS} kinds")
        items, record = items[:room], replace(record, skipped=(*record.skipped, full))
    # A file's totals count the file's gear. So where both files list it, the totals are written with that gear on,
    # and the gear that play has changed is put on afterwards.
    apart = bool(last.items and record.items)
    bare = changing.moved(held, replace(held, items=_as_worn(last.items, held))) if apart else held
    after = transcribing.written_on(bare, news, _as_worn(record.items, held) if apart else items)
    weapons = merging.weapons(bare.weapons, last.weapons, record.weapons)
    after = replace(after, weapons=weapons[: limits.WEAPONS])
    after = changing.moved(after, replace(after, items=items))
    if news.spells:
        after, record = _with_spells(play, held, after, record)
    name = held.name if names.key(held.name) == names.key(record.name) else record.name
    _put(play, held, replace(after, name=name, last_import=remembered(record, last)))

    for trade, bonus in news.craft_bonuses:
        skilled, event = checks.with_bonus(play.get(held.id), trade, bonus)
        if event:
            play.put(skilled)
            play.emit(event)
    no_room = weapons[limits.WEAPONS :]
    why = f"a sheet holds {limits.WEAPONS} weapons"
    skipped = (*record.skipped, *(Skip(Entry.WEAPONS, names.quoted(each.name), why) for each in no_room))
    theirs = {merging.item_key(each) for each in record.items if each.equipped}
    on_top = [
        each.item for each in items if each.equipped and merging.slot_of(each) and merging.item_key(each) not in theirs
    ]
    return replace(record, skipped=skipped), tuple(on_top) if apart else ()


def _with_spells(play: Play, held: Character, sheet: Character, record: Record) -> tuple[Character, Record]:
    """What was learnt in play stays, and so does what was prepared, until the file prepares something else."""
    last = held.last_import or LastImport()
    joined = last.spells and not _levelled_twice(held, record)
    # A spell that was copied into the book is never lost from it.
    learnt = [e for e in held.magic.known if e[0] == "wizard" or (joined and _spell_key(e[1]) not in last.spells)]
    after, record = transcribing.with_spells(play.table, sheet, record)
    magic = replace(after.magic, known=tuple(dict.fromkeys((*after.magic.known, *learnt)))[:MOST_KNOWN])
    if sheet.magic.prepared and dict(last.figures).get("prepared") == _figures(record).get("prepared"):
        magic = replace(magic, prepared=sheet.magic.prepared)
    return replace(after, magic=magic), record


def _levelled_twice(held: Character, record: Record) -> bool:
    """A level was gained or lost both in play and in the file, whose account of it stands."""
    was = dict((held.last_import or LastImport()).figures).get("levels", held.levels.text)
    return record.levels is not None and was not in (record.levels.text, held.levels.text)


def _as_worn(listed: tuple[Item, ...], held: Character) -> tuple[Item, ...]:
    """A file's items, with whatever was typed for them in play."""
    own = {merging.item_key(each): each for each in held.items}
    return tuple(
        replace(own.get(merging.item_key(each), each), equipped=each.equipped, hands=each.hands) for each in listed
    )


def _news(held: Character, record: Record) -> Record:
    """The record without what the file has not changed, and with its lists joined to those that are held."""
    last = held.last_import or LastImport()
    was, now = dict(last.figures), _figures(record)
    same = {name for name, written in now.items() if was.get(name) == written}
    feats = merging.listed(held.feats, [Feat(*each) for each in last.feats], record.feats)[: limits.FEATS]
    if _levelled_twice(held, record):
        same, feats = same.intersection(_OF_THE_TABLE), record.feats
    if held.last_import is None:
        same |= {name for name in ("gold", "xp") if getattr(held, name) is not None}
    dropped: dict[str, Any] = dict.fromkeys(same.intersection(_SINGLE))
    news = replace(record, **dropped)
    defenses = record.defenses
    if defenses and any(each.entry is Entry.DEFENSES for each in record.skipped):
        defenses = replace(defenses, reductions=last.defenses.reductions)
    ac = totals.of(held).ac
    return replace(
        news,
        levels=news.levels and _fuller_levels(held.levels, news.levels),
        ac=_fuller_ac(ac, news.ac) if ac and news.ac else news.ac,
        defenses=defenses and merging.defenses(held.defenses, last.defenses, defenses),
        feats=feats if record.feats else (),
        abilities=tuple(each for each in record.abilities if each[0] not in same),
        ranks=tuple(each for each in record.ranks if f"{each.skill.name} ranks" not in same),
        skills=tuple(_skills(held, record, same)),
        craft_bonuses=tuple(each for each in record.craft_bonuses if Skill(Stat.CRAFT, each[0]).name not in same),
        spells=() if "spells" in same else record.spells,
    )


def _skills(held: Character, record: Record, same: set[str]) -> Iterator[tuple[Skill, int]]:
    """A total that the file has not changed stays as it stands, whatever new parts come with it."""
    last = held.last_import
    bare = replace(held, items=_as_worn(last.items, held)) if last and last.items and record.items else held
    return ((skill, totals.of_skill(bare, skill) if skill.name in same else total) for skill, total in record.skills)


def _fuller_levels(held: Levels, given: Levels) -> Levels:
    """A file does not wipe out the hit dice that someone typed for that level, nor domains that it does not list."""
    if held.level == given.level and held.stamina_ranks and not given.stamina_ranks:
        return held
    for name in (name for name, _ in given.classes if not given.options_of(name)):
        given = progression.with_options(given, name, held.options_of(name))
    return replace(given, unlisted=tuple(each for each in held.unlisted if given.of(each.name)))


def _fuller_ac(held: ArmorClass, given: ArmorClass) -> ArmorClass:
    """The other two stay only while the ordinary AC does, since they would be stale beside a new one."""
    if held.normal != given.normal:
        return given
    touch = held.touch if given.touch is None else given.touch
    return ArmorClass(given.normal, touch, held.flat_footed if given.flat_footed is None else given.flat_footed)


def _put(play: Play, held: Character, after: Character) -> None:
    """As an edit, so that hit points follow their maximum and the log and the ledger tell of it."""
    was, now = totals.of(held), totals.of(after)
    changes = {name: getattr(after, name) for name in _EDITED if getattr(after, name) != getattr(held, name)}
    start = totals.edited(after, **{name: getattr(held, name) for name in changes})
    typed = {each.stat for each in after.remainders}
    changes |= {
        name: getattr(now, name)
        for name in transcribing.TOTALS
        if getattr(now, name) != getattr(was, name) and name.removesuffix("_skill") in typed
    }
    if changes:
        roster.edit(play, start, changes | ({"max_hp": after.max_hp} if after.built and after.max_hp else {}))
    else:
        play.put(changing.conformed(play, held, after))
    if armed := tuple(each for each in after.weapons if each not in held.weapons):
        old = {names.key(each.name) for each in held.weapons}
        play.emit(Armed(who(after), armed, tuple(each.name for each in armed if names.key(each.name) in old)))

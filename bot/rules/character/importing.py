"""A record as a new character, or as the new figures of one who is already here."""

import re
from dataclasses import dataclass

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Trait
from bot.model.events.base import who
from bot.model.events.roster import Imported
from bot.rules.character import reimporting, roster, transcribing
from bot.rules.character.record import Entry, Record
from bot.rules.play import Play
from bot.rules.stats import totals

_LEVEL = re.compile(r"\W*(?:\b(?:l|lv|lvl|level)\.? ?[0-9]{1,2}|\b[0-9]{1,2}(?:st|nd|rd|th)(?:[ -]level)?)\W*$")


class Incomplete(Refusal):
    """A new character cannot do without these, so they are asked for."""

    def __init__(self, entries: tuple[Entry, ...]) -> None:
        super().__init__(f"That sheet lacks {names.listed(entries)}.")
        self.entries = entries


class SameButForALevel(Refusal):
    """Only whoever imports it can say whether it is that character again."""

    def __init__(self, held: Character) -> None:
        super().__init__(f"That may be {held.name} at another level.")
        self.id, self.name = held.id, held.name


@dataclass(frozen=True)
class Arrival:
    record: Record
    before: Character | None
    after: Character
    on_top: tuple[str, ...] = ()  # Worn since the last import, and not in the file's figures.


def bring_in(
    play: Play, record: Record, owner: int | None, *, npc: bool, by_gm: bool = False, same_as: int | None = None
) -> Arrival:
    """The caller has made sure that the member may act for `owner`, or for NPCs.

    `same_as` answers `SameButForALevel`: the id of the character to update, or 0 to make a new one.
    """
    # Only a GM, who alone imports NPCs, may learn that a hidden one has this name.
    known = play.table.characters if npc else play.table.in_view
    before = next((each for each in known if names.key(each.name) == names.key(record.name)), None)
    if before is None and same_as != 0:
        theirs = [each for each in known if _is_theirs(each, owner, npc=npc) and not (each.dead or each.summoned)]
        alike = [each for each in theirs if _stem(each.name, each.levels.level) == _stem(record.name, _level(record))]
        before = next((each for each in alike if each.id == same_as), None)
        if alike and before is None:
            raise SameButForALevel(max(alike, key=lambda each: (each.active, each.id)))
    on_top: tuple[str, ...] = ()
    if before is None:
        if not by_gm:
            roster.refuse_if_player_has_enough(play, owner)
        character, record = _create(play, record, owner, npc=npc)
    else:
        _refuse_unless_theirs(before, owner, npc=npc)
        character, (record, on_top) = before, reimporting.update(play, before, record)
    play.emit(Imported(who(play.get(character.id)), record.source))
    return Arrival(_with_flat_footed_told(record, play.get(character.id)), before, play.get(character.id), on_top)


def _with_flat_footed_told(record: Record, character: Character) -> Record:
    """Some tools print the figure without Dexterity, which one with uncanny dodge has only when they cannot move."""
    given, shown = record.ac, totals.of(character).ac
    if not (given and shown and Trait.UNCANNY_DODGE in character.defenses.traits):
        return record
    if shown.flat_footed == shown.normal and (given.flat_footed or given.normal) < given.normal:
        note = f"The sheet has flat-footed AC {given.flat_footed}, but uncanny dodge keeps it at {shown.normal}."
        return replace(record, notes=(*record.notes, note))
    return record


def _level(record: Record) -> int:
    return record.levels.level if record.levels else 0


def _stem(name: str, level: int) -> str:
    """A bare number is a level only if it is theirs, since Guard 2 is someone else than Guard 1."""
    return re.sub(rf"\W+{level}\)?$", "", _LEVEL.sub("", names.key(name))) or name


def _create(play: Play, record: Record, owner: int | None, *, npc: bool) -> tuple[Character, Record]:
    sheet = totals.entered(Character(id=0, name=record.name, weapons=record.weapons, owner=owner, npc=npc), init=0)
    sheet = replace(transcribing.written_on(sheet, record, record.items), craft_bonuses=record.craft_bonuses)
    is_lacking = {Entry.MAX_HP: play.system.missing(sheet), Entry.FORT: record.fort is None}
    if lacking := tuple(entry for entry, lacks in is_lacking.items() if lacks):
        raise Incomplete(lacking)
    sheet, record = transcribing.with_spells(play.table, sheet, record)
    return roster.create(play, replace(sheet, last_import=reimporting.remembered(record))), record


def _is_theirs(held: Character, owner: int | None, *, npc: bool) -> bool:
    return (held.npc and owner in (None, held.owner)) if npc else held.owner == owner


def _refuse_unless_theirs(held: Character, owner: int | None, *, npc: bool) -> None:
    if _is_theirs(held, owner, npc=npc):
        return
    if held.dead:
        cure = f"{roster.to_reuse_the_name(held)} Or give another name with the name option."
        raise Refusal(f"This table already has {held.name}, who is dead. {cure}")
    update = "with npc:True" if held.npc else "by naming their owner" if held.owner else "once they have an owner"
    raise Refusal(
        f"This table already has {held.name}. Give another name with the name option. A GM updates them {update}."
    )

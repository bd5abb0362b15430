"""A record as a new character, or as the new figures of one who is already here."""

from dataclasses import dataclass
from typing import Any

from msgspec import structs

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character, Levels
from bot.model.events.base import who
from bot.model.events.roster import Imported
from bot.model.stats import ABILITIES, ArmorClass
from bot.rules.character import roster, saved_weapons
from bot.rules.character.record import Entry, Record, Skip
from bot.rules.crafting import checks
from bot.rules.play import Play, refuse_if_waiting
from bot.rules.stats import totals

_AS_GIVEN = ("max_hp", "fort", "ref", "will", "init", "heal_skill", "levels", "ac", "defenses", "unliving")


class Incomplete(Refusal):
    """A new character cannot do without these, so they are asked for."""

    def __init__(self, entries: tuple[Entry, ...]) -> None:
        super().__init__(f"That sheet lacks {names.listed(entries)}.")
        self.entries = entries


@dataclass(frozen=True)
class Arrival:
    record: Record
    before: Character | None
    after: Character


def bring_in(play: Play, record: Record, owner: int | None, *, npc: bool, by_gm: bool = False) -> Arrival:
    """The caller has made sure that the member may act for `owner`, or for NPCs."""
    # Only a GM, who alone imports NPCs, may learn that a hidden one has this name.
    known = play.table.characters if npc else play.table.in_view
    before = next((each for each in known if names.key(each.name) == names.key(record.name)), None)
    if before is None:
        if not by_gm:
            roster.refuse_if_player_has_enough(play, owner)
        character = _create(play, record, owner, npc=npc)
    else:
        _refuse_unless_theirs(before, owner, npc=npc)
        character, record = before, _update(play, before, record)
    play.emit(Imported(who(character), record.source))
    return Arrival(record, before, play.get(character.id))


def _given(record: Record) -> dict[str, Any]:
    return {name: getattr(record, name) for name in _AS_GIVEN if getattr(record, name) is not None}


def _create(play: Play, record: Record, owner: int | None, *, npc: bool) -> Character:
    sheet = Character(
        id=0,
        name=record.name,
        abilities=record.abilities,
        weapons=record.weapons,
        craft_bonuses=record.craft_bonuses,
        gold=record.gold,
        owner=owner,
        npc=npc,
    )
    sheet = totals.edited(totals.entered(sheet, init=0), **_given(record))
    if lacking := (Entry.MAX_HP,) * bool(play.system.missing(sheet)) + (Entry.FORT,) * (record.fort is None):
        raise Incomplete(lacking)
    return roster.create(play, sheet)


def _refuse_unless_theirs(held: Character, owner: int | None, *, npc: bool) -> None:
    if (held.npc and owner in (None, held.owner)) if npc else held.owner == owner:
        return
    if held.dead:
        cure = f"{roster.to_reuse_the_name(held)} Or give another name with the name option."
        raise Refusal(f"This table already has {held.name}, who is dead. {cure}")
    update = "with npc:True" if held.npc else "by naming their owner" if held.owner else "once they have an owner"
    raise Refusal(
        f"This table already has {held.name}. Give another name with the name option. A GM updates them {update}."
    )


def _update(play: Play, character: Character, record: Record) -> Record:
    """What the file lacks stays as it is. Returns the record, with any weapon that found no room as skipped."""
    refuse_if_waiting([character])
    scores = dict(character.abilities) | dict(record.abilities)
    figures = _given(record) | {"abilities": tuple((each, scores[each]) for each in ABILITIES if each in scores)}
    if record.levels:
        figures["levels"] = _fuller_levels(character.levels, record.levels)
    held = structs.asdict(character) | structs.asdict(totals.of(character))
    if record.ac and held["ac"]:
        figures["ac"] = _fuller_ac(held["ac"], record.ac)
    if record.defenses and any(each.entry is Entry.DEFENSES for each in record.skipped):
        figures["defenses"] = replace(record.defenses, reductions=character.defenses.reductions)
    if changes := {name: value for name, value in figures.items() if value != held[name]}:
        roster.edit(play, character, changes)

    for trade, bonus in record.craft_bonuses:
        skilled, event = checks.with_bonus(play.get(character.id), trade, bonus)
        if event:
            play.put(skilled)
            play.emit(event)

    had = {names.key(each.name) for each in character.weapons}
    no_room = [each for each in record.weapons if names.key(each.name) not in had][limits.WEAPONS - len(had) :]
    taken = tuple(each for each in record.weapons if each not in no_room)
    if changed := [each for each in taken if each not in character.weapons]:
        saved_weapons.add(play, play.get(character.id), changed)
    why = f"a sheet holds {limits.WEAPONS} weapons"
    skipped = (*record.skipped, *(Skip(Entry.WEAPONS, names.quoted(each.name), why) for each in no_room))
    return replace(record, weapons=taken, skipped=skipped)


def _fuller_levels(held: Levels, given: Levels) -> Levels:
    """A bare level does not wipe out the hit dice that someone typed in for that same level."""
    return held if held.level == given.level and held.stamina_ranks and not given.stamina_ranks else given


def _fuller_ac(held: ArmorClass, given: ArmorClass) -> ArmorClass:
    """The other two stay only while the ordinary AC does, since they would be stale beside a new one."""
    if held.normal != given.normal:
        return given
    touch = held.touch if given.touch is None else given.touch
    return ArmorClass(given.normal, touch, held.flat_footed if given.flat_footed is None else given.flat_footed)

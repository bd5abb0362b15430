"""Undoing out of order: one character's last change, or the table's with the hidden left as they are."""

from collections.abc import Sequence, Set

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character, LastAttack
from bot.model.events import Event
from bot.model.events.base import Personal, who
from bot.model.events.injury import Standing
from bot.model.events.roster import TakenBack
from bot.model.events.treasure import TreasureEvent
from bot.model.table import Fight, InitiativeEntry, Table
from bot.rules import validate
from bot.rules.character import roster
from bot.rules.combat import turns
from bot.rules.play import Play


def concerned(before: Table, after: Table) -> set[int]:
    """The characters whom a change came to. Being chosen, or put aside for another, is no change to them."""
    was, now = ({each.id: each for each in table.characters} for table in (before, after))
    differing = (key for key in was.keys() & now.keys() if was[key] != now[key])
    return (was.keys() ^ now.keys()) | {key for key in differing if _gist_of(was[key]) != _gist_of(now[key])}


def retold(character_id: int, events: Sequence[Event]) -> Sequence[Event]:
    """What an undo for one character repeats of the change that it takes back."""
    theirs = _about(character_id, events)
    return [event for event in theirs if not isinstance(event, Standing | TakenBack | TreasureEvent)][:20]


def _about(character_id: int, events: Sequence[Event]) -> list[Event]:
    return [event for event in events if isinstance(event, Personal) and event.who.id == character_id]


def one_character(
    play: Play, character: Character, before: Table, after: Table, events: Sequence[Event]
) -> Sequence[Event]:
    """`before` and `after` are the table on either side of the last change to them, which `events` tell.

    Returns those of the events that it has told again, as taken back.
    """
    was, name, was_up = before.character(character.id), character.name, character in play.table.all_acting
    # What a character came with may leave with them.
    then = after.character(character.id) or character
    moved = any(isinstance(event, TreasureEvent) for event in _about(character.id, events))
    if was and (moved or (was.gold, was.items) != (then.gold, then.items)):
        raise Refusal(
            f"The last change to {name} moved gold or items, so taking it back for them alone could make or destroy "
            "some. Use /undo with no character, or set it right with /gold and /item."
        )
    if (before.day, before.settings, before.fight is None) != (after.day, after.settings, after.fight is None) or (
        after.settings.system is not play.settings.system
    ):
        raise Refusal(
            f"The last change to {name} is bound up with the calendar, the settings or a fight's start or end. "
            "Use /undo with no character, or /gm override."
        )
    told = retold(character.id, events)
    for event in (TakenBack(who(character)), *told):
        play.emit(event)
    if was is None:
        roster.delete(play, [character])
        return told
    leader = was.acts_with if was.acts_with and play.table.character(was.acts_with) else None
    old_name = roster.free_name(play, was, but=character)
    active = character.active and was.owner == character.owner
    play.put(replace(was, name=old_name, active=active, acts_with=leader, pending=()))
    theirs_before, theirs_now = ([g for g in t.graves if g.death.who.id == was.id] for t in (before, play.table))
    if theirs_before != theirs_now:
        others = [grave for grave in play.table.graves if grave not in theirs_now]
        play.update(graves=(*others, *theirs_before)[-limits.GRAVES :])
    entries = (table.initiative_of(character) for table in (before, after, play.table))
    match tuple(entries):
        case (InitiativeEntry() as first, InitiativeEntry() as second, InitiativeEntry() as entry):
            taken = max(0, entry.damage_taken - (second.damage_taken - first.damage_taken))
            play.put_initiative(replace(entry, damage_taken=taken))
    try:
        validate.verify(play.table)
    except Refusal as clash:
        raise Refusal(f"That no longer fits what has happened since. {clash} Use /gm override instead.") from clash
    if was.away:
        turns.withdraw(play, [was])
    elif was.hidden and was_up and play.table.acting is None:
        turns.advance_if_free(play)
    return told


def around_the_hidden(restored: Table, now: Table, concerned: Set[int]) -> Table:
    """An earlier table, but with the hidden NPCs as they are now, bar those whom the undone change concerned."""
    taken = {names.key(each.name) for each in restored.characters if not each.hidden or each.id in concerned}
    kept = [each for each in now.characters if each.hidden and each.id not in concerned]
    ids = {each.id for each in (*kept, *restored.characters) if each.hidden} - concerned
    if not ids:
        return restored
    kept = [
        replace(each, name=f"{each.name[:35]} {each.id % 10**6} hidden") if names.key(each.name) in taken else each
        for each in kept
    ]
    fight, staying = restored.fight, {each.id for each in kept}
    if fight:
        fight = _with_the_hidden(fight, ids, [s for s in (now.fight or fight).present if s.character in staying])
    else:
        kept = [each.with_health(owed=()) for each in kept]
    return replace(
        restored,
        characters=(*(each for each in restored.characters if each.id not in ids), *kept),
        graves=(
            *(g for g in restored.graves if g.death.who.id not in ids),
            *(g for g in now.graves if g.death.who.id in ids),
        ),
        fight=fight,
    )


def _with_the_hidden(fight: Fight, ids: Set[int], entries: Sequence[InitiativeEntry]) -> Fight:
    """The hidden keep their places in `entries`, but a turn that they have taken since is to come again."""
    order = [replace(entry, vacated=True) if entry.character in ids else entry for entry in fight.order]
    for entry in entries:
        saved, mended = min(entry.saved_round, fight.round), min(entry.mended_round, fight.round)
        entry, so_far = replace(entry, saved_round=saved, mended_round=mended), replace(fight, order=tuple(order))
        if (place := so_far.position(entry.id)) >= 0:
            order[place] = replace(entry, acted_round=order[place].acted_round, flat_footed=order[place].flat_footed)
        else:
            place = sum((each.count, each.modifier) >= (entry.count, entry.modifier) for each in order)
            latest = fight.round - (place > so_far.position(fight.acting))
            order.insert(place, replace(entry, acted_round=min(entry.acted_round, latest)))
    return replace(fight, order=tuple(order))


def _gist_of(character: Character) -> Character:
    """Without the bookkeeping that changes though nothing has happened to them."""
    return replace(character, pending=(), last_weapon="", last_attack=LastAttack(), acted=0, stamp=0, active=False)

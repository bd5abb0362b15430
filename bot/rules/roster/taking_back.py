"""Undoing out of order: one character's last change, or the table's with the hidden left as they are."""

from collections.abc import Sequence

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events import Event
from bot.model.events.base import Personal, who
from bot.model.events.injury import Standing
from bot.model.events.roster import TakenBack
from bot.model.table import Slot, Table
from bot.rules import validate
from bot.rules.action import Play
from bot.rules.goods.movement import Movement, moves_goods
from bot.rules.roster import roster


def concerns(character_id: int, before: Table, after: Table) -> bool:
    was, now = before.character(character_id), after.character(character_id)
    return was != now and (was is None or now is None or _gist_of(was) != _gist_of(now))


def one_character(play: Play, character: Character, before: Table, after: Table, events: Sequence[Event]) -> None:
    """`before` and `after` are the table on either side of the last change to them, which `events` tell."""
    was, name = before.character(character.id), character.name
    theirs = [event for event in events if isinstance(event, Personal) and event.who.id == character.id]
    if any(map(moves_goods, theirs)) and (was or any(moves_goods(e) is Movement.BETWEEN_CHARACTERS for e in theirs)):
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
    play.emit(TakenBack(who(character)))
    if was is None:
        roster.delete(play, [character])
        return
    for event in theirs[:20]:
        if not isinstance(event, Standing):
            play.emit(event)
    play.put(replace(was, unused=None, unused_stamp=0, volley=None))
    graves = [grave for grave in play.table.graves if grave.death.who.id != character.id]
    play.update(graves=(*graves, *(grave for grave in before.graves if grave.death.who.id == character.id)))
    slots = (table.slot_of(character) for table in (before, after, play.table))
    match tuple(slots):
        case (Slot() as first, Slot() as second, Slot() as slot):
            taken = max(0, slot.damage_taken - (second.damage_taken - first.damage_taken))
            play.put_slot(replace(slot, damage_taken=taken))
    try:
        validate.verify(play.table)
    except Refusal as clash:
        raise Refusal(f"That no longer fits what has happened since. {clash} Use /gm override instead.") from clash


def around_the_hidden(restored: Table, now: Table, events: Sequence[Event]) -> Table:
    """An earlier table, but with the hidden NPCs that the undone events do not concern as they are now."""
    concerned = {event.who.id for event in events if isinstance(event, Personal)}
    taken = {names.key(each.name) for each in restored.characters if not each.hidden or each.id in concerned}
    kept = [each for each in now.characters if each.hidden and each.id not in concerned]
    ids = {each.id for each in (*kept, *restored.characters) if each.hidden} - concerned
    if not ids:
        return restored
    kept = [
        replace(each, name=f"{each.name[:35]} {each.id % 10**6} hidden") if names.key(each.name) in taken else each
        for each in kept
    ]
    fight = restored.fight
    if fight:
        order = [slot for slot in fight.order if slot.character not in ids]
        for slot in (each for each in (now.fight or fight).present if any(npc.id == each.character for npc in kept)):
            # None of its rounds may be later than the one that the fight has gone back to.
            acted, saved, mended = (
                min(n, fight.round) for n in (slot.acted_round, slot.saved_round, slot.mended_round)
            )
            place = sum((each.count, each.modifier) >= (slot.count, slot.modifier) for each in order)
            order.insert(place, replace(slot, acted_round=acted, saved_round=saved, mended_round=mended))
        fight = replace(fight, order=tuple(order))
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


def _gist_of(character: Character) -> Character:
    return replace(character, unused=None, unused_stamp=0, volley=None, last_weapon="", stamp=0)

"""Stepping out of the order, and back in. Whoever has not come back by their old count takes their turn there."""

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.combat import Delayed, SteppedIn
from bot.rules.action import Play, refuse_if_waiting
from bot.rules.combat import seating, turns


def delay(play: Play) -> None:
    fight = seating.current(play.table)
    delayers = [each for each in play.table.all_acting if not each.dead]
    if not delayers:
        raise Refusal("Nobody is up, so there is no turn to delay.")
    refuse_if_waiting(delayers)
    if not any(map(play.system.is_conscious, delayers)):
        raise Refusal(f"{delayers[0].name} is {play.system.condition(delayers[0])} and cannot delay.")
    for slot in fight.up:
        if (character := play.get(slot.character)) in delayers:
            play.put_slot(replace(slot, delaying=True))
            play.emit(Delayed(who(character)))
    turns.next_turn(play)


def step_in(play: Play, character: Character) -> None:
    slot = play.table.slot_of(character)
    if slot is None or not slot.delaying or character.dead:
        raise Refusal(f"{character.name} is not delaying any more. /combat show has the order.")
    slots = [each for each in seating.current(play.table).present if each.turn == slot.turn and each.delaying]
    count = seating.move_next(play, slots)
    for each in slots:
        play.emit(SteppedIn(who(play.get(each.character)), count))

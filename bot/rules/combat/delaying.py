"""Stepping out of the order, and back in. Whoever has not come back by their old count takes their turn there."""

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.combat import Delayed, SteppedIn
from bot.rules.combat import initiative, turns
from bot.rules.play import Play, refuse_if_waiting


def delay(play: Play) -> None:
    fight = initiative.current(play.table)
    delayers = [each for each in play.table.all_acting if not each.dead]
    if not delayers:
        raise Refusal("Nobody is up, so there is no turn to delay.")
    refuse_if_waiting(delayers)
    if not any(map(play.system.is_conscious, delayers)):
        raise Refusal(f"{delayers[0].name} is {play.system.condition(delayers[0])} and cannot delay.")
    for entry in fight.up:
        if (character := play.get(entry.character)) in delayers:
            play.put_initiative(replace(entry, delaying=True))
            play.emit(Delayed(who(character)))
    turns.next_turn(play)


def step_in(play: Play, character: Character) -> None:
    entry = play.table.initiative_of(character)
    if entry is None or not entry.delaying or character.dead:
        raise Refusal(f"{character.name} is not delaying any more. /combat show has the order.")
    entries = [each for each in initiative.current(play.table).present if each.turn == entry.turn and each.delaying]
    count = initiative.move_next(play, entries)
    for each in entries:
        play.emit(SteppedIn(who(play.get(each.character)), count))

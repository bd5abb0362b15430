"""Resting, for minutes, a night or a day."""

from collections.abc import Sequence

from bot.core.names import listed
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.injury import Rested
from bot.model.events.table import DaysPassed
from bot.model.health import Rest
from bot.rules.action import Play, refuse_if_dead, refuse_if_waiting
from bot.rules.combat import effects
from bot.rules.injury import healing, saves


def ready_to_rest(play: Play, characters: Sequence[Character]) -> list[Character] | None:
    """Those left to rest once owed checks are made, or None if a check has to wait."""
    refuse_if_waiting(characters)
    if dying := [each.name for each in characters if each.dying]:
        raise Refusal(f"Time cannot pass with {listed(dying)} dying. Use /stabilize, /heal or /fortsave first.")
    settled = saves.clear_debts(play, characters)
    return None if settled is None else [each for each in settled if not each.dead]


def rest(play: Play, characters: Sequence[Character], length: Rest, *, whole_party: bool = False) -> None:
    if not characters:
        raise Refusal("Nobody is in the party yet. /character create makes a character.")
    refuse_if_dead(characters[0])
    resting = ready_to_rest(play, characters)
    for character in resting or ():
        after = play.system.rest(character, length)
        play.emit(Rested(who(character), length, character.health.damage - after.health.damage))
        healing.recover(play, character, effects.elapse(play, after, effects.ROUNDS_OF_REST[length]))
    if resting and whole_party and length is not Rest.MINUTES:
        play.update(day=play.table.day + 1)
        play.emit(DaysPassed(1, play.table.day))

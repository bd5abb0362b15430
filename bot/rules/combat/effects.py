"""Timed notes on a character, with an optional change to Fortitude."""

from collections.abc import Callable, Sequence
from operator import attrgetter

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.events.base import who
from bot.model.events.combat import EffectAdded, EffectEnded
from bot.model.events.injury import PassedOver
from bot.model.health import Rest
from bot.model.table import Fight, Table
from bot.rules.action import Play, refuse_if_waiting, refuse_unless_targetable

ROUNDS_OF_REST = {Rest.MINUTES: 50, Rest.NIGHT: 4_800, Rest.DAY: 14_400}
_ROUNDS_AFTER_A_FIGHT = 10


def add(play: Play, targets: Sequence[Character], effect: Effect) -> None:
    refuse_unless_targetable(targets)
    if fight := play.table.fight:
        effect = replace(effect, since_round=fight.round, since_slot=fight.acting)
    for target in targets:
        if target.dead:
            play.emit(PassedOver(who(target), "dead"))
            continue
        # Casting it again renews it: the same effect does not stack.
        others = [each for each in target.effects if names.key(each.name) != names.key(effect.name)]
        if len(others) >= limits.EFFECTS:
            raise Refusal(f"{target.name} is at the limit of {limits.EFFECTS} effects. Remove one first.")
        play.put(replace(target, effects=(*others, effect)))
        play.emit(EffectAdded(who(target), effect))


def remove(play: Play, targets: Sequence[Character], name: str) -> None:
    refuse_if_waiting(targets)
    held = {names.key(effect.name): effect for target in targets for effect in target.effects}
    found = names.find(name, list(held.values()), attrgetter("name"), "effect on them", "/party lists effects.")
    for target in targets:
        play.put(_ending(play, target, lambda effect: names.key(effect.name) == names.key(found.name)))


def rounds_left(effect: Effect, fight: Fight | None) -> int | None:
    """Counting the part of a round still to run as one."""
    if effect.rounds is None or fight is None:
        return effect.rounds
    reached = fight.position(effect.since_slot) <= fight.position(fight.acting)
    return min(effect.rounds, effect.since_round + effect.rounds - fight.round + (0 if reached else 1))


def slots_timed_from(table: Table) -> set[int | None]:
    return {effect.since_slot for each in table.characters for effect in each.effects}


def expire(play: Play) -> None:
    """An effect ends just before the place in the order where it began."""
    for character in play.table.characters:
        if character.effects:
            play.put(_ending(play, character, lambda effect: _over(effect, play.table.fight, 0)))


def elapse(play: Play, character: Character, rounds: int) -> Character:
    character = _ending(play, character, lambda effect: _over(effect, play.table.fight, rounds))
    shortened = (replace(e, rounds=e.rounds - rounds) if e.rounds else e for e in character.effects)
    return replace(character, effects=tuple(shortened))


def outlast_fight(play: Play, fight: Fight) -> None:
    """A minute passes as a fight ends, so that short effects do not linger into the next one."""
    for character in play.table.characters:
        if character.effects:
            carried = tuple(
                replace(e, rounds=rounds_left(e, fight), since_round=1, since_slot=None) for e in character.effects
            )
            character = replace(character, effects=carried)
            # Someone with a save still to make has not had that minute.
            in_danger = character.dying or character.waiting
            play.put(elapse(play, character, 0 if in_danger else _ROUNDS_AFTER_A_FIGHT))


def _over(effect: Effect, fight: Fight | None, after_rounds: int) -> bool:
    left = rounds_left(effect, fight)
    return left is not None and left <= after_rounds


def _ending(play: Play, character: Character, ends: Callable[[Effect], bool]) -> Character:
    for effect in filter(ends, character.effects):
        play.emit(EffectEnded(who(character), effect.name))
    return replace(character, effects=tuple(effect for effect in character.effects if not ends(effect)))

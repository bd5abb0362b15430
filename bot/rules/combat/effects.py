"""Effects coming, running out and ending."""

from collections.abc import Sequence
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
from bot.model.stats import Stat
from bot.model.table import Fight, Table
from bot.rules.action import Play, refuse_if_waiting, refuse_unless_targetable, status_of
from bot.rules.injury import abilities, poison, saves

ROUNDS_OF_REST = {Rest.MINUTES: 50, Rest.NIGHT: 4_800, Rest.DAY: 14_400}
_ROUNDS_AFTER_A_FIGHT = 10


def add(play: Play, targets: Sequence[Character], effect: Effect) -> None:
    refuse_unless_targetable(targets)
    effect = play.timed(effect)
    for target in targets:
        if target.dead:
            play.emit(PassedOver(who(target), "dead"))
            continue
        # Casting it again renews it: the same effect does not stack.
        others = [each for each in target.effects if each.dose or names.key(each.name) != names.key(effect.name)]
        if len(others) >= limits.EFFECTS:
            raise Refusal(f"{target.name} is at the limit of {limits.EFFECTS} effects. Remove one first.")
        play.emit(EffectAdded(who(target), effect))
        _settle(play, target, replace(target, effects=(*others, effect)), effect.name)


def remove(play: Play, targets: Sequence[Character], name: str) -> None:
    refuse_if_waiting(targets)
    held = {names.key(effect.name): effect for target in targets for effect in target.effects}
    found = names.find(name, list(held.values()), attrgetter("name"), "effect on them", "/party lists effects.")
    for target in targets:
        _end(play, target, [each for each in target.effects if names.key(each.name) == names.key(found.name)])


def rounds_left(effect: Effect, fight: Fight | None) -> int | None:
    """Counting the part of a round still to run as one."""
    if effect.rounds is None or fight is None:
        return effect.rounds
    reached = fight.position(effect.since_slot) <= fight.position(fight.acting)
    return min(effect.rounds, effect.since_round + effect.rounds - fight.round + (0 if reached else 1))


def slots_timed_from(table: Table) -> set[int | None]:
    return {effect.since_slot for each in table.characters for effect in each.effects}


def expire(play: Play) -> None:
    """An effect ends just before the place in the order where it began. A waiting save is made under it first."""
    for character in play.table.characters:
        if character.effects and not character.waiting:
            run_out(play, character, 0)


def run_out(play: Play, character: Character, rounds: int, *, doses_too: bool = True) -> Character:
    """Ends what has no more than so many rounds left. A dose of poison ends in its second save."""
    over = [each for each in character.effects if _is_over(each, play.table.fight, rounds)]
    doses = [each for each in over if each.dose and doses_too]
    if over := [each for each in over if not each.dose]:
        character = _end(play, character, over)
    if not doses:
        return character
    poisoned = poison.with_second_saves(character, doses)
    return play.put(poisoned) if character.dead else saves.run(play, poisoned)


def elapse(play: Play, character: Character, rounds: int) -> Character:
    """Shortens what `run_out` has left. What a poison has just brought on may end meanwhile, and is only flags."""
    kept = []
    for effect in character.effects:
        if effect.dose or effect.rounds is None:
            kept.append(effect)
        elif _is_over(effect, play.table.fight, rounds):
            play.emit(EffectEnded(who(character), effect.name))
        else:
            kept.append(replace(effect, rounds=effect.rounds - rounds))
    return replace(character, effects=tuple(kept))


def outlast_fight(play: Play, fight: Fight) -> None:
    """A minute passes as a fight ends, so that short effects do not linger. A poison waits for its button."""
    for character in play.table.characters:
        if not character.effects:
            continue
        carried = (
            replace(e, rounds=_at_least_one(e, fight), since_round=1, since_slot=None) for e in character.effects
        )
        character = play.put(replace(character, effects=tuple(carried)))
        # Someone with a save still to make has not had that minute.
        if not (character.dying or character.waiting):
            character = run_out(play, character, _ROUNDS_AFTER_A_FIGHT, doses_too=False)
            play.put(elapse(play, character, _ROUNDS_AFTER_A_FIGHT))


def _at_least_one(effect: Effect, fight: Fight) -> int | None:
    left = rounds_left(effect, fight)
    return None if left is None else max(1, left)


def _is_over(effect: Effect, fight: Fight | None, after_rounds: int) -> bool:
    left = rounds_left(effect, fight)
    return left is not None and left <= after_rounds


def _end(play: Play, character: Character, ending: Sequence[Effect]) -> Character:
    for effect in ending:
        play.emit(EffectEnded(who(character), effect.name))
    after = replace(character, effects=tuple(each for each in character.effects if each not in ending))
    sustaining = (each.name for each in ending if any(modifier.target is Stat.CON for modifier in each.modifiers))
    return _settle(play, character, after, f"the end of {next(sustaining, 'an effect')}")


def _settle(play: Play, before: Character, after: Character, source: str) -> Character:
    """Constitution comes and goes with an effect, and hit points with it."""
    after = abilities.rebalanced(play, before, after, source)
    if before.dead or status_of(play.table, before) == status_of(play.table, after):
        return play.put(after)
    return saves.run(play, after)

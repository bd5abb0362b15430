"""Healing, first aid and rest."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.core.dice import Expression
from bot.core.names import listed
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.events import DaysPassed, FirstAid, Healed, PassedOver, Rested, StaminaRegained, who
from bot.model.health import Condition, Rest
from bot.rules.action import Play, refuse_if_dead, refuse_if_waiting, refuse_unless_targetable
from bot.rules.combat import effects
from bot.rules.injury import saves
from bot.rules.injury.damage import roll_hits

FIRST_AID_DC = 15


def heal(play: Play, targets: Sequence[Character], amounts: Sequence[Expression], *, temporary: bool) -> None:
    refuse_unless_targetable(targets)
    settled = saves.clear_debts(play, targets)
    if settled is None:
        return
    rolled = [sum(hit.split()) for hit in roll_hits(play, amounts)]
    amount = max(rolled) if temporary else sum(rolled)
    for target in settled:
        if target.dead:
            play.emit(PassedOver(who(target), "dead"))
            continue
        after = (play.system.grant_temporary if temporary else play.system.heal)(target, amount)
        was, now = target.health, after.health
        gained = max(now.temporary - was.temporary, was.damage - now.damage, was.nonlethal - now.nonlethal)
        play.emit(Healed(who(target), amount, gained, temporary))
        recover(play, target, after)


def first_aid(play: Play, target: Character, healer: Character | None, bonus: int | None, face: int | None) -> None:
    refuse_if_dead(target)
    refuse_if_waiting([target, healer] if healer and healer != target else [target])
    if not target.dying:
        raise Refusal(f"First aid is for the dying, and {target.name} is {play.system.condition(target)}.")
    if healer and not play.system.condition(healer).conscious:
        raise Refusal(f"{healer.name} is in no state to give first aid. Name a conscious healer.")
    if bonus is None:
        bonus = healer.heal_skill if healer else 0
    die = play.die(bonus, play.system.penalty(healer) if healer else 0, face)
    success = die.total >= FIRST_AID_DC
    play.emit(FirstAid(who(target), who(healer) if healer else None, die, success))
    if success:
        target = target.with_health(condition=Condition.STABLE)
    elif play.table.slot_of(target) is None:
        target = saves.with_dying_save(play.system, target)
    saves.run(play, target)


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
        recover(play, character, effects.elapse(play, after, effects.ROUNDS_OF_REST[length]))
    if resting and whole_party and length is not Rest.MINUTES:
        play.update(day=play.table.day + 1)
        play.emit(DaysPassed(1, play.table.day))


def recover(play: Play, before: Character, after: Character) -> None:
    if play.system.stamina_left(after) > play.system.stamina_left(before):
        play.emit(StaminaRegained(who(after)))
    play.report(play.put(replace(after, unused=None, unused_stamp=0)))

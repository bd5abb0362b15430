"""Healing and first aid."""

from collections.abc import Sequence

from bot.core.dice import Expression
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.injury import FirstAid, Healed, PassedOver, StaminaRegained
from bot.model.health import Condition
from bot.model.stats import Stat
from bot.rules.action import Play, refuse_if_dead, refuse_if_waiting, refuse_unless_targetable
from bot.rules.injury import saves
from bot.rules.injury.damage import roll_hits
from bot.rules.modifiers import Total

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
    die = play.die(play.total(healer, Stat.HEAL, bonus) if healer else Total(bonus or 0), face)
    success = die.total >= FIRST_AID_DC
    play.emit(FirstAid(who(target), who(healer) if healer else None, die, success))
    if success:
        target = target.with_health(condition=Condition.STABLE)
    elif play.table.slot_of(target) is None:
        target = saves.with_dying_save(play.system, target)
    saves.run(play, target)


def recover(play: Play, before: Character, after: Character) -> None:
    if play.system.stamina_left(after) > play.system.stamina_left(before):
        play.emit(StaminaRegained(who(after)))
    play.report(play.put(replace(after, unused=None, unused_stamp=0)))

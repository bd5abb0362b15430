"""Healing and first aid."""

from collections.abc import Sequence

from bot.core import kinds
from bot.core.dice import Expression, Hit
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.injury import FirstAid, Healed, StaminaRegained, Strengthened
from bot.model.health import Condition
from bot.model.stats import Stat
from bot.rules.action import Play, refuse_if_dead, refuse_if_waiting, refuse_unless_targetable
from bot.rules.injury import abilities, checks, saves
from bot.rules.injury.damage import roll_hits
from bot.rules.modifiers import Total

FIRST_AID_DC = 15


def heal(play: Play, targets: Sequence[Character], amounts: Sequence[Expression], *, temporary: bool) -> None:
    refuse_unless_targetable(targets)
    settled = saves.clear_debts(play, targets)
    if settled is None:
        return
    hits = roll_hits(play, amounts)
    losses = [(kind, max(0, amount)) for hit in hits for kind, amount in hit.parts if kind in kinds.LOSSES]
    hits_of_hp = [replace(hit, parts=parts) for hit in hits if (parts := _hit_points_in(hit))]
    if temporary and losses:
        raise Refusal("Only hit points can be temporary. For a bonus to an ability, use /effect add.")
    amount = (max if temporary else sum)(hit.total for hit in hits_of_hp)
    for target in play.passing_over_the_dead(settled):
        after = _restored(play, target, losses) if losses else target
        if hits_of_hp:
            was = after.health
            after = (play.system.grant_temporary if temporary else play.system.heal)(after, amount)
            now = after.health
            gained = max(now.temporary - was.temporary, was.damage - now.damage, was.nonlethal - now.nonlethal)
            play.emit(Healed(who(target), amount, gained, temporary))
        _back_on_their_feet(play, target, after)


def first_aid(play: Play, target: Character, healer: Character | None, bonus: int | None, face: int | None) -> None:
    refuse_if_dead(target)
    refuse_if_waiting([target, healer] if healer and healer != target else [target])
    if not target.dying:
        raise Refusal(f"First aid is for the dying, and {target.name} is {play.system.condition(target)}.")
    if healer and not play.system.is_conscious(healer):
        raise Refusal(f"{healer.name} is in no state to give first aid. Name a conscious healer.")
    die = play.die(play.total(healer, Stat.HEAL, bonus) if healer else Total(bonus or 0), face)
    success = die.total >= FIRST_AID_DC
    play.emit(FirstAid(who(target), who(healer) if healer else None, die, success))
    if success:
        target = target.with_health(condition=Condition.STABLE)
    elif play.table.slot_of(target) is None:
        target = checks.with_dying_save(play.system, target)
    saves.run(play, target)


def recover(play: Play, before: Character, after: Character) -> None:
    """Tells and keeps what time has healed."""
    for kind, lost in before.health.losses:
        if regained := lost - after.health.lost(kind):
            play.emit(Strengthened(who(after), kind, regained, abilities.standing_at(after, kind)))
    _back_on_their_feet(play, before, after)


def _hit_points_in(hit: Hit) -> tuple[tuple[str, int], ...]:
    return tuple(part for part in hit.parts if part[0] not in kinds.LOSSES)


def _restored(play: Play, character: Character, losses: Sequence[tuple[str, int]]) -> Character:
    before = character
    for kind, amount in losses:
        regained = min(amount, character.health.lost(kind))
        character = abilities.with_loss(character, kind, character.health.lost(kind) - regained)
        play.emit(Strengthened(who(character), kind, regained, abilities.standing_at(character, kind)))
    return abilities.rebalanced(play, before, character, "")


def _back_on_their_feet(play: Play, before: Character, after: Character) -> None:
    if play.system.stamina_left(after) > play.system.stamina_left(before):
        play.emit(StaminaRegained(who(after)))
    play.report(play.put(replace(after, unused=None, unused_stamp=0)))

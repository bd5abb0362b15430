"""The healing step, and what time heals."""

from collections.abc import Sequence
from itertools import filterfalse

from bot.core import kinds, limits
from bot.core.dice import Hit
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Damage, Heal, Restore, Steps, every_step
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.events.base import who
from bot.model.events.injury import Healed, StaminaRegained, Strengthened
from bot.rules.actions import harm
from bot.rules.actions.run import Run, rolled, without_unused_hits
from bot.rules.damage import ability_damage
from bot.rules.play import Play


def heal(run: Run, step: Heal) -> Steps:
    """Energy that would not mend this target goes on as damage."""
    play, target, hits = run.play, run.target, [run.fixed(each) for each in step.amounts]
    if step.per:
        times = target.levels.level if step.per == "hit die" else max(target.health.damage, target.health.nonlethal)
        hits = [Hit((("", min(hit.total * times, limits.DAMAGE)),)) for hit in hits]
    harmful = [hit for hit in hits if not step.temporary and harm.may_harm(Heal((hit,)), target)]
    hits = [hit for hit in hits if hit not in harmful]
    losses = [(kind, max(0, amount)) for hit in hits for kind, amount in hit.parts if kind in kinds.LOSSES]
    hits_of_hp = [replace(hit, parts=parts) for hit in hits if (parts := _hit_points_in(hit))]
    if step.temporary and losses:
        raise Refusal("Only hit points can be temporary. For a bonus to an ability, use /effect add.")
    after = _restored(play, target, losses) if losses else target
    if hits_of_hp:
        amount, was = (max if step.temporary else sum)(hit.total for hit in hits_of_hp), after.health
        after = play.system.grant_temporary(after, amount) if step.temporary else play.system.heal(after, amount)
        now = after.health
        gained = max(now.temporary - was.temporary, was.damage - now.damage, was.nonlethal - now.nonlethal)
        play.emit(Healed(who(target), amount, gained, step.temporary, by_their_figures=bool(step.per)))
    run.target = _back_on_their_feet(play, target, after)
    return tuple(Damage(hit) for hit in harmful)


def restore(run: Run, step: Restore) -> Steps:
    lost = [each for each in run.target.health.losses if each[0] in step.kinds]
    if step.worst_only:
        lost = sorted(lost, key=lambda each: -each[1])[:1]
    if lost:
        most = rolled(run.play, step.amount, secret=run.use.secret).total if step.amount else None
        run.target = _restored(run.play, run.target, [(kind, most or amount) for kind, amount in lost])
    # What waited for a negative level to run its course has nothing left to do, and must not take a later one.
    if lost and not (run.paused or run.target.health.lost(kinds.NEGATIVE_LEVELS)):
        run.target = replace(run.target, effects=tuple(filterfalse(_waits_on_a_negative_level, run.target.effects)))
    return ()


def _waits_on_a_negative_level(effect: Effect) -> bool:
    steps = every_step(effect.pending.use.action.steps) if effect.pending else ()
    return any(isinstance(each, Restore) and kinds.NEGATIVE_LEVELS in each.kinds for each in steps)


def recover(play: Play, before: Character, after: Character) -> None:
    """Tells and keeps what time has healed."""
    for kind, lost in before.health.losses:
        if regained := lost - after.health.lost(kind):
            play.emit(Strengthened(who(after), kind, regained, ability_damage.standing_at(after, kind)))
    play.report(play.put(_back_on_their_feet(play, before, after)))


def _hit_points_in(hit: Hit) -> tuple[tuple[str, int], ...]:
    return tuple(part for part in hit.parts if part[0] not in kinds.LOSSES)


def _restored(play: Play, character: Character, losses: Sequence[tuple[str, int]]) -> Character:
    before = character
    for kind, amount in losses:
        regained = min(amount, character.health.lost(kind))
        character = ability_damage.with_loss(character, kind, character.health.lost(kind) - regained)
        play.emit(Strengthened(who(character), kind, regained, ability_damage.standing_at(character, kind)))
    return ability_damage.rebalanced(play, before, character, "")


def _back_on_their_feet(play: Play, before: Character, after: Character) -> Character:
    if play.system.stamina_left(after) > play.system.stamina_left(before):
        play.emit(StaminaRegained(who(after)))
    return without_unused_hits(after)

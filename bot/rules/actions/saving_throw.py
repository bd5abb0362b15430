"""The saving throw step. It joins the target's due saves, with what follows it."""

from bot.core import limits
from bot.core.value import replace
from bot.model.action import Damage, Note, RemoveEffect, SavingThrow, Step, Steps
from bot.model.events.base import who
from bot.model.events.injury import Saved, Unaffected
from bot.model.health import DueSave
from bot.model.stats import SAVES, SaveKind
from bot.model.use import Pending, Waits
from bot.rules.actions import harm
from bot.rules.actions.run import Run
from bot.rules.damage import defenses
from bot.rules.injury import due_saves
from bot.rules.stats import creature, figures


def call_for(run: Run, step: SavingThrow) -> Steps:
    target, saved = run.target, run.target.id in run.use.situation.saved
    if step.living_only and target.unliving:
        run.play.emit(Unaffected(who(target), run.use.action.name, "what calls for a Fortitude save"))
        return ()
    if step.kind is SaveKind.FOR_HALF:
        moot = all(defenses.is_ignored(target, each) or defenses.is_mended_by(target, each) for each in step.fail)
        if moot or not harm.may_harm(step, target):
            return step.fail
        if saved or not step.dc:
            return step.after(succeeded=saved)
        step = replace(step, fail=tuple(_rolled(run, each) for each in step.fail))
    can_be_asked = run.use.action.is_a_power and not (target.npc or target.dead)
    if not (can_be_asked or figures.is_known(target, step.stat)):  # It is too late for a refusal.
        dc = f" DC {step.dc}" * (not run.use.secret)
        return (Note(f"has no {SAVES[step.stat]} save on the sheet, so that{dc} save is left to the table"),)
    pending, actor = run.pending((step,), Waits.SAVE), run.actor_if_any
    if actor and actor.id != target.id:
        # Some bonuses are against what its maker is, such as evil.
        descriptors = tuple(
            dict.fromkeys((*run.use.action.descriptors, *(f"by {each}" for each in creature.descriptors(actor))))
        )
        action = replace(pending.use.action, descriptors=descriptors[: limits.DESCRIPTORS])
        pending = replace(pending, use=replace(pending.use, action=action))
    save = due(step, pending)
    if step.plus_hit_dice:
        save = replace(save, modifier=min(creature.hit_dice_against_spells(target), limits.BONUS))
    if target.dead:
        return step.after(succeeded=_made_by_the_dead(run, save))
    run.target = due_saves.queued(target, save)
    return ()


def _made_by_the_dead(run: Run, save: DueSave) -> bool:
    """Nothing waits for the dead, so it is rolled at once."""
    die = run.play.die(due_saves.total_for(run.play.system, run.target, save))
    margin = due_saves.margin_of(save, die)
    run.play.emit(Saved(who(run.target), save.as_told(), die, margin, run.play.system.condition(run.target)))
    return margin >= 0


def due(step: SavingThrow, pending: Pending) -> DueSave:
    use, plain = pending.use, step.kind is SaveKind.PLAIN
    return DueSave(
        step.kind,
        step.dc,
        stat=step.stat,
        modifier=use.situation.modifier if plain else 0,
        secret=use.secret,
        against="" if step.kind is SaveKind.FOR_HALF else _against(step, use.action.name),
        pending=None if plain else pending,
    )


def _rolled(run: Run, step: Step) -> Step:
    """So that whoever saves has seen what they save against."""
    return replace(step, amount=run.fixed(step.amount)) if isinstance(step, Damage) else step


def _against(step: SavingThrow, attempt: str) -> str:
    """A save that only ends an effect is against the effect, whatever the attempt is called."""
    match step.fail, step.success:
        case (), (RemoveEffect(matching=(effect,)),):
            return effect.capitalize()
    return attempt

"""Steps, in order. The saves that they call for are queued on the target, and made in `injury.saves`."""

from collections.abc import Sequence
from typing import assert_never

from bot.core import dice, limits
from bot.core.dice import Hit
from bot.core.value import replace
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Damage,
    Heal,
    Later,
    Note,
    Pending,
    SavingThrow,
    Special,
    Step,
    Steps,
    Waits,
)
from bot.model.character import CauseOfDeath, Character
from bot.model.defenses import Immunity
from bot.model.effect import Effect
from bot.model.events.base import who
from bot.model.events.injury import Afflicted, HitsUnused, PassedOver, Poisoned, Unaffected
from bot.model.health import InjuryState
from bot.model.stats import Stat
from bot.rules.actions import attack_roll, saving_throw
from bot.rules.actions.run import Run
from bot.rules.damage import healing, protections, taking
from bot.rules.effects import applying
from bot.rules.play import Play
from bot.rules.stats import abilities


def run_steps(run: Run, steps: Steps) -> None:
    """Hits land one at a time, up to the first that kills or calls for a death save. The rest are held back."""
    for index, step in enumerate(steps):
        if run.target.dead:
            return
        run_steps(run, _run(run, step))
        down = isinstance(step, Damage) and (run.target.dead or run.target.health.faces_death)
        if down and (unused := [each for each in steps[index + 1 :] if isinstance(each, Damage)]):
            _hold(run, unused)
            return


def after_the_save(play: Play, character: Character, pending: Pending, *, succeeded: bool) -> Character:
    [save] = pending.use.action.steps
    assert isinstance(save, SavingThrow)
    run = Run(play, pending.use, character, paused=pending)
    run_steps(run, save.after(succeeded=succeeded))
    return run.target


def when_time_is_up(play: Play, character: Character, ended: Sequence[Effect]) -> Character:
    """Without these effects, and with what each of them was waiting to do."""
    character = replace(character, effects=tuple(e for e in character.effects if not any(e is each for each in ended)))
    for pending in (each.pending for each in ended if each.pending):
        run = Run(play, pending.use, character, paused=pending)
        run_steps(run, pending.use.action.steps)
        character = run.target
    return character


def _run(run: Run, step: Step) -> Steps:
    match step:
        case Action():
            return _action(run, step)
        case AttackRoll():
            return attack_roll.roll(run, step)
        case SavingThrow():
            return saving_throw.call_for(run, step)
        case Damage():
            return taking.deal(run, step)
        case Heal():
            return healing.heal(run, step)
        case ApplyEffect():
            return applying.apply(run, step)
        case Later():
            return _later(run, step)
        case Special():
            return _special(run, step)
        case Note():
            run.play.emit(Afflicted(who(run.target), step.text))
            return ()
        case _:
            assert_never(step)


def _action(run: Run, action: Action) -> Steps:
    immunity, outer = protections.immunity_to(run.target, action), run.use
    if immunity == Immunity.POISON:
        run.play.emit(PassedOver(who(run.target), "poison"))
    elif immunity:
        run.play.emit(Unaffected(who(run.target), action.name, immunity))
    else:
        run.use = outer if action is outer.action else replace(outer, action=action, source="")
        run_steps(run, action.steps)
        run.use = outer
    return ()


def _later(run: Run, step: Later) -> Steps:
    play, target = run.play, run.target
    if len(target.effects) >= limits.EFFECTS:
        return step.steps  # With no room to wait in, it comes at once.
    timer = Effect(name=run.use.action.name, rounds=step.rounds, pending=run.pending(step.steps, Waits.TIME))
    play.emit(Poisoned(who(target), timer.name, in_a_fight=play.table.initiative_of(target) is not None))
    run.target = replace(target, effects=(*target.effects, play.timed(timer)))
    return ()


def _special(run: Run, step: Special) -> Steps:
    if step.rule == "half con":
        return (half_constitution(run.target),)
    run.target = replace(run.target.with_health(condition=InjuryState.DEAD), cause=CauseOfDeath(source=run.source))
    return ()


def half_constitution(target: Character) -> Damage:
    return Damage((dice.Term((abilities.score(target, Stat.CON) or 0) // 2, label=Stat.CON.value),))


def _hold(run: Run, unused: Sequence[Damage]) -> None:
    hits: list[Hit] = [run.fixed(each.amount) for each in unused]
    run.play.emit(HitsUnused(who(run.target), tuple(dice.hit_written(hit)[:100] for hit in hits)))
    steps = tuple(replace(each, amount=hit) for each, hit in zip(unused, hits, strict=True))
    run.target = replace(run.target, pending=(*run.target.pending, run.pending(steps, Waits.TARGET)))

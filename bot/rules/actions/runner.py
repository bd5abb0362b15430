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
    Check,
    Damage,
    Heal,
    If,
    Later,
    Note,
    OnActor,
    OneOf,
    Reach,
    RemoveEffect,
    Restore,
    SavingThrow,
    Special,
    SpellResistance,
    Step,
    Steps,
    Summon,
)
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.effect import Effect
from bot.model.effect_template import ROUNDS_IN, Flag
from bot.model.events.base import who
from bot.model.events.injury import Afflicted, HitsUnused, PassedOver, Poisoned, Unaffected
from bot.model.events.powers import Awaited, Noted, Recurred, Supposed
from bot.model.use import Pending, Waits
from bot.rules.actions import attack_roll, facts, rolling, saving_throw, special
from bot.rules.actions.run import Run, rolled
from bot.rules.damage import healing, protections, taking
from bot.rules.effects import applying, removing
from bot.rules.injury import saves
from bot.rules.magic import concentration
from bot.rules.play import Play, status_of
from bot.rules.powers import forms
from bot.rules.powers.monsters import blows, reactions

_A_MINUTE = ROUNDS_IN["minute"]


def run_steps(run: Run, steps: Steps) -> None:
    """Hits land one at a time, up to the first that kills or calls for a death save. The rest are held back."""
    for index, step in enumerate(steps):
        if run.target.dead != (run.use.action.reach is Reach.DEAD):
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
        if Immunity.POISON not in pending.use.action.descriptors:
            play.emit(Recurred(who(character), pending.use.action.name))
        run = Run(play, pending.use, character, paused=pending)
        run_steps(run, (pending.use.action,))
        character = run.target
    return character


def keep(run: Run, *, reported: bool = False) -> None:
    """Gives the target back to the table, and makes the saves that need not wait."""
    play = run.play
    if reported or status_of(play.table, play.get(run.target.id)) != status_of(play.table, run.target):
        saves.run(play, run.target)
    else:
        play.put(run.target)


def _run(run: Run, step: Step) -> Steps:
    match step:
        case Action():
            return _action(run, step)
        case AttackRoll():
            gone = run.use.actor is not None and run.actor_if_any is None  # A trap never had one.
            return () if gone else attack_roll.roll(run, step)
        case SpellResistance():
            return rolling.spell_resistance(run, step)
        case SavingThrow():
            return saving_throw.call_for(run, step)
        case Check():
            return rolling.check(run, step)
        case Damage():
            return taking.deal(run, step)
        case Heal():
            return healing.heal(run, step)
        case Restore():
            return healing.restore(run, step)
        case ApplyEffect():
            return forms.taken(run, step) if step.form else applying.apply(run, step)
        case RemoveEffect():
            return removing.remove(run, step)
        case Later():
            return _later(run, step)
        case If():
            return _if(run, blows.settled(run, step))
        case OneOf():
            face = rolled(run.play, (dice.Term(dice.Dice(step.dice, step.sides, step.dice)),)).total
            return tuple(each for most, each in zip(step.up_to, step.outcomes, strict=False) if face <= most)[:1]
        case OnActor():
            return _on_actor(run, step)
        case Summon():
            run.called.append(step)
            return ()
        case Special():
            return special.carry_out(run, step)
        case Note():
            poison = Immunity.POISON in run.use.action.descriptors
            note = (Afflicted if poison else Noted)(who(run.target), step.text)
            if not blows.has_told(run, note):
                run.play.emit(note)
            return ()
        case _:
            assert_never(step)


def _action(run: Run, action: Action) -> Steps:
    """One with no name is a part of the one around it. Either way, what that is counts for its saves too."""
    immunity, outer = protections.immunity_to(run.target, action), run.use
    if immunity == Immunity.POISON and (rounds := _poison_delayed_for(run)):
        run.play.emit(Noted(who(run.target), "the poison is only delayed"))
        run.use = replace(outer, action=action)
        delays = (each for each in run.target.effects if Flag.DELAYS_POISON in each.flags)
        _later(run, Later(rounds, action.steps), secret=any(each.secret or each.secret_rounds for each in delays))
        run.use = outer
    elif immunity == Immunity.POISON:
        run.play.emit(PassedOver(who(run.target), "poison"))
    elif immunity:
        run.play.emit(Unaffected(who(run.target), action.name or outer.action.name, immunity))
    else:
        steps = reactions.to_a_spell(run.target, action).steps if action is outer.action else action.steps
        if action is not outer.action:
            descriptors = tuple(dict.fromkeys(outer.action.descriptors + action.descriptors))[: limits.DESCRIPTORS]
            inner = replace(action if action.name else outer.action, steps=action.steps, descriptors=descriptors)
            run.use = replace(outer, action=inner, source="" if action.name else outer.source)
        run_steps(run, steps)
        run.use = outer
    return ()


def _poison_delayed_for(run: Run) -> int:
    """The rounds that Delay poison has left, if nothing else makes them immune."""
    target = run.target
    others = tuple(each for each in target.effects if Flag.DELAYS_POISON not in each.flags)
    if len(target.effects) >= limits.EFFECTS or protections.is_immune(replace(target, effects=others), Immunity.POISON):
        return 0
    return max(
        (applying.rounds_left(e, run.play.table.fight) or 0 for e in target.effects if e not in others), default=0
    )


def _if(run: Run, step: If) -> Steps:
    for option, value in facts.supposed(step, run.target):
        if (supposed := Supposed(who(run.target), option, value)) not in run.play.events:
            run.play.emit(supposed)
    return step.then if facts.holds(step, run.target) else step.otherwise


def _on_actor(run: Run, step: OnActor) -> Steps:
    actor = run.actor_if_any
    if actor is None or actor.id == run.target.id:
        return step.steps if actor else ()
    own = Run(run.play, run.use, actor, paused=run.paused)
    run_steps(own, step.steps)
    keep(own)
    run.called += own.called
    return ()


def _later(run: Run, step: Later, *, secret: bool = False) -> Steps:
    play, target, action = run.play, run.target, run.use.action
    if len(target.effects) >= limits.EFFECTS:
        return step.steps  # With no room to wait in, it comes at once.
    rounds = step.rounds * (max(1, rolled(play, step.rolled, secret=run.use.secret).total) if step.rolled else 1)
    steps = (*step.steps, replace(step, times=step.times - 1)) if step.times > 1 else step.steps
    # A wait that is not a plain round, minute or day was rolled, or goes by the caster's level.
    secret |= run.use.secret and (bool(step.rolled) or rounds not in ROUNDS_IN.values())
    timer = Effect(
        name=action.name[: limits.NAME_LENGTH],
        rounds=min(rounds, limits.LONGEST_ROUNDS),
        unit=max(each for each in ROUNDS_IN.values() if each == 1 or each <= step.rounds > _A_MINUTE),
        # What takes hours is the body's doing by then, and no magic is left to dispel.
        descriptors=tuple(each for each in action.descriptors if each != "spell" or rounds < ROUNDS_IN["hour"]),
        level=action.level,
        secret=secret,
        pending=run.pending(steps, Waits.TIME),
        distraction=concentration.dc_of_continuous_damage(play.events, target) * concentration.goes_on_hurting(step),
    )
    fighting = play.table.initiative_of(target) is not None
    if Immunity.POISON in action.descriptors and rounds == _A_MINUTE:
        play.emit(Poisoned(who(target), timer.name, in_a_fight=fighting))
    elif not (run.paused and run.paused.waits is Waits.TIME):
        play.emit(Awaited(who(target), timer.name, rounds, fighting, secret=secret))
    run.target = replace(target, effects=(*target.effects, play.timed(timer)))
    return ()


def _hold(run: Run, unused: Sequence[Damage]) -> None:
    hits: list[Hit] = [run.fixed(each.amount) for each in unused]
    run.play.emit(HitsUnused(who(run.target), tuple(dice.hit_written(hit)[:100] for hit in hits)))
    steps = tuple(replace(each, amount=hit) for each, hit in zip(unused, hits, strict=True))
    run.target = replace(run.target, pending=(*run.target.pending, run.pending(steps, Waits.TARGET)))

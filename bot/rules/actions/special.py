"""The few rules that a step names and does not spell out."""

from collections.abc import Sequence

from bot.core import dice
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import ApplyEffect, Damage, Note, Special, Step, Steps, every_step
from bot.model.character import CauseOfDeath, Character
from bot.model.health import InjuryState
from bot.model.stats import Stat
from bot.model.use import Use
from bot.rules.actions import facts, harm
from bot.rules.actions.run import Run
from bot.rules.combat import grappling
from bot.rules.injury import exertion
from bot.rules.magic import remaking
from bot.rules.play import Play
from bot.rules.powers import forms
from bot.rules.powers.class_features import lay_on_hands, songs, turning
from bot.rules.powers.manoeuvres import contests, wrestling
from bot.rules.stats import abilities, figures

_WITH_A_CHECK = ("trip", "bull rush", "disarm", "feint", "aid", "hold", "pin", "escape", "first aid")


def carry_out(run: Run, step: Special) -> Steps:
    target = run.target
    match step.rule:
        case "half con":
            return (half_constitution(target),)
        case "death":
            run.target = replace(target.with_health(condition=InjuryState.DEAD), cause=CauseOfDeath(source=run.source))
        case "stabilize":
            run.target = target.with_health(condition=InjuryState.STABLE) if target.dying else target
        case "lose a level":
            run.target = remaking.a_level_lower(run.play, target)
        case "awaken":
            run.target = remaking.awakened(run.play, target)
        case "thorns":
            return _thorns(target, step.figure)
        case "grab":
            return grappling.grab(run)
        case "release":
            return grappling.release(run)
        case "raise" | "resurrect" | "resurrect truly":
            in_full, at_a_price = step.rule != "raise", step.rule != "resurrect truly"
            run.target = remaking.raised(run.play, target, in_full=in_full, at_a_price=at_a_price)
        case _:
            return _by_an_actor(run, step) if run.actor_if_any else ()
    return ()


def takes_a_d20(step: Step) -> bool:
    return isinstance(step, Special) and step.rule in (*_WITH_A_CHECK, "turn", "perform")


def _by_an_actor(run: Run, step: Special) -> Steps:
    rules = {
        "trip": contests.trip,
        "bull rush": contests.bull_rush,
        "disarm": contests.disarm,
        "feint": contests.feint,
        "aid": contests.aid,
        "hold": wrestling.hold,
        "pin": wrestling.pin,
        "escape": wrestling.escape,
        "mend": lay_on_hands.mend,
        "turned": turning.overcome,
        "fade": songs.stop,
        "first aid": _first_aid,
    }
    return rules[step.rule](run, step)


def refuse_if_impossible(play: Play, use: Use, targets: Sequence[Character]) -> None:
    """Before anything is rolled, spent or asked of another player."""
    actor = None if use.actor is None else play.table.character(use.actor)
    if actor is None or use.resumed or not use.action.is_a_power:
        return
    for step in [each for each in every_step(use.action.steps) if isinstance(each, ApplyEffect | Special)]:
        for target in (each for each in targets if not each.dead):
            if isinstance(step, ApplyEffect) and step.form:
                forms.refuse_if_beyond_them(use, step, target)
            elif isinstance(step, Special):
                _refuse(play, use, step, actor, target)


def settled(play: Play, use: Use) -> Use:
    """With the actor's one check made, where it serves for all the targets."""
    step = next(iter(use.action.steps), None)
    if use.actor is None or not (isinstance(step, Special) and step.rule in ("turn", "perform")):
        return use
    run = Run(play, use, play.get(use.actor))
    use = turning.settled(run, step) if step.rule == "turn" else songs.performed(run, step)
    play.put(run.target)
    return replace(use, situation=replace(use.situation, faces=tuple(run.faces)))


def _refuse(play: Play, use: Use, step: Special, actor: Character, target: Character) -> None:
    sides = {
        "trip": contests.trip_sides,
        "bull rush": contests.bull_rush_sides,
        "disarm": contests.disarm_sides,
        "feint": contests.feint_sides,
        "aid": contests.aid_side,
        "hold": wrestling.hold_sides,
        "pin": wrestling.pin_sides,
    }
    if use.targets == (actor.id,) and step.rule in (*_WITH_A_CHECK, "turn") and not turning.bolsters(step):
        nearest = ", the nearest first" * (step.rule == "turn")
        raise Refusal(f"{use.action.name} needs a target other than {actor.name}. Name whoever it is for{nearest}.")
    if step.rule in sides:
        sides[step.rule](play.system, actor, target, step)
    elif step.rule == "escape":
        wrestling.escape_sides(play.system, play.table, actor, target)
    elif step.rule == "mend":
        lay_on_hands.refuse_if_idle(play, use, step, target)
    elif step.rule == "turn" and harm.may_harm(step, target) and facts.figure("hd", target) is None:
        raise Refusal(f"That depends on {target.name}'s Hit Dice. Set levels with /character edit.")


def _first_aid(run: Run, _step: Special) -> Steps:
    exertion.first_aid(run.play, run.target, run.actor, None, run.faces.pop(0) if run.faces else None)
    run.target = run.play.get(run.target.id)
    return ()


def half_constitution(target: Character) -> Damage:
    return Damage((dice.Term((abilities.score(target, Stat.CON) or 0) // 2, label=Stat.CON.value),))


def _thorns(target: Character, most: int) -> Steps:
    """They deal that much less the target's AC, without Dexterity or dodge bonuses."""
    if not figures.is_known(target, Stat.AC):
        return (Note(f"has no AC on the sheet, so {most} slashing less their AC is left to the table"),)
    left = most - figures.stat(target, Stat.AC, figures.Circumstances(denied=True)).value
    if left <= 0:
        return (Note("is too well protected for the thorns to hurt"),)
    return (Damage((dice.Term(left, label="slashing"),), ignore_dr=True, by_their_figures=True),)

"""The few rules that a step names and does not spell out."""

from typing import assert_never

from bot.core import dice, kinds
from bot.core.value import replace
from bot.model.action import Damage, Special, Steps
from bot.model.character import CauseOfDeath, Character
from bot.model.events.base import who
from bot.model.events.powers import Raised
from bot.model.health import Health, InjuryState
from bot.model.stats import Stat
from bot.rules.actions.run import Run
from bot.rules.combat import grappling
from bot.rules.injury.interface import Fiat
from bot.rules.stats import abilities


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
            run.target = _a_level_lower(run, target)
        case "grab":
            return grappling.grab(run)
        case "release":
            return grappling.release(run)
        case "raise" | "resurrect" | "resurrect truly":
            _raise(run, in_full=step.rule != "raise", at_a_price=step.rule != "resurrect truly")
        case _:
            assert_never(step.rule)
    return ()


def half_constitution(target: Character) -> Damage:
    return Damage((dice.Term((abilities.score(target, Stat.CON) or 0) // 2, label=Stat.CON.value),))


def _a_level_lower(run: Run, target: Character) -> Character:
    return target


def _raise(run: Run, *, in_full: bool, at_a_price: bool) -> None:
    """Raise dead gives a hit point a level, and leaves a score that had fallen to 0 at 1."""
    play, dead = run.play, run.target
    scores = {each: abilities.score(replace(dead, effects=()), Stat(each)) for each in kinds.ABILITY_DAMAGE}
    kept = [(kind, lost - (scores[kind[:3]] == 0)) for kind, lost in dead.health.losses if kind[:3] in scores]
    health = Health(losses=() if in_full else tuple(each for each in kept if each[1] > 0))
    raised = replace(dead, health=health, effects=(), cause=CauseOfDeath())
    play.emit(Raised(who(raised)))
    raised = _a_level_lower(run, raised) if at_a_price else raised
    if not in_full:
        most = play.system.maximum_hp(raised)
        weak = Fiat(hp=min(most, raised.levels.level)) if most else Fiat(damage=dead.health.damage)
        raised = play.system.override(raised, weak)
    play.update(graves=tuple(replace(g, revived=True) if g.death.who.id == dead.id else g for g in play.table.graves))
    run.target = raised

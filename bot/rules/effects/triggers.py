"""What effects go on doing while they last."""

from collections.abc import Iterator

from bot.core.value import replace
from bot.model.action import Action, Moment
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.events.base import who
from bot.model.events.powers import Recurred
from bot.model.use import Use
from bot.rules.actions import aiming, runner
from bot.rules.actions.run import Run
from bot.rules.magic import concentration
from bot.rules.play import Play


def at(moment: Moment, holder: Character) -> Iterator[tuple[Effect, Action]]:
    working = (each for each in holder.effects if not each.suppressed)
    return ((effect, each.action) for effect in working for each in effect.triggers if each.on is moment)


def set_off(play: Play, moment: Moment, holder: Character, target: Character) -> Character:
    """Returns the target, with any saves left due."""
    for effect, action in list(at(moment, holder)):
        caster = None if effect.caster is None else play.table.character(effect.caster)
        use = Use(action, (target.id,), actor=caster.id if caster else None, source=effect.name, secret=effect.secret)
        play.emit(Recurred(who(holder), effect.name))
        run = Run(play, aiming.share(play.table, use, target), target)
        runner.run_steps(run, (run.use.action,))
        target = run.target
        if moment is Moment.TURN and effect in target.effects:
            dc = concentration.dc_of_continuous_damage(play.events, target)
            target = target.with_effect(effect, replace(effect, distraction=dc)) if dc else target
    return target

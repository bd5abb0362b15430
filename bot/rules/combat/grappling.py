"""Who holds whom. Each has the effect Grappling, whose `caster` is the other."""

from bot.core.value import replace
from bot.model.action import Action, ApplyEffect, Steps
from bot.model.character import Character
from bot.rules.actions.run import Run
from bot.rules.effects import applying, removing
from bot.rules.lines import reading
from bot.rules.lines.context import Context

GRAPPLING = "Grappling"


def grappled_with(character: Character) -> list[int]:
    return [each.caster for each in character.effects if each.name == GRAPPLING and each.caster is not None]


def grab(run: Run) -> Steps:
    if run.actor_if_any and run.actor.id not in grappled_with(run.target):
        [step] = reading.action(GRAPPLING, Context(GRAPPLING)).steps
        assert isinstance(step, ApplyEffect)
        own = Run(run.play, replace(run.use, action=Action(GRAPPLING, ()), actor=run.target.id), run.actor)
        applying.apply(own, step)
        run.play.put(own.target)
        applying.apply(run, step)
    return ()


def release(run: Run) -> Steps:
    def let_go(one: Character, other: int) -> Character:
        return removing.without(run.play, one, [e for e in one.effects if e.caster == other and e.name == GRAPPLING])

    if run.actor_if_any:
        run.play.put(let_go(run.actor, run.target.id))
        run.target = let_go(run.target, run.actor.id)
    return ()

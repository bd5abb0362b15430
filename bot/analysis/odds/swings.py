"""Every way that one attack roll can go, short of its damage dice."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from bot.analysis.odds.faces import every_way
from bot.analysis.odds.scenes import Scene, Stage
from bot.analysis.odds.to_hit import refuse_without_an_ac
from bot.core.dice import Expression, Term
from bot.core.value import replace
from bot.model.action import AttackRoll, Step, Steps
from bot.model.events.attack import AttackRolled, Result
from bot.model.health import Health
from bot.model.use import Use
from bot.rules.actions import attack_roll
from bot.rules.actions.attack_figures import TargetDefense
from bot.rules.play import Play


class Swing(NamedTuple):
    scene: Scene  # As it leaves them.
    result: Result
    damage: Expression = ()
    on_a_wound: Steps = ()
    regardless: Steps = ()


def of(
    stage: Stage, scene: Scene, health: Health, step: AttackRoll, use: Use, *, remembered: bool
) -> tuple[TargetDefense, dict[Swing, float]]:
    """`remembered` is for an attack with a rider that asks what has hit so far."""
    table, first = stage.table(scene, health), not scene.swung
    against = attack_roll.defense(stage.run_in(Play.on_trial(table), scene, use), step.attack)
    refuse_without_an_ac(scene.target, step.attack, against)

    def rolled(play: Play) -> AttackRolled:
        return attack_roll.to_hit(stage.run_in(play, scene, use), step, against)

    def carried_on(made: AttackRolled, play: Play) -> Swing:
        run, damage, following = stage.run_in(play, scene, use), tuple[Term, ...](), tuple[Step, ...]()
        if landed := made.result in attack_roll.LANDED:
            made, weapon, following = attack_roll.landed(run, made, step, against, first=first)
            damage = weapon.expression
        run.play = play.aside()  # Any die from here on is rolled against the attacker.
        regardless = attack_roll.afterwards(run, step, made, first=first)
        left, blows = stage.left_by(run, scene)[0], scene.blows
        if landed and remembered:
            earlier = sorted((replace(each, result=Result.HIT) for each in blows), key=lambda each: each.strike)
            blows = (*earlier, AttackRolled(who=made.who, strike=made.strike, result=made.result))
        return Swing(stage.one(replace(left, swung=True, blows=blows)), made.result, damage, following, regardless)

    # One roll stands for all that come to the same.
    examples: dict[object, AttackRolled] = {}
    rolls: dict[AttackRolled, float] = defaultdict(float)
    for chance, made in every_way(table, rolled, stage.budget, against.miss_chance):
        like = made.result, made.immune_to_criticals, made.confirmation is None, made.die and made.die.face == 20
        rolls[examples.setdefault((like, made.shield_failed), made)] += chance
    swings: dict[Swing, float] = defaultdict(float)
    for made, chance in rolls.items():
        for share, swing in every_way(table, partial(carried_on, made), stage.budget, against.fortification):
            swings[swing] += chance * share
    return against, swings

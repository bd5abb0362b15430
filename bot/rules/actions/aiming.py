"""One use, as each of its targets gets it: their share of its steps, and the dice that all of them share."""

from collections.abc import Sequence
from functools import lru_cache

from bot.core.dice import Expression, Hit
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Damage,
    Fact,
    Figure,
    Heal,
    If,
    OnActor,
    Reach,
    SavingThrow,
    SpellResistance,
    Step,
    Steps,
    every_step,
)
from bot.model.character import Character
from bot.model.stats import SaveKind
from bot.model.table import Table
from bot.model.use import Use
from bot.rules.actions import attack_figures, facts, harm
from bot.rules.actions.run import rolled
from bot.rules.combat import grappling
from bot.rules.damage import protections
from bot.rules.play import Play


def with_its_targets(table: Table, use: Use) -> Use:
    """What only helps goes to its user, if they name nobody."""
    action, actor = use.action, None if use.actor is None else table.character(use.actor)
    if actor is None or not action.is_a_power or use.resumed:
        return use
    if table.fight and table.initiative_of(actor):
        use = replace(use, situation=replace(use.situation, in_a_fight=True))
    if action.reach is Reach.SELF:
        if set(use.targets) - {actor.id}:
            raise Refusal(f"{action.name} takes no target. Leave it out.")
        return replace(use, targets=(actor.id,))
    most = len(on_others(action)) if action.split else action.most_targets
    if most and len(use.targets) > most:
        limit = "one target" if most == 1 else "fewer targets" if use.secret else f"at most {most} targets"
        raise Refusal(f"{action.name} takes {limit}.")
    if use.targets or (len(on_others(action)) < len(action.steps) and not use.resumed and _can_wait(action)):
        return use
    if action.reach is Reach.DEAD or any(harm.may_harm(each, actor) for each in on_others(action)):
        raise Refusal(
            f"{action.name} needs a target. Name whoever it {'catches' if action.reach is Reach.AREA else 'is for'}."
        )
    return replace(use, targets=(actor.id,))


def _can_wait(action: Action) -> bool:
    """A cloud or a storm may be raised before anyone is in it. Concentration alone gives nothing to use later."""
    own = [step for each in action.steps if isinstance(each, OnActor) for step in each.steps or (each,)]
    return any(not isinstance(s, ApplyEffect) or s.triggers or s.effect.sustained is None for s in own)


def on_others(action: Action) -> Steps:
    return _without_the_actors(action.steps)


@lru_cache(maxsize=64)
def _without_the_actors(steps: Steps) -> Steps:
    return tuple(each for each in steps if not isinstance(each, OnActor))


def share(table: Table, use: Use, target: Character) -> Use:
    """The use as if it had no other target."""
    action = use.action
    if not action.is_a_power:
        return use
    steps = on_others(action)
    if action.split:
        steps = steps[use.targets.index(target.id) :: len(use.targets)]
    if target.id in use.situation.unreached:
        steps = ()
    alike = _for_anyone(steps)
    steps = _Fitting(table, use, target).all(steps) if alike is None else alike
    most = action.most_targets or int(action.split)
    action = replace(action, steps=steps, split=False, allowance=None, most_targets=most)
    return replace(use, targets=(target.id,), action=action)


@lru_cache(maxsize=64)
def _for_anyone(steps: Steps) -> Steps | None:
    """None if they depend on who acts on whom."""
    if any(isinstance(each, If | AttackRoll) for each in every_step(steps)):
        return None

    def merged(steps: Steps) -> Steps:
        return _with_one_resistance([each if isinstance(each, OnActor) else each.mapped(merged) for each in steps])

    return merged(steps)


def _with_one_resistance(steps: Sequence[Step]) -> Steps:
    """One check serves for all that the spell does to them."""
    found: list[Step] = []
    for step in steps:
        if isinstance(step, SpellResistance) and found and isinstance(last := found[-1], SpellResistance):
            found[-1] = replace(last, steps=last.steps + step.steps)
        else:
            found.append(step)
    return tuple(found)


class _Fitting:
    """Settles what depends on who acts on whom: a test such as `if ally`, and the bonus of a touch attack."""

    def __init__(self, table: Table, use: Use, target: Character) -> None:
        actor = None if use.actor is None else table.character(use.actor)
        self._actor, self._target = actor, target
        self._so = {
            "first": use.targets[:1] == (target.id,),
            "held": use.actor in grappling.grappled_with(target),
            "grappling": bool(grappling.effects_named(target, grappling.GRAPPLING)),
            "same type": facts.type_of(target) == (facts.type_of(actor) if actor else "humanoid"),
            "fighting": use.situation.in_a_fight,
            "self": use.actor == target.id,
            "ally": target.with_the_party == (actor.with_the_party if actor else True),
        }

    def all(self, steps: Steps) -> Steps:
        return _with_one_resistance([each for whole in steps for each in self._one(whole)])

    def _one(self, step: Step) -> Steps:
        step = step if isinstance(step, OnActor) else step.mapped(self.all)
        if isinstance(step, If):
            left = [facts for facts in step.alternatives if all(map(self._is_open, facts))]
            open_still = tuple(tuple(each for each in facts if each.had or each.word not in self._so) for facts in left)
            settled = not open_still or () in open_still
            return (
                (step.then if open_still else step.otherwise) if settled else (replace(step, alternatives=open_still),)
            )
        if isinstance(step, AttackRoll) and (step.unstated or not step.attack.damage):
            # Nobody dodges their own hand, or a friend's help.
            if self._actor is None or self._so["self"] or not any(harm.may_harm(s, self._target) for s in step.hit):
                return step.hit
            if step.unstated:
                bonus = attack_figures.own_bonus(self._actor, step.attack)
                return (replace(step, attack=replace(step.attack, bonuses=(bonus,)), unstated=False),)
        return (step,)

    def _is_open(self, fact: Fact) -> bool:
        return fact.had or fact.word not in self._so or self._so[fact.word] != fact.negated


def with_dice_rolled(play: Play, use: Use, targets: Sequence[Character]) -> Use:
    """What all the targets share is rolled once. What only a failed save brings is rolled for each."""
    action = use.action
    if action.is_a_power and (action.split or len(use.targets) < 2) and not action.allowance:
        return use
    use = replace(use, situation=replace(use.situation, unreached=_unreached(play, use)))
    return use.with_steps(_SharedRolls(play, use).fixed(action.steps, targets))


class _SharedRolls:
    def __init__(self, play: Play, use: Use) -> None:
        self._play, self._use = play, use
        self._rolls: dict[Expression, Hit] = {}

    def fixed(self, steps: Steps, among: Sequence[Character]) -> Steps:
        return tuple(self._one(each, among) for each in steps) if among else steps

    def _one(self, step: Step, among: Sequence[Character]) -> Step:
        match step:
            case Damage():
                return replace(step, amount=self._figure(step.amount, again=step.divided_by > 1))
            case Heal():
                return replace(step, amounts=tuple(map(self._figure, step.amounts)))
            case SavingThrow(kind=SaveKind.FOR_HALF):
                return replace(step, fail=self.fixed(step.fail, among))
            case If():
                # Whom it would reach may be an NPC's secret, but a roll that nobody takes is only noise.
                relative = any(fact.word in facts.RELATIVE for each in step.alternatives for fact in each)
                so = [each for each in among if relative or facts.holds(step, each)]
                others = [each for each in among if relative or each not in so]
                return replace(step, then=self.fixed(step.then, so), otherwise=self.fixed(step.otherwise, others))
            case SpellResistance() | Action() if self._use.action.is_a_power:
                return step.mapped(lambda steps: self.fixed(steps, among))
        return step

    def _figure(self, amount: Figure, *, again: bool = False) -> Hit:
        """`again` is for a part of the same roll, as a secondary bolt's is."""
        if isinstance(amount, Hit):
            return amount
        if not (again and amount in self._rolls):
            self._rolls[amount] = rolled(self._play, amount, secret=self._use.secret)
        return self._rolls[amount]


def _unreached(play: Play, use: Use) -> tuple[int, ...]:
    """Nothing of an allowance is wasted on those whom it could not affect."""
    allowance = use.action.allowance
    if allowance is None:
        return use.situation.unreached
    left, unreached = rolled(play, allowance.amount, secret=use.secret).total, []
    liable = [each for each in map(play.get, use.targets) if not each.dead and _may_touch(use.action, each)]
    for size, target in sorted((facts.figure(allowance.of.lower(), each) or 0, each.id) for each in liable):
        if size > left:
            unreached.append(target)
        else:
            left -= size
    return tuple(unreached)


def _may_touch(step: Step, target: Character) -> bool:
    if isinstance(step, If):
        return any(_may_touch(each, target) for each in (step.then if facts.holds(step, target) else step.otherwise))
    if isinstance(step, Action) and protections.immunity_to(target, step):
        return False
    return not isinstance(step, OnActor) and (not step.leads_on or any(_may_touch(s, target) for s in step.inner))

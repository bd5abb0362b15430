"""What the SRD's metamagic feats do to a spell's steps."""

from collections.abc import Collection
from enum import StrEnum

from bot.core import dice, limits
from bot.core.dice import Dice, Expression, Term
from bot.core.value import replace
from bot.model.action import Action, ApplyEffect, Damage, Figure, Heal, Later, Restore, Step, Steps, Summon


class Metamagic(StrEnum):
    EMPOWER = "empower"
    ENLARGE = "enlarge"
    EXTEND = "extend"
    HEIGHTEN = "heighten"
    MAXIMIZE = "maximize"
    QUICKEN = "quicken"
    SILENT = "silent"
    STILL = "still"
    WIDEN = "widen"


_OF_THE_STEPS = frozenset({Metamagic.EMPOWER, Metamagic.MAXIMIZE, Metamagic.EXTEND})


def applied(action: Action, feats: Collection[Metamagic]) -> Action:
    """Only Empower, Maximize and Extend change steps. The others change the slot, DC, components or area."""
    if _OF_THE_STEPS.isdisjoint(feats):
        return action
    feats = {*feats} - {Metamagic.EXTEND} if action.instantaneous else feats
    allowance = action.allowance and replace(action.allowance, amount=_dice(action.allowance.amount, feats))
    return replace(action, steps=_all(action.steps, feats), allowance=allowance)


def idle(action: Action, feats: Collection[Metamagic]) -> list[Metamagic]:
    """Those that would change its dice or its duration, and find none to change."""
    return [each for each in sorted(_OF_THE_STEPS.intersection(feats)) if applied(action, {each}) == action]


def _all(steps: Steps, feats: Collection[Metamagic]) -> Steps:
    return tuple(_one(step, feats) for step in steps)


def _one(step: Step, feats: Collection[Metamagic]) -> Step:
    longer = 2 if Metamagic.EXTEND in feats else 1
    match step:
        case Damage():
            return replace(step, amount=_figure(step.amount, feats))
        case Heal():
            return replace(step, amounts=tuple(_figure(each, feats) for each in step.amounts))
        case Restore():
            return replace(step, amount=_dice(step.amount, feats))
        case Summon():
            rounds = step.rounds if step.lasting else min(step.rounds * longer, limits.LONGEST_ROUNDS)
            return replace(step, count=_dice(step.count, feats), rounds=rounds)
        case ApplyEffect():
            longer = longer if step.effect.sustained is None else 1
            length = step.effect.rounds and min(step.effect.rounds * longer, limits.LONGEST_ROUNDS)
            return replace(
                step,
                effect=replace(step.effect, rounds=length),
                rounds_each=step.rounds_each * (longer if step.rolled_rounds else 1),
                rolled_amount=_dice(step.rolled_amount, feats),
                temporary_hp=_dice(step.temporary_hp, feats),
                rolled_points=_dice(step.rolled_points, feats),
                triggers=tuple(replace(each, action=applied(each.action, feats)) for each in step.triggers),
            )
        case Later() if any(isinstance(each, Later) for each in step.steps):
            feats = {*feats} - {Metamagic.EXTEND}  # A set course, such as Heat metal's, has no one way to be doubled.
        case Later() if step.rounds == 1 and longer > 1:
            step = replace(step, times=2 * step.times + 1)  # The round of its casting is doubled too.
    return step.mapped(lambda steps: _all(steps, feats))


def _figure(figure: Figure, feats: Collection[Metamagic]) -> Figure:
    return _dice(figure, feats) if isinstance(figure, tuple) else figure


def _dice(expression: Expression, feats: Collection[Metamagic]) -> Expression:
    """A figure with no dice is not variable. One with dice is empowered whole, its flat bonus included."""
    if not dice.dice_in(expression):
        return expression
    most = _maximized(expression) if Metamagic.MAXIMIZE in feats else ()
    if Metamagic.EMPOWER not in feats:
        return most or expression
    return (*most, Term(expression, scaling=(("÷", 2),) if most else (("×", 3), ("÷", 2))))


def _maximized(expression: Expression) -> Expression:
    def highest(base: int | Dice | Expression) -> int | Expression:
        return base.keep * base.sides if isinstance(base, Dice) else base if isinstance(base, int) else _maximized(base)

    return tuple(replace(term, base=highest(term.base)) for term in expression)

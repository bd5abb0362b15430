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


def applied(action: Action, feats: Collection[Metamagic]) -> Action:
    """The others change the slot, the DC or the components, or what only a map would show."""
    if {Metamagic.EMPOWER, Metamagic.MAXIMIZE, Metamagic.EXTEND}.isdisjoint(feats):
        return action
    allowance = action.allowance and replace(action.allowance, amount=_dice(action.allowance.amount, feats))
    return replace(action, steps=_all(action.steps, feats), allowance=allowance)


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
            return replace(
                step, count=_dice(step.count, feats), rounds=min(step.rounds * longer, limits.LONGEST_ROUNDS)
            )
        case ApplyEffect():
            rounds = step.effect.rounds and min(step.effect.rounds * longer, limits.LONGEST_ROUNDS)
            return replace(
                step,
                effect=replace(step.effect, rounds=rounds),
                rounds_each=step.rounds_each * longer,
                rolled_amount=_dice(step.rolled_amount, feats),
                temporary_hp=_dice(step.temporary_hp, feats),
                rolled_points=_dice(step.rolled_points, feats),
                triggers=tuple(replace(each, action=applied(each.action, feats)) for each in step.triggers),
            )
        case Later() if step.rounds == 1 and longer > 1:
            step = replace(step, times=2 * step.times + 1)  # The round of its casting is doubled too.
    return step.mapped(lambda steps: _all(steps, feats))


def _figure(figure: Figure, feats: Collection[Metamagic]) -> Figure:
    return _dice(figure, feats) if isinstance(figure, tuple) else figure


def _dice(expression: Expression, feats: Collection[Metamagic]) -> Expression:
    """Only what is rolled is variable, but the bonus that goes with it is empowered too."""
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

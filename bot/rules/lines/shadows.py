"""A copy of a spell that is only partly real."""

from itertools import groupby

from bot.core.dice import Term
from bot.core.value import replace
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Damage,
    OnActor,
    OneOf,
    Reach,
    SavingThrow,
    SpellResistance,
    Step,
    Steps,
    Summon,
    every_step,
)
from bot.model.stats import Stat
from bot.rules.lines import steps
from bot.rules.lines.context import Context

_APART = (SpellResistance, AttackRoll, OnActor)


def quasi_real(made: Action, percent: int, at: Context) -> Action:
    """It always allows spell resistance, and what its caster goes on to do with it is no more real."""

    in_parts = made.split  # Each missile may have another target.

    def own(step: Step) -> Step:
        if isinstance(step, Summon):
            return replace(step, percent=percent)
        if isinstance(step, ApplyEffect):
            uses = tuple(replace(each, action=quasi_real(each.action, percent, at)) for each in step.triggers)
            return replace(step, triggers=uses)
        return step.mapped(lambda found: tuple(map(own, found)))

    def doubted(found: Steps) -> Steps:
        """One save decides on all that it does to them, but for each attack that has to hit first."""
        done: list[Step] = []
        for kind, run in groupby(found, lambda each: type(each) if isinstance(each, _APART) else None):
            group = tuple(run)
            if isinstance(first := group[0], SpellResistance) and not in_parts:
                done.append(replace(first, steps=doubted(tuple(step for each in group for step in each.inner))))
            elif kind:
                done += (own(each) if kind is OnActor else each.mapped(doubted) for each in group)
            else:
                done.append(SavingThrow(Stat.WILL, at.dc, fail=group, success=_faint(group, percent)))
        return tuple(done)

    if made.reach is Reach.SELF:
        return replace(made, steps=tuple(map(own, made.steps)))
    found = made.steps
    if at.is_a_spell and not any(isinstance(each, SpellResistance) for each in every_step(found)):
        found = steps.resisted(found, at.level + at.penetration)
    return replace(made, steps=doubted(found), dc=at.dc)


def _faint(found: Steps, percent: int) -> Steps:
    """Whoever disbelieves takes that much of its damage, and has that chance of anything else."""
    return tuple(
        replace(each, amount=(Term(each.amount, scaling=(("×", percent), ("÷", 100))),))
        if isinstance(each, Damage) and isinstance(each.amount, tuple)
        else each.mapped(lambda inner: _faint(inner, percent))
        if each.branches
        else OneOf(100, (percent,), (each,))
        for each in found
    )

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

_BEFORE_THE_SAVE = (SpellResistance, AttackRoll, OnActor)


def quasi_real(made: Action, percent: int, at: Context) -> Action:
    """The copy always allows spell resistance. What it summons, or lets its caster do later, is just as unreal."""
    in_parts = made.split  # Each missile may have another target.

    def partly_real(step: Step) -> Step:
        if isinstance(step, Summon):
            return replace(step, percent=percent)
        if isinstance(step, ApplyEffect):
            uses = tuple(replace(each, action=quasi_real(each.action, percent, at)) for each in step.triggers)
            return replace(step, triggers=uses)
        return step.mapped(lambda found: tuple(map(partly_real, found)))

    def with_disbelief(found: Steps) -> Steps:
        """One Will save covers all that it does to them. An attack has to hit first, and then has its own."""
        done: list[Step] = []
        for kind, run in groupby(found, lambda each: type(each) if isinstance(each, _BEFORE_THE_SAVE) else None):
            group = tuple(run)
            if isinstance(first := group[0], SpellResistance) and not in_parts:
                done.append(replace(first, steps=with_disbelief(tuple(step for each in group for step in each.inner))))
            elif kind:
                done += (partly_real(each) if kind is OnActor else each.mapped(with_disbelief) for each in group)
            else:
                done.append(SavingThrow(Stat.WILL, at.dc, fail=group, success=_faint(group, percent)))
        return tuple(done)

    if made.reach is Reach.SELF:
        return replace(made, steps=tuple(map(partly_real, made.steps)))
    found = made.steps
    if at.is_a_spell and not any(isinstance(each, SpellResistance) for each in every_step(found)):
        found = steps.resisted(found, at.level + at.penetration)
    return replace(made, steps=with_disbelief(found), dc=at.dc)


def _faint(found: Steps, percent: int) -> Steps:
    """Whoever disbelieves takes that much of its damage, and has that chance of anything else."""

    def weakened(step: Step) -> Step:
        if isinstance(step, Damage) and isinstance(step.amount, tuple):
            return replace(step, amount=(Term(step.amount, scaling=(("×", percent), ("÷", 100))),))
        if step.branches:
            return step.mapped(lambda inner: _faint(inner, percent))
        return OneOf(100, (percent,), (step,))

    return tuple(map(weakened, found))

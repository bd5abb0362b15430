"""Whether a step may harm or hinder its target, and so needs their leave. Only what is known to help does not."""

from typing import assert_never

from bot.core import kinds
from bot.core.value import replace
from bot.model.action import Action, ApplyEffect, AttackRoll, Damage, Heal, Later, Note, SavingThrow, Special, Step
from bot.model.character import Character
from bot.model.defenses import Defenses, Immunity, Trait
from bot.model.effect_template import EffectTemplate, Flag
from bot.model.health import InjuryState
from bot.model.stats import Stat
from bot.rules.actions.run import kinds_in
from bot.rules.damage import protections

_HELPFUL_FLAGS = {Flag.UNSEEN, Flag.MAGIC_WEAPON, Flag.ONE_ROLL, Flag.SURE_AIM}
_HELPFUL_TRAITS = {Trait.EVASION, Trait.IMPROVED_EVASION, Trait.UNCANNY_DODGE}
_KEEP_HELP_OUT = {"positive", "negative", Immunity.MAGIC, Immunity.MIND_AFFECTING}
_MOST_CONSTITUTION = 8  # The SRD's greatest bonus. The more that comes, the harder the fall as it goes.


def may_harm(step: Step, target: Character) -> bool:
    match step:
        case Action() | SavingThrow() | Later():
            return any(may_harm(each, target) for each in step.inner)
        case Damage():
            return kinds_in(step.amount) != {protections.healing_energy(target)}
        case Heal():
            harmful = {*kinds.LIFE_ENERGY} - {protections.healing_energy(target)}
            return not step.temporary and any(kinds_in(each) & harmful for each in step.amounts)
        case ApplyEffect():
            return not _is_plain_help(step.effect, target)
        case AttackRoll() | Special() | Note():
            return True
        case _:
            assert_never(step)


def constitution_from(effect: EffectTemplate) -> int:
    """Hit points come and go with it, so its end can kill."""
    return sum(each.amount for each in effect.modifiers if each.stat is Stat.CON and each.amount > 0)


def _is_plain_help(effect: EffectTemplate, target: Character) -> bool:
    lent, constitution = effect.defenses, constitution_from(effect)
    # For the fallen, its end would be a new hit.
    stands = target.health.condition is InjuryState.HEALTHY
    return (
        all(each.amount > 0 for each in effect.modifiers)
        and _HELPFUL_FLAGS.issuperset(effect.flags)
        and _HELPFUL_TRAITS.issuperset(lent.traits)
        and _KEEP_HELP_OUT.isdisjoint((*lent.immune, *lent.halves, *dict(lent.resist)))
        and replace(lent, reductions=(), immune=(), resist=(), halves=(), fast_healing=0, traits=()) == Defenses()
        and not (constitution and (constitution > _MOST_CONSTITUTION or not stands))
    )

"""Whether a step may harm or hinder its target, and so needs their leave. Only what is known to help does not."""

from typing import assert_never

from bot.core import kinds, limits, names
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Check,
    Damage,
    Heal,
    If,
    Later,
    Moment,
    Note,
    OnActor,
    OneOf,
    RemoveEffect,
    Restore,
    SavingThrow,
    Special,
    SpellResistance,
    Step,
    Summon,
    every_step,
    spell_level_in,
)
from bot.model.character import Character
from bot.model.defenses import Defenses, Immunity, Trait
from bot.model.effect import Effect
from bot.model.effect_template import ELSEWHERE, EffectTemplate, Flag
from bot.model.health import InjuryState
from bot.model.stats import Stat
from bot.rules.actions import facts
from bot.rules.actions.run import kinds_in
from bot.rules.damage import protections

_HELPFUL_FLAGS = {
    Flag.UNSEEN, Flag.MAGIC_WEAPON, Flag.ONE_ROLL, Flag.SURE_AIM, Flag.ON_A_WEAPON, Flag.KEEN, Flag.EXTRA_ATTACK,
    Flag.ENDS_ON_ATTACK, Flag.INVISIBLE, Flag.ILLUSORY, Flag.SEES_INVISIBLE, Flag.TRUE_SEEING, Flag.NO_CONCEALMENT,
    Flag.FORCE, Flag.SUMMONED, Flag.SHARES_WOUNDS, Flag.EVADES, Flag.DELAYS_POISON,
}  # fmt: skip
_HELPFUL_TRAITS = {Trait.EVASION, Trait.IMPROVED_EVASION, Trait.UNCANNY_DODGE}
_KEEP_HELP_OUT = {"positive", "spell", Immunity.MAGIC, Immunity.MIND_AFFECTING}
_KEEP_HELP_OUT |= {f"level {level}" for level in range(10)}  # A globe of invulnerability stops cures too.
_AFFLICTIONS = {Flag.HINDERS, Flag.NO_ACTIONS, Flag.PRONE, Flag.GRAPPLING, Flag.PINNED, Flag.ENTANGLED, Flag.CONFUSED}
_HIGHEST_BROKEN = 5
_KEPT_FREE = 5  # Of a character's places for effects.
_MOST_CONSTITUTION = 8  # The SRD's greatest bonus. The more that comes, the harder the fall as it goes.


def may_harm(step: Step, target: Character) -> bool:
    match step:
        case Action() | SpellResistance() | SavingThrow() | Check() | Later() | OneOf():
            return any(may_harm(each, target) for each in step.inner)
        case If():
            # Their state may have changed by the time that it is asked.
            changing = any(fact.had or fact.word in facts.RELATIVE for each in step.alternatives for fact in each)
            taken = step.inner if changing else step.then if facts.holds(step, target) else step.otherwise
            return any(may_harm(each, target) for each in taken)
        case AttackRoll():
            return (
                bool(step.attack.damage or step.attack.extra)
                or not step.hit
                or any(may_harm(s, target) for s in step.hit)
            )
        case RemoveEffect():
            return any(_is_missed(each, target) for each in ended_by(step, target) if not each.pending)
        case Restore() | OnActor() | Summon():
            return False
        case Damage():
            return kinds_in(step.amount) != {protections.healing_energy(target)}
        case Heal():
            harmful = {*kinds.LIFE_ENERGY} - {protections.healing_energy(target)}
            return not step.temporary and any(kinds_in(each) & harmful for each in step.amounts)
        case ApplyEffect():
            turns = (each.action for each in step.triggers if each.on in (Moment.TURN, Moment.END))
            return bool(step.form) or not _is_plain_help(step.effect, target) or any(may_harm(s, target) for s in turns)
        case Special(rule="mend" | "perform"):
            return any(may_harm(each, target) for each in step.steps)
        case Special(rule="turn" | "turned"):
            return facts.is_a(step.word.split()[-1], target)
        case Special():
            return step.rule not in ("stabilize", "first aid", "aid", "escape", "fade")
        case Note():
            return True
        case _:
            assert_never(step)


def crowds(action: Action, target: Character) -> bool:
    """Even help takes a place in their list of effects, and the last few places are theirs to give."""
    if len(target.effects) < limits.EFFECTS - _KEPT_FREE:
        return False
    return any(isinstance(each, ApplyEffect | Later) for each in every_step(action.steps))


def ended_by(step: RemoveEffect, target: Character) -> list[Effect]:
    wanted = set(step.matching)
    found = [each for each in target.effects if names.key(each.name) in wanted or wanted.intersection(each.descriptors)]
    if step.check is not None:
        found = [each for each in found if ELSEWHERE not in each.descriptors]
    if step.only_harmful:
        found = [each for each in found if not (_is_plain_help(each, target) or _is_unbreakable(each))]
    return found[:1] if step.only_one and step.check is None else found


def _is_unbreakable(effect: Effect) -> bool:
    """Break enchantment ends what Dispel magic cannot, but only up to a spell level. Petrification is ruled to end."""
    breakable = "spell" in effect.descriptors or Immunity.PETRIFICATION in effect.descriptors
    return not breakable and (spell_level_in(effect.descriptors) or 0) > _HIGHEST_BROKEN


def constitution_from(effect: EffectTemplate) -> int:
    """Hit points come and go with it, so its end can kill."""
    return sum(each.amount for each in effect.modifiers if each.stat is Stat.CON and each.amount > 0)


def _is_missed(effect: Effect, target: Character) -> bool:
    """A boon with a drawback, such as Enlarge person or a new shape, is a boon still."""
    gives = any(each.amount > 0 for each in effect.modifiers) or effect.defenses != Defenses()
    changes = effect.ward or effect.size_steps or effect.shape or effect.base_attack
    chosen = effect.caster == target.id and "spell" in effect.descriptors
    mixed = (gives or changes or chosen) and _AFFLICTIONS.isdisjoint(effect.flags)
    return bool(mixed or constitution_from(effect) or _is_plain_help(effect, target))


def _is_plain_help(effect: EffectTemplate, target: Character) -> bool:
    lent, constitution = effect.defenses, constitution_from(effect)
    # For the fallen, its end would be a new hit.
    stands = target.health.condition is InjuryState.HEALTHY
    return (
        all(each.amount > 0 for each in effect.modifiers)
        and _HELPFUL_FLAGS.issuperset(effect.flags)
        and _HELPFUL_TRAITS.issuperset(lent.traits)
        and {*_KEEP_HELP_OUT, protections.healing_energy(target)}.isdisjoint(
            (*lent.immune, *lent.halves, *dict(lent.resist))
        )
        and not (lent.vulnerable or lent.healed_by or lent.regeneration or lent.unapplied or effect.size_steps)
        and not (constitution and (constitution > _MOST_CONSTITUTION or not stands))
    )

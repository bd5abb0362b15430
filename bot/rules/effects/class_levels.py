"""Rage or Inspire courage that is added with /effect add takes its strength from the class levels at the table."""

from bot.core.value import replace
from bot.model.action import ApplyEffect
from bot.model.effect_template import Assumption
from bot.rules.actions.run import Run
from bot.rules.effects import escalating

_RAGES = ((20, "Mighty rage"), (11, "Greater rage"))


def fitted(run: Run, step: ApplyEffect) -> ApplyEffect:
    """A class feature that is used with /use has its figures already, and so has an effect that was typed out."""
    if step.custom or run.use.actor is not None:
        return step
    match step.effect.name:
        case "Rage":
            return _rage(step, step.level or run.target.levels.of("barbarian"))
        case "Inspire courage" if step.level is None and (level := _of_the_bard(run)):
            modifiers = escalating.condition(step.effect.name, level).effect.modifiers
            assumed = tuple(each for each in step.assumed if each is not Assumption.LOWEST_FIGURES)
            return replace(step, effect=replace(step.effect, modifiers=modifiers), assumed=assumed)
    return step


def _rage(step: ApplyEffect, level: int) -> ApplyEffect:
    name = next((name for least, name in _RAGES if level >= least), None)
    if name is None:
        return step
    modifiers = escalating.condition(name).effect.modifiers
    return replace(step, effect=replace(step.effect, name=name, modifiers=modifiers))


def _of_the_bard(run: Run) -> int:
    """The user's own, or else the party's only one. An NPC's level is a secret."""
    bards = [each for each in run.play.table.characters if each.levels.of("bard") and not (each.npc or each.dead)]
    own = [each for each in bards if each.owner is not None and each.owner == run.use.user.id]
    singing = own or bards * run.target.with_the_party
    return singing[0].levels.of("bard") if len(singing) == 1 else 0

"""Who can be flanked, and the dice of a sneak attack."""

from bot.core import kinds
from bot.core.value import replace
from bot.model.action import Action, Damage, Later, OnActor, Steps, every_step
from bot.model.character import Character
from bot.model.defenses import Trait
from bot.model.weapon import DamageDice
from bot.rules.damage import protections
from bot.rules.powers.monsters import innate
from bot.rules.stats import classes, worn

_ALL_AROUND = ("elemental", "ooze")
_LEVELS_TO_OUTFLANK = 4


def can_flank(attacker: Character, target: Character) -> bool:
    """Improved uncanny dodge gives way to a rogue of four levels more."""
    if (
        target.creature_type in _ALL_AROUND
        or protections.has(target, Trait.SWARM)
        or worn.wears(target, "Robe of eyes")
    ):
        return False
    for power in innate.of(target, "unflanked"):  # Its line is the level of rogue that can, if any can.
        return bool(power.does) and _levels_with(attacker, "Sneak attack") >= int(power.does)
    if not classes.has_feature(target, "Improved uncanny dodge"):
        return True
    return _levels_with(attacker, "Sneak attack") >= _levels_with(target, "Uncanny dodge") + _LEVELS_TO_OUTFLANK


def _levels_with(character: Character, feature: str) -> int:
    return sum(each.level for each in classes.features(character) if each.name == feature)


def by_class(attacker: Character) -> tuple[DamageDice, ...]:
    count = classes.sneak_dice(attacker)
    return (DamageDice(count, 6, kind=kinds.SNEAK),) if count else ()


def in_a_spell(steps: Steps, dice: DamageDice) -> Steps:
    """They join the first hit point damage that it deals at once, and are of its kind."""
    for index, step in enumerate(steps):
        if isinstance(step, Later | OnActor) or (isinstance(step, Action) and step.name):
            continue
        if isinstance(step, Damage) and isinstance(step.amount, tuple):
            if (kind := step.amount[0].label) not in kinds.LOSSES:
                more = replace(step, amount=(*replace(dice, kind=kind).expression, *step.amount))
                return (*steps[:index], more, *steps[index + 1 :])
        elif any(isinstance(each, Damage) for each in every_step(step.inner)):
            return (*steps[:index], step.mapped(lambda inner: in_a_spell(inner, dice)), *steps[index + 1 :])
    return steps

"""An attack's swings with all that effects and wounds do to them, before there is a target."""

from contextlib import suppress

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action
from bot.model.character import Character
from bot.model.use import Situation
from bot.model.weapon import Attack
from bot.rules.actions import attack_figures, building
from bot.rules.injury.systems import InjurySystem

_ANYONE = attack_figures.TargetDefense()


def swings(system: InjurySystem, attacker: Character, action: Action, situation: Situation) -> list[Attack]:
    with suppress(Refusal):  # More attacks than one action holds.
        action = building.swings(attacker, action, situation)
    found = []
    for step in action.attack_rolls:
        attack = step.attack
        if attack.bonuses:
            attack = replace(attack, bonuses=(attack_figures.bonus(system, attacker, step, situation, _ANYONE).value,))
        if attack.damage:
            changes = attack_figures.damage(attacker, step, situation, _ANYONE, critical=False).changes
            more = sum(each.amount for each in changes)
            attack = replace(attack, damage=replace(attack.damage, bonus=attack.damage.bonus + more))
        found.append(attack)
    return found

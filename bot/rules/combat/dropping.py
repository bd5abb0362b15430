"""A weapon on the ground, which its owner cannot use until they pick it up."""

from bot.core import limits, names
from bot.core.armory import table as armory
from bot.core.value import replace
from bot.model.action import Action, ActionKind, ApplyEffect, Moment, Reach, RemoveEffect, Steps, Trigger
from bot.model.character import Character
from bot.model.effect_template import EffectTemplate, Flag, Until
from bot.model.weapon import Attack
from bot.rules.character import saved_weapons
from bot.rules.combat import openings
from bot.rules.stats import weapon_lines


def dropped(attack: Attack, how: str) -> ApplyEffect:
    name, undone = (f"{what} {attack.name}"[: limits.NAME_LENGTH].strip() for what in (how, "Pick up"))
    pick_up = Action(undone, (RemoveEffect((names.key(name),)),), kind=ActionKind.POWER, reach=Reach.SELF)
    effect = EffectTemplate(name=name, flags=(Flag.HINDERS,), until=Until.FIGHT_ENDS)
    return ApplyEffect(
        replace(effect, descriptors=(openings.without(attack),)),
        triggers=(Trigger(Moment.USE, replace(pick_up, effortless=True)),),
    )


def all_in_hand(character: Character) -> Steps:
    """They are taken to hold the weapons that they used last, or else their first."""
    if not weapon_lines.of(character):
        return ()
    held = {each.name: each for each in saved_weapons.usual(character).routine if _is_in_hand(character, each)}
    return tuple(dropped(each, "Dropped") for each in held.values())[: limits.EFFECTS - len(character.effects)]


def _is_in_hand(character: Character, attack: Attack) -> bool:
    arm = armory.arm_named(attack.name)
    return arm.held and "gauntlet" not in arm.words and not openings.has_dropped(character, attack)

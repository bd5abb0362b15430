"""What a manoeuvre leaves behind for a later attack: a feint, a friend's guard, or a weapon on the ground."""

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, AttackRoll
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.weapon import Attack
from bot.rules.stats import weapon_lines

# Descriptors of those effects.
FEINTED, GUARDED = "feinted", "guarded"


def is_feinted(attacker: Character, target: Character, attack: Attack) -> bool:
    return any(_is_a_feint(each, attacker, attack) for each in target.effects)


def spent_by(attacker: Character, target: Character, attack: Attack) -> list[Effect]:
    """The target's effects that were good for this one attack."""
    return [each for each in target.effects if GUARDED in each.descriptors or _is_a_feint(each, attacker, attack)]


def has_dropped(character: Character, attack: Attack) -> bool:
    return any(without(attack) in each.descriptors for each in character.effects)


def without(attack: Attack) -> str:
    """The descriptor of the effect that keeps this weapon from them."""
    return f"without {names.key(attack.name.removesuffix(weapon_lines.THROWN))}"


def with_what_they_hold(action: Action, attacker: Character) -> Action:
    """A routine goes on without the weapon that was knocked away."""
    dropped = [each for each in action.attack_rolls if has_dropped(attacker, each.attack)] if attacker.effects else []
    if not dropped:
        return action
    kept = tuple(each for each in action.steps if each not in dropped)
    if not any(isinstance(each, AttackRoll) for each in kept):
        lost = names.quoted(dropped[0].attack.name)
        raise Refusal(f"{attacker.name} does not have {lost} in hand. /use takes it up again, or name another weapon.")
    return replace(action, steps=kept)


def _is_a_feint(effect: Effect, attacker: Character, attack: Attack) -> bool:
    return FEINTED in effect.descriptors and effect.caster == attacker.id and not attack.ranged

"""Stamina: automatic successes on Trauma checks, earned from hit dice."""

from bot.model.character import Character, StaminaUse
from bot.model.health import InjuryState

_RANKS_PER_USE = 10


def uses(character: Character) -> int:
    return character.levels.stamina_ranks // _RANKS_PER_USE


def spends_unasked(character: Character) -> bool:
    if character.stamina_use is StaminaUse.WHEN_STAGGERED:
        return character.health.condition is not InjuryState.HEALTHY
    return character.stamina_use is StaminaUse.ALWAYS


def after_healing(character: Character, healed: int) -> Character:
    """Half the damage sustained is healed once the healing equals the damage still carried."""
    so_far = character.health.healed_toward_stamina + healed
    if healed and so_far >= character.health.damage:
        return character.with_health(stamina_spent=0, healed_toward_stamina=0)
    return character.with_health(healed_toward_stamina=so_far)


def after_rest(character: Character) -> Character:
    return character if character.health.damage else character.with_health(stamina_spent=0)

"""A creature's defences as they stand now: its own, those of its nature, and those that effects lend it."""

from functools import lru_cache

from bot.model.character import Character
from bot.model.defenses import Defenses, Immunity, Trait, combined

_UNLIVING = Defenses(
    immune=(
        Immunity.NONLETHAL,
        Immunity.CRITICAL_HITS,
        Immunity.POISON,
        Immunity.PHYSICAL_ABILITY_DAMAGE,
        Immunity.ABILITY_DRAIN,
        Immunity.ENERGY_DRAIN,
    )
)
_SHAPELESS = Defenses(immune=(Immunity.CRITICAL_HITS,))
_NONE = Defenses()
_combined = lru_cache(maxsize=256)(combined)


def of(character: Character) -> Defenses:
    held = character.defenses
    for effect in character.effects:
        if effect.defenses != _NONE:
            held = _combined(held, effect.defenses)
    if character.unliving:
        held = _combined(held, _UNLIVING)
    if Trait.SWARM in held.traits or Trait.INCORPOREAL in held.traits:
        held = _combined(held, _SHAPELESS)
    return held


def has(character: Character, trait: Trait) -> bool:
    lent = bool(character.effects) and any(trait in effect.defenses.traits for effect in character.effects)
    return lent or trait in character.defenses.traits


def mends(character: Character) -> bool:
    held = of(character)
    return bool(held.fast_healing or held.regeneration)


def is_immune(character: Character, to: Immunity) -> bool:
    return to in of(character).immune

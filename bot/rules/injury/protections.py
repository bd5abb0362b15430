"""A creature's defences as they stand now: its own, those of its nature, and those that effects lend it."""

from functools import lru_cache

from bot.model.character import Character
from bot.model.defenses import Defenses, Immunity, Trait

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


def of(character: Character) -> Defenses:
    held = character.defenses
    for effect in character.effects:
        if effect.defenses != _NONE:
            held = _together(held, effect.defenses)
    if character.unliving:
        held = _together(held, _UNLIVING)
    if Trait.SWARM in held.traits or Trait.INCORPOREAL in held.traits:
        held = _together(held, _SHAPELESS)
    return held


def has(character: Character, trait: Trait) -> bool:
    lent = bool(character.effects) and any(trait in effect.defenses.traits for effect in character.effects)
    return lent or trait in character.defenses.traits


def mends(character: Character) -> bool:
    held = of(character)
    return bool(held.fast_healing or held.regeneration)


def is_immune(character: Character, to: Immunity) -> bool:
    return to in of(character).immune


@lru_cache(maxsize=256)
def _together(one: Defenses, other: Defenses) -> Defenses:
    """Defences of one sort never add up: the better counts."""
    regenerations = filter(None, (one.regeneration, other.regeneration))
    return Defenses(
        reductions=tuple(dict.fromkeys(one.reductions + other.reductions)),
        immune=tuple(dict.fromkeys(one.immune + other.immune)),
        resist=tuple(dict(sorted(one.resist + other.resist)).items()),
        vulnerable=tuple(dict.fromkeys(one.vulnerable + other.vulnerable)),
        halves=tuple(dict.fromkeys(one.halves + other.halves)),
        healed_by=tuple(dict(other.healed_by + one.healed_by).items()),
        regeneration=max(regenerations, key=lambda each: each.amount, default=None),
        fast_healing=max(one.fast_healing, other.fast_healing),
        traits=tuple(dict.fromkeys(one.traits + other.traits)),
        unapplied=tuple(dict.fromkeys(one.unapplied + other.unapplied)),
    )

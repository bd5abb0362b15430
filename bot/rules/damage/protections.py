"""A creature's defences as they stand now: its own, those of its nature, and those that effects lend it."""

from functools import lru_cache

from bot.core import kinds
from bot.core.value import replace
from bot.model.action import Action, ActionKind, OnActor, Reach, RemoveEffect, every_step
from bot.model.character import Character
from bot.model.defenses import Defenses, Immunity, Trait, combined
from bot.model.effect import Effect
from bot.model.stats import Stat
from bot.rules.stats import abilities, cache_keys, sheet, worn

_UNLIVING = Defenses(
    immune=(
        Immunity.NONLETHAL,
        Immunity.CRITICAL_HITS,
        Immunity.POISON,
        Immunity.PHYSICAL_ABILITY_DAMAGE,
        Immunity.ABILITY_DRAIN,
        Immunity.ENERGY_DRAIN,
        Immunity.MIND_AFFECTING,
        Immunity.SLEEP,
        Immunity.PARALYSIS,
        Immunity.STUNNING,
        Immunity.DISEASE,
        Immunity.DEATH,
        Immunity.FATIGUE,
    )
)
MIST = "mist"  # What the effect of a vampire that has been brought down counts as.
_CONSTRUCTED = Defenses(immune=("necromancy",))
_SHAPELESS = Defenses(immune=(Immunity.CRITICAL_HITS,))
_ANIMAL_INT = 2
_NONE = Defenses()
_KINDS = (*kinds.ENERGY, *kinds.OTHER)
_combined = lru_cache(maxsize=256)(combined)


def of(character: Character) -> Defenses:
    return _of(cache_keys.sheet_of(character))


@lru_cache(maxsize=128)
def _of(character: Character) -> Defenses:
    held = sheet.defenses(character)
    for effect in character.effects:
        if effect.defenses != _NONE:
            held = _combined(held, effect.defenses)
    if character.unliving:
        held = _combined(held, _UNLIVING)
    if character.creature_type == "construct":
        held = _combined(held, _CONSTRUCTED)
    if Trait.SWARM in held.traits or Trait.INCORPOREAL in held.traits:
        held = _combined(held, _SHAPELESS)
    return replace(held, fast_healing=0) if held.fast_healing and is_mist(character) else held


def has(character: Character, trait: Trait) -> bool:
    lent = bool(character.effects) and any(trait in effect.defenses.traits for effect in character.effects)
    return lent or trait in sheet.defenses(character).traits


def mends(character: Character) -> bool:
    held = of(character)
    return bool(held.fast_healing or held.regeneration)


def is_immune(character: Character, to: str) -> bool:
    return to in of(character).immune


def immunity_to(character: Character, action: Action) -> str | None:
    """The first of its descriptors that they are immune to. An energy stops only its own damage."""
    held = of(character)
    if Trait.SWARM in held.traits and _picks_out_creatures(action) and not _reaches_a_hive_mind(character, action):
        return "spells that pick out creatures"
    found = next((each for each in action.descriptors if each in held.immune and each not in _KINDS), None)
    # A dispelling that is aimed at a globe of invulnerability can end it, though it reaches nothing inside.
    aimed_at_a_globe = found and found.startswith("level ") and action.reach is Reach.CREATURES and _dispels(action)
    return None if aimed_at_a_globe else found


def _dispels(action: Action) -> bool:
    return any(isinstance(each, RemoveEffect) and each.check is not None for each in every_step(action.steps))


def _picks_out_creatures(action: Action) -> bool:
    """What leaves its caster a weapon or a flame does not, and a dispelling is aimed at spells."""
    counted = (
        action.kind is ActionKind.SPELL and action.reach is Reach.CREATURES and (action.most_targets or action.split)
    )
    return bool(counted) and not (_dispels(action) or any(isinstance(each, OnActor) for each in action.steps))


def _reaches_a_hive_mind(swarm: Character, action: Action) -> bool:
    return Immunity.MIND_AFFECTING in action.descriptors and (dict(swarm.abilities).get(Stat.INT) or 0) > _ANIMAL_INT


def wards(character: Character, against: str) -> list[Effect]:
    return [each for each in character.effects if each.ward and each.ward.against == against]


def healing_energy(character: Character) -> str | None:
    """Which of positive and negative energy mends them. The other harms them, and neither reaches a construct."""
    if character.creature_type == "construct":
        return None
    return "negative" if character.unliving or "negative" in dict(character.defenses.healed_by) else "positive"


def is_mist(character: Character) -> bool:
    return any(MIST in each.descriptors for each in character.effects)


def heals_by_rest(character: Character) -> bool:
    """Constructs and the mindless dead do not."""
    mindless = abilities.is_nonability(character, Stat.INT)
    return character.creature_type != "construct" and not (character.unliving and mindless)


def heals_by_the_hour(character: Character) -> bool:
    """A point a level, and of nonlethal damage twelve times that."""
    return not character.unliving and worn.wears(character, "Ring of Regeneration")

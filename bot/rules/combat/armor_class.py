"""The AC that an attack has to meet."""

from bot.model.character import Character
from bot.model.defenses import Trait
from bot.model.effect import Flag
from bot.model.stats import Stat
from bot.rules import modifiers
from bot.rules.injury import protections
from bot.rules.modifiers import Total

_NOT_AGAINST_TOUCH = ("armor", "shield", "natural", "natural_enhancement", "enhancement")
_HELPLESS_IN_MELEE = -4


def total(
    character: Character, stat: Stat = Stat.AC, *, touch: bool = False, denied: bool = False, helpless: bool = False
) -> Total | None:
    """None is unknown. `denied` loses Dexterity and dodge; with no flat-footed figure, the normal one stands in."""
    ac = character.ac
    if ac is None or (base := ac.touch if touch else ac.normal) is None:
        return None
    from_agility = 0 if ac.flat_footed is None else ac.normal - ac.flat_footed
    dropped = _NOT_AGAINST_TOUCH * touch + ("dodge",) * denied
    result = Total(base - from_agility * denied, modifiers.from_effects(character, stat, dropped))
    shift = modifiers.modifier_shift(character, Stat.DEX)
    if not denied:
        return result.plus("Dex", shift)
    # A Dexterity penalty is never lost, and the sheet's figure already holds the one that it began with.
    scores = dict(character.abilities)
    began = from_agility if (score := scores.get(Stat.DEX)) is None else modifiers.ability_modifier(score)
    now = modifiers.ability_modifier(0) if helpless else began + shift
    # With uncanny dodge the flat-footed figure still holds the bonus, which the stunned and the helpless do lose.
    kept = max(0, began) * (ac.flat_footed == ac.normal and protections.has(character, Trait.UNCANNY_DODGE))
    result = result.plus("Dex", min(0, now) - min(0, began) - kept)
    if not (helpless and stat is Stat.MELEE_AC):
        return result
    return result.plus("helpless", min(0, _HELPLESS_IN_MELEE - _for_being_held(character)))


def _for_being_held(character: Character) -> int:
    """What takes both Dexterity and AC against melee, as a pin does, is the helpless penalty by another name."""
    holds = (effect for effect in character.effects if Flag.NO_DEX in effect.flags)
    return min([0, *(each.amount for hold in holds for each in hold.modifiers if each.target is Stat.MELEE_AC)])

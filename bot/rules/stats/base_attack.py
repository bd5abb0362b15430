"""The base attack bonus, and the iterative attacks that it gives."""

from bot.model.character import Character
from bot.model.stats import Stat
from bot.rules.stats import classes, stacking


def own(character: Character) -> int | None:
    """Before effects. None if it is unknown."""
    typed = [each.amount for each in character.remainders if each.stat is Stat.BASE_ATTACK]
    if not (typed or classes.are_known(character.levels)):
        return None
    return sum(typed) + sum(b.amount for b in classes.base_bonuses(character.levels) if b.stat is Stat.BASE_ATTACK)


def of(character: Character) -> int | None:
    """As it stands now. Attack, grapple and the number of attacks follow it wherever it differs from `own`."""
    base = own(character)
    if base is None or not character.effects:
        return base
    changes = stacking.of_effects(character, lambda bonus: bonus.stat is Stat.BASE_ATTACK)
    return max(base + stacking.stacked((), changes).value, *(each.base_attack for each in character.effects))


def attacks(base: int) -> int:
    return max(1, min(4, (base + 4) // 5))

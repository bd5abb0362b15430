"""Ability scores as they stand now."""

from bot.model.character import Character
from bot.model.stats import Bonus, Stat
from bot.rules.stats import stacking


def modifier(score: int) -> int:
    return (score - 10) // 2


def changes(character: Character, ability: Stat) -> tuple[Bonus, ...]:
    if not character.effects:
        return ()
    return stacking.stacked((), stacking.of_effects(character, lambda bonus: bonus.stat is ability)).changes


def score(character: Character, ability: Stat, *, penalties: bool = True) -> int | None:
    """None if it is unknown, or if they have none. Damage can bring it to 0, but a penalty stops at 1."""
    base = dict(character.abilities).get(ability)
    if base is None:
        return None
    amounts = [each.amount for each in changes(character, ability) if penalties or each.amount > 0]
    lost = character.health.lost(ability) + character.health.lost(f"{ability} drain")
    sound = base + sum(each for each in amounts if each > 0) - lost
    return max(1, sound + sum(each for each in amounts if each < 0)) if sound > 0 else 0


def modifier_shift(character: Character, ability: Stat) -> int:
    """How far an ability's modifier is from that of the sheet's own score, which need not be known."""
    if not (character.effects or character.health.losses):
        return 0
    scores = dict(character.abilities)
    if ability not in scores:
        return sum(each.amount for each in changes(character, ability)) // 2
    base, now = scores[ability], score(character, ability)
    return 0 if base is None or now is None else modifier(now) - modifier(base)


def at_zero(character: Character, *abilities: Stat) -> bool:
    return bool(character.health.losses) and any(score(character, ability) == 0 for ability in abilities)

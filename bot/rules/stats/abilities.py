"""Ability scores as they stand now."""

from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.stats import Bonus, Stat
from bot.rules.stats import stacking, worn


def modifier(score: int) -> int:
    return (score - 10) // 2


def is_nonability(character: Character, ability: Stat) -> bool:
    """They have no such score at all, which is not the same as an unknown one."""
    return (ability, None) in character.abilities


def from_items(character: Character, ability: Stat) -> tuple[Bonus, ...]:
    if not character.items:
        return ()
    given = (each for item in worn.outfit(character).gives for each in item.modifiers if each.stat is ability)
    return stacking.stacked(given, ()).own


def own_score(character: Character, ability: Stat) -> int | None:
    """With what they wear, and before effects and damage."""
    base = dict(character.abilities).get(ability)
    return None if base is None else base + sum(each.amount for each in from_items(character, ability))


def changes(character: Character, ability: Stat) -> tuple[Bonus, ...]:
    if not character.effects:
        return ()
    lent = stacking.of_effects(character, lambda bonus: bonus.stat is ability)
    if character.has_flag(Flag.ANTIMAGIC):
        suppressed = (Bonus(ability, -each.amount, source="antimagic") for each in from_items(character, ability))
        return (*stacking.stacked((), lent).changes, *suppressed)
    return stacking.stacked(from_items(character, ability), lent).changes


def score(character: Character, ability: Stat, *, penalties: bool = True) -> int | None:
    """None if it is unknown, or if they have none. Damage can bring it to 0, but a penalty stops at 1."""
    base = own_score(character, ability)
    if base is None:
        return None
    amounts = [each.amount for each in changes(character, ability) if penalties or each.amount > 0]
    lost = character.health.lost(ability) + character.health.lost(f"{ability} drain")
    sound = base + sum(each for each in amounts if each > 0) - lost
    return max(1, sound + sum(each for each in amounts if each < 0)) if sound > 0 else 0


def modifier_of(character: Character, ability: Stat) -> int | None:
    """As it stands now. None if it is unknown, and 0 for no score at all."""
    if ability not in dict(character.abilities):
        return None
    now = score(character, ability)
    return 0 if now is None else modifier(now)


def item_shift(character: Character, ability: Stat) -> int:
    """How far what they wear moves the modifier of the typed score, which need not be known."""
    base = dict(character.abilities).get(ability, 10)
    worn_on_top = sum(each.amount for each in from_items(character, ability))
    return 0 if base is None else modifier(base + worn_on_top) - modifier(base)


def modifier_shift(character: Character, ability: Stat) -> int:
    """How far an ability's modifier is from that of `own_score`, which need not be known."""
    if not (character.effects or character.health.losses):
        return 0
    if ability not in dict(character.abilities):
        return sum(each.amount for each in changes(character, ability)) // 2
    base, now = own_score(character, ability), score(character, ability)
    return 0 if base is None or now is None else modifier(now) - modifier(base)


def at_zero(character: Character, *abilities: Stat) -> bool:
    return bool(character.health.losses) and any(score(character, ability) == 0 for ability in abilities)


def from_worn_con(character: Character) -> int:
    """The hit points that items of Constitution bring."""
    return item_shift(character, Stat.CON) * character.levels.level


def hit_points_as_worn(character: Character) -> int | None:
    return character.max_hp and character.max_hp + from_worn_con(character)

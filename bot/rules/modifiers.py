"""A statistic as it stands now, and why. Every roll and the sheet take their figures from here."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.core import kinds
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.effect import Effect
from bot.model.stats import SAVES, Modifier, Share, Stat

_ALSO_REACHED_BY = {
    Stat.FORT: (Stat.SAVES,),
    Stat.REF: (Stat.SAVES,),
    Stat.WILL: (Stat.SAVES,),
    Stat.INIT: (Stat.CHECKS,),
    Stat.HEAL: (Stat.CHECKS, Stat.SKILLS),
    Stat.MELEE_ATTACK: (Stat.ATTACK,),
    Stat.RANGED_ATTACK: (Stat.ATTACK,),
    Stat.MELEE_AC: (Stat.AC,),
    Stat.RANGED_AC: (Stat.AC,),
    Stat.RANGED_MISS_CHANCE: (Stat.MISS_CHANCE,),
}
# Every d20 that the bot knows the purpose of, with the ability behind it.
_BUILT_ON = {
    Stat.FORT: Stat.CON,
    Stat.REF: Stat.DEX,
    Stat.WILL: Stat.WIS,
    Stat.INIT: Stat.DEX,
    Stat.HEAL: Stat.WIS,
    Stat.CRAFT: Stat.INT,
    Stat.MELEE_ATTACK: Stat.STR,
    Stat.RANGED_ATTACK: Stat.DEX,
}
_STACKING_TYPES = ("", "dodge", "circumstance")


class Wounds(Protocol):
    def penalty(self, character: Character) -> int: ...


@dataclass(frozen=True)
class Total:
    base: int
    shares: tuple[Share, ...] = ()
    wounds: int = 0  # The injury system's penalty on a d20, which cards show apart.

    @property
    def bonus(self) -> int:
        return self.base + sum(share.amount for share in self.shares)

    @property
    def value(self) -> int:
        return self.bonus + self.wounds

    def plus(self, source: str, amount: int) -> "Total":
        return Total(self.base, (*self.shares, Share(source, amount)), self.wounds) if amount else self


def on_the_sheet(character: Character, stat: Stat) -> int | None:
    """None is unknown."""
    figures = {
        Stat.FORT: character.fort,
        Stat.REF: character.ref,
        Stat.WILL: character.will,
        Stat.INIT: character.init,
        Stat.HEAL: character.heal_skill,
    }
    return figures.get(stat)


def total(system: Wounds, character: Character, stat: Stat, base: int | None = None) -> Total:
    """A d20's bonus. `base` stands in for the sheet's own figure."""
    base = require(character, stat) if base is None else base
    # Days of work outlast any spell, so only what lasts reaches Craft.
    subject = replace(character, effects=()) if stat is Stat.CRAFT and character.effects else character
    result = Total(base, from_effects(subject, stat), system.penalty(character))
    if (ability := _BUILT_ON.get(stat)) and (subject.effects or subject.health.losses):
        result = result.plus(ability.capitalize(), modifier_shift(subject, ability))
        result = result.plus(kinds.NEGATIVE_LEVELS, -subject.health.lost(kinds.NEGATIVE_LEVELS))
    return result


def require(character: Character, stat: Stat) -> int:
    figure = on_the_sheet(character, stat)
    if figure is None:
        raise Refusal(f"{character.name}'s {SAVES.get(stat, stat)} is unknown. Set {stat} with /character edit.")
    return figure


def from_effects(character: Character, stat: Stat, without: Collection[str] = ()) -> tuple[Share, ...]:
    """Of each type only the best bonus and the worst penalty count. `without` leaves out bonuses of those types."""
    if not character.effects:
        return ()
    targets = (stat, *_ALSO_REACHED_BY.get(stat, ()))
    mindless = Immunity.MIND_AFFECTING in character.defenses.immune
    # The same spell twice, or two degrees of fear, count as the stronger alone.
    strongest: dict[tuple[object, bool], tuple[str, dict[str, int]]] = {}
    for effect in character.effects:
        reaching = [m for m in effect.modifiers if m.target in targets and not (mindless and m.type == "morale")]
        for is_bonus in (True, False) if reaching else ():
            own = _by_type([m for m in reaching if (m.amount > 0) == is_bonus and not (is_bonus and m.type in without)])
            _, rival = strongest.get((effect.source, is_bonus), ("", {}))
            if abs(sum(own.values())) > abs(sum(rival.values())):
                strongest[effect.source, is_bonus] = effect.name, own
    counted: dict[tuple[str, bool, object], Share] = {}
    for (source, is_bonus), (name, own) in strongest.items():
        for kind, amount in own.items():
            place = (kind, is_bonus, source if kind in _STACKING_TYPES else None)
            if place not in counted or abs(amount) > abs(counted[place].amount):
                counted[place] = Share(name, amount)
    return tuple(counted.values())


def _by_type(changes: Sequence[Modifier]) -> dict[str, int]:
    amounts: dict[str, int] = {}
    for each in changes:
        held = amounts.get(each.type, 0)
        amounts[each.type] = held + each.amount if each.type in _STACKING_TYPES else max(held, each.amount, key=abs)
    return amounts


def overlaps(effect: Effect, among: Sequence[Effect]) -> list[tuple[Modifier, str]]:
    """Each of its modifiers that does not add to another effect's, with the first such effect's name."""
    found = []
    for modifier in effect.modifiers:
        rivals = (
            other.name
            for other in among
            for theirs in other.modifiers
            if other is not effect
            and (theirs.amount > 0) == (modifier.amount > 0)
            and (other.source == effect.source or (theirs.type == modifier.type and theirs.type not in _STACKING_TYPES))
            and _reach(theirs.target) & _reach(modifier.target)
        )
        if rival := next(rivals, None):
            found.append((modifier, rival))
    return found


def _reach(target: Stat) -> set[Stat]:
    return {target, *(stat for stat, wider in _ALSO_REACHED_BY.items() if target in wider)}


def score(character: Character, ability: Stat, *, penalties: bool = True) -> int | None:
    """None if it is unknown, or if they have none. Damage can bring it to 0, but a penalty stops at 1."""
    base = dict(character.abilities).get(ability)
    if base is None:
        return None
    changes = [share.amount for share in from_effects(character, ability) if penalties or share.amount > 0]
    lost = character.health.lost(ability) + character.health.lost(f"{ability} drain")
    sound = base + sum(each for each in changes if each > 0) - lost
    return max(1, sound + sum(each for each in changes if each < 0)) if sound > 0 else 0


def ability_modifier(score: int) -> int:
    return (score - 10) // 2


def modifier_shift(character: Character, ability: Stat) -> int:
    """How far an ability's modifier is from the one already inside the sheet's totals."""
    if not (character.effects or character.health.losses):
        return 0
    scores = dict(character.abilities)
    if ability not in scores:
        return sum(share.amount for share in from_effects(character, ability)) // 2
    base, now = scores[ability], score(character, ability)
    return 0 if base is None or now is None else ability_modifier(now) - ability_modifier(base)


def at_zero(character: Character, *abilities: Stat) -> bool:
    return bool(character.health.losses) and any(score(character, ability) == 0 for ability in abilities)

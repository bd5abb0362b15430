"""Which bonuses count together."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.effect import Effect
from bot.model.skills import SKILLS
from bot.model.stats import CHECK_OF, SAVES, Bonus, BonusType, Stat

_STACKING = frozenset(map(BonusType, ("", "dodge", "circumstance", "ability", "other_armor", "other_dodge")))
REACHED_BY: dict[Stat, tuple[Stat, ...]] = {
    **{save: (save, Stat.SAVES) for save in SAVES},
    **{check: (check, Stat.CHECKS, Stat.ABILITY_CHECKS) for check in CHECK_OF.values()},
    **{
        skill: (skill, Stat.CHECKS, Stat.SKILLS, Stat(f"{rule.ability}_skills"))
        + (Stat.KNOWLEDGE,) * skill.startswith("knowledge_")
        for skill, rule in SKILLS.items()
    },
    Stat.OTHER_SKILL: (Stat.OTHER_SKILL, Stat.CHECKS, Stat.SKILLS),
    Stat.INIT: (Stat.INIT, Stat.CHECKS, Stat.ABILITY_CHECKS, Stat.DEX_CHECK),
}


class Breakdown(NamedTuple):
    own: tuple[Bonus, ...] = ()  # These add up to the sheet's own figure.
    changes: tuple[Bonus, ...] = ()  # What effects, losses and the situation add to it.
    suppressed: tuple[Bonus, ...] = ()
    wounds: int = 0  # The injury system's penalty on a d20, which cards show apart.

    @property
    def base(self) -> int:
        return sum(each.amount for each in self.own)

    @property
    def bonus(self) -> int:
        return sum(each.amount for each in self.own + self.changes)

    @property
    def value(self) -> int:
        return self.bonus + self.wounds


def stacked(own: Iterable[Bonus], changes: Iterable[Bonus], wounds: int = 0) -> Breakdown:
    """Of each type the best bonus and the worst penalty count. A change counts as far as it outdoes the sheet's own."""
    suppressed: list[Bonus] = []
    on_the_sheet, counted = _best(own, suppressed), []
    for place, change in _best(changes, suppressed).items():
        rival = on_the_sheet.get(place) if change.type not in _STACKING else None
        if rival is None:
            counted.append(change)
        elif abs(change.amount) > abs(rival.amount):
            counted.append(replace(change, amount=change.amount - rival.amount))
        else:
            suppressed.append(change)
    return Breakdown(tuple(on_the_sheet.values()), tuple(counted), tuple(suppressed), wounds)


def _best(bonuses: Iterable[Bonus], suppressed: list[Bonus]) -> dict[object, Bonus]:
    best: dict[object, Bonus] = {}
    for index, each in enumerate(bonuses):
        if each.amount:
            place = index if each.type in _STACKING else (each.type, each.amount > 0)
            if (held := best.setdefault(place, each)) is not each:
                best[place], weaker = (each, held) if abs(each.amount) > abs(held.amount) else (held, each)
                suppressed.append(weaker)
    return best


def of_effects(character: Character, applies: Callable[[Bonus], bool], weapon: str | None = None) -> list[Bonus]:
    """The same spell twice, or two degrees of fear, count as the stronger alone."""
    mindless = character.unliving or Immunity.MIND_AFFECTING in character.defenses.immune
    strongest: dict[object, list[Bonus]] = {}
    for effect in character.effects:
        if effect.weapon and effect.weapon != weapon:
            continue
        reaching = [m for m in effect.modifiers if applies(m) and not (mindless and m.type is BonusType.MORALE)]
        for is_bonus in (True, False) if reaching else ():
            own = [replace(each, source=effect.name) for each in reaching if (each.amount > 0) == is_bonus]
            if _weight(own) > _weight(strongest.get((effect.source, is_bonus), ())):
                strongest[effect.source, is_bonus] = own
    return [each for group in strongest.values() for each in group]


def _weight(bonuses: Iterable[Bonus]) -> int:
    return abs(sum(each.amount for each in _best(bonuses, []).values()))


def overlaps(effect: Effect, among: Sequence[Effect]) -> list[tuple[Bonus, str]]:
    """Each of its modifiers that does not add to another effect's, with the first such effect's name."""
    found = []
    for ours in effect.modifiers:
        rivals = (
            (theirs.when, other.name)
            for other in among
            for theirs in other.modifiers
            if other is not effect
            and (theirs.amount > 0) == (ours.amount > 0)
            and (other.source == effect.source or (theirs.type == ours.type and theirs.type not in _STACKING))
            and _reach(theirs.stat) & _reach(ours.stat)
            and (None in (theirs.when, ours.when) or theirs.when is ours.when)
            and (other.weapon == effect.weapon or "" in (other.weapon, effect.weapon))
        )
        first = dict(reversed(list(rivals)))
        for when in [None] if None in first else reversed(first):
            found.append((replace(ours, when=ours.when or when), first[when]))
    return found


@cache
def _reach(target: Stat) -> frozenset[Stat]:
    return frozenset({target, *(stat for stat, wider in REACHED_BY.items() if target in wider)})

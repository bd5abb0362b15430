"""A statistic as it stands now, and why. Every roll and the sheet take their figures from here."""

from dataclasses import dataclass

from bot.model.character import Character
from bot.model.stats import Share, Stat
from bot.rules.injury.systems import InjurySystem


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


def total(system: InjurySystem, character: Character, stat: Stat, base: int | None = None) -> Total:
    """`base` stands in for the sheet's own figure."""
    shares = tuple(
        Share(effect.name, modifier.amount)
        for effect in character.effects
        for modifier in effect.modifiers
        if modifier.target is stat
    )
    return Total(_on_the_sheet(character, stat) if base is None else base, shares, system.penalty(character))


def _on_the_sheet(character: Character, stat: Stat) -> int:
    match stat:
        case Stat.FORT:
            return character.fort
        case Stat.INIT:
            return character.init
        case Stat.HEAL:
            return character.heal_skill
        case _:
            return 0

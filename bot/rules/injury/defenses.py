"""From a hit to the damage that it deals. Play and the odds both ask here."""

from typing import NamedTuple

from bot.core.dice import Hit
from bot.model.character import Character
from bot.model.settings import Settings


class Dealt(NamedTuple):
    damage: int
    reduced: int


def damage_reduction(settings: Settings, character: Character) -> int:
    return max((each.amount for each in character.defenses.reductions), default=0) + (
        character.armor // 2 if settings.armor_dr else 0
    )


def dealt(settings: Settings, target: Character, hit: Hit, *, halved: bool = False, ignore_dr: bool = False) -> Dealt:
    physical, energy = hit.split(halved=halved)
    reduced = 0 if ignore_dr else min(physical, damage_reduction(settings, target))
    return Dealt(physical - reduced + energy, reduced)

"""Monsters and awards to propose for a party [R]. Two levels of challenge double a creature's weight."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from math import log
from typing import NamedTuple

from bot.core import limits
from bot.model.character import Character
from bot.rules.character import experience
from bot.srd import monsters

_USUAL_PARTY = 4
_OFFERED, _LARGEST_BAND = 10, 6
_FAMILIAR = (
    "Kobold, Goblin, Dire Rat, Human Warrior Skeleton, Orc, Hobgoblin, Human Commoner Zombie, Wolf, Gnoll, Ghoul, "
    "Bugbear, Worg, Ogre, Wight, Dire Wolf, Owlbear, Minotaur, Young White Dragon, Troll, Manticore, Wraith, Ettin, "
    "Wyvern, Hill Giant, Chimera, Young Red Dragon, Stone Giant, Frost Giant, Vrock, Fire Giant, Juvenile Red Dragon, "
    "Adult Black Dragon, Hezrou, Purple Worm, Mature Adult White Dragon, Glabrezu, Iron Golem, Adult Blue Dragon, "
    "Nalfeshnee, Adult Red Dragon, Nightwalker, Marilith, Old Blue Dragon, Balor, Pit Fiend, Old Red Dragon"
)
# For each of the party's levels. A level takes 1,000 times the last, so about thirteen fair fights.
_AWARDS = {"An easy fight": 40, "A fair fight": 75, "A hard fight": 150, "A great deed": 300}


class Encounter(NamedTuple):
    monster: str
    number: int
    rating: str


def level_of(party: Sequence[Character]) -> int:
    return max(1, round(sum(each.levels.level for each in party) / len(party))) if party else 1


def suited_to(party: Sequence[Character]) -> list[Encounter]:
    """Each is a fair fight, as one creature of their level is for four. The nearest matches, the weakest kind first."""
    budget = sum(_weight(max(1, each.levels.level)) for each in party) / _USUAL_PARTY if party else 1
    misses = {}
    for name, rating in _ratings().items():
        weight = _weight(float(Fraction(rating)))
        number = max(1, min(_LARGEST_BAND, round(budget / weight)))
        misses[Encounter(name, number, rating)] = abs(log(number * weight / budget))
    nearest = sorted(misses, key=misses.__getitem__)[:_OFFERED]
    return [each for each, miss in misses.items() if each in nearest and (miss < log(1.5) or each == nearest[0])]


def awards(party: Sequence[Character]) -> dict[str, int]:
    """What each of them would get."""
    found = {reason: each * level_of(party) for reason, each in _AWARDS.items()}
    short = max(map(_short_of_a_level, party), default=0)
    return found | ({"A new level": min(short, limits.EXPERIENCE)} if short else {})


def _short_of_a_level(character: Character) -> int:
    level = character.levels.level
    held = experience.needed_for(level) if character.xp is None else character.xp
    return max(0, experience.needed_for(level + 1) - held)


def _weight(rating: float) -> float:
    return rating if rating <= 2 else float(2 ** (rating / 2))


@cache
def _ratings() -> dict[str, str]:
    rows = (monsters.index().find(name, "monster", "") for name in _FAMILIAR.split(", "))
    return {row["name"]: monsters.figures_of(row)["cr"] for row in rows}

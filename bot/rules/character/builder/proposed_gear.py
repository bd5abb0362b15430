"""The gear of a career, within the wealth of its level."""

import re
from functools import lru_cache

from bot.core.money import GP
from bot.model.stats import Stat
from bot.rules.character import gear
from bot.rules.character.builder.career import Career
from bot.rules.stats import abilities
from bot.srd import proposals

_STARTING_GOLD = 200
_TREASURES_A_LEVEL = 3
# A class's first two ladders are its main ones, so the rungs of the others count as three times as dear.
_FAVORED_LADDERS, _FAVOR = 2, 3
_NUMBERS = re.compile(r"\{([0-9 ]+)\}")


def wealth(level: int) -> int:
    """In copper. The SRD has no table of it, so it is a share of the treasure of each level passed."""
    return GP * (_STARTING_GOLD + _TREASURES_A_LEVEL * sum(proposals.listed().treasure[: level - 1]))


def of(career: Career) -> list[str]:
    """Each kind of gear is a ladder of ever dearer items. The cheapest next rung is bought until the gold runs out."""
    anyone, strength = proposals.listed().anyone, abilities.modifier(career.scores[-1][Stat.STR])
    rating = f" (+{min(strength, 5)} Str)" if strength > 0 else ""
    ladders = [_steps(each.replace("{str}", rating)) for each in (*career.likes.gear, *anyone.gear)]
    kit = (*career.likes.kit, *anyone.kit)
    left = wealth(career.level) - sum(map(_price, (*kit, *(each[0] for each in ladders))))

    def rise(index: int) -> int:
        return _price(ladders[index][1]) - _price(ladders[index][0])

    while affordable := [index for index, each in enumerate(ladders) if len(each) > 1 and rise(index) <= left]:
        bought = min(affordable, key=lambda index: rise(index) * (1 if index < _FAVORED_LADDERS else _FAVOR))
        left -= rise(bought)
        del ladders[bought][0]
    return [*filter(None, (each[0] for each in ladders)), *kit]


def _steps(ladder: str) -> list[str]:
    """The ladder `- > +{1 2} axe` has three rungs: nothing, a +1 axe and a +2 axe."""
    steps = []
    for step in ladder.split(" > "):
        numbers = _NUMBERS.search(step)
        steps += [step.replace(numbers[0], each) for each in numbers[1].split()] if numbers else [step.strip("-")]
    return steps


@lru_cache(maxsize=512)
def _price(text: str) -> int:
    return sum((each.price or 0) * each.count for each in gear.read(text)[0])

"""The chance that one attack roll hits."""

from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.die import Die
from bot.model.weapon import Attack
from bot.rules.actions import attack_figures
from bot.rules.actions.attack_figures import TargetDefense
from bot.rules.stats.stacking import Breakdown


class Chance(NamedTuple):
    """Of one attack roll. A critical hit is a hit too."""

    strike: str
    hit: float
    critical: float
    against: TargetDefense
    confirmed: float = 0  # Whether or not the target is open to critical hits.


def refuse_without_an_ac(target: Character, attack: Attack, against: TargetDefense) -> None:
    if attack.bonuses and against.ac is None:
        raise Refusal(f"{target.name}'s {'touch ' * against.touch}AC is unknown. Set ac with /character edit.")


def chance_of(attack: Attack, bonus: Breakdown | None, against: TargetDefense) -> Chance:
    if bonus is None or against.ac is None:
        return Chance(attack.name, 1, 0, against)
    total, ac = bonus.value, against.ac.value
    landing = [die for die in (Die(face, total) for face in range(1, 21)) if attack_figures.hits(die, ac)]
    threats, seen = sum(attack_figures.threatens(die, attack) for die in landing), 1 - against.miss.share
    confirmed = seen * threats / 20 * len(landing) / 20
    critical = confirmed * against.takes_criticals * (1 - against.fortification / 100)
    return Chance(attack.name, seen * len(landing) / 20, critical, against, confirmed)

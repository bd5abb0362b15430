"""Many fights under each injury system, and the chances that they show."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from bot.analysis.simulation import weapon_choice
from bot.analysis.simulation.effort import Effort, Exhausted
from bot.analysis.simulation.fight import Ending, SimulatedFight, Verdict
from bot.analysis.simulation.sides import Sides, sides_at, staged
from bot.core.dice import DiceSource
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.settings import Settings, System
from bot.model.table import Table
from bot.rules.injury import systems

USUAL_RUNS = 150
FEWEST_RUNS = 20
MOST_RUNS = 5_000
USUAL_STEPS = 240_000
MOST_STEPS = 1_200_000  # For a GM who names the runs, and so has chosen to wait.
_RUNS_OF_GRACE = 3  # One long fight at the start is no sign that they all are.
_Z_95 = 1.96


class Estimate(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def error(self) -> float:
        return max(self.value - self.low, self.high - self.value)

    @property
    def shown(self) -> int:
        """As a percentage. Only what never happened is 0, and only what always did is 100."""
        points = round(100 * self.value)
        return points if self.value in (0, 1) else min(99, max(1, points))


@dataclass(frozen=True)
class Outlook:
    settings: Settings
    wins: Estimate
    anyone_dies: Estimate  # Of the party.
    all_fall: Estimate
    stalemate: Estimate
    rounds: Estimate
    deaths: dict[int, Estimate]
    from_unhurt: list[str]


@dataclass(frozen=True)
class Forecast:
    sides: Sides
    weapons: dict[int, str]
    outlooks: list[Outlook]  # The table's own system first.
    without_max_hp: list[str]
    runs: int
    runs_wanted: int
    under_way: bool


def of_fight(table: Table, dice: DiceSource, runs: int | None = None) -> Forecast:
    sides = sides_at(table)
    fighters, wanted = sides.fighters, runs or USUAL_RUNS
    stages = [
        staged(table, fighters, system)
        for system in sorted(System, key=lambda each: each is not table.settings.system)
        if not any(map(systems.system_for(replace(table.settings, system=system)).missing, fighters))
    ]
    steps = MOST_STEPS if runs else USUAL_STEPS
    # The ceiling rises with each run, so a fight too heavy for the fewest runs is found out at once.
    share = steps / FEWEST_RUNS
    effort = Effort(dice, fighters, share * _RUNS_OF_GRACE)
    played: list[list[Ending]] = []
    try:
        attacks = {each.id: weapon_choice.best(table.settings, each, sides.against(each), effort) for each in fighters}
        while len(played) < wanted and (effort.spent < steps or len(played) < FEWEST_RUNS):
            played.append([SimulatedFight(stage, attacks, effort).fought() for stage, _ in stages])
            effort.ceiling = share * (min(len(played), FEWEST_RUNS) + _RUNS_OF_GRACE)
    except Exhausted:
        if len(played) < FEWEST_RUNS:
            cure = "Try it with fewer fighters" + ("." if runs else f", or give runs:{FEWEST_RUNS} and wait longer.")
            raise Refusal(f"That fight is too large or too long to play {FEWEST_RUNS} times. {cure}") from None
    return Forecast(
        sides=sides,
        weapons={fighter: attack.name for fighter, attack in attacks.items()},
        outlooks=[
            _outlook(stage.settings, sides, endings, unhurt)
            for (stage, unhurt), endings in zip(stages, zip(*played, strict=True), strict=True)
        ],
        without_max_hp=[each.name for each in fighters if each.max_hp is None],
        runs=len(played),
        runs_wanted=wanted,
        under_way=table.fight is not None,
    )


def chance(trials: Iterable[bool]) -> Estimate:
    """Wilson's interval, which does not shrink to nothing for what never happened."""
    results = list(trials)
    count, seen, pull = len(results), fmean(results), _Z_95**2 / len(results)
    centre = (seen + pull / 2) / (1 + pull)
    reach = _Z_95 * sqrt((seen * (1 - seen) + pull / 4) / count) / (1 + pull)
    return Estimate(seen, min(seen, max(0, centre - reach)), max(seen, min(1, centre + reach)))


def _mean(figures: Sequence[int]) -> Estimate:
    mean, reach = fmean(figures), _Z_95 * stdev(figures) / sqrt(len(figures))
    return Estimate(mean, mean - reach, mean + reach)


def _outlook(settings: Settings, sides: Sides, endings: Sequence[Ending], unhurt: list[str]) -> Outlook:
    mortals = [each for each in sides.fighters if not each.summoned]
    party = {each.id for each in mortals if each.with_the_party}
    return Outlook(
        settings=settings,
        wins=chance(each.verdict is Verdict.WON for each in endings),
        anyone_dies=chance(bool(each.dead & party) for each in endings),
        all_fall=chance(each.verdict is Verdict.ALL_FELL for each in endings),
        stalemate=chance(each.verdict is Verdict.STALEMATE for each in endings),
        rounds=_mean([each.rounds for each in endings]),
        deaths={fighter.id: chance(fighter.id in each.dead for each in endings) for fighter in mortals},
        from_unhurt=unhurt,
    )

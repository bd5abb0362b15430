"""Many fights under one injury system, a batch at a time, and the chances that they show."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import sqrt
from statistics import fmean, stdev
from typing import NamedTuple

from bot.analysis.simulation import plans
from bot.analysis.simulation.effort import Effort, Exhausted
from bot.analysis.simulation.fight import Ending, SimulatedFight, Verdict
from bot.analysis.simulation.plans import Plan
from bot.analysis.simulation.sides import Sides, sides_at, staged
from bot.core.dice import DiceSource
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.settings import Settings, System
from bot.model.table import Table
from bot.rules.actions import facts
from bot.rules.injury import systems

USUAL_RUNS = 1_000
FEWEST_RUNS = 20
MOST_RUNS = 5_000
USUAL_STEPS = 480_000
MOST_STEPS = 2_400_000  # For a GM who names the runs, and so has chosen to wait.
_FIRST_STEPS = 20_000
_BATCH_STEPS = 100_000  # Other tables' jobs take their turn between batches.
_FEWEST_RUNS_SHARE = 2  # They may take half of all the steps.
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
    wins: Estimate
    anyone_dies: Estimate  # Of the party.
    all_fall: Estimate
    stalemate: Estimate
    rounds: Estimate
    deaths: dict[int, Estimate]


@dataclass(frozen=True)
class Forecast:
    sides: Sides
    stage: Table
    plans: dict[int, Plan]
    own: bool  # Whether this is the table's own system.
    others: list[System]  # That it could be played under.
    from_unhurt: list[str]
    runs_asked: int | None
    endings: tuple[Ending, ...] = ()
    used: Counter[tuple[int, str]] = field(default_factory=Counter)
    steps: float = 0

    @property
    def settings(self) -> Settings:
        return self.stage.settings

    @property
    def runs(self) -> int:
        return len(self.endings)

    @property
    def runs_wanted(self) -> int:
        return self.runs_asked or USUAL_RUNS

    @property
    def most_steps(self) -> int:
        return MOST_STEPS if self.runs_asked else USUAL_STEPS

    @property
    def finished(self) -> bool:
        return self.runs >= self.runs_wanted or self.steps >= self.most_steps

    @property
    def spared(self) -> list[str]:
        """Those whom some of what their foes do cannot touch, for want of a figure."""
        vague = (each for each in self.sides.fighters if not each.abilities or facts.figure("hd", each) is None)
        return [e.name for e in vague if any(self.plans[f.id].asks_for_levels_or_scores for f in self.sides.against(e))]

    @cached_property
    def outlook(self) -> Outlook:
        return _outlook(self.sides, self.endings)


def begun(table: Table, dice: DiceSource, runs: int | None = None, system: System | None = None) -> Forecast:
    """A first answer, under the table's own system unless another is named."""
    sides, system = sides_at(table), system or table.settings.system
    fit = [
        each
        for each in System
        if not any(map(systems.system_for(replace(table.settings, system=each)).missing, sides.fighters))
    ]
    if system not in fit:
        raise Refusal("That system needs everyone's max_hp. Set it with /character edit.")
    stage, unhurt = staged(table, sides.fighters, system)
    planned = {each.id: plans.of(stage, each, sides.against(each)) for each in stage.characters}
    others = [each for each in fit if each is not system]
    return refined(Forecast(sides, stage, planned, system is table.settings.system, others, unhurt, runs), dice)


def refined(found: Forecast, dice: DiceSource) -> Forecast:
    """With one more batch of runs."""
    endings, used = list(found.endings), found.used.copy()
    batch = min(_BATCH_STEPS if endings else _FIRST_STEPS, found.most_steps - found.steps)
    effort, share = Effort(dice, found.sides.fighters), found.most_steps / _FEWEST_RUNS_SHARE / FEWEST_RUNS
    try:
        while len(endings) < found.runs_wanted and (effort.spent < batch or len(endings) < FEWEST_RUNS):
            # The ceiling rises with each run, so a fight too heavy for the fewest runs is found out at once.
            effort.ceiling = share * (len(endings) + _RUNS_OF_GRACE)
            fight = SimulatedFight(found.stage, found.plans, effort)
            endings.append(fight.fought())
            used.update(fight.used)
    except Exhausted:
        if len(endings) < FEWEST_RUNS:
            cure = "." if found.runs_asked else f", or give runs:{FEWEST_RUNS} and wait longer."
            raise Refusal(
                f"That fight is too large or too long to play {FEWEST_RUNS} times. Try it with fewer fighters{cure}"
            ) from None
    return dataclasses.replace(found, endings=tuple(endings), used=used, steps=found.steps + effort.spent)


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


def _outlook(sides: Sides, endings: Sequence[Ending]) -> Outlook:
    mortals = [each for each in sides.fighters if not each.summoned]
    party = {each.id for each in mortals if each.with_the_party}
    return Outlook(
        wins=chance(each.verdict is Verdict.WON for each in endings),
        anyone_dies=chance(bool(each.dead & party) for each in endings),
        all_fall=chance(each.verdict is Verdict.ALL_FELL for each in endings),
        stalemate=chance(each.verdict is Verdict.STALEMATE for each in endings),
        rounds=_mean([each.rounds for each in endings]),
        deaths={fighter.id: chance(fighter.id in each.dead for each in endings) for fighter in mortals},
    )

"""Trauma's states, as two halves that are worked out apart.

A hit reads only the tallies, and a check only the rest: the footing. So the rules run once for each tally and once
for each footing, and what is left to do for each pair of them is arithmetic.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache

from bot.analysis.odds.hits import Outcomes
from bot.analysis.odds.saves import Saves, on_a_failure
from bot.analysis.odds.states import UNHURT, States, Subject, with_tallies_of
from bot.core import kinds
from bot.core.value import replace
from bot.model.action import Damage
from bot.model.health import DueSave, Health, count_saves
from bot.model.settings import Timing
from bot.rules.actions.run import kinds_in
from bot.rules.damage import taking

# Footings go by number, which is far quicker to look up.
_Footings = dict[int, float]
_Due = tuple[DueSave, ...]


def keeps_halves_apart(blow: Sequence[Outcomes]) -> bool:
    """Not if a hit heals or weakens, or its poison does damage."""
    outcomes = [outcome for hit in blow for outcome in hit]
    riders = {step for _, check in outcomes if check for step in on_a_failure(check) if isinstance(step, Damage)}
    return not any(dealt.healed or dealt.losses for dealt, _ in outcomes) and all(
        kinds_in(step.amount) <= {*kinds.LOSSES} for step in riders
    )


class TraumaWalk:
    def __init__(self, subject: Subject, saves: Saves, stops: Callable[[Health], bool], *, flat_footed: bool) -> None:
        self._subject, self._saves, self._flat_footed = subject, saves, flat_footed
        self._footings: list[Health] = []
        self._number = cache(self._numbered)
        self._stops = cache(lambda number: stops(self._footings[number]))
        self._checked: dict[_Due, dict[int, _Footings]] = defaultdict(dict)

    def after(self, start: States, blow: Sequence[Outcomes]) -> States:
        """The footings that the blow and its checks leave. Nothing that follows needs the tallies."""
        standing: dict[Health, _Footings] = defaultdict(lambda: defaultdict(float))
        for health, chance in start.items():
            standing[with_tallies_of(health, UNHURT)][self._number(with_tallies_of(UNHURT, health))] += chance
        ended: _Footings = defaultdict(float)
        for hit in blow:
            struck, standing = self._struck(standing, hit), defaultdict(lambda: defaultdict(float))
            for (tallies, due), footings in struck.items():
                self._check(footings, tuple(replace(check, damage=0) for check in due), standing[tallies])
            for footings in standing.values():
                for number in list(filter(self._stops, footings)):
                    ended[number] += footings.pop(number)
        for footings in standing.values():
            for number, chance in footings.items():
                ended[number] += chance
        return {self._footings[number]: chance for number, chance in ended.items()}

    def _numbered(self, footing: Health) -> int:
        self._footings.append(footing)
        return len(self._footings) - 1

    def _struck(self, standing: dict[Health, _Footings], hit: Outcomes) -> dict[tuple[Health, _Due], _Footings]:
        subject = self._subject
        pooling = subject.variant.settings.timing is not Timing.ATTACK
        struck: dict[tuple[Health, _Due], _Footings] = defaultdict(lambda: defaultdict(float))
        for tallies, footings in standing.items():
            if not footings:
                continue
            subject.budget.spend(len(hit))
            subject.budget.spend_on_sums(len(hit) * len(footings))
            before, wound = subject.at(tallies), subject.wound_at(tallies, flat_footed=self._flat_footed)
            for (dealt, poison), share in hit.items():
                health = taking.suffer(subject.system, before, dealt, wound).health
                kept = replace(health, due=())
                if not pooling:
                    kept = replace(kept, incident_damage=0, incident_lethal=0)
                into = struck[kept, (*health.due, poison) if poison else health.due]
                for number, chance in footings.items():
                    into[number] += chance * share
        return struck

    def _check(self, footings: _Footings, due: _Due, into: _Footings) -> _Footings:
        """Adds to `into` where these checks leave the footings."""
        known = self._checked[due]
        self._subject.budget.spend_on_sums(3 * len(footings))
        for number, chance in footings.items():
            if number not in known:
                known[number] = self._worked_out(number, due)
            for after, share in known[number].items():
                into[after] += chance * share
        return into

    def _worked_out(self, number: int, due: _Due) -> _Footings:
        """A run of checks is two shorter ones, which other hits will have called for too."""
        self._subject.budget.spend(0.5)
        if count_saves(due) <= 1:
            made = self._saves.made({self._subject.tidied(replace(self._footings[number], due=due)): 1.0})
            return {self._number(health): share for health, share in made.items()}
        first, second = due[:1], due[1:]
        if not second:
            [check], half = due, due[0].count // 2
            first, second = (replace(check, count=half),), (replace(check, count=check.count - half),)
        return self._check(self._check({number: 1.0}, first, defaultdict(float)), second, defaultdict(float))

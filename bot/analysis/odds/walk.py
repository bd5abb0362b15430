"""The chance of every state of one character, carried through hits and saves."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.analysis.odds.budget import Budget
from bot.analysis.odds.comparison import Variant
from bot.analysis.odds.hits import Outcomes
from bot.analysis.odds.saves import Saves
from bot.analysis.odds.states import States, Subject
from bot.analysis.odds.trauma_walk import TraumaWalk, keeps_halves_apart
from bot.model.health import Health, InjuryState
from bot.rules.actions.full_attack import checks_each_hit, is_felled

Chances = dict[InjuryState, float]


@dataclass(frozen=True)
class Odds:
    variant: Variant
    at_once: Chances
    unaided: Chances
    brought: dict[str, float] = field(default_factory=dict)  # What else they are left with, if they live.


class Walk:
    def __init__(self, variant: Variant, budget: Budget) -> None:
        self._subject = Subject(variant, budget)
        self._saves = Saves(self._subject)

    def odds(
        self, ways: Sequence[tuple[float, Sequence[Outcomes]]], *, flat_footed: bool = False, as_attack: bool = False
    ) -> Odds:
        """Each way that the blow can go has its chance, and what each of its hits may deal."""
        subject, saves = self._subject, self._saves
        began, system = subject.variant.character, subject.system
        start = saves.made({subject.tidied(began.health): 1.0})
        each_hit = as_attack and checks_each_hit(subject.variant.settings)
        # Checks that nothing later can bear on come to the same if they are made early, and leave far fewer states.
        losses = any(dealt.losses for _, blow in ways for hit in blow for dealt, _ in hit)
        early = each_hit or (system.pools_incidents and not losses)

        def stops(health: Health) -> bool:
            if as_attack and (each_hit or not early):
                return is_felled(system, began, subject.at(health))
            return health.condition is InjuryState.DEAD or health.faces_death

        stopped: States = defaultdict(float)
        for share, blow in ways:
            standing = {health: chance * share for health, chance in start.items()}
            if system.pools_incidents and keeps_halves_apart(blow) and not began.health.temporary:
                standing = TraumaWalk(subject, saves, stops, flat_footed=flat_footed).after(standing, blow)
            else:
                for hit in blow:
                    struck = subject.struck(standing, hit, flat_footed=flat_footed)
                    standing = {}
                    for health, chance in (saves.made(struck) if early else struck).items():
                        if stops(health):
                            stopped[health] += chance
                        else:
                            standing[health] = chance
            for health, chance in standing.items():
                stopped[health] += chance
        at_once = saves.made(stopped, last=True)
        return Odds(subject.variant, saves.ends(at_once), saves.ends(saves.made(at_once, last=True, unaided=True)))

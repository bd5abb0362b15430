"""The chance of every state that a character's due saves can leave them in."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, partial

from bot.analysis.odds import hits
from bot.analysis.odds.hits import Outcomes
from bot.analysis.odds.states import DEAD, UNHURT, States, Subject, with_tallies_of
from bot.core.dice import Hit
from bot.core.value import replace
from bot.model.action import Damage, SavingThrow, Special, Steps
from bot.model.character import Character
from bot.model.die import Die
from bot.model.health import DueSave, Health, InjuryState
from bot.rules.actions import special
from bot.rules.injury import due_saves, stamina
from bot.rules.injury.systems import InjurySystem

# A run of saves is followed until less than this is left undecided, far below anything shown.
_NEGLIGIBLE = 1e-15

_Results = list[tuple[Health, float]]


def chance_to_save(system: InjurySystem, character: Character, check: DueSave) -> float:
    bonus = due_saves.total_for(system, character, check).value
    return sum(due_saves.margin_of(check, Die(face, bonus)) >= 0 for face in range(1, 21)) / 20


class Saves:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._system = subject, subject.system
        self.after_one = cache(self._after_first)
        self._after_only = cache(self._after_rolling)
        self._dealt_by = cache(self._outcomes)

    def made(self, states: States, *, last: bool = False, unaided: bool = False) -> States:
        """`last` is for when no hit follows, so that only the condition is wanted."""
        settled: States = defaultdict(float)
        while states:
            following: States = defaultdict(float)
            for health, chance in (self._merged(states) if last else states).items():
                if unaided:
                    health = due_saves.with_dying_save(self._system, self._subject.at(health)).health
                if not health.due or (chance < _NEGLIGIBLE and not unaided and health.due[0].count > 1):
                    settled[replace(health, due=())] += chance
                    continue
                for after, share in self.after_one(health):
                    following[after] += chance * share
            self._subject.budget.spend_on_sums(len(following))
            states = following
        return settled

    def ends(self, states: States) -> dict[InjuryState, float]:
        ends: dict[InjuryState, float] = defaultdict(float)
        for health, chance in states.items():
            ends[self._system.condition(self._subject.at(health))] += chance
        return {condition: ends[condition] for condition in InjuryState if condition in ends}

    def _merged(self, states: States) -> States:
        """Damage is forgotten once it can bear on neither a save nor the condition."""
        if self._system.saves_read_damage:
            return states
        merged: States = defaultdict(float)
        for health, chance in states.items():
            matters = health.nonlethal or any(check.pending for check in health.due)
            merged[health if matters else with_tallies_of(UNHURT, health)] += chance
        return merged

    def _after_first(self, health: Health) -> _Results:
        self._subject.budget.spend(1)
        check, *later = health.due
        if check.pending:
            return list(self._after_a_rider(self._subject.at(health), check))
        # Many states face the same save, and differ only in what it never looks at.
        rest = (replace(check, count=check.count - 1), *later) if check.count > 1 else tuple(later)
        alone = replace(health, due=(replace(check, count=1, damage=0),))
        if self._system.saves_read_damage:
            results = self._after_only(alone)
        else:
            bare = self._after_only(with_tallies_of(UNHURT, alone))
            results = [(with_tallies_of(health, after), share) for after, share in bare]
        return [(self._subject.tidied(replace(after, due=rest)), share) for after, share in results]

    def _after_rolling(self, health: Health) -> _Results:
        character, [check] = self._subject.at(health), health.due
        if due_saves.can_spend(self._system, character) and stamina.spends_unasked(character):
            return [(due_saves.step(self._system, character, None).health, 1.0)]
        bonus = due_saves.total_for(self._system, character, check).value
        known: dict[int, Health] = {}

        def result(face: int) -> Health:
            if face not in known:
                self._subject.budget.spend(1)
                known[face] = due_saves.step(self._system, character, Die(face, bonus)).health
            return known[face]

        def differs(health: Health, face: int) -> bool:
            return result(face) != health

        # The faces that give one result lie side by side, so a search finds where each run of them ends.
        faces, results = range(1, check.sides + 1), []
        while faces:
            same = result(faces[0])
            run = len(faces) if result(faces[-1]) == same else bisect(faces, False, key=partial(differs, same))
            results.append((same, run / check.sides))
            faces = faces[run:]
        return results

    def _after_a_rider(self, character: Character, check: DueSave) -> Iterator[tuple[Health, float]]:
        fails = 1 - chance_to_save(self._system, character, check)
        after = character.with_health(due=character.health.due[1:])
        yield after.health, 1 - fails
        states = {after.health: fails}
        for step in on_a_failure(check):
            if isinstance(step, Special) and step.rule == "death":
                states = {DEAD: fails}
            elif isinstance(step, Damage | Special):
                damage = step if isinstance(step, Damage) else special.half_constitution(after)
                states = self._subject.struck(states, self._dealt_by(damage))
        yield from states.items()

    def _outcomes(self, step: Damage) -> Outcomes:
        variant = self._subject.variant
        rolls = {step.amount: 1.0} if isinstance(step.amount, Hit) else hits.distribution(step.amount)
        return hits.outcomes(variant.settings, variant.character, rolls, step, self._subject.budget)


def on_a_failure(check: DueSave) -> Steps:
    save = check.pending.use.action.steps[0] if check.pending else None
    return save.fail if isinstance(save, SavingThrow) else ()

"""The chance of every state of one character, carried through hits and saves."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bot.core.dice import Expression
from bot.core.value import replace
from bot.model.blow import Blow
from bot.model.character import Character
from bot.model.die import Die
from bot.model.health import Check, Condition, Health
from bot.model.weapon import Affliction, SaveForHalf, Toll
from bot.rules.attack.assault import checks_each_hit, is_felled
from bot.rules.injury import abilities, checks, landing, poison, stamina, systems
from bot.rules.injury.systems import InjurySystem, Wound
from bot.rules.odds import hits
from bot.rules.odds.budget import Budget
from bot.rules.odds.comparison import Variant
from bot.rules.odds.hits import Outcomes

# A run of saves is followed until less than this is left undecided, far below anything shown.
_NEGLIGIBLE = 1e-15

Chances = dict[Condition, float]
_States = dict[Health, float]


@dataclass(frozen=True)
class Attack:
    hits: Sequence[Expression]
    nonlethal: bool = False
    ignore_dr: bool = False
    flat_footed: bool = False
    save: SaveForHalf | None = None

    def blow(self, *, halved: bool = False) -> Blow:
        """The circumstances alone: each hit is handed over as it comes."""
        return Blow(hits=(), save=self.save, halved=halved, nonlethal=self.nonlethal, ignore_dr=self.ignore_dr)


@dataclass(frozen=True)
class Odds:
    variant: Variant
    at_once: Chances
    unaided: Chances


def chance_to_save(system: InjurySystem, character: Character, check: Check) -> float:
    total = checks.total_for(system, character, check)
    return sum(checks.margin_of(check, Die(face, total.bonus, total.wounds)) >= 0 for face in range(1, 21)) / 20


class Walk:
    def __init__(self, variant: Variant, budget: Budget) -> None:
        self._variant = variant
        self._system = systems.system_for(variant.settings)
        self._budget = budget

    def odds(
        self, ways: Sequence[tuple[float, Sequence[Outcomes]]], *, flat_footed: bool = False, as_attack: bool = False
    ) -> Odds:
        """Each way that the blow can go has its chance, and what each of its hits may deal."""
        began, settings = self._variant.character, self._variant.settings
        start = self._after_saves({checks.without_idle_checks(began).health: 1.0})
        each_hit = as_attack and checks_each_hit(settings)
        # Checks that nothing later can bear on come to the same if they are made early, and leave far fewer states.
        losses = any(dealt.losses for _, blow in ways for hit in blow for dealt, _ in hit)
        early = each_hit or (self._system.pools_incidents and not losses)

        def stops(health: Health) -> bool:
            if as_attack and (each_hit or not early):
                return is_felled(self._system, began, self._with(health))
            return health.condition is Condition.DEAD or health.faces_death

        stopped: _States = defaultdict(float)
        for share, blow in ways:
            standing = {health: chance * share for health, chance in start.items()}
            for hit in blow:
                struck = self._struck(standing, hit, flat_footed=flat_footed)
                standing = {}
                for health, chance in (self._after_saves(struck) if early else struck).items():
                    if stops(health):
                        stopped[health] += chance
                    else:
                        standing[health] = chance
            for health, chance in standing.items():
                stopped[health] += chance
        at_once = self._after_saves(stopped)
        return Odds(self._variant, self._ends(at_once), self._ends(self._after_saves(at_once, unaided=True)))

    def _struck(self, states: _States, hit: Outcomes, *, flat_footed: bool = False) -> _States:
        self._budget.spend(len(states) * len(hit))
        struck: _States = defaultdict(float)
        for health, chance in states.items():
            before = self._with(health)
            wound = Wound(joins_incident=health.damage > self._variant.character.health.damage, flat_footed=flat_footed)
            for (dealt, check), share in hit.items():
                after = before if before.dead else landing.suffer(self._system, before, dealt, wound)
                if dealt.losses and not after.dead:
                    after = self._system.rebalance(after, abilities.weakened(after, dealt.losses))
                after = checks.queued(after, check) if check else after
                struck[checks.without_idle_checks(after).health] += chance * share
        return struck

    def _after_poison(self, character: Character, check: Check, toll: Toll) -> Iterator[tuple[Health, float]]:
        fails = 1 - chance_to_save(self._system, character, check)
        after = character.with_health(due=character.health.due[1:])
        yield after.health, 1 - fails
        if toll.affliction is Affliction.DEATH:
            yield checks.without_idle_checks(after.with_health(condition=Condition.DEAD)).health, fails
        elif expression := poison.dice_of(toll, after):
            rolls = hits.distribution(expression)
            dealt = hits.outcomes(self._variant.settings, after, rolls, Attack(()).blow(), self._budget)
            yield from self._struck({after.health: fails}, dealt).items()
        else:
            yield after.health, fails

    def _after_saves(self, states: _States, *, unaided: bool = False) -> _States:
        settled: _States = defaultdict(float)
        while states:
            following: _States = defaultdict(float)
            for health, chance in states.items():
                character = self._with(health)
                if unaided:
                    character = checks.with_dying_save(self._system, character)
                if not character.waiting or (chance < _NEGLIGIBLE and not unaided and health.due[0].count > 1):
                    settled[replace(health, due=())] += chance
                    continue
                for after, share in self._after_one_save(character):
                    following[after] += chance * share
            states = following
        return settled

    def _after_one_save(self, character: Character) -> Iterator[tuple[Health, float]]:
        if checks.can_spend(self._system, character) and stamina.spends_unasked(character):
            yield checks.step(self._system, character, None).health, 1.0
            return
        check = character.health.due[0]
        if check.toll:
            yield from self._after_poison(character, check, check.toll)
            return
        total = checks.total_for(self._system, character, check)
        results: dict[int, Health] = {}

        def result(face: int) -> Health:
            if face not in results:
                self._budget.spend(1)
                results[face] = checks.step(self._system, character, Die(face, total.bonus, total.wounds)).health
            return results[face]

        def differs(health: Health, face: int) -> bool:
            return result(face) != health

        # The faces that give one result lie side by side, so a search finds where each run of them ends.
        faces = range(1, check.sides + 1)
        while faces:
            same = result(faces[0])
            run = len(faces) if result(faces[-1]) == same else bisect(faces, False, key=partial(differs, same))
            yield same, run / check.sides
            faces = faces[run:]

    def _with(self, health: Health) -> Character:
        return replace(self._variant.character, health=health)

    def _ends(self, states: _States) -> Chances:
        ends: Chances = defaultdict(float)
        for health, chance in states.items():
            ends[self._system.condition(self._with(health))] += chance
        return {condition: ends[condition] for condition in Condition if condition in ends}

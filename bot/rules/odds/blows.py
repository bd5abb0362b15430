"""The chance of each end, found by driving the rules themselves through every result of every die."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.core import dice
from bot.core.dice import Dice, Expression, Hit
from bot.core.refusal import Refusal
from bot.model.character import Character, StaminaUse
from bot.model.events import Die
from bot.model.health import Condition, Health
from bot.model.settings import Settings, System, Timing
from bot.rules.injury import saves, stamina, systems
from bot.rules.injury.damage import damage_reduction
from bot.rules.injury.systems import Wound

MOST_HITS = 8
MOST_DICE = 40
MOST_SIDES = 100
MOST_KEPT_POOL = 10
MOST_SPREAD = 400
MOST_STEPS = 500_000
_CHART_POINTS = 60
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


@dataclass(frozen=True)
class Variant:
    name: str
    settings: Settings
    character: Character
    starts_unhurt: bool = False


@dataclass(frozen=True)
class Odds:
    variant: Variant
    at_once: Chances
    unaided: Chances


def variants(settings: Settings, character: Character) -> list[Variant]:
    """The table's own variant first, then each other one that the character has the figures for."""
    timing = Timing.INCIDENT if settings.timing is Timing.ROUND else settings.timing
    here = replace(settings, timing=timing)
    candidates = {
        f"Fortitude{f', relief {relief}' if relief else ''}": replace(here, system=System.FORTITUDE, dc_relief=relief)
        for relief in (0, 5, 10)
    }
    candidates["Standard"] = replace(here, system=System.STANDARD)
    for each in (Timing.INCIDENT, Timing.ATTACK):
        name = "Trauma" if each is Timing.INCIDENT else "Trauma per attack"
        candidates[name] = replace(here, system=System.TRAUMA, timing=each, stamina=False)
        if stamina.uses(character) or here.stamina:
            candidates[f"{name}, Stamina"] = replace(candidates[name], stamina=True)
    found = [
        _variant(name, other, character, same_system=other.system is here.system)
        for name, other in candidates.items()
        if not systems.system_for(other).missing(character)
    ]
    return sorted(found, key=lambda variant: variant.settings != here)


def of_attack(settings: Settings, character: Character, attack: Attack) -> list[Odds]:
    """A variant other than the table's own has no chances if the steps ran out before it."""
    hits = [_distribution(expression) for expression in _within_cap(attack.hits)]
    budget = _Budget()
    own, *others = _compared(settings, character, len(hits))
    results = [_Walk(own, budget).odds(hits, attack)]
    for variant in others:
        try:
            results.append(_Walk(variant, budget).odds(hits, attack))
        except Refusal:
            results.append(Odds(variant, {}, {}))
    return results


def death_curves(settings: Settings, character: Character) -> tuple[list[int], dict[str, list[float]]]:
    """Damage amounts, and under each variant the chance that one hit of that much kills if nobody helps."""
    top = max(40, (character.max_hp or 0) - character.health.damage + 25) + damage_reduction(settings, character)
    amounts = sorted({max(1, round(top * point / _CHART_POINTS)) for point in range(_CHART_POINTS + 1)})
    curves, budget = {}, _Budget()
    for variant in _compared(settings, character, 1):
        walk = _Walk(variant, budget)
        ends = (walk.odds([{(amount, 0): 1.0}], Attack(())).unaided for amount in amounts)
        curves[variant.name] = [end.get(Condition.DEAD, 0.0) for end in ends]
    return amounts, curves


def _compared(settings: Settings, character: Character, hits: int) -> list[Variant]:
    """With a single hit the timings agree, so only the table's own is kept."""
    every = variants(settings, character)
    return [each for each in every if hits > 1 or each.settings.timing is every[0].settings.timing]


def _variant(name: str, settings: Settings, character: Character, *, same_system: bool) -> Variant:
    if character.stamina_use is StaminaUse.ASK:
        character = replace(character, stamina_use=StaminaUse.ALWAYS)
    health = character.health
    if same_system:
        return Variant(name, settings, saves.with_owed_due(character))
    carried = replace(character, health=Health(damage=health.damage))
    if health.condition is Condition.HEALTHY and systems.system_for(settings).coherent(carried):
        return Variant(name, settings, carried.with_health(temporary=health.temporary, nonlethal=health.nonlethal))
    return Variant(name, settings, replace(character, health=Health()), starts_unhurt=True)


def _within_cap(hits: Sequence[Expression]) -> Sequence[Expression]:
    pools = [pool for hit in hits for pool in dice.dice_in(hit)]
    spread = sum(pool.keep * (pool.sides - 1) for pool in pools)
    if (
        len(hits) > MOST_HITS
        or sum(pool.count for pool in pools) > MOST_DICE
        or spread > MOST_SPREAD
        or any(pool.sides > MOST_SIDES or pool.keep < pool.count > MOST_KEPT_POOL for pool in pools)
    ):
        raise Refusal(
            f"Odds take at most {MOST_HITS} hits and {MOST_DICE} dice of up to {MOST_SIDES} sides ({MOST_KEPT_POOL} "
            f"dice where some are dropped), with {MOST_SPREAD} between their lowest and highest sum. "
            "Try the average as a number."
        )
    return hits


def _distribution(expression: Expression) -> dict[tuple[int, int], float]:
    """The chance of each (physical, energy) that a hit can deal before DR."""
    import icepool  # Slow to load, and most sessions never ask for odds.

    def distribution_of(pool: Dice, _sign: int) -> Any:
        die = icepool.d(pool.sides)
        if pool.keep == pool.count:
            return pool.count @ die
        return (die.highest if pool.keep_highest else die.lowest)(pool.count, pool.keep)

    sums: dict[str, Any] = {}
    for kind, total in dice.totals_by_type(expression, distribution_of).items():
        group = dice.ENERGY[0] if kind in dice.ENERGY else ""
        sums[group] = icepool.Die([total]) + sums.get(group, 0)
    joint: dict[tuple[tuple[str, int], ...], float] = {(): 1.0}
    for group, die in sums.items():
        if len(joint) * len(die) > MOST_STEPS // 10:
            raise _Budget.spent()
        outcomes = [(amount, ways / die.denominator()) for amount, ways in die.items()]
        joint = {(*parts, (group, n)): chance * p for parts, chance in joint.items() for n, p in outcomes}
    chances: dict[tuple[int, int], float] = defaultdict(float)
    rolled = bool(dice.dice_in(expression))
    for parts, chance in joint.items():
        chances[Hit(parts, rolled).split()] += chance
    return chances


class _Budget:
    def __init__(self) -> None:
        self._left = MOST_STEPS

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise self.spent()

    @staticmethod
    def spent() -> Refusal:
        return Refusal(f"Those odds are past the limit of {MOST_STEPS:,} steps. Use fewer hits or dice.")


class _Walk:
    """Carries the chance of every state of one character's health through hits and saves."""

    def __init__(self, variant: Variant, budget: _Budget) -> None:
        self._variant = variant
        self._system = systems.system_for(variant.settings)
        self._budget = budget

    def odds(self, hits: Sequence[dict[tuple[int, int], float]], attack: Attack) -> Odds:
        character = self._variant.character
        standing = self._after_saves({saves.without_idle_checks(character).health: 1.0})
        stopped: _States = defaultdict(float)
        for hit in () if attack.nonlethal and character.unliving else hits:
            struck: _States = defaultdict(float)
            for health, chance in self._struck(standing, hit, attack):
                ends = health.condition is Condition.DEAD or (health.due and self._system.save_ends_the_blow)
                (stopped if ends else struck)[health] += chance
            standing = self._after_saves(struck)
        for health, chance in standing.items():
            stopped[health] += chance
        at_once = self._after_saves(stopped)
        return Odds(self._variant, self._ends(at_once), self._ends(self._after_saves(at_once, unaided=True)))

    def _struck(
        self, states: _States, hit: dict[tuple[int, int], float], attack: Attack
    ) -> Iterator[tuple[Health, float]]:
        before = self._variant.character
        reduction = 0 if attack.ignore_dr else damage_reduction(self._variant.settings, before)
        amounts: dict[int, float] = defaultdict(float)
        for (physical, energy), chance in hit.items():
            amounts[max(0, physical - reduction) + energy] += chance
        self._budget.spend(len(states) * len(amounts))
        for health, chance in states.items():
            joins = health.damage > before.health.damage
            for dealt, share in amounts.items():
                character = self._with(health)
                if dealt and not character.dead:
                    wound = Wound(dealt, attack.nonlethal, joins, attack.flat_footed)
                    character = saves.without_idle_checks(self._system.take(character, wound))
                yield character.health, chance * share

    def _after_saves(self, states: _States, *, unaided: bool = False) -> _States:
        settled: _States = defaultdict(float)
        while states:
            following: _States = defaultdict(float)
            for health, chance in states.items():
                character = self._with(health)
                if unaided:
                    character = saves.with_dying_save(self._system, character)
                if not character.waiting or (chance < _NEGLIGIBLE and not unaided and health.due[0].count > 1):
                    settled[replace(health, due=())] += chance
                    continue
                for after, share in self._after_one_save(character):
                    following[after] += chance * share
            states = following
        return settled

    def _after_one_save(self, character: Character) -> Iterator[tuple[Health, float]]:
        if saves.can_spend(self._system, character) and stamina.spends_unasked(character):
            yield saves.step(self._system, character, None).health, 1.0
            return
        check = character.health.due[0]
        bonus, penalty = saves.modifiers(self._system, character, check)
        results: dict[int, Health] = {}

        def result(face: int) -> Health:
            if face not in results:
                self._budget.spend(1)
                results[face] = saves.step(self._system, character, Die(face, bonus, penalty)).health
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

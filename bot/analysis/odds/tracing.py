"""Any use, followed step by step as `perform` follows it, with the chance of every state that it can leave.

The rules' own runners do each step. Only the dice are chosen here, and like states are merged after every step.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import pairwise, product
from math import prod
from typing import assert_never

from bot.analysis.odds import hits, swings
from bot.analysis.odds.budget import Budget
from bot.analysis.odds.comparison import Variant
from bot.analysis.odds.faces import every_way, inexact
from bot.analysis.odds.saves import Saves, chance_to_save
from bot.analysis.odds.scenes import Grouped, Scene, Stage, Ways, scaled, split, summed
from bot.analysis.odds.states import UNHURT, States, Subject
from bot.analysis.odds.to_hit import Chance
from bot.analysis.odds.walk import Odds
from bot.core import dice, kinds, limits
from bot.core.dice import Hit, Term
from bot.core.value import replace
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Check,
    Damage,
    Heal,
    If,
    Later,
    Moment,
    Note,
    OnActor,
    OneOf,
    RemoveEffect,
    Restore,
    SavingThrow,
    Special,
    SpellResistance,
    Step,
    Steps,
    Summon,
    every_step,
)
from bot.model.character import Character
from bot.model.events.attack import Result
from bot.model.events.base import who
from bot.model.health import DueSave, Health, InjuryState
from bot.model.use import Use
from bot.rules.actions import (
    aiming,
    attack_figures,
    facts,
    full_attack,
    paying,
    rolling,
    runner,
    saving_throw,
)
from bot.rules.actions.run import Run
from bot.rules.damage import defenses, protections, taking
from bot.rules.effects import applying, triggers
from bot.rules.injury import systems
from bot.rules.magic import foiling
from bot.rules.play import Play
from bot.rules.powers.items import absorbing
from bot.rules.powers.monsters import blows, innate, reactions

_HALF_THE_TIME = 50
_OF_A_BLOW = ("critical", "second hit")
_WHY_NOT = "is too large"  # Such a note tells of nothing that takes hold.
_D20 = range(1, 21)


class Tracer:
    def __init__(self, variant: Variant, use: Use, actor: Character | None, budget: Budget) -> None:
        """It leaves the chance of each attack roll in `chances`, given that the roll is made."""
        self._variant, self._system = variant, systems.system_for(variant.settings)
        self._stage, self._actor = Stage(variant.settings, budget), actor
        target = variant.character
        self._use = replace(
            use, actor=actor.id if actor else None, targets=(target.id,), source=who(actor) if actor else ""
        )
        self._saves_of = cache(lambda one: Saves(Subject(Variant("", variant.settings, one), budget)))
        tests = (each for each in every_step(use.action.steps) if isinstance(each, If))
        self._asks_of_blows = any(f.word in _OF_A_BLOW for each in tests for alt in each.alternatives for f in alt)
        self.chances: list[Chance] = []

    def odds(self) -> Odds:
        target, actor, action = self._variant.character, self._actor, self._use.action
        scene = Scene(replace(target, health=UNHURT), target, actor if actor and actor.id != target.id else None)
        if actor and action.attack_rolls and action.is_an_attack:
            scene = replace(scene, actor=applying.with_weapon_chosen(actor, action.attack_rolls[0].attack.name))
        ways = self._saves({(self._stage.one(scene), target.health): 1.0})
        ways = summed(self._stage.changed(alike, began=began) for began, alike in split(ways, Scene.at).items())
        reaches = self._chance_to_reach(scene) if action.is_a_power else 1
        ways = summed((self._performed(scaled(ways, reaches), scene), scaled(ways, 1 - reaches)))
        return self._told(self._saves(ways, last=True))

    def _chance_to_reach(self, scene: Scene) -> float:
        """Past spell failure and the like, and within what it can affect in all."""
        action, target, budget = self._use.action, self._variant.character, self._stage.budget
        assert self._actor
        table, chance = self._stage.table(scene, target.health), 1.0
        for hurdle in action.hurdles:
            tried = partial(paying.passes, actor=self._actor, hurdle=hurdle, faces=[])
            chance *= 1 - sum(share for share, passed in every_way(table, tried, budget) if not passed)
        if action.allowance:
            size = facts.figure(action.allowance.of.lower(), target) or 0
            chance *= 1 - sum(p for hit, p in hits.distribution(action.allowance.amount).items() if hit.total < size)
        return round(chance, 12)

    def _performed(self, ways: Ways, scene: Scene) -> Ways:
        target = self._variant.character
        table = self._stage.table(scene, target.health)
        use = aiming.share(table, self._use, target)
        if absorbing.absorber(table, use, target):
            return ways
        if use.action.attack_rolls and not protections.immunity_to(target, use.action):
            ways = self._in_turn(ways, use)
        else:
            ways = self._on(ways, use, foiling.what_gets_through)
        own = tuple(each for each in self._use.action.steps if isinstance(each, OnActor))
        return self._steps(self._saves(ways), own, use) if own and scene.actor is None else ways

    def _in_turn(self, ways: Ways, use: Use) -> Ways:
        """Attack after attack, until the target falls."""
        target, stopped = self._variant.character, []
        strikes_back = any(each.does for each in innate.of(target, "struck")) or any(triggers.at(Moment.STRUCK, target))
        if strikes_back and any(not each.attack.ranged for each in use.action.attack_rolls[:-1]):
            raise inexact(f"each hit on {target.name} hurts the attacker, who may fall. Ask about a single attack")
        for step in use.action.steps:
            ways = self._steps(ways, (step,), use)
            ways = self._saves(ways) if full_attack.checks_each_hit(self._variant.settings) else ways
            felled = split(ways, lambda scene, health: full_attack.is_felled(self._system, target, scene.at(health)))
            stopped.append(felled[True])
            ways = felled[False]
        return summed((ways, *stopped))

    def _steps(self, ways: Ways, steps: Steps, use: Use) -> Ways:
        stopped = []
        for index, step in enumerate(steps):
            dead = split(ways, lambda _, health: health.condition is InjuryState.DEAD)
            stopped.append(dead[True])
            ways = self._step(dead[False], step, use) if dead[False] else {}
            if isinstance(step, Damage) and any(isinstance(each, Damage) for each in steps[index + 1 :]):
                down = split(ways, lambda _, health: health.faces_death)
                stopped.append(down[True])
                ways = down[False]
        return summed((ways, *stopped)) if steps else ways

    def _step(self, ways: Ways, step: Step, use: Use) -> Ways:
        match step:
            case Action():
                return self._action(ways, step, use)
            case AttackRoll():
                return self._attack_roll(ways, step, use)
            case SpellResistance():
                return self._on(ways, use, lambda run: rolling.spell_resistance(run, step))
            case SavingThrow():
                return self._on(ways, use, partial(_called_for, step))
            case Check() if step.against:
                return self._opposed(ways, step, use)
            case Check():
                return self._on(ways, use, lambda run: rolling.check(run, step))
            case If():
                return self._on(ways, use, partial(_tested, step))
            case OneOf():
                return self._one_of(ways, step, use)
            case Damage():
                return summed(
                    self._dealt(ways, step, use, lambda hit, run: _run(replace(step, amount=hit), run)).values()
                )
            case Heal():
                rolls = product(*(hits.of_amount(each).items() for each in step.amounts))
                fixed = ((prod(p for _, p in each), replace(step, amounts=tuple(h for h, _ in each))) for each in rolls)
                return summed(self._stage.played(ways, use, ((p, partial(_run, each)) for p, each in fixed)).values())
            case ApplyEffect():
                # How long it lasts is no part of the question.
                unrolled = replace(step, rolled_rounds=(Term(1),)) if step.rolled_rounds else step
                return self._on(ways, use, partial(_run, unrolled))
            case Restore() | RemoveEffect() | Special():
                return self._on(ways, use, partial(_run, step))
            case OnActor():
                return self._steps(ways, step.steps, use) if use.actor == self._variant.character.id else ways
            case Later():
                return self._noting(ways, f"{use.action.name}, later")
            case Note():
                return ways if step.text.startswith(_WHY_NOT) else self._noting(ways, step.text)
            case Summon():
                return ways
            case _:
                assert_never(step)

    def _on(self, ways: Ways, use: Use, work: Callable[[Run], Steps]) -> Ways:
        following = self._stage.played(ways, use, [(1.0, work)])
        return summed(self._steps(each, steps, use) for steps, each in following.items())

    def _noting(self, ways: Ways, text: str) -> Ways:
        alike = split(ways, lambda scene, _: scene.noted)
        return summed(self._stage.changed(each, noted=noted | {text}) for noted, each in alike.items())

    def _action(self, ways: Ways, action: Action, use: Use) -> Ways:
        """One with no name is a part of the one around it."""
        steps = reactions.to_a_spell(self._variant.character, action).steps if action is use.action else action.steps
        descriptors = tuple(dict.fromkeys(use.action.descriptors + action.descriptors))[: limits.DESCRIPTORS]
        inner = replace(action if action.name else use.action, steps=action.steps, descriptors=descriptors)
        immune = split(ways, lambda scene, _: bool(protections.immunity_to(scene.target, action)))
        return summed((immune[True], self._steps(immune[False], steps, replace(use, action=inner))))

    def _one_of(self, ways: Ways, step: OneOf, use: Use) -> Ways:
        """A roll past the last outcome brings nothing."""
        sums = [sum(each) for each in product(range(1, step.sides + 1), repeat=step.dice)]
        bounds = [0, *(sum(each <= most for each in sums) for most in step.up_to), len(sums)]
        shares = ((high - low) / len(sums) for low, high in pairwise(bounds))
        outcomes = zip([*((each,) for each in step.outcomes), ()], shares, strict=False)
        return summed(self._steps(scaled(ways, share), steps, use) for steps, share in outcomes)

    def _opposed(self, ways: Ways, step: Check, use: Use) -> Ways:
        """A tie goes to the higher bonus, or is rolled again."""

        @cache
        def chance(scene: Scene, health: Health) -> float:
            sides = rolling.sides(self._system, self._actor and (scene.actor or self._actor), scene.at(health), step)
            ours, theirs = (each.total.value for each in sides)
            leads = [a + ours - b - theirs or ours - theirs for a in _D20 for b in _D20]
            return sum(lead > 0 for lead in leads) / sum(map(bool, leads))

        alike = split(
            ways, lambda scene, health: chance(scene, Health(condition=health.condition, losses=health.losses))
        )
        won = summed(scaled(each, share) for share, each in alike.items())
        lost = summed(scaled(each, 1 - share) for share, each in alike.items())
        return summed((self._steps(won, step.success, use), self._steps(lost, step.fail, use)))

    def _dealt(self, ways: Ways, step: Damage, use: Use, work: Callable[[Hit, Run], Steps]) -> Grouped[Steps]:
        found: Grouped[Steps] = Grouped()
        for target, alike in split(ways, lambda scene, _: scene.target).items():
            rolls = hits.of_amount(step.amount, step, target)
            coin = _HALF_THE_TIME if any(defenses.may_pass_through(target, hit) for hit in rolls) else 0
            works = ((chance, partial(work, hit)) for hit, chance in rolls.items())
            for steps, each in self._stage.played(alike, use, works, coin).items():
                found[steps] = summed((found[steps], each))
        return found

    def _attack_roll(self, ways: Ways, step: AttackRoll, use: Use) -> Ways:
        going: Grouped[tuple[dice.Expression, Steps, Steps]] = Grouped()
        results: dict[Result, float] = defaultdict(float)
        for (scene, losses), alike in split(ways, lambda scene, health: (scene, health.losses)).items():
            health = replace(scene.began.health, losses=losses)
            against, found = swings.of(self._stage, scene, health, step, use, remembered=self._asks_of_blows)
            for (swing, share), ((_, health), chance) in product(found.items(), alike.items()):
                going[swing.damage, swing.on_a_wound, swing.regardless][swing.scene, health] += chance * share
                results[swing.result] += chance * share
        made, critical = sum(results.values()), results[Result.CRITICAL]
        self.chances.append(Chance(step.attack.name, (results[Result.HIT] + critical) / made, critical / made, against))
        return summed(self._wounded(each, step, use, *swing) for swing, each in going.items())

    def _wounded(
        self, ways: Ways, step: AttackRoll, use: Use, damage: dice.Expression, riders: Steps, regardless: Steps
    ) -> Ways:
        wound = attack_figures.as_a_step(step.attack, use.situation, damage)
        if not damage:
            return self._steps(ways, riders + regardless, use)
        if isinstance(wound, SavingThrow):
            return self._steps(ways, (wound, *riders, *regardless), use)

        def taken(hit: Hit, run: Run) -> Steps:
            assert isinstance(wound, Damage)
            dealt = taking.take(run, wound, replace(hit, rolled=True))
            return riders + regardless if attack_figures.wounds(step.attack, dealt) else regardless

        return summed(self._steps(each, steps, use) for steps, each in self._dealt(ways, wound, use, taken).items())

    def _saves(self, ways: Ways, *, last: bool = False) -> Ways:
        """In the order that they fell due. `last` is for when only the condition is wanted afterwards."""
        plain: dict[Scene, States] = defaultdict(lambda: defaultdict(float))
        while ways:
            going: Ways = defaultdict(float)
            ridden: Grouped[DueSave] = Grouped()
            for (scene, health), chance in ways.items():
                if not any(check.pending for check in health.due):
                    plain[scene][health] += chance
                elif health.due[0].pending:
                    ridden[health.due[0]][scene, replace(health, due=health.due[1:])] += chance
                else:
                    for after, share in self._saves_of(scene.target).after_one(health):
                        going[scene, after] += chance * share
            self._stage.budget.spend(len(ways) / 2)
            ways = summed((going, *(part for check, each in ridden.items() for part in self._saved(each, check))))
        made = ((scene, self._saves_of(scene.target).made(states, last=last)) for scene, states in plain.items())
        return {(scene, health): chance for scene, states in made for health, chance in states.items()}

    def _saved(self, ways: Ways, check: DueSave) -> Iterator[Ways]:
        """What follows a save is a run of its own."""
        assert check.pending
        use = check.pending.use
        [save] = use.action.steps
        assert isinstance(save, SavingThrow)
        for (scene, health), alike in split(ways, lambda scene, health: (scene, replace(health, due=()))).items():
            made = chance_to_save(self._system, scene.at(health), check)
            alike = self._stage.changed(alike, began=scene.at(health), resisted=None, swung=False)
            for succeeded, share in ((True, made), (False, 1 - made)):
                after = self._steps(scaled(alike, share), save.after(succeeded=succeeded), use)
                yield self._stage.changed(after, began=scene.began, resisted=scene.resisted, swung=scene.swung)

    def _told(self, ways: Ways) -> Odds:
        at_once, unaided = dict.fromkeys(InjuryState, 0.0), dict.fromkeys(InjuryState, 0.0)
        brought: dict[str, float] = defaultdict(float)
        for scene, alike in split(ways, lambda scene, _: scene).items():
            saves, states = self._saves_of(scene.target), {health: chance for (_, health), chance in alike.items()}
            for ends, found in ((at_once, states), (unaided, saves.made(states, last=True, unaided=True))):
                for end, chance in saves.ends(found).items():
                    ends[end] += chance
            for health, chance in states.items():
                for name in _changes(self._variant.character, scene, health):
                    brought[name] += chance
        at_once, unaided = ({end: chance for end, chance in each.items() if chance} for each in (at_once, unaided))
        return Odds(self._variant, at_once, unaided, dict(brought))


def _changes(before: Character, scene: Scene, health: Health) -> list[str]:
    if health.condition is InjuryState.DEAD:
        return []
    had, has = ([each.name for each in one.effects if not each.pending] for one in (before, scene.target))
    lost = (kind for kind, amount in health.losses if amount > before.health.lost(kind))
    found = [*(each for each in has if each not in had), *(f"{each} ends" for each in had if each not in has)]
    found += (f"{kind} damage" if kind in kinds.ABILITY_DAMAGE else kind for kind in lost)
    return list(dict.fromkeys((*found, *sorted(scene.noted))))


def _run(step: Step, run: Run) -> Steps:
    runner.run_steps(run, (step,))
    return ()


def _tested(step: If, run: Run) -> Steps:
    return step.then if facts.holds(blows.settled(run, step), run.target) else step.otherwise


def _called_for(step: SavingThrow, run: Run) -> Steps:
    """Play rolls the damage before the save. Here it is left unrolled until after, which comes to the same."""
    run.play, before = Play.on_trial(run.play.table), run.target.health.due
    following = saving_throw.call_for(run, step)
    for check in run.target.health.due[len(before) :]:
        pending = check.pending and replace(check.pending, use=check.pending.use.with_steps((step,)))
        run.target = run.target.with_health(due=(*before, replace(check, pending=pending)))
    return following

"""All that can differ between two ways that one use may go, and the play that each stands for."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from bot.analysis.odds.budget import Budget
from bot.analysis.odds.faces import every_way
from bot.analysis.odds.states import DEAD, UNHURT
from bot.core.value import Value, replace
from bot.model.character import CauseOfDeath, Character, LastHit
from bot.model.events.attack import AttackRolled
from bot.model.health import Health
from bot.model.settings import Settings
from bot.model.table import Table
from bot.model.use import Use
from bot.rules.actions.run import Run
from bot.rules.play import Play

_Result = TypeVar("_Result")


class Scene(Value, frozen=True):
    """All but the target's health, which is what differs most."""

    target: Character
    began: Character
    actor: Character | None = None  # Nobody, for a spell on oneself.
    blows: tuple[AttackRolled, ...] = ()  # Those that have landed, where a rider asks about them.
    swung: bool = False
    resisted: bool | None = None
    noted: frozenset[str] = frozenset()  # What is left to the GM, or to a later time.

    def at(self, health: Health) -> Character:
        return replace(self.target, health=health)


State = tuple[Scene, Health]
Ways = dict[State, float]


class Grouped(defaultdict[_Result, Ways], Generic[_Result]):
    """Ways, by what is to follow them."""

    def __init__(self) -> None:
        super().__init__(lambda: defaultdict(float))


def summed(parts: Iterable[Ways]) -> Ways:
    whole: Ways = defaultdict(float)
    for part in parts:
        for state, chance in part.items():
            whole[state] += chance
    return whole


def scaled(ways: Ways, share: float) -> Ways:
    return {state: chance * share for state, chance in ways.items()} if share > 0 else {}


def split(ways: Ways, by: Callable[[Scene, Health], _Result]) -> Grouped[_Result]:
    found: Grouped[_Result] = Grouped()
    for state, chance in ways.items():
        found[by(*state)][state] = chance
    return found


class Stage:
    """Where the rules themselves are run on each state."""

    def __init__(self, settings: Settings, budget: Budget) -> None:
        self.settings, self.budget = settings, budget
        self._scenes: dict[Scene, Scene] = {}

    def one(self, scene: Scene) -> Scene:
        """Equal scenes are kept as one, which is far quicker to compare."""
        return self._scenes.setdefault(scene, scene)

    def changed(self, ways: Ways, **changes: Any) -> Ways:
        return summed({(self.one(replace(scene, **changes)), health): p} for (scene, health), p in ways.items())

    def table(self, scene: Scene, health: Health) -> Table:
        present = (scene.at(health), *filter(None, [scene.actor]))
        return Table(settings=self.settings, characters=present, next_id=max(each.id for each in present) + 1)

    def run_in(self, play: Play, scene: Scene, use: Use) -> Run:
        run = Run(play, use, play.get(scene.target.id))
        run.began, run.resisted = scene.began, scene.resisted
        play.events += scene.blows
        return run

    def left_by(self, run: Run, scene: Scene) -> State:
        """The actor's wounds are no part of the question."""
        target = replace(run.target, health=UNHURT, last_hit=LastHit(), cause=CauseOfDeath())
        actor = scene.actor and replace(scene.actor, effects=run.play.get(scene.actor.id).effects)
        scene = replace(scene, target=target, actor=actor, began=run.began, resisted=run.resisted)
        health = run.target.health
        if health.due:  # The damage that a DC came from would only keep like states apart.
            health = replace(health, due=tuple(replace(check, damage=0) for check in health.due))
        return self.one(scene), DEAD if run.target.dead else health

    def played(
        self, ways: Ways, use: Use, works: Iterable[tuple[float, Callable[[Run], _Result]]], percent: int = 0
    ) -> Grouped[_Result]:
        """Each work, with its chance, on each state. Due saves wait aside, so that like states are run once."""
        found: Grouped[_Result] = Grouped()
        works = list(works)
        for (scene, health), alike in split(ways, _without_its_saves).items():
            results: dict[tuple[_Result, State], float] = defaultdict(float)
            for share, work in works:
                for chance, result in self._every_way(scene, health, use, work, percent):
                    results[result] += share * chance
            self.budget.spend(len(alike) * len(results) / 2)
            for (_, before), chance in alike.items():
                waiting = () if health.due else before.due
                for (outcome, (left, after)), share in results.items():
                    after = replace(after, due=waiting + after.due) if waiting and after is not DEAD else after
                    found[outcome][left, after] += chance * share
        return found

    def _every_way(
        self, scene: Scene, health: Health, use: Use, work: Callable[[Run], _Result], percent: int
    ) -> Iterable[tuple[float, tuple[_Result, State]]]:
        def once(play: Play) -> tuple[_Result, State]:
            run = self.run_in(play, scene, use)
            return work(run), self.left_by(run, scene)

        return every_way(self.table(scene, health), once, self.budget, percent)


def _without_its_saves(scene: Scene, health: Health) -> State:
    return scene, replace(health, due=()) if health.due and not health.faces_death else health

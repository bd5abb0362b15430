"""One fight, played to its end by the rules that play a real one."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from enum import Enum, auto
from operator import attrgetter
from typing import NamedTuple

from bot.analysis.simulation import plain_attacks
from bot.analysis.simulation.effort import Effort
from bot.analysis.simulation.plans import GM, RAGE, Move, Plan
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind, Reach, Special
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.table import Table
from bot.model.use import Situation, Use
from bot.rules.actions import harm, paying, resuming, runner
from bot.rules.actions.able import why_not
from bot.rules.actions.available import available
from bot.rules.actions.option import Group, Option
from bot.rules.actions.perform import perform
from bot.rules.combat import turns
from bot.rules.injury import due_saves, saves
from bot.rules.play import Play

_FIRST_AID = Action("First aid", (Special("first aid"),), kind=ActionKind.POWER)
MOST_ROUNDS = 50
_STEPS_IN_A_TURN = 2


class Verdict(Enum):
    WON = auto()
    ALL_FELL = auto()
    STALEMATE = auto()


class Ending(NamedTuple):
    verdict: Verdict
    rounds: int
    dead: frozenset[int]


class SimulatedFight:
    def __init__(self, table: Table, plans: Mapping[int, Plan], effort: Effort) -> None:
        self._plans, self._effort = plans, effort
        self.used: Counter[tuple[int, str]] = Counter()  # How often each fighter did each thing.
        self._play = Play(table, effort, stamp=1)
        self._system = self._play.system
        self._yet_to_open = {each.id for each in table.characters if plans[each.id].auras or plans[each.id].rages}

    def fought(self) -> Ending:
        for fighter in self._play.table.characters:
            if fighter.waiting:
                saves.run(self._play, fighter)
        began = self._round
        if self._play.table.fight is None:
            turns.start(self._play, gm=0)
        while self._round < began + MOST_ROUNDS:
            for fighter in self._play.table.all_acting:
                self._take_a_turn(self._play.table.character(fighter.id))
            if not self._both_sides_stand():
                break
            self._next_action()
            turns.advance_if_free(self._play)
        rounds = min(MOST_ROUNDS, self._round - began + 1)
        verdict = self._verdict()
        self._aftermath()
        return Ending(verdict, rounds, frozenset(each.id for each in self._play.table.characters if each.dead))

    @property
    def _round(self) -> int:
        return self._play.table.fight.round if self._play.table.fight else 1

    def _next_action(self) -> None:
        """Each turn has a stamp of its own, which is how Trauma tells one incident from the next."""
        self._effort.spend(_STEPS_IN_A_TURN + len(self._play.events))
        self._play = Play(self._play.table, self._effort, self._play.stamp + 1)

    def _standing(self, *, party: bool) -> list[Character]:
        present, is_helpless = self._play.table.characters, self._system.is_helpless
        return [each for each in present if each.with_the_party is party and not is_helpless(each)]

    def _side_stands(self, *, party: bool) -> bool:
        for each in self._play.table.characters:
            if each.with_the_party is party and not self._system.is_helpless(each):
                return True
        return False

    def _both_sides_stand(self) -> bool:
        return self._side_stands(party=True) and self._side_stands(party=False)

    def _plan_of(self, fighter: Character) -> Plan:
        """Half of an ooze goes by the plan of the whole."""
        return self._plans.get(fighter.id) or next(
            p for p in self._plans.values() if p.fighter.monster == fighter.monster
        )

    def _take_a_turn(self, fighter: Character | None) -> None:
        if fighter is None or not self._system.is_conscious(fighter):
            return
        if fighter.id in self._yet_to_open:
            fighter = self._opens(fighter)
        if self._system.is_helpless(fighter):
            self._struggles(fighter)
        elif not (self._cures_the_dying(fighter) or self._fights(fighter)):
            self._struggles(self._play.get(fighter.id))
        if self._play.split_off or any(map(attrgetter("effects"), self._play.table.characters)):
            turns.settle(self._play)

    def _opens(self, fighter: Character) -> Character:
        """What takes no action comes on their first turn: a rage, and each aura on every foe."""
        self._yet_to_open.remove(fighter.id)
        if (plan := self._plan_of(fighter)).rages:
            self._does(fighter, Group.FEATURE, lambda option: option.name == RAGE)
        for aura in plan.auras:
            reached = [fighter] if aura.plain.reach is Reach.SELF else self._standing(party=not fighter.with_the_party)
            if reached:
                self._tried(plan, aura, fighter, reached)
        return self._play.get(fighter.id)

    def _fights(self, fighter: Character) -> bool:
        moved = bool(fighter.effects) and self._recovers(fighter)
        fighter, plan = self._play.get(fighter.id), self._plan_of(fighter)
        foes = self._standing(party=not fighter.with_the_party)
        for move in plan.moves:
            if not (moved and move.plain.kind is ActionKind.FULL_ATTACK) and self._makes(plan, move, fighter, foes):
                return True
        return False

    def _recovers(self, fighter: Character) -> bool:
        """They stand up, or else pick up their weapon. Either leaves no time for a full attack."""
        if fighter.has_flag(Flag.PRONE) and self._does(fighter, Group.MANOEUVRE, lambda each: each.name == "Stand up"):
            return True
        return self._does(fighter, Group.EFFECT, lambda each: each.urgent and each.build(None).effortless)

    def _struggles(self, fighter: Character) -> None:
        """They try the first way out that they have, such as a new save against Hold person."""
        if not self._does(fighter, Group.EFFECT, lambda option: option.urgent) and fighter.has_flag(Flag.GRAPPLING):
            self._does(fighter, Group.MANOEUVRE, lambda option: option.name == "Escape")

    def _makes(self, plan: Plan, move: Move, fighter: Character, foes: Sequence[Character]) -> bool:
        play = self._play
        if move.useless_on or not move.wounds:
            foes = [each for each in foes if each.id not in move.useless_on]
            foes = [each for each in foes if move.wounds or not why_not(play.table, each, ActionKind.ATTACK)]
        if not (foes and self._can_pay(move, fighter)):
            return False
        targets = self._picked(foes, move.reach)
        if not self._tried(plan, move, fighter, targets):
            return False
        target = targets[0]
        while (attacker := play.table.character(fighter.id)) and (left := attacker.pending):
            others = [each for each in self._standing(party=target.with_the_party) if each.id != target.id]
            if not others or left[0].use.actor != fighter.id or why_not(play.table, attacker, ActionKind.ATTACK):
                break
            [target] = self._picked(others, 1)
            self._effort.spend(len(left[0].use.action.steps))
            [use] = resuming.aimed(play, [resuming.Held(attacker, left[0])], target, GM)
            if not self._performed(use):
                break
        return True

    def _can_pay(self, move: Move, fighter: Character) -> bool:
        """Asked apart, since most of a caster's plan is soon spent."""
        if not move.use.action.costs:
            return True
        self._effort.spend(1)
        with suppress(Refusal):
            paying.refuse_unless_affordable(Play.on_trial(self._play.table), replace(move.use, actor=fighter.id))
            return True
        return False

    def _picked(self, among: Sequence[Character], count: int) -> list[Character]:
        left = list(among)
        return [left.pop(self._play.roll(len(left)) - 1) for _ in range(min(count, len(left)))]

    def _tried(self, plan: Plan, move: Move, fighter: Character, targets: Sequence[Character]) -> bool:
        self._effort.spend(len(move.plain.steps))
        if done := self._performed(plan.use_of(move, fighter, targets)):
            self.used[fighter.id, move.plain.name] += 1
        return done

    def _performed(self, use: Use) -> bool:
        """What the rules refuse leaves no trace, as at a real table."""
        table = self._play.table
        try:
            if not plain_attacks.made(self._play, use):
                perform(self._play, use)
        except Refusal:
            self._play.table = table
            return False
        return True

    def _does(self, fighter: Character, group: Group, wanted: Callable[[Option], bool]) -> bool:
        for option in filter(wanted, available(self._play.table, fighter, group)):
            with suppress(Refusal):
                if self._performed(option.use(fighter, (), GM, Situation())):
                    self.used[fighter.id, option.name] += 1
                    return True
        return False

    def _dying_beside(self, fighter: Character) -> list[Character]:
        present = self._play.table.characters
        return [e for e in present if e.dying and e.with_the_party is fighter.with_the_party and e.id != fighter.id]

    def _cures_the_dying(self, healer: Character) -> bool:
        plan = self._plan_of(healer)
        for patient in self._dying_beside(healer)[:1] if plan.cures else ():
            for cure in (each for each in plan.cures if not harm.may_harm(each.plain, patient)):
                if self._can_pay(cure, healer) and self._tried(plan, cure, healer, [patient]):
                    return True
        return False

    def _verdict(self) -> Verdict:
        # Checks put off to a turn that never came may yet fell the last one standing.
        for fighter in self._play.table.characters:
            saves.make_owed(self._play, fighter)
        if not self._side_stands(party=True):
            return Verdict.ALL_FELL
        return Verdict.STALEMATE if self._side_stands(party=False) else Verdict.WON

    def _aftermath(self) -> None:
        """Round by round, whoever stands tends the dying of their side. Nobody finishes off the fallen."""
        play = self._play
        if play.table.fight:
            turns.end(play)
        for fighter in play.table.characters:
            if fighter.doses and not (fighter := play.get(fighter.id)).dead:
                saves.run(play, runner.when_time_is_up(play, fighter, fighter.doses))
        while any(each.dying for each in play.table.characters):
            for helper in (*self._standing(party=True), *self._standing(party=False)):
                if (dying := self._dying_beside(helper)) and not self._cures_the_dying(play.get(helper.id)):
                    self._performed(Use(_FIRST_AID, (dying[0].id,), GM, helper.id))
            for fighter in (each for each in play.table.characters if each.dying):
                saves.run(play, due_saves.with_dying_save(self._system, fighter))
        self._next_action()

"""One fight, played to its end by the rules that play a real one."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from bot.analysis.simulation.effort import Effort
from bot.model.action import Action, ActionKind, Situation, User
from bot.model.character import Character
from bot.model.table import Table
from bot.rules.actions import building, resuming, runner
from bot.rules.actions.able import why_not
from bot.rules.actions.available import available
from bot.rules.actions.option import Group
from bot.rules.actions.perform import perform
from bot.rules.combat import turns
from bot.rules.injury import due_saves, saves
from bot.rules.play import Play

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
    def __init__(self, table: Table, attacks: Mapping[int, Action], effort: Effort) -> None:
        self._attacks, self._effort = attacks, effort
        self._play = Play(table, effort, stamp=1)
        self._system = self._play.system
        self._standing: dict[int, tuple[Character, bool]] = {}

    def fought(self) -> Ending:
        for fighter in self._play.table.characters:
            if fighter.waiting:
                saves.run(self._play, fighter)
        began = self._round
        if self._play.table.fight is None:
            turns.start(self._play, gm=0)
        while self._round < began + MOST_ROUNDS:
            for fighter in self._play.table.all_acting:
                self._attack(fighter.id)
            if not self._both_sides_stand():
                break
            self._next_action()
            turns.next_turn(self._play)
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

    def _stands(self, fighter: Character) -> bool:
        """Asked of everyone on every turn, though few have changed."""
        known = self._standing.get(fighter.id)
        if known is None or known[0] is not fighter:
            known = self._standing[fighter.id] = fighter, not self._system.is_helpless(fighter)
        return known[1]

    def _side_stands(self, *, party: bool) -> bool:
        return any(self._stands(each) for each in self._play.table.characters if each.with_the_party is party)

    def _both_sides_stand(self) -> bool:
        return self._side_stands(party=True) and self._side_stands(party=False)

    def _attack(self, fighter_id: int) -> None:
        play, action, user = self._play, self._attacks[fighter_id], User(is_gm=True)
        if target := self._target_for(attacker := play.get(fighter_id)):
            if attacker.effects and why_not(play.table, attacker, action.kind):
                action = next(
                    each.build(None)
                    for each in available(play.table, attacker, Group.ATTACK)
                    if each.name == action.name
                )
            self._effort.spend(len(action.steps))
            perform(play, building.attack_by(attacker, action, [target.id], user, Situation()))
        while target and (left := (attacker := play.get(fighter_id)).pending):
            if target := self._target_for(attacker, other_than=target.id):
                self._effort.spend(len(left[0].use.action.steps))
                resuming.aim(play, [resuming.Held(attacker, left[0])], target, user)

    def _target_for(self, attacker: Character, other_than: int | None = None) -> Character | None:
        if not self._stands(attacker) or (attacker.effects and why_not(self._play.table, attacker, ActionKind.ATTACK)):
            return None
        side = attacker.with_the_party
        foes = [
            each
            for each in self._play.table.characters
            if each.with_the_party is not side and each.id != other_than and self._stands(each)
        ]
        return foes[self._play.roll(len(foes)) - 1] if foes else None

    def _verdict(self) -> Verdict:
        # Checks put off to a turn that never came may yet fell the last one standing.
        for fighter in self._play.table.characters:
            saves.make_owed(self._play, fighter)
        if not self._side_stands(party=True):
            return Verdict.ALL_FELL
        return Verdict.STALEMATE if self._side_stands(party=False) else Verdict.WON

    def _aftermath(self) -> None:
        """Nobody helps the fallen, and nobody finishes them off."""
        play = self._play
        if play.table.fight:
            turns.end(play)
        for fighter in play.table.characters:
            if fighter.doses and not fighter.dead:
                fighter = saves.run(play, runner.when_time_is_up(play, fighter, fighter.doses))
            while fighter.dying:
                fighter = saves.run(play, due_saves.with_dying_save(self._system, fighter))
        self._next_action()

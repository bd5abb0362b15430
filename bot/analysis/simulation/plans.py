"""What each fighter would rather do, ranked once from all that is open to them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from statistics import fmean
from typing import NamedTuple

from bot.analysis.simulation import repertoire
from bot.analysis.simulation.worth import Worth
from bot.core import dice, kinds, limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, AttackRoll, Damage, Heal, If, Reach, Step, every_step
from bot.model.character import Character
from bot.model.cost import Recharge
from bot.model.health import Health
from bot.model.table import Table
from bot.model.use import Situation, Use, User
from bot.rules.actions import aiming, available, building, harm, refusing
from bot.rules.actions.option import Group
from bot.rules.actions.run import kinds_in
from bot.rules.play import Play
from bot.rules.powers.monsters import innate

CAUGHT = 3  # By an area, at most.
GM = User(is_gm=True)
RAGE = "Rage"
_A_BREATHS_WAIT = (dice.Term(dice.Dice(1, 4, 1)),)
_OF_USE_AGAIN = 0.25  # Against a foe, of the best that they have against that one.


class Move(NamedTuple):
    plain: Action  # Before effects and nature add to an attack.
    use: Use
    reach: int = 1
    useless_on: frozenset[int] = frozenset()
    wounds: bool = True  # Otherwise it is wasted on someone who cannot act already.


class Plan(NamedTuple):
    fighter: Character
    moves: list[Move]  # The best first.
    cures: list[Move]
    auras: list[Move]  # A gaze, a stench or natural invisibility, which take no action.
    rages: bool

    def use_of(self, move: Move, fighter: Character, targets: Sequence[Character]) -> Use:
        """An attack is built again if what adds to it may have changed."""
        ids = tuple([each.id for each in targets])
        if move.plain.is_an_attack and (fighter.effects != self.fighter.effects or fighter.id != self.fighter.id):
            return _attack(fighter, move.plain, ids)
        return replace(move.use, actor=fighter.id, targets=ids)

    @property
    def asks_for_levels_or_scores(self) -> bool:
        return any(map(_asks, (s for move in self.moves + self.auras for s in every_step(move.use.action.steps))))


def _asks(step: Step) -> bool:
    if isinstance(step, AttackRoll):
        return any(each.kind in kinds.LOSSES for each in (step.attack.damage, *step.attack.extra) if each)
    if isinstance(step, Damage):
        return not kinds_in(step.amount).isdisjoint(kinds.LOSSES)
    return isinstance(step, If) and any(fact.word == "hd" for each in step.alternatives for fact in each)


def can_fight(table: Table, fighter: Character) -> bool:
    groups = (Group.ATTACK, Group.SPELL, Group.POWER)
    return any(available.known(table, fighter, group) for group in groups)


def of(table: Table, fighter: Character, foes: Sequence[Character]) -> Plan:
    """Someone who is down or held now is planned for as they would be once up again."""
    able = replace(fighter, health=Health(losses=fighter.health.losses))
    likes: dict[Character, list[Character]] = {}
    for foe in foes:
        likes.setdefault(replace(foe, id=0, name="", health=Health(), stamp=0, acted=0), []).append(foe)
    weighed: list[tuple[Move, dict[int, float]]] = []
    cures, auras, radiated = [], [], {each.name for each in innate.of(fighter, "aura")}
    for move in dict.fromkeys(_moves(table, able, foes[0])):
        worths: dict[int, float] = {}
        for first, *others in likes.values():
            worths |= dict.fromkeys((each.id for each in (first, *others)), _worth(table, move, able, first))
        if any(worths.values()) or move.plain.is_an_attack:
            weighed.append((move, worths))
        if _healing(move) and move.use.action.reach is not Reach.SELF:
            cures.append(move)
        if move.plain.name in radiated and (move.plain.reach is Reach.SELF or harm.may_harm(move.plain, foes[0])):
            auras.append(move)
    weighed.sort(key=lambda each: -fmean(each[1].values()) * min(each[0].reach, len(foes)))
    rages = any(each.name == RAGE for each in available.known(table, able, Group.FEATURE))
    return Plan(fighter, list(_worth_keeping(weighed)), sorted(cures, key=_healing, reverse=True), auras, rages)


def _worth_keeping(weighed: Sequence[tuple[Move, dict[int, float]]]) -> Iterator[Move]:
    """Of those that cost the same, one is kept only for foes on whom the ones before it are all but wasted."""
    covered: dict[object, dict[int, float]] = {}
    for move, worths in weighed:
        best = covered.setdefault(move.use.action.costs, {})
        weapon = bool(move.use.action.attack_rolls) and move.plain.is_an_attack
        if weapon or not best or any(best[foe] < worth * _OF_USE_AGAIN for foe, worth in worths.items()):
            best |= {foe: max(worth, best.get(foe, 0)) for foe, worth in worths.items()}
            rivals = {foe: max(others[foe] for _, others in weighed) for foe in worths}
            yield move._replace(
                useless_on=frozenset(
                    foe for foe, worth in worths.items() if worth <= 0 < rivals[foe] or (worth <= 0 and not weapon)
                )
            )


def _moves(table: Table, fighter: Character, foe: Character) -> Iterator[Move]:
    """What is recharging or barred just now may be open later, so each turn asks that for itself."""
    for option in available.known(table, fighter):
        for action in repertoire.actions_of(table, option):
            with suppress(Refusal):
                if action.is_an_attack:
                    use = _attack(fighter, action, (foe.id,))
                    yield Move(action, use, 1 if use.action.attack_rolls else CAUGHT)
                else:
                    reach = 1 if action.split else min(CAUGHT, action.most_targets or CAUGHT)
                    wounds = any(isinstance(each, Damage | Heal) for each in every_step(action.steps))
                    yield Move(action, Use(action, (), GM, fighter.id), reach, wounds=wounds)


def _attack(fighter: Character, action: Action, targets: tuple[int, ...]) -> Use:
    """An area attack with no supply of its own is taken for a breath, unless it is all that they have."""
    use = building.attack_by(fighter, action, targets, GM, Situation())
    if use.action.attack_rolls or use.action.costs:
        return use
    armed = any(strike.bonuses for weapon in fighter.weapons for strike in weapon.routine)
    wait = Recharge(action.name[: limits.NAME_LENGTH], _A_BREATHS_WAIT)
    return replace(use, action=replace(use.action, costs=(wait,) if armed else ()))


def _worth(table: Table, move: Move, fighter: Character, foe: Character) -> float:
    use = replace(move.use, targets=(foe.id,))
    if not use.action.is_a_power:
        return Worth(table.settings, fighter, foe).of(use.action)
    if not repertoire.can_be_forced(use.action) or not harm.may_harm(use.action, foe):
        return 0
    most = use.action.allowance
    if most and most.of == "HD" and foe.levels.level > sum(dice.highest(most.amount).values()):
        return 0
    try:
        if worth := Worth(table.settings, fighter, foe).of(aiming.share(table, use, foe).action):
            refusing.unless_possible(Play.on_trial(table), replace(use, resumed=True), [foe.with_health(due=())])
    except Refusal:
        return 0
    return worth


def _healing(move: Move) -> int:
    """The most that it could give back."""
    steps = list(every_step(move.use.action.steps))
    rolls = [amount for each in steps if isinstance(each, Heal) and not each.temporary for amount in each.amounts]
    rolls += (s.amount for s in steps if isinstance(s, Damage) and kinds_in(s.amount) <= {*kinds.LIFE_ENERGY})
    return max((a.total if isinstance(a, dice.Hit) else sum(dice.highest(a).values()) for a in rolls), default=0)

"""The simulation against a duel that is solved exactly here, from the written rules and none of the bot's code."""

from collections import Counter
from functools import cache
from itertools import product
from math import ceil
from typing import NamedTuple

from bot.analysis.simulation.forecast import begun, refined
from bot.app.seeded_dice import SeededDice
from bot.model.settings import System
from bot.model.stats import ArmorClass
from bot.parse.attacks import weapons
from tests.support.tables import hero, playing

D20 = range(1, 21)


class Duellist(NamedTuple):
    hp: int
    ac: int
    fort: int
    init: int
    attack: int
    die: int
    plus: int


class State(NamedTuple):
    damage: int = 0
    shaken: bool = False  # Disabled, or staggered under Trauma.
    down: bool = False
    dies: float = 0  # In the end, unaided.


PAIR = Duellist(12, 14, 5, 4, 7, 6, 2), Duellist(11, 15, 3, 0, 6, 8, 1)


def margins(bonus, dc):
    return [min(-1, 1 + bonus - dc), *(face + bonus - dc for face in range(2, 20)), max(0, 20 + bonus - dc)]


def success(bonus, dc):
    return sum(margin >= 0 for margin in margins(bonus, dc)) / 20


def standard(who, state, amount):
    left = who.hp - state.damage - amount
    if left < 0:
        return [(State(down=True, dies=0.9 ** max(0, 10 + left)), 1)]
    return [(State(who.hp - left, shaken=left == 0), 1)]


@cache
def dying(fort, dc):
    rolls = margins(fort, dc)
    lingers = sum(-5 < margin < 0 for margin in rolls)
    return (sum(margin <= -5 for margin in rolls) + (lingers and lingers * dying(fort, dc + 1))) / 20


def fortitude(who, state, amount):
    if state.damage + amount < who.hp:
        return [(State(state.damage + amount), 1)]

    def result(margin):
        if margin >= 5:
            return State(who.hp, shaken=True)
        return State(down=True, dies=0 if margin >= 0 else 1 if margin <= -5 else dying(who.fort, 11 + amount))

    return [(result(margin), 1 / 20) for margin in margins(who.fort, 10 + amount)]


def trauma(who, state, amount):
    total, rungs = state.damage + amount, Counter({int(state.shaken): 1})
    for _ in range(ceil(amount / 5)):
        before, rungs = rungs, Counter()
        for rung, chance in before.items():
            holds = 1 if rung == 3 else success(who.fort - 4 * (rung > 0), 10 + total // 5)
            rungs.update({rung: chance * holds})
            rungs.update({min(3, rung + 1): chance * (1 - holds)})
    return [(State(total, rung == 1) if rung < 2 else State(down=True, dies=rung - 2), p) for rung, p in rungs.items()]


@cache
def swung_at(rule, attacker, penalty, target, state):
    lands, faces = success(attacker.attack - penalty, target.ac), range(1, attacker.die + 1)
    critical, amounts, after = lands / 20, Counter(), Counter({state: 1 - lands})
    for one, other in product(faces, faces):
        amounts[one + attacker.plus] += (lands - critical) / attacker.die**2
        amounts[one + other + 2 * attacker.plus] += critical / attacker.die**2
    for amount, chance in amounts.items():
        for hurt, share in rule(target, state, amount):
            after[hurt] += chance * share
    return after


def solved(rule):
    """The chance that the first wins, that each dies, and the mean of the rounds."""
    leads = sum(ours + PAIR[0].init >= theirs + PAIR[1].init for ours, theirs in product(D20, D20)) / 400
    going, figures = {(0, State(), State()): leads, (1, State(), State()): 1 - leads}, [0, 0, 0, 0]
    for turn in range(100):
        before, going = going, Counter()
        for (up, own, other), chance in before.items():
            strains = own.shaken and rule is not trauma
            for (struck, p), (spent, q) in product(
                swung_at(rule, PAIR[up], 4 * (own.shaken and rule is trauma), PAIR[1 - up], other).items(),
                rule(PAIR[up], own, 1) if strains else [(own, 1)],
            ):
                if struck.down or spent.down:
                    first, second = (struck, spent) if up else (spent, struck)
                    for index, figure in enumerate((not first.down, first.dies, second.dies, turn // 2 + 1)):
                        figures[index] += chance * p * q * figure
                elif chance * p * q > 1e-8:
                    going[1 - up, struck, spent] += chance * p * q
    return figures


def test_the_simulation_agrees_with_the_exact_solution():
    sheets = [
        hero(
            *(number, f"Duellist {number}", each.fort, each.hp),
            npc=number == 2,
            init=each.init,
            ac=ArmorClass(each.ac),
            weapons=weapons(f"Mace +{each.attack} (1d{each.die}+{each.plus})"),
        )
        for number, each in enumerate(PAIR, 1)
    ]
    dice, outlooks = SeededDice(2), {}
    for system in System:
        found = begun(playing(*sheets).table, dice, 500, system)
        while not found.finished:
            found = refined(found, dice)
        outlooks[system] = found.outlook
    rules = {rule.__name__: rule for rule in (fortitude, standard, trauma)}
    misses = [
        abs(estimate.value - exact) / estimate.error
        for system, outlook in outlooks.items()
        for estimate, exact in zip(
            (outlook.wins, outlook.deaths[1], outlook.deaths[2], outlook.rounds),
            solved(rules[system]),
            strict=True,
        )
    ]
    # One figure in twenty should fall outside a 95% interval, and none far outside.
    assert len(misses) == 12 and sum(miss > 1 for miss in misses) <= 2 and max(misses) < 1.7, misses
    assert all(outlook.wins.error < 0.045 for outlook in outlooks.values())

"""A listed monster against a victim, with chosen d20s. Every other die shows 1."""

from bot.core.value import replace
from bot.model.action import ActionKind
from bot.model.stats import ABILITIES
from bot.model.use import Situation
from bot.rules.actions import building
from bot.rules.actions.perform import perform
from bot.rules.play import Play
from bot.rules.powers.monsters import monster_powers
from bot.srd import monsters
from tests.support.casting import full_sheet
from tests.support.tables import A_GM, playing

MONSTER, VICTIM = 1, 2


class Twenties:
    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, sides):
        return self.faces.pop(0) if sides == 20 else 1


def victim(**sheet):
    return full_sheet(VICTIM, "Ana", **{"abilities": tuple((each, 10) for each in ABILITIES)} | sheet)


def facing(monster, *d20s, other=None, **settings):
    sheet = monsters.find(monster) if isinstance(monster, str) else monster
    return then(playing(replace(sheet, id=MONSTER), other or victim(), **settings), *d20s)


def then(play, *d20s):
    return Play(play.table, Twenties(*d20s), play.stamp + 1)


def attack(play, weapon="", *, full=False, by=MONSTER, at=VICTIM, **situation):
    attacker = play.get(by)
    chosen = next(each for each in attacker.weapons if weapon in each.name.lower())
    action = building.attack(chosen, ActionKind.FULL_ATTACK if full else ActionKind.ATTACK)
    perform(play, building.attack_by(attacker, action, [at], A_GM, Situation(**situation)))
    return play.get(at)


def power(play, name):
    return next(each for each in monster_powers.options(play.table, play.get(MONSTER)) if each.name == name)


def use(play, name, *, at=(VICTIM,), choice=None):
    perform(play, power(play, name).use(play.get(MONSTER), at, A_GM, Situation(), choice))
    return play.get(at[0] if at else MONSTER)


def effects(character):
    return [each.name for each in character.effects]

"""Tables for testing rules directly, with no bot around them."""

from itertools import count

from bot.model.blow import Blow
from bot.model.character import Character
from bot.model.defenses import Defenses, Reduction
from bot.model.effect import Effect
from bot.model.settings import Settings
from bot.model.stats import Modifier, Stat
from bot.model.table import Table
from bot.parse.dice import amounts
from bot.rules.action import Play, refuse_unless_targetable
from bot.rules.combat import effects
from bot.rules.injury import damage
from tests.support.harness import LoadedDice

_stamps = count(1)
A_GM = effects.Caster(None, is_gm=True)


def hero(id=1, name="Ana", fort=6, max_hp=30, **sheet):
    return Character(id=id, name=name, fort=fort, max_hp=max_hp, **sheet)


def playing(*characters, faces=(), seed=None, **settings):
    table = Table(settings=Settings(**settings), characters=characters, next_id=100)
    return Play(table, LoadedDice(*faces, seed=seed), next(_stamps))


def blow(play, amount, **options):
    return Blow(hits=damage.roll_hits(play, amounts(amount)), **options)


def strike(play, amount, target=1, **options):
    damage.damage(play, [play.get(target)], blow(play, amount, **options))
    return play.get(target)


def effect(name, rounds=None, type="", **amounts):
    changes = tuple(Modifier(Stat(target), amount, type) for target, amount in amounts.items())
    return Effect(name=name, modifiers=changes, rounds=rounds)


def dr(amount):
    return Defenses(reductions=(Reduction(amount),))


def affect(play, target, effect):
    refuse_unless_targetable([target])
    effects.put_on(play, target, play.timed(effect), A_GM)

"""Tables for testing rules directly, with no bot around them."""

from itertools import count

from bot.model.action import Action, ApplyEffect
from bot.model.character import Character
from bot.model.defenses import Defenses, Reduction
from bot.model.effect import Effect
from bot.model.effect_template import EffectTemplate
from bot.model.settings import Settings
from bot.model.stats import Bonus, BonusType, Stat
from bot.model.table import Table
from bot.model.use import Situation, Use, User
from bot.model.weapon import SaveForHalf
from bot.parse.dice import amounts
from bot.rules.actions import building
from bot.rules.actions.perform import perform
from bot.rules.character.builder import proposing
from bot.rules.character.builder.draft import Draft, Part
from bot.rules.play import Play
from bot.rules.stats import totals
from tests.support.harness import LoadedDice

_stamps = count(1)
A_GM = User(is_gm=True)


def hero(id=1, name="Ana", fort=6, max_hp=30, **sheet):
    return totals.edited(
        Character(id=id, name=name, max_hp=max_hp), **{"init": 0, "heal_skill": 0, "fort": fort} | sheet
    )


def playing(*characters, faces=(), seed=None, **settings):
    table = Table(settings=Settings(**settings), characters=characters, next_id=100)
    return Play(table, LoadedDice(*faces, seed=seed), next(_stamps))


def use(play, action, target=1, user=A_GM, **situation):
    perform(play, Use(action, (target,), user, situation=Situation(**situation)))
    return play.get(target)


def strike(play, amount, target=1, *, save=None, halved=False, nonlethal=False, **situation):
    blow = building.damage(amounts(amount), save or (SaveForHalf(Stat.REF, 0) if halved else None), nonlethal=nonlethal)
    return use(play, blow, target, saved=(target,) * halved, **situation)


def swing(play, action, attacker=1, target=2, **situation):
    perform(play, building.attack_by(play.get(attacker), action, [target], A_GM, Situation(**situation)))
    return play.get(target)


def effect(name, rounds=None, type="", **amounts):
    changes = tuple(
        Bonus(Stat(target), amount, BonusType("concealment" if target == "miss_chance" else type))
        for target, amount in amounts.items()
    )
    return Effect(name=name, modifiers=changes, rounds=rounds, public=True)


def dr(amount):
    return Defenses(reductions=(Reduction(amount),))


def affect(play, target, effect):
    template = EffectTemplate(**{field: getattr(effect, field) for field in EffectTemplate.__struct_fields__})
    use(play, Action(effect.name, (ApplyEffect(template, custom=True),)), target.id)


def make_proposed(play, name, class_name, level=1, race="human", *, owner=None):
    """With every proposal of the builder accepted."""
    return proposing.make(play, Draft(class_name, level, race, {Part.NAME: name}), owner)

"""Using a class feature or a manoeuvre, with no command around it."""

from bot.core.value import replace
from bot.model.use import Situation
from bot.rules.actions import available
from bot.rules.actions.perform import perform
from bot.rules.character import building
from bot.rules.combat import turns
from bot.rules.magic import using
from bot.srd import monsters
from tests.support.tables import A_GM


def made(levels="fighter 4", abilities="14 12 10 10 10 10", id=1, name="Ana", owner=None, **options):
    return replace(building.sheet_of(building.Build(name, levels, abilities, **options))[0], id=id, owner=owner)


def monster(kind, id=2, name=None):
    return replace(monsters.find(kind), id=id, name=name or kind)


def use(play, what, *targets, by=1, choice=None, d20=(), user=A_GM):
    actor = play.get(by)
    option = using.found(available.known(play.table, actor, *using.BY_USE), actor, what)
    perform(play, using.use(play, option, actor, targets, user, Situation(faces=tuple(d20)), choice))
    turns.settle(play)


def offered(play, by=1):
    return {each.name: each for each in available.available(play.table, play.get(by), *using.BY_USE)}


def effects(play, id):
    return [each.name for each in play.get(id).effects]

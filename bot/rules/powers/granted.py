"""What an effect lets its holder do, such as call another bolt or shake off a hold."""

from collections.abc import Iterator

from bot.core.value import replace
from bot.model.action import Moment, Reach
from bot.model.character import Character
from bot.model.cost import EffectUse
from bot.model.effect_template import Flag
from bot.model.table import Table
from bot.rules.actions.option import Group, Option, of_an_action


def options(_table: Table, actor: Character) -> Iterator[Option]:
    for effect in (each for each in actor.effects if not each.suppressed):
        for trigger in (each for each in effect.triggers if each.on is Moment.USE):
            action = replace(trigger.action, costs=(EffectUse(trigger.action.name),))
            # A way out of another's spell is offered first. Ending their own rage is not, and is a free action.
            imposed = effect.caster != actor.id or Flag.HINDERS in effect.flags
            free = Flag.RAGING in effect.flags or effect.aftermath is not None
            action = replace(action, effortless=action.effortless or free)
            said = [effect.name] * (effect.name != action.name) + [f"{trigger.uses} left"] * (trigger.uses is not None)
            option = of_an_action(action, Group.EFFECT, " · ".join(said))
            yield option._replace(secret=effect.secret, urgent=action.reach is Reach.SELF and imposed)

"""Summoned creatures leave when their rounds are up, when they fall, or when their summoner has left the table."""

from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect import Effect, Flag
from bot.model.events.base import who
from bot.model.events.combat import Vanished
from bot.rules.action import Play


def stay(rounds: int) -> Effect:
    return Effect(name="Summoned", rounds=rounds, flags=(Flag.SUMMONED,), public=True)


def dismiss_the_spent(play: Play) -> bool:
    """Whether there were any."""
    spent = [each for each in play.table.characters if each.summoned and _is_spent(play, each)]
    for creature in spent:
        play.emit(Vanished(who(creature), fell=creature.dead))
        if slot := play.table.slot_of(creature):
            play.put_slot(replace(slot, vacated=True))
    if spent:
        play.update(characters=tuple(each for each in play.table.characters if each not in spent))
    return bool(spent)


def _is_spent(play: Play, creature: Character) -> bool:
    stays = any(Flag.SUMMONED in effect.flags for effect in creature.effects)
    return creature.dead or not stays or creature.acts_with is None or play.table.character(creature.acts_with) is None

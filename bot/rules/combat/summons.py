"""Summoned creatures leave when their rounds are up, when they fall, or when their summoner has left the table."""

from bot.core import limits
from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.events.base import who
from bot.model.events.combat import Vanished
from bot.model.events.treasure import MovedBy
from bot.rules.play import Play
from bot.rules.treasure import inventory, purse


def stay(rounds: int) -> Effect:
    return Effect(name="Summoned", rounds=rounds, flags=(Flag.SUMMONED,), public=True)


def dismiss_the_spent(play: Play) -> bool:
    """Whether there were any."""
    spent = [each for each in play.table.characters if each.summoned and _is_spent(play, each)]
    for creature in spent:
        play.emit(Vanished(who(creature), fell=creature.dead))
        _leave_treasure(play, creature)
        if entry := play.table.initiative_of(creature):
            play.put_initiative(replace(entry, vacated=True))
    if gone := {each.id for each in spent}:
        play.update(characters=tuple(each for each in play.table.characters if each.id not in gone))
    return bool(spent)


def _leave_treasure(play: Play, creature: Character) -> None:
    """What it carried goes to its summoner. What they have no room for is lost, and the card says so."""
    heir = None if creature.acts_with is None else play.table.character(creature.acts_with)
    if gold := creature.gold:
        if heir and (heir.gold or 0) + gold <= limits.COPPER:
            creature = purse.move(play, creature, -gold, MovedBy.TRANSFER, other=heir)
            heir = play.put(purse.move(play, heir, gold, MovedBy.TRANSFER, other=creature))
        else:
            creature = purse.move(play, creature, -gold, MovedBy.LOSS)
    for stack in creature.items:
        had = inventory.held(heir, stack) if heir else 0
        if heir and (had or len(heir.items) < limits.ITEMS) and had + stack.count <= limits.STACK:
            inventory.move(play, creature, stack, MovedBy.TRANSFER, gained=False, other=heir)
            heir = play.put(inventory.move(play, heir, stack, MovedBy.TRANSFER, gained=True, other=creature))
        else:
            inventory.move(play, creature, stack, MovedBy.LOSS, gained=False)


def _is_spent(play: Play, creature: Character) -> bool:
    stays = creature.has_flag(Flag.SUMMONED)
    return creature.dead or not stays or creature.acts_with is None or play.table.character(creature.acts_with) is None

"""Using up an item, or some of its charges."""

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.powers import Spent
from bot.model.events.treasure import MovedBy
from bot.model.item import Item
from bot.model.item_use import ItemUse
from bot.rules.play import Play
from bot.rules.treasure import inventory
from bot.srd import prices


def spent(play: Play, user: Character, cost: ItemUse) -> Character:
    """Gives the user afterwards. A staff or a ring with charges left stays equipped."""
    owned = next((each for each in user.items if inventory.same_kind(each, cost.stack)), None)
    if owned is None:
        raise Refusal(f"{user.name} no longer has {cost.stack.item}.")
    stays_on = owned.equipped and bool(cost.charges)
    user = _equipped(user, owned, on=False) if stays_on else user
    user = inventory.move(play, user, replace(owned, count=1), MovedBy.USE, gained=False)
    for rest in cost.leaves:
        inventory.refuse_unless_room_for(user, rest)
        user = inventory.move(play, user, rest, MovedBy.USE, gained=True)
    if cost.charges is None:
        play.emit(Spent(who(user), owned.item, owned.count - 1))
        for rest in cost.leaves:
            play.emit(Spent(who(user), rest.item, inventory.held(user, rest)))
    else:
        left = f"{cost.charges or 'no'} charge{'s' * (cost.charges != 1)} left"
        play.emit(Spent(who(user), f"{prices.without_charges(owned.item)}: {left}"))
    return _equipped(user, replace(cost.leaves[0], hands=owned.hands), on=True) if stays_on else user


def _equipped(user: Character, like: Item, *, on: bool) -> Character:
    items = (
        replace(each, equipped=on, hands=like.hands if on else None) if inventory.same_kind(each, like) else each
        for each in user.items
    )
    return replace(user, items=tuple(items))

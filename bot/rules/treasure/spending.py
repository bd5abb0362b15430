"""Using up an item, or some of its charges."""

from bot.core import limits
from bot.core.armory import specific
from bot.core.numbers import plural
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.powers import Spent
from bot.model.events.treasure import MovedBy
from bot.model.item import Item
from bot.model.item_use import ItemUse, Recall
from bot.rules.crafting.spell_items import CHARGES
from bot.rules.play import Play
from bot.rules.treasure import inventory
from bot.srd import prices


def charges_in(item: Item) -> int:
    known = prices.known(item.item)
    full = (known and prices.full_charges(known.thing.name)) or CHARGES
    return min(prices.charges_named(item.item) or full, full)


def charges_written(count: int) -> str:
    return plural(count, "charge") if count else "no charges"


def of_charges(item: Item, count: int) -> ItemUse:
    """Its worth falls with them. An empty staff that is a weapon stays one, and a rod keeps what it has absorbed."""
    had, name = charges_in(item), prices.without_charges(item.item)
    if had > count:
        listed = prices.listed(f"{name} ({charges_written(had - count)})")
        called = listed.item if listed else f"{name[: limits.ITEM_NAME_LENGTH - 13]} ({charges_written(had - count)})"
        price = item.price and item.price * (had - count) // had
        return ItemUse(item, (Item(called, 1, price, gives=item.gives),), had - count)
    husk = [prices.as_listed(specific.described(name))] if specific.named(name) else []
    husk += [Item("Filled rod of absorption")] * (name == "Rod of Absorption")
    return ItemUse(item, tuple(husk), had - count)


def spent(play: Play, user: Character, cost: ItemUse) -> Character:
    """Gives the user afterwards. A staff or a ring with charges left stays equipped."""
    owned = next((each for each in user.items if inventory.same_kind(each, cost.stack)), None)
    if owned is None:
        raise Refusal(f"{user.name} no longer has {cost.stack.item}.")
    if cost.charges is not None and cost.charges < 0:
        raise Refusal(f"{prices.without_charges(owned.item)} has only {charges_written(charges_in(owned))} left.")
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
        play.emit(Spent(who(user), f"{prices.without_charges(owned.item)}: {charges_written(cost.charges)} left"))
    return _equipped(user, replace(cost.leaves[0], hands=owned.hands), on=True) if stays_on else user


def recalled(play: Play, user: Character, cost: Recall) -> Character:
    spent = list(user.magic.spent)
    if cost.slot not in spent:
        raise Refusal(f"{user.name} has not cast {cost.slot.spell or 'such a spell'} today.")
    spent.remove(cost.slot)
    play.emit(Spent(who(user), f"{cost.slot.spell or 'The slot'} is ready again"))
    return replace(user, magic=replace(user.magic, spent=tuple(spent)))


def shoot(play: Play, archer: Character, ammunition: str) -> None:
    """A shot that was kept for later may find the quiver empty."""
    if stacks := [each for each in archer.items if each.item == ammunition]:
        play.put(spent(play, archer, ItemUse(max(stacks, key=lambda each: each.equipped))))


def _equipped(user: Character, like: Item, *, on: bool) -> Character:
    items = (
        replace(each, equipped=on, hands=like.hands if on else None) if inventory.same_kind(each, like) else each
        for each in user.items
    )
    return replace(user, items=tuple(items))

"""What characters own: noting it, handing it over, selling it and using it up."""

from collections.abc import Iterable

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.treasure import Gearing, ItemBought, ItemMoved, ItemSold, MovedBy
from bot.model.item import Item
from bot.rules.play import Play, refuse_if_waiting
from bot.rules.treasure import equipping, purse, stash
from bot.srd import prices


def move(
    play: Play,
    character: Character,
    stack: Item,
    cause: MovedBy,
    *,
    gained: bool,
    other: Character | None = None,
    unlisted: bool = False,
    resembles: str = "",
) -> Character:
    """The one way that items come and go. Gives the character afterwards, for the caller to put on the table."""
    had = held(character, stack)
    if not gained and stack.count > had:
        raise Refusal(f"{character.name} has only {had:,} of {stack.item}, not {stack.count:,}.")
    change, stack = stack.count if gained else -stack.count, replace(stack, equipped=False, hands=None, settled=False)
    moved = ItemMoved(who(character), cause=cause, stack=stack, gained=gained, held=had + change)
    play.emit(replace(moved, other=who(other) if other else None, unlisted=unlisted, resembles=resembles))
    for last in [each for each in character.items if each.equipped and same_kind(each, stack) and not had + change]:
        character = equipping.taken_off(play, character, last, Gearing.LOST)
    return replace(character, items=stacked([*character.items, replace(stack, count=change)]))


def stacked(stacks: Iterable[Item]) -> tuple[Item, ...]:
    """Things of one name and price are one stack, spelt as the first was."""
    merged: dict[tuple[str, int | None], Item] = {}
    for stack in stacks:
        first = merged.get(_kind(stack))
        merged[_kind(stack)] = _joined(first, stack) if first else stack
    return tuple(stack for stack in merged.values() if stack.count)


def _joined(first: Item, more: Item) -> Item:
    """What is being worn does not change by it."""
    gives = first.gives if first.equipped else first.gives or more.gives
    return replace(first, count=first.count + more.count, gives=gives)


def same_kind(one: Item, other: Item) -> bool:
    return _kind(one) == _kind(other)


def held(character: Character, like: Item) -> int:
    return sum(stack.count for stack in character.items if same_kind(stack, like))


def add(play: Play, character: Character, stack: Item, resembles: str = "") -> Character:
    refuse_if_waiting([character])
    like = _like_their_own(character, stack)
    refuse_unless_room_for(character, like)
    resembles = resembles if like.price == stack.price else ""
    after = move(play, character, like, MovedBy.GAIN, gained=True, unlisted=_is_unlisted(like), resembles=resembles)
    return stash.put(play, after)


def buy(play: Play, buyer: Character, stack: Item, price_each: int | None, resembles: str = "") -> None:
    """A bargain does not change what the item is worth."""
    refuse_if_waiting([buyer])
    if price_each is None or stack.price is not None:
        stack = _like_their_own(buyer, stack)
    else:
        stack = replace(stack, price=price_each)
    each = stack.price if price_each is None else price_each
    if each is None:
        meant = f" Did you mean {resembles}?" if resembles else ""
        raise Refusal(f"I have no price for {names.quoted(stack.item)}.{meant} Give price: what each one costs.")
    cost = each * stack.count
    purse.refuse_unless_affordable(buyer, cost)
    refuse_unless_room_for(buyer, stack)
    buyer = move(play, buyer, stack, MovedBy.PURCHASE, gained=True)
    bought = ItemBought(who(buyer), stack=stack, held=held(buyer, stack), cost=cost, balance=(buyer.gold or 0) - cost)
    play.emit(replace(bought, unlisted=_is_unlisted(stack)))
    stash.put(play, purse.move(play, buyer, -cost, MovedBy.PURCHASE, stack.label) if cost else buyer)


def give(play: Play, giver: Character, stack: Item, receiver: Character) -> None:
    if giver.id == receiver.id:
        raise Refusal(f"{giver.name} has that already. Name someone else.")
    refuse_if_waiting([giver, receiver])
    stash.put(play, move(play, giver, stack, MovedBy.TRANSFER, gained=False, other=receiver))
    refuse_unless_room_for(receiver, stack)
    stash.put(play, move(play, receiver, stack, MovedBy.TRANSFER, gained=True, other=giver))


def sell(play: Play, seller: Character, stack: Item, price_each: int | None) -> None:
    refuse_if_waiting([seller])
    seller = move(play, seller, stack, MovedBy.SALE, gained=False)
    in_full = prices.sells_in_full(stack.item)
    if price_each is not None:
        proceeds = price_each * stack.count
    elif stack.price is not None:
        proceeds = stack.price * stack.count // (1 if in_full else 2)
    else:
        raise Refusal(f"No price is known for {stack.item}. Give price: what each one sells for.")
    purse.refuse_unless_room(seller, proceeds)
    balance = (seller.gold or 0) + proceeds
    sold = ItemSold(who(seller), stack=stack, held=held(seller, stack), proceeds=proceeds, balance=balance)
    play.emit(replace(sold, price_each=price_each, opened=seller.gold is None, in_full=in_full))
    stash.put(play, purse.move(play, seller, proceeds, MovedBy.SALE, stack.label))


def remove(play: Play, character: Character, stack: Item) -> None:
    refuse_if_waiting([character])
    stash.put(play, move(play, character, stack, MovedBy.LOSS, gained=False))


def refuse_if_full(character: Character) -> None:
    if len(character.items) >= limits.ITEMS:
        raise Refusal(f"{character.name} has no room for another kind of item. Sell, give or remove one.")


def refuse_unless_room_for(character: Character, stack: Item) -> None:
    had = held(character, stack)
    if not had:
        refuse_if_full(character)
    # As with a purse, an NPC's count is not to be found out by giving it more.
    if had + stack.count > limits.STACK and not character.npc:
        raise Refusal(f"A character holds at most {limits.STACK:,} of one item.")


def _like_their_own(character: Character, stack: Item) -> Item:
    """More of a stack of theirs: the one with its name if it has no price, or one that spells it another way."""
    namesakes = [each for each in character.items if names.key(each.item) == names.key(stack.item)]
    if stack.price is None:
        alike = namesakes if len(namesakes) == 1 else []
    else:
        alike = [each for each in character.items if each.price == stack.price and _listed_as(each) == stack.item]
    return Item(alike[0].item, stack.count, alike[0].price) if alike and not held(character, stack) else stack


def _listed_as(stack: Item) -> str | None:
    listed = prices.listed(stack.item)
    return listed.item if listed else None


def _is_unlisted(stack: Item) -> bool:
    return prices.known(stack.item) is None and not prices.sells_in_full(stack.item)


def _kind(stack: Item) -> tuple[str, int | None]:
    return names.key(stack.item), stack.price

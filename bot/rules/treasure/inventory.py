"""What characters own: noting it, handing it over, selling it and using it up."""

from collections.abc import Iterable

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.treasure import ItemMoved, ItemSold, MovedBy
from bot.model.item import Item
from bot.rules.play import Play, refuse_if_waiting
from bot.rules.treasure import purse


def move(
    play: Play,
    character: Character,
    stack: Item,
    cause: MovedBy,
    *,
    gained: bool,
    other: Character | None = None,
    resembles: str = "",
) -> Character:
    """The one way that items come and go. Gives the character afterwards, for the caller to put on the table."""
    had = held(character, stack)
    if not gained and stack.count > had:
        raise Refusal(f"{character.name} has only {had:,} of {stack.item}, not {stack.count:,}.")
    change = stack.count if gained else -stack.count
    moved = ItemMoved(who(character), cause=cause, stack=stack, gained=gained, held=had + change)
    play.emit(replace(moved, other=who(other) if other else None, resembles=resembles))
    return replace(character, items=stacked([*character.items, replace(stack, count=change)]))


def stacked(stacks: Iterable[Item]) -> tuple[Item, ...]:
    """Things of one name and price are one stack, spelt as the first was."""
    merged: dict[tuple[str, int | None], Item] = {}
    for stack in stacks:
        first = merged.get(_kind(stack))
        merged[_kind(stack)] = replace(first, count=first.count + stack.count) if first else stack
    return tuple(stack for stack in merged.values() if stack.count)


def same_kind(one: Item, other: Item) -> bool:
    return _kind(one) == _kind(other)


def held(character: Character, like: Item) -> int:
    return sum(stack.count for stack in character.items if same_kind(stack, like))


def add(play: Play, character: Character, stack: Item, resembles: str = "") -> None:
    refuse_if_waiting([character])
    namesakes = [each for each in character.items if names.key(each.item) == names.key(stack.item)]
    if stack.price is None and len(namesakes) == 1:
        stack, resembles = replace(namesakes[0], count=stack.count), ""
    _refuse_unless_room_for(character, stack)
    play.put(move(play, character, stack, MovedBy.GAIN, gained=True, resembles=resembles))


def give(play: Play, giver: Character, stack: Item, receiver: Character) -> None:
    if giver.id == receiver.id:
        raise Refusal(f"{giver.name} has that already. Name someone else.")
    refuse_if_waiting([giver, receiver])
    play.put(move(play, giver, stack, MovedBy.TRANSFER, gained=False, other=receiver))
    _refuse_unless_room_for(receiver, stack)
    play.put(move(play, receiver, stack, MovedBy.TRANSFER, gained=True, other=giver))


def sell(play: Play, seller: Character, stack: Item, price_each: int | None) -> None:
    refuse_if_waiting([seller])
    seller = move(play, seller, stack, MovedBy.SALE, gained=False)
    if price_each is not None:
        proceeds = price_each * stack.count
    elif stack.price is not None:
        proceeds = stack.price * stack.count // 2
    else:
        raise Refusal(f"No price is known for {stack.item}. Give price: what each one sells for.")
    purse.refuse_unless_room(seller, proceeds)
    balance = (seller.gold or 0) + proceeds
    sold = ItemSold(who(seller), stack=stack, held=held(seller, stack), proceeds=proceeds, balance=balance)
    play.emit(replace(sold, price_each=price_each, opened=seller.gold is None))
    play.put(purse.move(play, seller, proceeds, MovedBy.SALE, stack.label))


def remove(play: Play, character: Character, stack: Item) -> None:
    refuse_if_waiting([character])
    play.put(move(play, character, stack, MovedBy.LOSS, gained=False))


def refuse_if_full(character: Character) -> None:
    if len(character.items) >= limits.ITEMS:
        raise Refusal(f"{character.name} has no room for another kind of item. Sell, give or remove one.")


def _refuse_unless_room_for(character: Character, stack: Item) -> None:
    had = held(character, stack)
    if not had:
        refuse_if_full(character)
    # As with a purse, an NPC's count is not to be found out by giving it more.
    if had + stack.count > limits.STACK and not character.npc:
        raise Refusal(f"A character holds at most {limits.STACK:,} of one item.")


def _kind(stack: Item) -> tuple[str, int | None]:
    return names.key(stack.item), stack.price

"""Rolling an encounter's treasure, and putting it in the stash once."""

from collections.abc import Iterator
from dataclasses import dataclass
from zlib import crc32

from bot.core import limits
from bot.core.dice import DiceSource
from bot.core.money import COPPER_PER, GP
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.item import Item
from bot.rules.crafting.spell_items import CHARGES
from bot.rules.play import Play
from bot.rules.treasure import inventory, purse, random_arms, stash
from bot.srd import prices, valuables
from bot.srd.treasure_tables import roll_on

_LAST_ROW = 20
_MORE_MAJOR_ITEMS = {21: 1, 22: 2, 23: 4, 24: 6, 25: 9, 26: 12, 27: 17, 28: 23, 29: 31, 30: 42}


@dataclass(frozen=True)
class Hoard:
    level: int
    coins: int
    coin: str
    goods: tuple[Item, ...]
    items: tuple[Item, ...]

    @property
    def copper(self) -> int:
        return self.coins * COPPER_PER[self.coin]

    @property
    def worth(self) -> int:
        return self.copper + sum((each.price or 0) * each.count for each in self.goods + self.items)

    @property
    def fingerprint(self) -> int:
        stacks = [(each.item, each.count, each.price) for each in self.goods + self.items]
        return crc32(ascii((self.copper, stacks)).encode())


def roll(level: int, dice: DiceSource) -> Hoard:
    row = min(level, _LAST_ROW)
    coin, coins = roll_on(f"coins {row}", dice)
    goods, items = list(found_on(f"goods {row}", dice)), list(found_on(f"items {row}", dice))
    items += (each for _ in range(_MORE_MAJOR_ITEMS.get(level, 0)) for each in found_on("major", dice))
    return Hoard(level, coins if coin else 0, coin or "gp", inventory.stacked(goods), inventory.stacked(items))


def found_on(table: str, dice: DiceSource) -> Iterator[Item]:
    if table in random_arms.TABLES:
        yield random_arms.roll(table, dice)
        return
    text, number = roll_on(table, dice)
    if text.startswith("@"):
        for _ in range(number):
            yield from found_on(text[1:], dice)
    elif table in ("gem", "art"):
        yield Item(text + valuables.ART if table == "art" else text, 1, number * GP)
    elif text:
        yield _with_charges_left(prices.as_listed(text, number), dice)


def stow(play: Play, hoard: Hoard, stamp: int) -> None:
    """`stamp` is the roll's. Undo takes the note of it back with the treasure."""
    taken = play.table.stash.hoards
    if stamp in taken:
        raise Refusal("That treasure has gone into the stash already.")
    if len(taken) == limits.HOARDS and stamp < min(taken):
        raise Refusal("That roll is too old to put in the stash. Roll again.")
    if hoard.copper:
        purse.gain(play, [stash.of(play.table)], hoard.copper, "Treasure")
    for stack in hoard.goods + hoard.items:
        inventory.add(play, stash.of(play.table), stack)
    play.update(stash=replace(play.table.stash, hoards=tuple(sorted((*taken, stamp))[-limits.HOARDS :])))


def _with_charges_left(stack: Item, dice: DiceSource) -> Item:
    if prices.full_charges(stack.item) != CHARGES:
        return stack
    return prices.as_listed(f"{stack.item} ({max(1, dice.roll(100) // 2)} charges)")

"""Gold and items, as text."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from bot.core.names import listed
from bot.model.events import Event
from bot.model.events.treasure import (
    GearChanged,
    GoldMoved,
    ItemBought,
    ItemMoved,
    ItemSold,
    MovedBy,
    TreasureEvent,
)
from bot.model.item import Item
from bot.model.who import Who
from bot.views.amounts import gold, label
from bot.views.telling import Telling
from bot.views.text import GAP, bold, plain, whole
from bot.views.treasure.treasure import GEARING, UNNAMED, signature
from bot.views.visibility.masks import SecretWho

_ONLY_A_NAME = "ℹ️ It is not on the SRD's lists, so it is kept as a name only."


def without_bookkeeping(events: Sequence[Event]) -> list[Event]:
    """Also moves gear that came off, as when it is given away, to the end of the story."""
    kept = (event for event in events if not _is_bookkeeping(event))
    return sorted(kept, key=lambda event: isinstance(event, GearChanged))


def told(event: TreasureEvent, telling: Telling) -> Iterator[str]:
    if _is_bookkeeping(event):
        return
    if isinstance(event.who, SecretWho):
        yield from _of_an_npc(event)
        return
    match event:
        case GoldMoved():
            yield _gold_moved(event) + _opened(opened=event.opened)
            yield GAP
        case ItemMoved():
            yield _item_moved(event)
            if event.cause is MovedBy.GAIN and not telling.brief:
                yield from _about_the_price(event)
        case ItemSold():
            usual = f"{'its full' if event.in_full else 'half its'} price of {gold(event.stack.price or 0)}"
            rate = usual if event.price_each is None else gold(event.price_each)
            shown = event.price_each is None or event.stack.count > 1
            yield (
                f"💰 {bold(event.who.name)} sells {_stack(event.stack)} for **{gold(event.proceeds)}**"
                + f" ({rate}{' each' * (event.stack.count > 1)})" * shown
                + f"; {_left(event.held)}, and {gold(event.balance)} in the purse.{_opened(opened=event.opened)}"
            )
        case ItemBought():
            yield _bought(event)
            yield from [_ONLY_A_NAME] * (event.unlisted and not telling.brief)
        case GearChanged():
            yield from _gear_changed(event, brief=telling.brief)
        case _:
            assert_never(event)


def _is_bookkeeping(event: Event) -> bool:
    return isinstance(event, GoldMoved | ItemMoved) and event.told_by_another


def _of_an_npc(event: TreasureEvent) -> Iterator[str]:
    # A player character's own event tells of a transfer, and with more to say.
    if isinstance(event, ItemSold | ItemBought | GearChanged) or event.other is None or event.other.npc:
        change = "💰 {}'s purse changes." if isinstance(event, GoldMoved) else "🎒 {}'s belongings change."
        yield change.format(bold(event.who.name))


def _gold_moved(event: GoldMoved) -> str:
    amount = f"**{gold(abs(event.amount))}**"
    if event.cause is not MovedBy.TRANSFER:
        deed = f"gains {amount}" if event.cause is MovedBy.GAIN else f"pays {amount}"
    else:
        deed = f"pays {amount} to" if event.amount < 0 else f"gets {amount} from"
        deed += f" {_other(event.other)}"
    reason = f" ({plain(event.reason)})" if event.reason else ""
    return f"💰 {bold(event.who.name)} {deed}{reason}{signature(event)}; {gold(event.balance or 0)} in the purse."


def _item_moved(event: ItemMoved) -> str:
    name, stack = bold(event.who.name), _stack(event.stack)
    if not event.gained:
        deed = f"gives {stack} to {_other(event.other)}" if event.cause is MovedBy.TRANSFER else f"uses up {stack}"
        return f"🎒 {name} {deed}{signature(event)}; {_left(event.held)}."
    source = f" from {_other(event.other)}" * (event.cause is MovedBy.TRANSFER)
    price = event.stack.price
    worth = "" if price is None else f", worth {gold(price)}{' each' * (event.stack.count > 1)}"
    total = f"; {whole(f'{event.held:,} in all')}" * (event.held > event.stack.count)
    own = f" It comes with modifiers: **{plain(event.stack.gives)}**." * bool(event.stack.gives)
    return f"🎒 {name} gets {stack}{source}{worth}{total}.{own}"


def _gear_changed(event: GearChanged, *, brief: bool) -> Iterator[str]:
    instead = f", in place of {listed(map(label, event.displaced))}" * bool(event.displaced)
    yield f"🎒 {bold(event.who.name)} {GEARING[event.how]} **{label(event.item)}**{instead}."
    if not brief:
        yield from (f"↳ {plain(each)}" for each in event.changes)
        yield from (f"ℹ️ {plain(each)}" for each in event.remarks)


def _bought(event: ItemBought) -> str:
    stack, each = event.stack, whole(" each") * (event.stack.count > 1)
    if stack.price is not None and stack.price * stack.count != event.cost:
        rate = f" (listed at {gold(stack.price)}{each})"
    else:
        rate = f" ({gold(stack.price or 0)}{each})" * (stack.count > 1)
    total = f"{whole(f'{event.held:,} in all')}, and " * (event.held > stack.count)
    deed = f"buys {_stack(stack)} for **{gold(event.cost)}**{rate}"
    return f"🛒 {bold(event.who.name)} {deed}; {total}{gold(event.balance)} in the purse."


def _about_the_price(event: ItemMoved) -> Iterator[str]:
    if event.unlisted:
        yield _ONLY_A_NAME
    if event.stack.price is None:
        yield "ℹ️ Its price is not known, so /item sell will ask for one."
    if event.resembles:
        yield f"ℹ️ Did you mean {plain(event.resembles)}?"


def _stack(stack: Item) -> str:
    return f"**{label(stack.label)}**"


def _other(other: Who | None) -> str:
    return bold(other.name) if other else UNNAMED


def _left(held: int) -> str:
    return whole(f"{held:,} left" if held else "none left")


def _opened(*, opened: bool) -> str:
    return " Newly tracked, from 0." * opened

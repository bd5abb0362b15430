"""Cards of gold and items: the ledger, what a character owns, and the titles of their changes."""

from collections.abc import Sequence
from typing import assert_never

from bot.core import limits
from bot.core.money import written
from bot.core.numbers import plural
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events import Event, of_kind
from bot.model.events.treasure import (
    GearChanged,
    Gearing,
    GoldMoved,
    ItemBought,
    ItemMoved,
    ItemSold,
    MovedBy,
)
from bot.model.item import Item
from bot.model.who import name_of
from bot.rules.treasure.purse import Ledger
from bot.views.amounts import gold, label, xp
from bot.views.components import Page
from bot.views.reply import Reply, paged
from bot.views.telling import named
from bot.views.text import GAP, plain, whole
from bot.views.visibility.masks import SecretWho

GOLD = 0xD4AF37
UNNAMED = "someone unnamed"  # The other side of a transfer, who is hidden or has been forgotten.
GEARING = {
    Gearing.WORN: "puts on",
    Gearing.WIELDED: "wields",
    Gearing.TAKEN_OFF: "puts away",
    Gearing.LOST: "takes off",
    Gearing.EDITED: "sets the modifiers of",
}
_PAGE_SIZE = 1_600


class LedgerPage(Page, frozen=True, tag="ledger"):
    pass


class ItemsPage(Page, frozen=True, tag="items"):
    pass


def signature(moved: GoldMoved | ItemMoved) -> str:
    """Who used the stash."""
    name = "a GM" if moved.by_a_gm else plain(name_of(moved.source))
    return f", by {name}" * bool(name)


def treasure_headline(events: Sequence[Event]) -> tuple[str, int] | None:
    """None for a change that is not about gold or items."""
    match events[0] if events else None:
        case GoldMoved(cause=MovedBy.GAIN) | ItemMoved(cause=MovedBy.GAIN) if of_kind(ItemMoved, events[1:]):
            return "💰 Treasure for the stash", GOLD
        case GoldMoved(cause=MovedBy.GAIN) if len(gains := of_kind(GoldMoved, events)) > 1:
            secret = any(isinstance(gain.who, SecretWho) for gain in gains)
            total = "Gold" if secret else written(sum(gain.amount for gain in gains))
            return f"💰 {total}, split {len(gains)} ways", GOLD
        case GoldMoved() | ItemMoved() as moved:
            return _of_a_move(moved, [e for e in events if isinstance(e, type(moved))]), GOLD
        case GearChanged(who=who, how=how, item=item) if item:
            return f"🎒 {plain(who.name)} {GEARING[how]} {label(item)}", GOLD
        case ItemSold(who=who, stack=stack):
            return f"💰 {plain(who.name)} sells {label(stack.label) or 'something'}", GOLD
        case ItemBought(who=who, stack=stack):
            return f"🛒 {plain(who.name)} buys {label(stack.label) or 'something'}", GOLD
    return None


def _of_a_move(first: GoldMoved | ItemMoved, all_moves: Sequence[GoldMoved | ItemMoved]) -> str:
    """A secret purse has no figures, so what comes out of it is told from the side of those who get it."""
    told = [each for each in all_moves if not isinstance(each.who, SecretWho)]
    icon, name = "💰" if isinstance(first, GoldMoved) else "🎒", plain(first.who.name)
    if not told:
        return f"💰 {name}'s purse changes" if isinstance(first, GoldMoved) else f"🎒 {name}'s belongings change"
    moved, is_a_transfer = told[0], first.cause is MovedBy.TRANSFER
    if isinstance(moved, GoldMoved):
        gained, verb = moved.amount >= 0, "pays"
        what = written(sum(each.amount for each in of_kind(GoldMoved, told)) if gained else -moved.amount)
    else:
        gained, verb, what = moved.gained, "gives" if is_a_transfer else "uses up", label(moved.stack.label)
    if gained:
        source = f" from {plain(moved.other.name) if moved.other else UNNAMED}" * is_a_transfer
        return f"{icon} {named([each.who for each in told], 'gets', 'get')} {what}{source}"
    takers = named([each.who for each in all_moves if each.who != moved.who]) or UNNAMED
    return f"{icon} {name} {verb} {what}" + f" to {takers}" * is_a_transfer


def ledger(character: Character, book: Ledger, page: int) -> Reply:
    purse = "Gold is not tracked. `/gold gain` starts it." if book.balance is None else f"**{gold(book.balance)}** now."
    magic = f" **{xp(book.xp)}** spent on magic items." if book.xp else ""
    lines = [
        purse + magic + " Newest first:" * bool(book.rows),
        *(_row(moved, balance) for moved, balance in book.rows),
    ]
    if book.opening or (book.balance is not None and not book.rows):
        opening = f"{'−' * (book.opening < 0)}{gold(abs(book.opening))}"
        lines.append(f"{GAP}\nOpening balance: **{opening}**, from before the ledger begins.")
    if len(book.rows) >= limits.LEDGER_ENTRIES:
        lines.append(f"The ledger reaches back {limits.LEDGER_ENTRIES:,} changes.")
    title = f"📒 Ledger: {plain(character.name)}"
    return paged(title, lines, GOLD, LedgerPage(character.id, page), _PAGE_SIZE)


def inventory(character: Character, page: int) -> Reply:
    stacks = sorted(character.items, key=lambda stack: stack.item.casefold())
    purse = [] if character.gold is None else [f"{gold(character.gold)} in the purse."]
    lines = [_summary(stacks), *purse, *[GAP] * bool(stacks), *map(stack_line, stacks)]
    for job in character.jobs:
        if (base := job.plan.magic and job.plan.magic.made_from) and job.awaited < base.count:
            held = replace(base, count=base.count - job.awaited)
            lines.append(f"✨ {label(held.label)}: set aside for enchanting, as {plain(job.plan.item)}.")
    title = f"🎒 Items: {plain(character.name)}"
    return paged(title, lines, GOLD, ItemsPage(character.id, page), _PAGE_SIZE)


def _row(moved: GoldMoved, balance: int) -> str:
    change = f"**{'−' if moved.amount < 0 else '+'}{gold(abs(moved.amount))}**"
    experience = f"**{'−' if moved.xp > 0 else '+'}{xp(abs(moved.xp))}**"
    figures = [change] * bool(moved.amount or not moved.xp) + [experience] * bool(moved.xp)
    after = "gold not tracked" if moved.balance is None else gold(balance)
    return f"{GAP}\n{whole(f'Day {moved.day:,}')} · {_why(moved)}{signature(moved)}\n{', '.join(figures)} → {after}"


def _why(moved: GoldMoved) -> str:
    reason = label(moved.reason)
    match moved.cause:
        case MovedBy.GAIN:
            return reason or "Gained"
        case MovedBy.LOSS:
            return reason or "Spent"
        case MovedBy.TRANSFER:
            other = plain(moved.other.name) if moved.other else UNNAMED
            return f"{'To' if moved.amount < 0 else 'From'} {other}" + f": {reason}" * bool(reason)
        case MovedBy.SALE:
            return f"Sold {reason}"
        case MovedBy.PURCHASE:
            return f"Bought {reason}"
        case MovedBy.CREATION:
            return "Starting gold"
        case MovedBy.EDIT:
            return "Sheet edited"
        case MovedBy.CRAFTING | MovedBy.USE:
            return reason
        case _:
            assert_never(moved.cause)


def _summary(stacks: Sequence[Item]) -> str:
    if not stacks:
        return "Nothing yet. `/item add` notes loot, and `/item buy` buys."
    unpriced = sum(stack.price is None for stack in stacks)
    kinds = f"{plural(len(stacks), 'kind')} of item (the limit is {limits.ITEMS})"
    if unpriced == len(stacks):
        return f"{kinds}, of no known price."
    worth = sum(stack.price * stack.count for stack in stacks if stack.price)
    return f"{kinds}, worth **{gold(worth)}**" + f", not counting {unpriced} of no known price" * bool(unpriced) + "."


def stack_line(stack: Item) -> str:
    price = "price not known" if stack.price is None else gold(stack.price) + whole(" each") * (stack.count > 1)
    state = ["equipped"] * stack.equipped + [plain(stack.gives)] * bool(stack.gives)
    return " · ".join((f"**{label(stack.label)}**", price, *state))

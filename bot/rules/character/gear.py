"""A typed list of gear, as items that are owned and put on."""

import re
from collections.abc import Iterator

from bot.core import limits, names
from bot.core.armory import properties, table
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.item import Hands, Item, without_batch
from bot.parse import treasure
from bot.parse.lists import pieces
from bot.rules.stats import slots, weapon_lines, worn
from bot.rules.treasure import inventory
from bot.srd import prices

_GRIP = re.compile(r"\(?\b(?:in (?:the )?)?(two|2|both|off|one|1)[ -]?hand(?:s|ed)?\b\)?", re.IGNORECASE)
_HANDS = {"two": Hands.TWO, "2": Hands.TWO, "both": Hands.TWO, "off": Hands.OFF}
_A_SLIP = 85
_AND = re.compile(r" (?:and|&|with) ", re.IGNORECASE)
_IN_A_QUIVER = re.compile(r"(?i)^(?:an? )?(?:quiver|case|pouch) (?:of|with) (?=[0-9])")
_OF_A_WAND = re.compile(r"(?i)^((?:wand|staff) of .*\([0-9]{1,2})(?:/50)?\)$")


def read(text: str) -> tuple[tuple[Item, ...], list[str]]:
    """The items, and what has to be said of them."""
    notes: list[str] = []
    items = inventory.stacked(_item(piece, notes) for piece in _whole_names(pieces(text, "gear")))
    if len(items) > limits.ITEMS or any(each.count > limits.STACK for each in items):
        raise Refusal(f"A character holds at most {limits.ITEMS} kinds of item, and {limits.STACK:,} of one.")
    return _put_on(items, notes), notes


def _whole_names(typed: list[str]) -> Iterator[str]:
    """The SRD's own lists have commas in them: shield, heavy steel."""
    while typed:
        piece = typed.pop(0)
        if typed and (
            _GRIP.fullmatch(typed[0]) or (not prices.listed(typed[0]) and prices.listed(f"{piece}, {typed[0]}"))
        ):
            piece += f" {typed.pop(0)}"
        yield from apart(piece)


def apart(piece: str) -> list[str]:
    """Longsword and light shield are two things, and boots of striding and springing one."""
    parts = _AND.split(_IN_A_QUIVER.sub("", piece), maxsplit=4)
    are_several = not _is_listed(piece) and all(_is_listed(each) for each in parts)
    return parts if are_several else [piece]


def _is_listed(piece: str) -> bool:
    return bool(prices.listed(counted(with_grip(piece)[0])[0]))


def counted(text: str) -> tuple[str, int | None]:
    in_figures = treasure.counted(_OF_A_WAND.sub(r"\1 charges)", text))
    return in_figures if in_figures[1] else prices.counted_in_words(text) or in_figures


def with_grip(text: str) -> tuple[str, Hands | None]:
    """The name in "short sword (off hand)", and how it is held."""
    grip = _GRIP.search(text, 1)  # At the start it is part of a name.
    return (names.tidy(text.replace(grip[0], " ")), _HANDS.get(grip[1].lower())) if grip else (names.tidy(text), None)


def _item(piece: str, notes: list[str]) -> Item:
    treasure.refuse_if_coins(piece, "Give gold afterwards, with /character edit.")
    text, hands = with_grip(piece)
    name, count = counted(text)
    name, batch = without_batch(name)
    item, resembles = prices.loot(name, None)
    row = worn.magic_row(item.item)
    if row and not worn.magic_named(item.item):
        raise Refusal(f"Say how strong that is, like {worn.weakest(row)}.")
    if item.price is None and not (row or worn.armor_named(item.item) or weapon_lines.is_a_weapon(item.item)):
        own = properties.undecorated(name) if " of " not in name else re.sub(r"\+ ?[0-9]+", "", name).strip()
        listed = (*table.for_sale(), *(each["name"].lower() for each in (*worn.armor_rows(), *worn.magic_rows())))
        if hint := names.did_you_mean(own, [each for each in listed if abs(len(each) - len(own)) <= 2], _A_SLIP):
            raise Refusal(f"There is no listed item called {names.quoted(name)}.{hint}")
        hint = f" Did you mean {resembles}?" if resembles else ""
        notes.append(f"{names.quoted(item.item)} is no listed item, so it is kept as a name.{hint}")
    elif item.price is None:
        armor = worn.armor_named(item.item)
        kind = armor.kind if armor else row["name"] if row else table.arm_named(item.item).name
        notes.append(f"{names.quoted(item.item)} is not listed as it is written. It works as: {kind.lower()}.")
    count = batch * (count or 1) if batch else count or item.count
    return replace(item, count=count, hands=hands)


def _put_on(items: tuple[Item, ...], notes: list[str]) -> tuple[Item, ...]:
    """The first of each body slot, and the first weapon that leaves a hand for any shield."""
    weapons = [each for each in items if weapon_lines.is_a_weapon(each.item)]
    shielded = any(armor.takes_a_hand for each in items if (armor := worn.armor_named(each.item)))
    main = [each for each in weapons if each.hands is not Hands.OFF]
    wielded = [*(each for each in main if not (shielded and slots.takes_both_hands(each))), *main][:1]
    wielded += [each for each in weapons if each.hands is Hands.OFF][:1]
    worn_now, found = list(wielded), []
    for item in items:
        slot = slots.of(item.item)
        wanted = slot != slots.WEAPON and bool(worn.magic_named(item.item) or slot not in ("", slots.AMMUNITION))
        if wanted and (rivals := slots.in_the_way(item, worn_now)):
            why = "both hands are full" if rivals[0] in wielded else "something else is worn there"
            notes.append(f"{item.item} is only carried, since {why}.")
        elif wanted:
            worn_now.append(item)
        found.append(replace(item, equipped=item in worn_now))
    return tuple(found)

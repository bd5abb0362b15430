"""A sheet's gear as items: by the SRD's name and price where it lists the thing, and else as a plain name."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bot.core import limits, names
from bot.core.armory import properties, table
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.importers.sheets import cells
from bot.importers.sheets.transcript import GearRow
from bot.model.item import Hands, Item
from bot.model.weapon import Weapon
from bot.rules.character import gear as typed_gear
from bot.rules.character import merging
from bot.rules.character.record import Entry, Skip
from bot.rules.stats import weapon_lines, worn
from bot.srd import prices

_WEIGHT_OR_PRICE = r"[0-9][0-9,./]* ?(?:lbs?|[pgsc]p)\b[^()]*|[0-9]{1,3},[0-9]{3}|[3-9][0-9]{2}|[0-9]+ @[^()]*"
_STATE = r"empty|full|worn|equipped|vial|flask|[0-9]/day"
_REMARK = re.compile(rf" ?\((?:{_WEIGHT_OR_PRICE}|{_STATE})\)| [-—–] .*|^\*|\.$|\[[A-Z]+]", re.IGNORECASE)
_CHARGES = re.compile(r",? \(?([0-9]{1,2}) ?(?:charges?|chgs?)\)?$", re.IGNORECASE)
_COUNT = re.compile(r" ?\([x×]? ?([0-9]{1,4})\)$")
_COINS = r"(?:[0-9][0-9,.d]* ?(?:[pgsc]p|platinum|gold|silver|copper)(?: pieces| coins)? ?)+|(?:[0-9,]+ )?coins?\b.*"
_NO_ITEM = re.compile(rf"item|(?:shield|armou?r) name|natural armor|unarmed strike|[-=#*_]{{2}}.*|{_COINS}")


def read(rows: Sequence[GearRow], lines: Sequence[Weapon]) -> tuple[tuple[Item, ...], tuple[Weapon, ...], list[Skip]]:
    """With the attack lines, since a weapon and its line must go by one name."""
    items: dict[str, Item] = {}
    unsaid, says_what_is_worn = set(), any(row.equipped and not cells.is_empty(row.name) for row in rows)
    found = [(row, item) for row in rows[: 2 * limits.ITEMS] if (item := _item(row))]
    lines, paired = list(lines), {names.key(item.item) for _, item in found}
    for row, listed in found:
        item = _paired(listed, lines, paired)
        if held := items.get(key := names.key(item.item)):
            count = min(limits.STACK, held.count + item.count)
            item = replace(held, count=count, equipped=held.equipped or item.equipped)
        items[key] = item
        unsaid |= {key} if row.equipped is None else set()
    # Where the file does not say, the first of each body slot is worn, and the first attack's weapon is in hand.
    for key, item in items.items():
        in_hand = lines and key == names.key(lines[0].name)
        is_spare = says_what_is_worn and worn.armor_named(item.item)
        fits = merging.slot_of(item) and not is_spare and merging.has_room(item, items.values())
        if key in unsaid and (in_hand or fits):
            items[key] = replace(item, equipped=True)
    kept = list(items.values())
    full = [Skip(Entry.GEAR, "The last items", f"a pack holds {limits.ITEMS} kinds")] * (len(kept) > limits.ITEMS)
    kept.sort(key=lambda each: bool(full) and not each.equipped)
    return tuple(kept[: limits.ITEMS]), tuple(lines), full


def _item(row: GearRow) -> Item | None:
    name = _CHARGES.sub(r" (\1 charges)", _REMARK.sub("", names.tidy(row.name[:300])).strip())
    if cells.is_empty(name) or _NO_ITEM.fullmatch(names.key(name)) or cells.whole(row.quantity) == 0:
        return None
    name, count = (name, None) if row.quantity else typed_gear.counted(name)
    batch = _COUNT.search(name)
    name = name[: batch.start()] if batch else name
    count = (cells.whole(row.quantity) or count or 1) * (int(batch[1]) if batch else 1)
    if not names.key(name) or count < 1:
        return None
    item = Item(name[: limits.ITEM_NAME_LENGTH].strip())
    with suppress(Refusal):
        item = next(filter(None, map(prices.listed, dict.fromkeys((name, name.replace(", +", " +"))))), item)
    # Whatever else a tool marks as equipped is clothing, or a pack.
    in_use = bool(row.equipped and (merging.slot_of(item) or item.price is None or weapon_lines.is_a_weapon(name)))
    return replace(item, count=min(count, limits.STACK) if count > 1 or row.quantity else item.count, equipped=in_use)


def _paired(item: Item, lines: list[Weapon], taken: set[str]) -> Item:
    """Gives a weapon and its attack line one name, changing `lines` if need be. Two names would show two lines."""
    if not weapon_lines.is_a_weapon(item.item):
        return item
    line = next((each for each in lines if names.key(each.name) == names.key(item.item)), None)
    line = line or next((each for each in lines if names.key(each.name) not in taken and _is_of(each, item)), None)
    if line is None:
        return item
    # A stat block's reader takes the plus out of a line's name, and the item must not lose it.
    if _make(line.name) == _make(item.item):
        item = replace(item, item=line.name)
    elif len(item.item) <= limits.NAME_LENGTH:
        lines[lines.index(line)] = replace(line, name=item.item)
    gripped = line.routine[0].two_handed and not table.arm_named(item.item).two_handed
    return replace(item, hands=Hands.TWO if gripped and item.equipped else None)


def _is_of(line: Weapon, item: Item) -> bool:
    [attack, *others], (kind, plus, masterwork, qualities) = line.routine, _make(item.item)
    return (
        not (others or line.name.endswith(weapon_lines.THROWN))
        and (table.arm_named(attack.name).name, attack.enhancement) == (kind, plus)
        and (masterwork or not attack.masterwork)
        and qualities <= set(attack.qualities)
    )


def _make(name: str) -> tuple[str, int, bool, set[str]]:
    """Its kind, its enhancement, whether it is masterwork, and its qualities."""
    plus = properties.enhancement(name)
    return (
        table.arm_named(name).name,
        plus,
        bool(plus) or properties.is_masterwork(name),
        {*properties.name_qualities(name)},
    )

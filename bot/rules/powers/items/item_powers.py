"""Items that are used: each is a spell or a line, with what it costs, for the one action path."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from bot.core import limits, names
from bot.core.armory import properties, specific
from bot.core.value import replace
from bot.model.action import Action, ActionKind, Reach
from bot.model.character import Character
from bot.model.cost import Cost, DailyUse
from bot.model.effect_template import Flag
from bot.model.item import Item
from bot.model.item_use import ItemUse
from bot.model.table import Table
from bot.rules.actions import option, paying
from bot.rules.actions.option import Group, Option
from bot.rules.lines.context import Context
from bot.rules.magic import fixed, spell_actions
from bot.rules.powers import making
from bot.rules.powers.items import dancing, pearls_and_rods, spell_items, spell_storing
from bot.rules.stats import base_attack, slots, worn
from bot.rules.treasure import spending
from bot.srd import prices, spells
from bot.srd.index import Row, barred_rows

_OINTMENT, _DOSE, _DOSES = "Restorative Ointment", "Dose of restorative ointment", 5
_SPHERE = re.compile(r"fireball sphere \(([2-9]|10)d6\)")
_SPHERE_PRICE, _SPHERE_DC, _SPHERE_LEVEL = 15_000, 14, 10  # The price is for each die.
# How many spheres of so many dice each type has.
_NECKLACES = {
    "I": {5: 1, 3: 2},
    "II": {6: 1, 4: 2, 2: 2},
    "III": {7: 1, 5: 2, 3: 4},
    "IV": {8: 1, 6: 2, 4: 2, 2: 4},
    "V": {9: 1, 7: 2, 5: 2, 3: 2},
    "VI": {10: 1, 8: 2, 6: 2, 4: 4},
    "VII": {10: 1, 9: 2, 7: 2, 5: 2, 3: 2},
}
_USED_UP = ("one", "dose")  # Costs of the items that take no command word.


def options(table: Table, actor: Character) -> Iterator[Option]:
    found = _of_their_pack(table, actor)
    if not actor.has_flag(Flag.MELDED):
        return found
    return (making.barred(each, f"{actor.name}'s gear is part of their new shape. End that first.") for each in found)


def _of_their_pack(table: Table, actor: Character) -> Iterator[Option]:
    """Of two stacks of one thing, that which is equipped or has the fewer charges is used first."""
    seen = set()
    for item in sorted(actor.items, key=lambda each: (not each.equipped, spending.charges_in(each))):
        of_spells = (*spell_items.options(table, actor, item), *pearls_and_rods.options(table, actor, item))
        for each in (*of_spells, *_of_a_listed_item(actor, item), *_of_spheres(item)):
            if each.spent or each.name not in seen:
                yield each._replace(group=Group.ITEM)
                seen.update([each.name] * (not each.spent))
    yield from spell_storing.options(table, actor)
    yield from dancing.options(actor)


@cache
def _rows() -> dict[str, list[Row]]:
    found = defaultdict(list)
    for row in barred_rows("item_powers.txt"):
        for item in row["item"].split(";"):
            found[item].append(row)
    return dict(found)


def _of_a_listed_item(actor: Character, item: Item) -> list[Option]:
    """Its rows of item_powers.txt, where a name in lower case is a special ability of armour."""
    known = prices.known(item.item)
    name = known.thing.name if known else specific.named(item.item) or item.item
    own = _rows().get(_OINTMENT if name == _DOSE else name) or _rows().get(specific.named(name), [])
    if worn.armor_named(item.item):
        own = own + [row for key, held in _rows().items() if key.islower() and key in name.lower() for row in held]
    made = [_of_a_row(actor, item, name, row) for row in own]
    if properties.says(name, "defending") and slots.of(name) == slots.WEAPON and (plus := properties.enhancement(name)):
        moved = ", ".join(map(str, range(1, min(plus, 10) + 1)))
        line = f"self; choose {moved}; Defending [+{{choice}} AC, -{{choice}} attack and damage] until their turn"
        made.append(option.of_a_line(line, Context("Defending"), Group.ITEM)._replace(name=f"{name}: Defend"))
    is_worn = slots.of(item.item) not in ("", slots.WEAPON, slots.AMMUNITION)
    if is_worn and not item.equipped:
        why = f"{name} works only while it is worn. Use /item equip."
        made = [making.barred(each, why)._replace(choices=tuple, detail="not worn") for each in made]
    return made


def _of_a_row(actor: Character, item: Item, name: str, row: Row) -> Option:
    called = (name + f": {row['power']}" * bool(row["power"]))[: limits.LABEL_LENGTH]
    level, dc = int(row["level"] or 1), int(row["dc"] or 0)
    times, _, span = row["cost"].partition(" a ")
    # Powers that differ only in their brackets share their uses.
    pool = called.rpartition(" (")[0] if row["power"].endswith(")") else called
    costs, detail, spent = _cost(actor, item, pool, "free" if span in making.DAYS_IN else row["cost"])
    casts = re.fullmatch(r"(wearer )?casts (.+)", row["does"])
    if casts and (spell := spells.exact(casts[2])):
        left = [f"Left to the table: {row['left']}."] * bool(row["left"])
        made = fixed.option(spell, level, dc or spell_actions.lowest_dc(spell.level), costs=costs, remarks=left)
    else:
        at = Context(called[: limits.NAME_LENGTH].strip(), level, dc)
        figures = {"attack": base_attack.of(actor) or 0}.__getitem__
        made = option.of_a_line(row["does"], at, Group.ITEM, costs=costs, left=row["left"], figure=figures)

    def build(choice: str | None) -> Action:
        if row["cost"] not in _USED_UP and casts:
            spell_items.refuse_if_unable_to_command(actor)
        action = made.build(choice)
        action = replace(action, reach=Reach.SELF) if casts and casts[1] else action
        return replace(action, name=called, kind=ActionKind.POWER) if casts else action

    power = made._replace(name=called, kind=ActionKind.POWER, build=build, detail=detail, spent=spent)
    return making.less_than_daily(power, actor, int(times), span) if span in making.DAYS_IN else power


def _cost(actor: Character, item: Item, called: str, cost: str) -> tuple[list[Cost], str, bool]:
    """The costs, what a menu says of the uses left, and whether there are too few."""
    if cost == "free":
        return [], "", False
    if cost == "dose" and item.item != _DOSE:
        doses = Item(_DOSE, _DOSES - 1, item.price and item.price // _DOSES)
        return [ItemUse(item, (doses,))], f"{_DOSES * item.count} doses", False
    if cost in _USED_UP:
        return [ItemUse(item)], f"{item.count:,} left", False
    count, _, unit = cost.partition(" ")
    if unit == "a day":
        daily = DailyUse(called, int(count) * (1 if slots.of(item.item) else min(item.count, 100)))
        left = paying.uses_left(actor, daily)
        return [daily], f"{left} left today", not left
    charges = spending.charges_in(item)
    return [spending.of_charges(item, int(count))], spending.charges_written(charges), charges < int(count)


def _of_spheres(item: Item) -> Iterator[Option]:
    """Once one is thrown, the rest of a necklace are owned as spheres."""
    known, loose = prices.known(item.item), _SPHERE.fullmatch(names.key(item.item))
    strung = re.fullmatch(r"Necklace of Fireballs \(type (\w+)\)", known.thing.name) if known else None
    held = {int(loose[1]): 1} if loose else _NECKLACES[strung[1]] if strung else {}
    for dice in held:
        rest = ((size, count - (size == dice)) for size, count in held.items())
        leaves = tuple(Item(f"Fireball sphere ({n}d6)", count, n * _SPHERE_PRICE) for n, count in rest if count)
        at = Context(f"Fireball sphere ({dice}d6)", _SPHERE_LEVEL, _SPHERE_DC, ("spell", "fire"), resistible=True)
        made = option.of_a_line(f"area; Reflex half: {dice}d6 fire", at, Group.ITEM, costs=[ItemUse(item, leaves)])
        name = at.name if loose else f"Necklace of Fireballs: {dice}d6"
        yield made._replace(name=name, detail=f"{held[dice] * item.count:,} left")

"""Three-way merges for a second import. The file wins only where it has changed.

Throughout, `held` is what the character has in play, `last` what the previous file gave, and `given` the new file's.
"""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from msgspec import structs

from bot.core import limits, names
from bot.core.armory import table
from bot.core.value import replace
from bot.model.defenses import Defenses
from bot.model.item import Item
from bot.model.weapon import Attack, Weapon
from bot.rules.stats import slots, worn

_Each = TypeVar("_Each")


def listed(held: Sequence[_Each], last: Sequence[_Each], given: Sequence[_Each]) -> tuple[_Each, ...]:
    """The file's list, with what play has added and without what it has removed."""
    added, removed = _less(held, last), _less(last, held)
    return (*_less(given, removed), *_less(added, _less(given, last)))


def _less(some: Sequence[_Each], others: Sequence[_Each]) -> list[_Each]:
    left = list(some)
    for each in others:
        if each in left:
            left.remove(each)
    return left


def defenses(held: Defenses, last: Defenses, given: Defenses) -> Defenses:
    found: dict[str, Any] = {}
    for name, new in structs.asdict(given).items():
        now, was = getattr(held, name), getattr(last, name)
        if isinstance(new, tuple):
            # A new figure for the same defence replaces the one that was set in play.
            changed = {_sort_of(each) for each in _less(new, was)}
            kept = (each for each in listed(now, was, new) if each in new or _sort_of(each) not in changed)
            found[name] = tuple(dict.fromkeys(kept))[: limits.DEFENSES]
        else:
            found[name] = now if new == was else new
    return Defenses(**found)


def _sort_of(defence: object) -> object:
    return defence[0] if isinstance(defence, tuple) else getattr(defence, "bypass", defence)


def slot_of(item: Item) -> str:
    """Empty for what is not worn. What is worn and takes no body slot is a slot to itself."""
    if armor := worn.armor_named(item.item):
        return "shield" if armor.is_shield else "armor"
    magic = worn.magic_named(item.item)
    return magic.slot or magic.name if magic else ""


def has_room(item: Item, others: Iterable[Item]) -> bool:
    slot = slot_of(item)
    room = slots.RINGS if slot == "ring" else 1
    return not slot or sum(each.equipped and slot_of(each) == slot for each in others) < room


def item_key(item: Item) -> str:
    return re.sub(r" \([0-9]+ charges?\)", "", names.key(item.item))


def items(held: Sequence[Item], last: Sequence[Item], given: Sequence[Item]) -> tuple[Item, ...]:
    """What was used up, sold or taken off in play stays so, and what the file has put on comes first for its slot."""
    was, new = ({item_key(each): each for each in side} for side in (last, given))
    changed = {key for key in was | new if was.get(key) != new.get(key)}
    own = {item_key(each): each for each in held}
    found = [_item(own.get(key), was.get(key), item) for key, item in new.items() if key in changed]
    kept: list[Item] = []
    for item in (each for each in held if item_key(each) not in changed):
        kept.append(item if not item.equipped or has_room(item, [*found, *kept]) else replace(item, equipped=False))
    # More of a thing than the file ever gave were gained in play.
    kept += (
        replace(item, count=item.count - was[key].count)
        for key, item in own.items()
        if key in changed and key not in new and item.count > was[key].count
    )
    return (*kept, *found)


def _item(held: Item | None, last: Item | None, given: Item) -> Item:
    if held is None:
        return given
    equipped = held.equipped if last and last.equipped == given.equipped else given.equipped
    return replace(
        held,
        item=held.item if last and last.item == given.item else given.item,
        count=held.count if last and last.count == given.count else given.count,
        price=held.price if given.price is None or (last and last.item == given.item) else given.price,
        equipped=equipped,
        hands=(given.hands or held.hands) if equipped else None,
    )


def _older_self(
    weapon: Weapon, among: Sequence[Weapon], last: Sequence[Weapon], given: Sequence[Weapon]
) -> Weapon | None:
    """The weapon that this one replaces: one of the same name or, failing that, an upgraded one of the same kind.

    An upgraded one is no longer in the file. It either came from the last file, or is no better than the new one.
    """
    if namesake := next((each for each in among if names.key(each.name) == names.key(weapon.name)), None):
        return namesake
    staying, imported = ({names.key(each.name) for each in side} for side in (given, last))
    alike = [each for each in among if _kind(each) == _kind(weapon) and names.key(each.name) not in staying]
    # The file's own may have been replaced in play, under another name.
    is_gone = not {names.key(each.name) for each in among} & {
        names.key(e.name) for e in last if _kind(e) == _kind(weapon)
    }
    alike = [
        each for each in alike if names.key(each.name) in imported or (is_gone and _is_outdone(each, weapon, last))
    ]
    return max(alike, key=lambda each: (names.key(each.name) in imported, each.routine[0].enhancement), default=None)


def _is_outdone(held: Weapon, given: Weapon, last: Sequence[Weapon]) -> bool:
    """A silver sword from play is not the older self of a plain one that is new to the file."""
    old, new = held.routine[0], given.routine[0]
    had_one = any(_kind(each) == _kind(given) for each in last)
    return old.enhancement <= new.enhancement and (had_one or set(old.qualities) <= set(new.qualities))


def _kind(weapon: Weapon) -> list[tuple[str, bool]]:
    arms = ((table.arm_named(each.name), each) for each in weapon.routine)
    return [
        (arm.counts_as if arm.listed else re.sub(r"^\+[0-9]+ ", "", names.key(a.name)), a.ranged) for arm, a in arms
    ]


def weapons(held: Sequence[Weapon], last: Sequence[Weapon], given: Sequence[Weapon]) -> tuple[Weapon, ...]:
    """Each takes the place of its older self. There may be more than a sheet holds."""
    found, unmatched = list(held), list(held)
    for weapon in (each for each in given if each not in last):
        old = _older_self(weapon, unmatched, last, given)
        if old is None:
            found.append(weapon)
            continue
        unmatched.remove(old)
        was = _older_self(old, last, last, ())
        found[found.index(old)] = replace(
            weapon,
            routine=tuple(_with_additions(each, old, was) for each in weapon.routine),
            single=weapon.single and _with_additions(weapon.single, old, was),
        )
    return tuple(found)


def _with_additions(given: Attack, held: Weapon, last: Weapon | None) -> Attack:
    """With the dice, the poison and the qualities that play has given it."""
    now, was = (_strike(given, each) for each in (held, last))
    if now is None or held.worked_out:
        return given
    dealt = {each.kind for each in _less(given.extra, was.extra if was else ())}
    extra = [each for each in _less(now.extra, was.extra if was else ()) if each.kind not in dealt]
    replaced = {each.kind for each in extra} & {each.kind for each in _less(was.extra if was else (), now.extra)}
    return replace(
        given,
        extra=(*(each for each in given.extra if each.kind not in replaced), *extra)[: limits.PARTS],
        poison=now.poison if given.poison == (was and was.poison) else given.poison,
        qualities=listed(now.qualities, was.qualities, given.qualities)[:20] if was else given.qualities,
        riders=listed(now.riders, was.riders if was else (), given.riders)[: limits.RIDERS],
    )


def _strike(like: Attack, weapon: Weapon | None) -> Attack | None:
    strikes = weapon.routine if weapon else ()
    return strikes[0] if len(strikes) == 1 else next((each for each in strikes if each.name == like.name), None)

"""Routines and single attacks gathered into weapons, each with a name of its own."""

from collections.abc import Iterator, Sequence
from itertools import count

from bot.core import limits, names
from bot.core.armory import properties, table
from bot.core.value import replace
from bot.model.weapon import Attack, Weapon
from bot.model.weapon_text import capitalized, in_sentence

Routine = tuple[Attack, ...]


def gathered(
    routines: Sequence[Routine], singles: Sequence[Attack] = (), *, own_wording: bool = False
) -> tuple[Weapon, ...]:
    """A single attack goes with the routine that it opens, or else one that it is part of, or else stands alone.

    With `own_wording`, a lone weapon's name is not shortened.
    """
    routines, singles = list(dict.fromkeys(routines)), list(dict.fromkeys(singles))
    chosen: list[Attack | None] = []
    for routine in routines:
        openers = [single for single in singles if _same_weapon(single, routine[0])]
        chosen.append(min(openers, key=lambda single: single in chosen, default=None))
    for index, routine in enumerate(routines):
        spare = (single for single in singles if single not in chosen)
        chosen[index] = chosen[index] or next((s for s in spare if any(_same_weapon(s, r) for r in routine)), None)
    pairs = [*zip(routines, chosen, strict=True), *(((single,), single) for single in singles if single not in chosen)]
    weapons: list[Weapon] = []
    for routine, single in pairs:
        taken = {names.key(weapon.name) for weapon in weapons}
        name = next(
            name
            for name in _possible_names(routine, weapons, own_wording=own_wording and len(pairs) == 1)
            if len(name) <= limits.NAME_LENGTH and names.key(name) not in taken
        )
        weapons.append(Weapon(name=name, routine=routine, single=None if single == _first_swing(routine) else single))
    return tuple(weapons)


def _same_weapon(one: Attack, other: Attack) -> bool:
    first, second = (table.singular(names.key(each.name)).removeprefix("primary ") for each in (one, other))
    return first == second and one.ranged == other.ranged


def _first_swing(routine: Routine) -> Attack:
    first = routine[0]
    return replace(first, count=1, bonuses=first.bonuses[:1])


def _wording(attack: Attack) -> str:
    return table.plural(attack.name) if attack.count > 1 else attack.name


def _short(attack: Attack) -> str:
    # An unlisted name may be nothing without its other words, as "Ray of frost" and "Shocking grasp" are.
    short = properties.undecorated(attack.name) if table.arm_named(attack.name).kind else ""
    return _wording(replace(attack, name=capitalized(short or attack.name)))


def _possible_names(routine: Routine, earlier: Sequence[Weapon], *, own_wording: bool) -> Iterator[str]:
    """From the best to the last resort, without end."""
    opener = routine[0]
    if own_wording and len(routine) == 1:
        yield _wording(opener)
    first, *rest = {table.singular(names.key(short)): short for short in map(_short, routine)}.values()
    name = names.listed([first, *map(in_sentence, rest)], most=len(routine))
    if len(name) > limits.NAME_LENGTH:
        name = f"{first} and the rest" if rest else opener.name
    yield name
    namesakes = [weapon.routine[0] for weapon in earlier if names.key(weapon.name) == names.key(name)]
    if any(namesake.ranged != opener.ranged for namesake in namesakes):
        yield f"{name} ({'ranged' if opener.ranged else 'melee'})"
    if len(routine) == 1:
        yield _wording(opener)
    for number in count(2):
        yield f"{name[: limits.NAME_LENGTH - 4].rstrip()} {number}"

"""The attacks and breath of a listed monster, as weapons."""

from collections.abc import Mapping
from typing import Any

from bot.core import kinds, limits
from bot.core.value import replace
from bot.model.stats import Stat
from bot.model.weapon import Attack, DamageDice, Poison, SaveForHalf, Weapon
from bot.parse.attacks import effects, parts
from bot.parse.attacks.arsenal import gathered
from bot.parse.attacks.stated import Stated, borne, completed

_Entry = Mapping[str, Any]


def weapons_of(row: Mapping[str, Any], poison: Poison | None) -> tuple[Weapon, ...]:
    """The best melee routine comes first, since that is what an attack uses unless it is told otherwise."""
    lent = list(row.get("strikes_as", ()))
    if "incorporeal" in row.get("traits", ()):
        lent.append("magic")

    def attack(entry: _Entry) -> Attack:
        return borne(completed(_stated(entry)), lent, poison)

    routines = [tuple(map(attack, routine)) for routine in row.get("full_attack", ())]
    weapons = gathered(routines, [attack(entry) for entry in row.get("attack", ())])
    in_melee = (weapon for weapon in weapons if not all(each.ranged for each in weapon.routine))
    best = max(in_melee, key=lambda weapon: (_worth(weapon), len(weapon.routine)), default=None)
    breaths = row.get("breath", ())
    return (
        *sorted(weapons, key=lambda weapon: weapon is not best),
        *(_breath(entry, several=len(breaths) > 1) for entry in breaths),
    )[: limits.WEAPONS]


def _part(damage: str, kind: str) -> DamageDice:
    amount = parts.amount(damage)
    if amount is None or amount[1]:
        raise ValueError(f"The monster list has {damage!r} for damage.")
    return replace(amount[0], kind=kind)


def _stated(entry: _Entry) -> Stated:
    stated = Stated(
        name=f"+{entry['magic']} {entry['name']}" if "magic" in entry else entry["name"],
        count=entry.get("count", 1),
        bonuses=tuple(entry.get("bonuses", ())),
        threat=entry.get("threat", 20),
        multiplier=entry.get("multiplier", 2),
        ranged=entry.get("ranged", False),
        touch=entry.get("touch", False),
        nonlethal=False,
    )
    if "damage" in entry:
        stated.parts.append(_part(entry["damage"], kinds.of_forms(entry.get("types", ()))))
    stated.parts += [_part(extra["damage"], extra["type"]) for extra in entry.get("extra", ())]
    for rider in filter(None, entry.get("rider", "").split(", ")):
        effects.read_term(rider.removeprefix("+"), stated, added=True)
    return stated


def _worth(weapon: Weapon) -> float:
    """Mean damage, with each swing weighted by its bonus."""

    def mean(attack: Attack) -> float:
        dealt = filter(None, (attack.damage, *attack.extra))
        return sum(part.count * (part.sides + 1) / 2 + part.bonus for part in dealt)

    return sum(each.count * mean(each) * (bonus + 20) for each in weapon.routine for bonus in each.bonuses or (0,))


def _breath(entry: _Entry, *, several: bool) -> Weapon:
    kind = entry.get("type", "untyped")
    name = f"{kind.capitalize()} breath" if several else "Breath"
    save = SaveForHalf(Stat(entry["save"]), entry["dc"])
    attack = Attack(name=name, damage=_part(entry["damage"], kind), qualities=("area",), save=save)
    return Weapon(name=name, routine=(attack,))

"""From what a line or a monster's entry states to a whole strike, with the name supplying the rest."""

from collections.abc import Collection
from dataclasses import dataclass, field

from bot.core import kinds, limits
from bot.core.armory import properties, table
from bot.core.value import replace
from bot.model.weapon import Attack, DamageDice, Poison, SaveForHalf
from bot.model.weapon_text import capitalized
from bot.parse.attacks.text import Unreadable


@dataclass
class Stated:
    """None, and a part's empty kind, are what was left out."""

    name: str = ""
    count: int = 1
    bonuses: tuple[int, ...] = ()
    parts: list[DamageDice] = field(default_factory=list)
    harmless: bool = False
    threat: int | None = None
    multiplier: int | None = None
    qualities: list[str] = field(default_factory=list)
    ranged: bool | None = None
    thrown: bool = False
    touch: bool = False
    two_handed: bool | None = None
    nonlethal: bool | None = None
    save: SaveForHalf | None = None
    riders: list[str] = field(default_factory=list)


def completed(stated: Stated) -> Attack:
    name, rolled = stated.name, bool(stated.bonuses)
    named = table.arm_named(name)
    touch = rolled and (stated.touch or named.touch)
    damage, extra = _damage_and_extra(stated.parts, table.usual_kind(name, weaponless=touch or bool(stated.save)))
    kind = damage.kind if damage else ""
    arm = named.dealing(kind)
    ranged = rolled and (stated.thrown or (named.ranged if stated.ranged is None else stated.ranged))
    area = ["area"] if stated.save and not rolled else []
    implied = properties.name_riders(name, [kind, *(part.kind for part in extra)])
    riders = (*dict.fromkeys(rider for rider in stated.riders if rider not in implied), *implied)
    if len(extra) > limits.PARTS or len(riders) > limits.RIDERS:
        raise Unreadable(f"it has more than {limits.PARTS} things added to its damage")
    return Attack(
        name=_fitted(name),
        count=stated.count,
        bonuses=stated.bonuses,
        damage=damage,
        extra=extra,
        threat=stated.threat or table.usual_threat(name, kind),
        multiplier=stated.multiplier or arm.multiplier,
        qualities=kinds.qualities_among([*properties.name_qualities(name), *stated.qualities, *area]),
        enhancement=properties.enhancement(name),
        masterwork=properties.is_masterwork(name),
        ranged=ranged,
        thrown=ranged and (stated.thrown or (arm.held and not arm.projectile)),
        touch=touch,
        two_handed=not ranged and (arm.two_handed if stated.two_handed is None else stated.two_handed),
        nonlethal=arm.nonlethal if stated.nonlethal is None else stated.nonlethal,
        save=stated.save,
        riders=riders,
    )


def _damage_and_extra(parts: list[DamageDice], usual_kind: str) -> tuple[DamageDice | None, tuple[DamageDice, ...]]:
    """The first hit point damage is the strike's own. Unlabelled dice after it are more of the same."""
    damage = None
    extra = []
    for part in parts:
        if damage is None and part.kind not in (*kinds.LOSSES, kinds.SNEAK):
            damage = replace(part, kind=part.kind or usual_kind)
        else:
            extra.append(replace(part, kind=part.kind or (damage.kind if damage else "")))
    return damage, tuple(extra)


def _fitted(name: str) -> str:
    """By now the name has given up its qualities, so a long one can do without them. Spells need to know its plus."""
    if len(name) > limits.NAME_LENGTH:
        plus, name = properties.enhancement(name), properties.undecorated(name) or name
        if plus and len(enhanced := f"+{plus} {name}") <= limits.NAME_LENGTH:
            name = enhanced
    if len(name) > limits.NAME_LENGTH:
        raise Unreadable(f"its name has more than {limits.NAME_LENGTH} characters")
    return capitalized(name)


def borne(
    attack: Attack, natural_qualities: Collection[str], poison: Poison | None, drain: int | None = None
) -> Attack:
    """With what its creature lends it. Only an alignment reaches a weapon that is not part of the body.

    `drain` is how many negative levels the creature's energy drain bestows.
    """
    natural = table.arm_named(attack.name).natural
    lent = [quality for quality in natural_qualities if natural or quality in kinds.ALIGNMENTS]
    attack = replace(attack, qualities=kinds.qualities_among([*attack.qualities, *lent]))
    if poison and any(rider.partition(" ")[0] == "poison" for rider in attack.riders):
        attack = replace(attack, poison=poison, riders=_without("poison", attack.riders))
    if drain and "energy drain" in attack.riders and len(attack.extra) < limits.PARTS:
        extra = (*attack.extra, DamageDice(bonus=drain, kind=kinds.NEGATIVE_LEVELS))
        attack = replace(attack, extra=extra, riders=_without("energy drain", attack.riders))
    return attack


def _without(applied: str, riders: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(rider for rider in riders if rider != applied)

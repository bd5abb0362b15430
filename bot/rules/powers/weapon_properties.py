"""What a magic weapon, and its ammunition, add to its attacks. Play and the odds both ask here."""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from bot.core import kinds, limits
from bot.core.armory import properties, table
from bot.core.value import replace
from bot.model.action import Action, ActionKind, AttackRoll, Situation, Steps, Tactic
from bot.model.character import Character
from bot.model.defenses import Trait
from bot.model.effect_template import Flag
from bot.model.item import Item
from bot.model.stats import Bonus, BonusType, Stat
from bot.model.weapon import Attack, DamageDice
from bot.parse.attacks import options
from bot.rules.actions import attack_figures
from bot.rules.damage import protections
from bot.rules.lines import reading
from bot.rules.lines.context import Context
from bot.rules.stats import slots, stacking, worn
from bot.rules.treasure import equipping
from bot.srd.index import barred_rows

_BANE = {"plus": "2", "dice": "2d6", "burst": "", "hit": "", "critical": "", "left": ""}
_OF_FORCE = ("bracers of armor", "ring of force shield")


class Property(NamedTuple):
    name: str
    against: frozenset[str]  # A foe must be all of these for its plus and its dice.
    plus: int
    dice: tuple[DamageDice, ...]
    burst: tuple[DamageDice, ...]  # On a critical hit, for each step of the multiplier.
    hit: str
    critical: str
    left: str


def of(attack: Attack) -> tuple[Property, ...]:
    """A frost giant's slam is not a frost weapon."""
    made = attack.bonuses and attack.damage and table.arm_named(attack.name).held
    return _named(attack.abilities or (properties.abilities(attack.name) if made else ()))


@lru_cache(maxsize=256)
def _named(abilities: tuple[str, ...]) -> tuple[Property, ...]:
    rows = [row for row in _rows() if row["name"] in abilities] if abilities else []
    rows += (_BANE | {"name": each, "against": each[:-5]} for each in abilities if each.endswith(" bane"))
    return tuple(
        Property(
            row["name"],
            _words_of(row["against"]),
            int(row["plus"] or 0),
            options.extra(row["dice"])[0] if row["dice"] else (),
            options.extra(row["burst"])[0] if row["burst"] else (),
            row["hit"],
            row["critical"],
            row["left"],
        )
        for row in rows
    )


@cache
def _rows() -> list[dict[str, str]]:
    return barred_rows("weapon_properties.txt")


def _words_of(foe: str) -> frozenset[str]:
    return frozenset([foe] if foe in ("magical beast", "monstrous humanoid") else foe.split())


def has(attack: Attack, name: str) -> bool:
    return any(each.name == name for each in of(attack))


def steps_of(line: str, name: str) -> Steps:
    return reading.action(line, Context(name.capitalize())).steps if line else ()


def added_to(action: Action, attacker: Character, situation: Situation) -> Action:
    """All that does not depend on the target or the die."""
    steps = _with_speed(action, attacker)
    loaded = next((i for i in attacker.items if i.equipped and equipping.is_special_ammunition(i.item)), None)
    shots, found = loaded.count if loaded else 0, []
    for step in steps:
        if isinstance(step, AttackRoll) and step.attack.bonuses and step.attack.damage:
            if loaded and shots and slots.fires(step.attack.name, loaded.item):
                step, shots = replace(step, attack=_firing(step.attack, loaded)), shots - 1
            step = _enchanted(step, attacker)
            if Tactic.CHARGE in situation.tactics and worn.wears(attacker, "Rhino hide"):
                step = replace(step, attack=_dealing(step.attack, DamageDice(2, 6)))
        found.append(step)
    return replace(action, steps=tuple(found))


def _with_speed(action: Action, attacker: Character) -> Steps:
    """Not on top of haste, nor where a typed line shows the extra attack."""
    swift = [each for each in action.attack_rolls if has(each.attack, "speed")]
    if action.kind is not ActionKind.FULL_ATTACK or not swift or attacker.has_flag(Flag.EXTRA_ATTACK):
        return action.steps
    if swift[1:2] == swift[:1] or len(action.steps) >= limits.SWINGS:
        return action.steps
    place = action.steps.index(swift[0])
    return (*action.steps[: place + 1], *action.steps[place:])


def _firing(attack: Attack, ammunition: Item) -> Attack:
    """Only the higher of the two enhancements counts."""
    name = ammunition.item
    plus = max(attack.enhancement, properties.enhancement(name))
    masterwork = attack.masterwork or properties.is_masterwork(name)
    to_hit = (plus or masterwork) - (attack.enhancement or attack.masterwork)
    qualities = properties.name_qualities(name)
    assert attack.damage
    harm = attack.damage.bonus + plus - attack.enhancement - ("silver" in qualities)
    return replace(
        attack,
        bonuses=tuple(each + to_hit for each in attack.bonuses),
        damage=replace(attack.damage, bonus=harm),
        enhancement=plus,
        masterwork=masterwork,
        qualities=kinds.qualities_among((*attack.qualities, *qualities)),
        abilities=tuple(dict.fromkeys((*(each.name for each in of(attack)), *properties.abilities(name))))[:20],
        ammunition=name,
    )


def _enchanted(step: AttackRoll, attacker: Character) -> AttackRoll:
    attack, hit, magic = step.attack, step.hit, of(step.attack)
    if not magic:
        return step
    for each in magic:
        if not each.against and not _holds(step.attack, each):
            attack = _dealing(attack, *each.dice)
        if not (each.name == "wounding" and any(part.kind == Stat.CON for part in attack.extra)):
            hit += steps_of(each.hit, each.name)
    named, arm = {each.name for each in magic}, table.arm_named(attack.name)
    done = named | ({"bane"} if any(each.endswith(" bane") for each in named) else set())
    riders = [each for each in attack.riders if each.replace("shocking", "shock") not in done and each not in done]
    attack = replace(
        attack,
        abilities=tuple(dict.fromkeys(each.name for each in magic)),
        riders=tuple(dict.fromkeys((*riders, *(each.left for each in magic if each.left))))[: limits.RIDERS],
        threat=min(attack.threat, 21 - 2 * (21 - arm.threat)) if "keen" in named else attack.threat,
        nonlethal=attack.nonlethal or not named.isdisjoint(("merciful", "sleep arrow")),
    )
    # In the wrong hands it hinders them even if they have not said that they wield it.
    if not worn.outfit(attacker).negative_levels and (lost := worn.negative_levels(attack.name, worn.wearer(attacker))):
        attack = replace(attack, bonuses=tuple(each - lost for each in attack.bonuses))
    return replace(step, attack=attack, hit=hit)


def _holds(attack: Attack, magic: Property) -> bool:
    """Whether its line has those dice already."""
    return any(
        part.kind == dice.kind if dice.kind else _is_alike(part, dice) for part in attack.extra for dice in magic.dice
    )


def _is_alike(part: DamageDice, dice: DamageDice) -> bool:
    plain = part.kind == "untyped" or (kinds.is_weapon(part.kind) and part.kind != kinds.SNEAK)
    return plain and (part.count, part.sides) == (dice.count, dice.sides)


def _dealing(attack: Attack, *dice: DamageDice) -> Attack:
    own = attack.damage.kind if attack.damage else ""
    return replace(attack, extra=(*attack.extra, *(replace(d, kind=d.kind or own) for d in dice))[: limits.PARTS])


def _against(attack: Attack, foe: Collection[str]) -> list[Property]:
    return [each for each in of(attack) if each.against and each.against.issubset(foe)]


def _plus(attack: Attack, foe: Collection[str]) -> int:
    return max((each.plus for each in _against(attack, foe)), default=0)


def to_hit(attack: Attack, foe: Collection[str]) -> Iterator[Bonus]:
    """`foe` is what the target is."""
    for each in sorted(_against(attack, foe), key=lambda each: -each.plus)[:1]:
        yield Bonus(Stat.ATTACK, each.plus, source=each.name)


def striking(attack: Attack, foe: Collection[str], *, critical: bool) -> Attack:
    """With what it adds to this one hit."""
    if not (attack.abilities and attack.damage):
        return attack
    unliving = "undead" in foe or "construct" in foe
    if "brilliant energy" in attack.abilities and unliving:
        return replace(attack, damage=None, extra=())
    plus, damage, before = _plus(attack, foe), attack.damage, _as_typed(attack)
    damage = replace(damage, bonus=damage.bonus + plus)
    if "sun blade" in attack.abilities and "undead" in foe:
        times = 2 if not critical else 1
        damage = replace(damage, count=damage.count * times, bonus=damage.bonus * times)
        attack = replace(attack, multiplier=3)
    if "mace of smiting" in attack.abilities and "outsider" in foe:
        attack = replace(attack, multiplier=4)
    if "dwarven thrower" in attack.abilities and attack.thrown:
        attack = _dealing(attack, DamageDice(1 + ("giant" in foe), 8))
    if plus:
        qualities = (*attack.qualities, kinds.quality_of_enhancement(attack.enhancement + plus))
        attack = replace(attack, qualities=kinds.qualities_among(qualities))
    attack = _dealing(attack, *(d for each in _against(attack, foe) if not _holds(before, each) for d in each.dice))
    attack = replace(attack, damage=damage)
    return bursting(attack) if critical else attack


def _as_typed(attack: Attack) -> Attack:
    """Without the dice of its other abilities, which are not those of a bane or of an aligned weapon."""
    extra = list(attack.extra)
    for dice in (dice for each in of(attack) if not each.against for dice in each.dice if not dice.kind):
        if alike := next((part for part in extra if _is_alike(part, dice)), None):
            extra.remove(alike)
    return replace(attack, extra=tuple(extra))


def bursting(attack: Attack) -> Attack:
    bursts = (dice for each in of(attack) for dice in each.burst)
    return _dealing(attack, *(replace(dice, count=dice.count * (attack.multiplier - 1)) for dice in bursts))


def facing(
    against: "attack_figures.TargetDefense", attacker: Character, target: Character, attack: Attack
) -> "attack_figures.TargetDefense":
    """What the weapon passes by, and the armour that stops a ghost's touch."""
    ac = against.ac
    if ac and "brilliant energy" in attack.abilities:
        # What a monster's typed AC leaves unexplained is more likely hide than armour.
        passed = (BonusType.ARMOR, BonusType.SHIELD, *[BonusType.OTHER_ARMOR] * (not target.monster))
        if ignored := sum(each.amount for each in ac.own + ac.changes if each.type in passed):
            ac = ac._replace(changes=(*ac.changes, Bonus(Stat.AC, -ignored, source="brilliant energy")))
    elif ac and against.touch and target.items and protections.has(attacker, Trait.INCORPOREAL):
        given = (bonus for each in worn.outfit(target).gives for bonus in each.modifiers if _stops_ghosts(bonus))
        ac = stacking.stacked(ac.own, (*ac.changes, *given)) if table.arm_named(attack.name).natural else ac
    return against._replace(
        ac=ac, miss=against.miss._replace(percent=0) if "seeking" in attack.abilities else against.miss
    )


def _stops_ghosts(bonus: Bonus) -> bool:
    source = bonus.source.lower()
    return bonus.type in (BonusType.ARMOR, BonusType.SHIELD) and (
        "ghost touch" in source or source.startswith(_OF_FORCE)
    )

"""What a magic weapon, and its ammunition, add to its attacks. Play and the odds both ask here."""

from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from bot.core import kinds, limits
from bot.core.armory import properties, table
from bot.core.value import replace
from bot.model.action import Action, AttackRoll, ExtraDice, Note, Steps
from bot.model.character import Character
from bot.model.events.attack import AttackRolled, Result
from bot.model.item import Item
from bot.model.stats import Bonus, BonusType, Stat
from bot.model.use import Situation, Tactic
from bot.model.weapon import Attack, DamageDice
from bot.parse.attacks import options
from bot.rules.actions import attack_figures
from bot.rules.lines import reading
from bot.rules.lines.context import Context
from bot.rules.stats import classes, slots, worn
from bot.rules.treasure import equipping
from bot.srd.index import barred_rows

_BANE = {"plus": "2", "dice": "2d6", "burst": "", "hit": "", "critical": "", "left": ""}
_VORPAL, _BRILLIANT, _MERCIFUL = "vorpal", "brilliant energy", "merciful"
_PRECISE, _PRECISE_FROM = "precise strike", 5  # It gains a die at every fifth level of duelist.
_NOT_ALIVE = frozenset(("undead", "construct"))
_SUBTLETY = 4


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
    """Only a made weapon has properties by its name: a frost giant's slam is not a frost weapon."""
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


def _steps(line: str, name: str) -> Steps:
    return reading.action(line, Context(name.capitalize())).steps if line else ()


def added_to(action: Action, attacker: Character, situation: Situation) -> Action:
    """All that does not depend on the target or the die."""
    loaded = next((i for i in attacker.items if i.equipped and equipping.is_special_ammunition(i.item)), None)
    shots, found = loaded.count if loaded else 0, []
    for step in action.steps:
        if isinstance(step, AttackRoll) and step.attack.bonuses and step.attack.damage:
            if loaded and shots and slots.fires(step.attack.name, loaded.item):
                step, shots = replace(step, attack=_firing(step.attack, loaded)), shots - 1
            step = _with_class_features(
                _enchanted(step, attacker, merciless=situation.nonlethal is False), attacker, situation
            )
            if Tactic.CHARGE in situation.tactics and worn.wears(attacker, "Rhino hide"):
                step = replace(step, attack=_dealing(step.attack, DamageDice(2, 6)))
        found.append(step)
    return replace(action, steps=tuple(found))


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


def _with_class_features(step: AttackRoll, attacker: Character, situation: Situation) -> AttackRoll:
    """An arcane archer enhances plain arrows, and a duelist strikes precisely with a lone piercing weapon."""
    attack, archer = step.attack, attacker.levels.of("arcane archer")
    if archer and slots.fires(attack.name, "arrow") and not attack.ammunition:
        return replace(
            step, attack=replace(_firing(attack, Item(f"+{min(5, (archer + 1) // 2)} arrow")), ammunition="")
        )
    if attacker.levels.of("duelist") < _PRECISE_FROM or attack.ranged or attack.two_handed or step.apart:
        return step
    pierces = attack.damage and "piercing" in attack.damage.kind and table.arm_named(attack.name).held
    if not pierces or worn.outfit(attacker).shield or Tactic.TWO_WEAPONS in situation.tactics:
        return step
    return replace(step, attack=replace(attack, abilities=(*attack.abilities, _PRECISE)))


def _enchanted(step: AttackRoll, attacker: Character, *, merciless: bool) -> AttackRoll:
    """To strike for lethal damage, they command a merciful weapon to be an ordinary one."""
    attack, hit, magic = step.attack, step.hit, of(step.attack)
    if not magic:
        return step
    if merciless and any(each.name == _MERCIFUL for each in magic):
        magic = tuple(each for each in magic if each.name != _MERCIFUL)
        attack = replace(attack, nonlethal=False, riders=tuple(each for each in attack.riders if each != _MERCIFUL))
    for each in magic:
        if not each.against and not _line_has_its_dice(step.attack, each):
            attack = _dealing(attack, *each.dice)
        if not (each.name == "wounding" and any(part.kind == Stat.CON for part in attack.extra)):
            hit += _steps(each.hit, each.name)
    named, arm = {each.name for each in magic}, table.arm_named(attack.name)
    done = named | ({"bane"} if any(each.endswith(" bane") for each in named) else set())
    riders = [each for each in attack.riders if each.replace("shocking", "shock") not in done and each not in done]
    attack = replace(
        attack,
        abilities=tuple(dict.fromkeys(each.name for each in magic)),
        riders=tuple(dict.fromkeys((*riders, *(each.left for each in magic if each.left))))[: limits.RIDERS],
        threat=min(attack.threat, table.doubled_threat(arm.threat)) if "keen" in named else attack.threat,
        nonlethal=attack.nonlethal or not named.isdisjoint((_MERCIFUL, "sleep arrow")),
    )
    # In the wrong hands it hinders them even if they have not said that they wield it.
    if not worn.outfit(attacker).negative_levels and (lost := worn.negative_levels(attack.name, worn.wearer(attacker))):
        attack = replace(attack, bonuses=tuple(each - lost for each in attack.bonuses))
    bursts = (replace(d, count=d.count * (attack.multiplier - 1)) for each in magic for d in each.burst)
    dice = (*step.dice, *(ExtraDice(each, on_a_critical=True) for each in bursts))[: limits.PARTS]
    critical = (s for each in magic if each.name != _VORPAL for s in _steps(each.critical, each.name))
    return replace(step, attack=attack, hit=hit, dice=dice, critical=(*step.critical, *critical))


def _line_has_its_dice(attack: Attack, magic: Property) -> bool:
    return any(
        part.kind == dice.kind if dice.kind else _is_alike(part, dice) for part in attack.extra for dice in magic.dice
    )


def _is_alike(part: DamageDice, dice: DamageDice) -> bool:
    plain = part.kind == "untyped" or (kinds.is_weapon(part.kind) and part.kind != kinds.SNEAK)
    return plain and (part.count, part.sides) == (dice.count, dice.sides)


def _dealing(attack: Attack, *dice: DamageDice) -> Attack:
    own = attack.damage.kind if attack.damage else ""
    return replace(attack, extra=(*attack.extra, *(replace(d, kind=d.kind or own) for d in dice))[: limits.PARTS])


def aimed(step: AttackRoll, attacker: Character, against: "attack_figures.TargetDefense") -> AttackRoll:
    """With what it adds against this one target."""
    attack, foe = step.attack, against.words
    if not (attack.abilities and attack.damage):
        return step
    if _BRILLIANT in attack.abilities and not _NOT_ALIVE.isdisjoint(foe):
        return replace(step, attack=replace(attack, damage=None, extra=()), dice=())
    fitting = [each for each in of(attack) if each.against and each.against.issubset(foe)]
    plus, source = max(((each.plus, each.name) for each in fitting), default=(0, ""))
    dice = [dice for each in fitting if not _line_has_its_dice(_as_typed(attack), each) for dice in each.dice]
    if _PRECISE in attack.abilities and against.takes_criticals:
        dice.append(DamageDice(attacker.levels.of("duelist") // _PRECISE_FROM, 6))
    attack = _dealing(_as_a_specific_weapon(attack, foe), *dice)
    if plus:
        qualities = (*attack.qualities, kinds.quality_of_enhancement(attack.enhancement + plus))
        attack = replace(attack, qualities=kinds.qualities_among(qualities))
    open_to_it = (against.denied or against.flanked) and against.takes_criticals and not against.miss.concealed
    if "sword of subtlety" in attack.abilities and open_to_it and classes.sneak_dice(attacker):
        plus, source = _SUBTLETY, "sword of subtlety"
    added = (Bonus(key, plus, source=source) for key in (Stat.ATTACK, Stat.DAMAGE) if plus)
    return replace(step, attack=attack, added=(*step.added, *added))


def _as_a_specific_weapon(attack: Attack, foe: Collection[str]) -> Attack:
    assert attack.damage
    if "sun blade" in attack.abilities and "undead" in foe:
        own = attack.damage
        return _dealing(attack, replace(own, bonus=own.bonus + 2 * ("evil" in foe)))
    if "mace of smiting" in attack.abilities and "outsider" in foe:
        return replace(attack, multiplier=4)
    if "dwarven thrower" in attack.abilities and attack.thrown:
        return _dealing(attack, DamageDice(1 + ("giant" in foe), 8))
    return attack


def _as_typed(attack: Attack) -> Attack:
    """Without the dice of its other abilities, which are not those of a bane or of an aligned weapon."""
    extra = list(attack.extra)
    for dice in (dice for each in of(attack) if not each.against for dice in each.dice if not dice.kind):
        if alike := next((part for part in extra if _is_alike(part, dice)), None):
            extra.remove(alike)
    return replace(attack, extra=tuple(extra))


def facing(
    against: "attack_figures.TargetDefense", target: Character, attack: Attack
) -> "attack_figures.TargetDefense":
    """Their defence without what the weapon ignores: armour for brilliant energy, a miss chance for seeking."""
    if against.ac and _BRILLIANT in attack.abilities:
        # What a monster's typed AC leaves unexplained is more likely hide than armour.
        ac, passed = against.ac, (BonusType.ARMOR, BonusType.SHIELD, *[BonusType.OTHER_ARMOR] * (not target.monster))
        if ignored := sum(each.amount for each in ac.own + ac.changes if each.type in passed):
            changes = (*ac.changes, Bonus(Stat.AC, -ignored, source=_BRILLIANT))
            against = against._replace(ac=ac._replace(changes=changes))
    return against._replace(miss=against.miss._replace(percent=0)) if "seeking" in attack.abilities else against


def following(step: AttackRoll, made: AttackRolled, foe: Collection[str]) -> Steps:
    """What a hit brings after its damage. A critical hit's riders reach even those who are immune to it."""
    if _BRILLIANT in step.attack.abilities and not _NOT_ALIVE.isdisjoint(foe):
        return (Note("brilliant energy cannot harm them"),)
    confirmed = made.result is Result.CRITICAL or (made.immune_to_criticals and made.confirmation is not None)
    beheads = confirmed and made.die is not None and made.die.face == 20
    vorpal = (
        s for each in of(step.attack) if beheads and each.name == _VORPAL for s in _steps(each.critical, each.name)
    )
    return (*step.hit, *step.critical * confirmed, *vorpal)

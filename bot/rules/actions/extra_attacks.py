"""The swings that a full attack gains, and a weapon's change of grip."""

from collections.abc import Sequence

from bot.core import names
from bot.core.armory import properties, table
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import AttackRoll
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.item import Hands
from bot.model.stats import Bonus, Stat
from bot.model.weapon import Attack
from bot.rules.actions import poisoning
from bot.rules.character import saved_weapons
from bot.rules.stats import abilities, classes, feats, figures, weapon_lines

FLURRY, RAPID_SHOT, TWO_WEAPONS = "Flurry of blows", "Rapid Shot", "Two weapons"
MONK_WEAPONS = ("unarmed strike", "kama", "nunchaku", "quarterstaff", "sai", "shuriken", "siangham")
_OFF_HAND_FEATS = ("Improved Two-Weapon Fighting", "Greater Two-Weapon Fighting")


def with_added(roll: AttackRoll, source: str, attack: int = 0, damage: int = 0) -> AttackRoll:
    added = (Bonus(Stat.ATTACK, attack, source=source), Bonus(Stat.DAMAGE, damage, source=source))
    return replace(roll, added=roll.added + added)


def hastened_by(attacker: Character, attack: Attack) -> str:
    """Haste and a weapon of speed never add up."""
    lending = (e.name for e in attacker.effects if Flag.EXTRA_ATTACK in e.flags and e.weapon in ("", attack.name))
    return (
        next(lending, "Speed" * ("speed" in (attack.abilities or properties.abilities(attack.name))))
        if attack.bonuses
        else ""
    )


def hastened(attacker: Character, rolls: Sequence[AttackRoll]) -> list[AttackRoll]:
    for index, roll in enumerate(rolls):
        if source := hastened_by(attacker, roll.attack):
            if source == "Speed" and roll in rolls[index + 1 : index + 2]:
                break  # A typed line shows that attack already.
            return [*rolls[: index + 1], replace(roll, granted_by=source), *rolls[index + 1 :]]
    return list(rolls)


def rapid_shot(rolls: Sequence[AttackRoll]) -> list[AttackRoll]:
    return [
        with_added(each, RAPID_SHOT, -2) for each in (rolls[0], replace(rolls[0], granted_by=RAPID_SHOT), *rolls[1:])
    ]


def flurry_penalty(monk: Character) -> int:
    level = monk.levels.of("monk")
    return -(level < 5) - (level < 9)


def flurry(monk: Character, rolls: Sequence[AttackRoll]) -> list[AttackRoll]:
    """Every blow has their whole Strength bonus, however the weapon is held."""
    more = [replace(rolls[0], granted_by="Flurry")] * (1 + classes.has_feature(monk, "Greater flurry"))
    blows = (gripped(monk, each, 2, FLURRY) for each in (rolls[0], *more, *rolls[1:]))
    return [with_added(each, FLURRY, flurry_penalty(monk)) for each in blows]


def gripped(attacker: Character, roll: AttackRoll, halves: int, source: str) -> AttackRoll:
    """With so many halves of their Strength bonus. A penalty counts in full in any grip."""
    was = figures.strength_halves(roll.attack)
    if was == halves:
        return roll
    if Stat.STR not in dict(attacker.abilities):
        raise Refusal(f"{source} changes what Strength adds, and {attacker.name}'s is unknown. Set abilities.")
    strength = max(0, abilities.modifier(abilities.own_score(attacker, Stat.STR) or 10))
    roll = replace(roll, attack=replace(roll.attack, strength_halves=halves, two_handed=halves == 3))
    return with_added(roll, source, damage=strength * halves // 2 - strength * was // 2)


def two_weapons(attacker: Character, rolls: Sequence[AttackRoll], named: str | None) -> list[AttackRoll]:
    main = rolls[0].attack
    double = table.arm_named(main.name).double
    other = main if double else saved_weapons.named(attacker, named).routine[0] if named else _off_hand(attacker, main)
    if not double and (other.ranged or other.two_handed or not other.bonuses):
        raise Refusal(f"{other.name} is no weapon for the off hand.")
    light = double or table.arm_named(other.name).light
    penalties = (-4, -4) if feats.may_use(attacker, "Two-Weapon Fighting") else (-6, -10)
    first, second = (each + 2 * light for each in penalties)
    count = 1 + sum(feats.has_feat(attacker, each) for each in _OFF_HAND_FEATS)
    brings = rolls[0].hit if double else (poisoning.poison(other.poison),) if other.poison else ()
    off = (replace(other, count=1, bonuses=(other.bonuses[0] - 5 * n,), poison=None, light=light) for n in range(count))
    return [
        *(with_added(gripped(attacker, r, 2, TWO_WEAPONS) if double else r, TWO_WEAPONS, first) for r in rolls),
        *(
            with_added(
                gripped(attacker, AttackRoll(each, brings, granted_by="off hand"), 1, "Off hand"), TWO_WEAPONS, second
            )
            for each in off
        ),
    ]


def _off_hand(attacker: Character, main: Attack) -> Attack:
    """What they wield beside it or, failing that, the one other weapon of theirs that would do."""
    lines = [each.routine[0] for each in weapon_lines.of(attacker) if len(each.routine) == 1]
    fitting = [each for each in lines if each.bonuses and not (each.ranged or each.two_handed)]
    wielded = [each for each in attacker.items if each.equipped and weapon_lines.is_a_weapon(each.item)]
    off = {names.key(each.item) for each in wielded if each.hands is Hands.OFF}
    in_hand = {names.key(each.item) for each in wielded}
    others = [each for each in fitting if each.name != main.name and not table.arm_named(each.name).natural]
    pair = len(wielded) > 1 and in_hand == {names.key(main.name)}
    for found in (
        [main] * pair,
        [each for each in others if names.key(each.name) in off],
        [each for each in others if names.key(each.name) in in_hand],
        others,
        [each for each in others if table.arm_named(each.name).light],
    ):
        if len(found) == 1:
            return found[0]
    if not others:
        raise Refusal(f"{attacker.name} has no second weapon for the off hand. /weapon add saves one.")
    raise Refusal(
        f"{attacker.name}'s off hand could hold {names.listed(each.name for each in others)}. "
        f"Name both as weapon, like {main.name} and {others[0].name}."
    )

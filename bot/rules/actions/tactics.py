"""Power Attack and the tactics of /attack: which fit an attack, and what they make of its swings."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import limits
from bot.core.armory import table as armory
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind, AttackRoll
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.stats import Bonus, BonusType, Stat
from bot.model.table import Table
from bot.model.use import Situation, Tactic
from bot.model.weapon import Attack
from bot.rules.actions import able, attack_figures, extra_attacks, smiting, stances
from bot.rules.powers.monsters import special_attacks
from bot.rules.stats import base_attack, classes, feats, weapon_lines, worn

OF_A_FULL_ATTACK = (Tactic.RAPID_SHOT, Tactic.FLURRY, Tactic.TWO_WEAPONS)
_IN_MELEE = (Tactic.CHARGE, Tactic.FLANKING, Tactic.SMITE, Tactic.TWO_WEAPONS, Tactic.TWO_HANDS, Tactic.OPPORTUNITY)
_AT_RANGE = (Tactic.RAPID_SHOT, Tactic.POINT_BLANK, Tactic.INTO_MELEE)
_FEATS = {Tactic.RAPID_SHOT: "Rapid Shot", Tactic.POINT_BLANK: "Point Blank Shot"}
_AT_ODDS = (
    (Tactic.TWO_WEAPONS, Tactic.TWO_HANDS),
    (Tactic.FLURRY, Tactic.TWO_HANDS),
    (Tactic.CHARGE, Tactic.DEFENSIVE),
    (Tactic.OPPORTUNITY, Tactic.CHARGE),
    (Tactic.OPPORTUNITY, Tactic.DEFENSIVE),
    (Tactic.OPPORTUNITY, Tactic.COVER),
)
_MOST_EXPERTISE = 5
_MOST_ON_TRUST = 20  # For a sheet with no base attack.


class Offered(NamedTuple):
    """Each would be accepted by itself."""

    tactics: tuple[Tactic, ...]
    power: int
    expertise: int


def offered(table: Table, attacker: Character, action: Action) -> Offered:
    def fits(situation: Situation) -> bool:
        try:
            refuse_unless_they_fit(attacker, action, situation)
            applied(attacker, action, situation)
        except Refusal:
            return False
        return not able.why_not_so(table, attacker, action, situation)

    if able.why_not(table, attacker, action.kind):
        return Offered((), 0, 0)
    return Offered(
        tuple(each for each in Tactic if fits(Situation(tactics=(each,)))),
        _base_attack(attacker) * fits(Situation(power=1)),
        min(_MOST_EXPERTISE, _base_attack(attacker)) * fits(Situation(expertise=1)),
    )


def refuse_unless_they_fit(attacker: Character, action: Action, situation: Situation) -> None:
    chosen = situation.tactics
    if not (chosen or situation.power or situation.expertise):
        return
    attack = action.attack_rolls[0].attack
    if not attack.bonuses:
        raise Refusal(f"{action.name} makes no attack roll. Leave out power and tactics.")
    for one, other in _AT_ODDS:
        if one in chosen and other in chosen:
            raise Refusal(f"The tactics {one} and {other} do not go together. Choose one.")
    if situation.power:
        _unless_traded(attacker, attack, stances.POWER_ATTACK, situation.power, _base_attack(attacker))
    if situation.expertise:
        most = min(_MOST_EXPERTISE, _base_attack(attacker))
        _unless_traded(attacker, attack, stances.EXPERTISE, situation.expertise, most)
    for tactic in chosen:
        _unless_it_fits(attacker, action, tactic)


def applied(attacker: Character, action: Action, situation: Situation) -> Action:
    """Whatever else the action does follows its swings."""
    rolls, chosen = [_as_wielded(attacker, each) for each in action.attack_rolls], situation.tactics
    if not (rolls and rolls[0].attack.bonuses):
        return action
    first = next(index for index, each in enumerate(action.steps) if isinstance(each, AttackRoll))
    if Tactic.TWO_HANDS in chosen:
        name = rolls[0].attack.name
        rolls = [extra_attacks.gripped(attacker, r, 3, "Two hands") if r.attack.name == name else r for r in rolls]
    if Tactic.TWO_WEAPONS in chosen:
        rolls = [_as_wielded(attacker, each) for each in extra_attacks.two_weapons(attacker, rolls, situation.weapon)]
    if Tactic.FLURRY in chosen:
        rolls = extra_attacks.flurry(attacker, rolls)
    if Tactic.RAPID_SHOT in chosen:
        rolls = extra_attacks.rapid_shot(rolls)
    if action.kind is ActionKind.FULL_ATTACK:
        rolls = extra_attacks.hastened(attacker, rolls)
    rolls = [_with_tactics(attacker, each, situation) if each.attack.bonuses else each for each in rolls]
    if Tactic.SMITE in chosen:
        smite = smiting.next_of(attacker)
        rolls[0] = replace(rolls[0], added=rolls[0].added + smite.bonuses)
        action = replace(action, costs=(*action.costs, smite.cost))
    steps = (
        *action.steps[:first],
        *rolls,
        *(each for each in action.steps[first:] if not isinstance(each, AttackRoll)),
    )
    if len(steps) > limits.SWINGS:
        raise Refusal(f"That is past the limit of {limits.SWINGS} attacks at once.")
    return replace(action, steps=steps)


def declared(attacker: Character, rolls: Sequence[AttackRoll], situation: Situation) -> tuple[Bonus, ...]:
    """What tactics add to the swings and to AC, with each figure once."""
    found: dict[Bonus, None] = {}
    for roll in rolls:
        sums: dict[Bonus, int] = {}
        for each in roll.added:
            sums[replace(each, amount=0)] = sums.get(replace(each, amount=0), 0) + each.amount
        found |= dict.fromkeys(replace(each, amount=amount) for each, amount in sums.items())
    for effect in stances.taken(attacker, situation):
        found |= dict.fromkeys(replace(each, source=effect.name) for each in effect.modifiers if each.stat is Stat.AC)
    return tuple(found)


def _base_attack(attacker: Character) -> int:
    base = base_attack.of(attacker)
    return _MOST_ON_TRUST if base is None else max(0, min(base, limits.BONUS))


def _unless_they_have(attacker: Character, feat: str) -> None:
    if not feats.may_use(attacker, feat):
        raise Refusal(f"{attacker.name} lacks the feat {feat}. /character edit sets feats.")


def _unless_traded(attacker: Character, attack: Attack, feat: str, amount: int, most: int) -> None:
    _unless_they_have(attacker, feat)
    if attack.ranged:
        raise Refusal(f"{feat} is for melee, and {attack.name} is a ranged attack.")
    if amount > most:
        limit = f"and never past {_MOST_EXPERTISE}" if feat == stances.EXPERTISE else "at most"
        raise Refusal(f"{feat} takes their base attack bonus {limit}. For {attacker.name} that is {most}.")


def _unless_it_fits(attacker: Character, action: Action, tactic: Tactic) -> None:
    attack, full = action.attack_rolls[0].attack, action.kind is ActionKind.FULL_ATTACK
    arm, title = armory.arm_named(attack.name), tactic.capitalize()
    if tactic in (_IN_MELEE if attack.ranged else _AT_RANGE):
        meant, used = ("melee", "ranged") if attack.ranged else ("ranged", "melee")
        raise Refusal(f"{title} is for {meant} attacks, and {attack.name} is a {used} attack.")
    if tactic in _FEATS:
        _unless_they_have(attacker, _FEATS[tactic])
    if tactic in OF_A_FULL_ATTACK and not full:
        raise Refusal(f"{title} needs a full attack. Set full.")
    if action.kind is ActionKind.COUP_DE_GRACE and tactic not in (Tactic.SMITE, Tactic.TWO_HANDS, Tactic.POINT_BLANK):
        raise Refusal(f"A coup de grace cannot be made with {tactic}.")
    alone = all(each.attack.name == attack.name for each in action.attack_rolls)
    shield = worn.outfit(attacker).shield
    shielded = shield is not None and "buckler" not in shield.kind.lower()
    match tactic:
        case Tactic.CHARGE if full and not special_attacks.pounces(attacker):
            raise Refusal("A charge ends in one attack, but for those who pounce. Leave out full.")
        case Tactic.OPPORTUNITY if full:
            raise Refusal("An attack of opportunity is one attack. Leave out full.")
        case Tactic.RAPID_SHOT if _is_slow_to_load(attacker, arm.counts_as):
            raise Refusal(f"{attack.name} is too slow to load for a rapid shot.")
        case Tactic.FLURRY if not classes.has_feature(attacker, extra_attacks.FLURRY):
            raise Refusal(f"A flurry of blows takes a monk with no armor or shield, and {attacker.name} is not one.")
        case Tactic.FLURRY if arm.counts_as not in extra_attacks.MONK_WEAPONS or not alone:
            raise Refusal(f"A flurry takes an unarmed strike or a monk's weapon, and {action.name} is neither.")
        case Tactic.FLURRY if "flurry" in attack.name.lower():
            raise Refusal(f"The line of {attack.name} has the flurry in it already. Leave out that tactic.")
        case Tactic.TWO_WEAPONS if not alone:
            raise Refusal(f"The line of {action.name} has its weapons in it already. Leave out two weapons.")
        case Tactic.TWO_WEAPONS if (attack.two_handed and not arm.double) or weapon_lines.is_natural(arm):
            raise Refusal(f"{attack.name} cannot be paired with a weapon in the off hand.")
        case Tactic.TWO_HANDS if arm.light or arm.natural or arm.counts_as == "rapier":
            raise Refusal(f"{attack.name} gains nothing from a second hand.")
        case Tactic.TWO_HANDS | Tactic.TWO_WEAPONS if shielded and "shield" not in attack.name.lower():
            raise Refusal(f"{attacker.name}'s other hand holds a shield. Put it away first.")


def _as_wielded(attacker: Character, roll: AttackRoll) -> AttackRoll:
    """Nothing doubles a threat range twice, and an untrained fist only bruises."""
    attack, arm = roll.attack, armory.arm_named(roll.attack.name)
    if weapon_lines.is_unarmed(arm) and not feats.may_use(attacker, "Improved Unarmed Strike"):
        return replace(roll, attack=replace(attack, nonlethal=True))
    keen = any(Flag.KEEN in each.flags and each.weapon in ("", attack.name) for each in attacker.effects)
    if not keen or (attack.damage and attack.damage.kind == "bludgeoning"):
        return roll
    doubled = armory.doubled_threat(arm.threat if arm.listed else max(attack.threat, 18))
    return replace(roll, attack=replace(attack, threat=min(attack.threat, doubled)))


def _with_tactics(attacker: Character, roll: AttackRoll, situation: Situation) -> AttackRoll:
    attack, chosen = roll.attack, situation.tactics
    power = stances.power_now(attacker) if situation.power is None else situation.power
    if not attack.ranged and (power or stances.power_now(attacker)):
        roll = extra_attacks.with_added(roll, stances.POWER_ATTACK, -power, power * _share_of_power(attack))
    precise = feats.has_feat(attacker, "Precise Shot")
    for source, counts, to_hit, damage in (
        (stances.EXPERTISE, bool(situation.expertise), -situation.expertise, 0),
        (stances.DEFENSIVE, Tactic.DEFENSIVE in chosen, -4, 0),
        (stances.CHARGE, Tactic.CHARGE in chosen and not attack.ranged, 2, 0),
        ("Point Blank Shot", Tactic.POINT_BLANK in chosen and attack.ranged, 1, 1),
        (
            "Precise Shot" if precise else "Into melee",
            Tactic.INTO_MELEE in chosen and attack.ranged,
            0 if precise else -4,
            0,
        ),
    ):
        roll = extra_attacks.with_added(roll, source, to_hit, damage) if counts else roll
    if Tactic.FLANKING in chosen and not attack.ranged:
        roll = replace(roll, added=(*roll.added, Bonus(Stat.ATTACK, 2, BonusType.FLANKING, attack_figures.FLANKING)))
    return roll


def _share_of_power(attack: Attack) -> int:
    arm = armory.arm_named(attack.name)
    return 1 if arm.natural else 2 if attack.two_handed else 0 if attack.light or arm.light else 1


def _is_slow_to_load(attacker: Character, weapon: str) -> bool:
    if weapon in ("light crossbow", "hand crossbow", "crossbow"):
        return not feats.may_use(attacker, "Rapid Reload")
    return weapon in ("heavy crossbow", "sling", "net")

"""What a monster's powers add to its attacks: grabs, paralysis, pounces, rakes and the like."""

from collections.abc import Iterator

from bot.core import kinds, limits
from bot.core.value import replace
from bot.model.action import (
    Action,
    ActionKind,
    AttackRoll,
    Check,
    Damage,
    Fact,
    If,
    Note,
    SavingThrow,
    Step,
    Steps,
    every_step,
)
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.effect_template import Flag
from bot.model.health import InjuryState
from bot.model.stats import CHECK_OF, SAVES, Stat
from bot.model.use import Situation, Tactic
from bot.model.weapon import Attack, DamageDice
from bot.parse.attacks import parts
from bot.rules.actions import building, facts
from bot.rules.actions.run import kinds_in
from bot.rules.powers.monsters import hydra, innate
from bot.srd.powers import Power


def added_to(action: Action, attacker: Character, situation: Situation) -> Action:
    if not innate.of(attacker) or not action.attack_rolls:
        return action
    if innate.is_a_breath(action.attack_rolls[0].attack):
        return _breathed(action, attacker)
    if Tactic.CHARGE in situation.tactics and action.kind is not ActionKind.COUP_DE_GRACE:
        action = _charging(action, attacker)
    if innate.of(attacker, "heads") and action.kind is not ActionKind.COUP_DE_GRACE:
        action = hydra.with_every_head(action, attacker)
    for power in innate.of(attacker, "volley") if action.kind is ActionKind.ATTACK else ():
        if innate.rides_on(power, action.attack_rolls[0].attack):
            action = replace(action, steps=action.steps * int(power.does))
    steps = (_with_riders(each, attacker) if isinstance(each, AttackRoll) else each for each in action.steps)
    return replace(action, steps=tuple(steps))


def pounces(attacker: Character) -> bool:
    return bool(innate.of(attacker, "pounce"))


def rakes(attacker: Character) -> Iterator[AttackRoll]:
    """They count as whatever its other natural weapons do against damage reduction."""
    qualities = next((each.qualities for each in innate.strikes(attacker) if "claw" in each.name.lower()), ())
    for power in innate.of(attacker, "rake"):
        count, bonus, damage = power.does.split()
        dealt = _dice(damage, kinds.of_forms(("slashing", "piercing")))
        rake = Attack(name="Rake", bonuses=(int(bonus),), damage=dealt, qualities=qualities)
        yield from [AttackRoll(rake)] * int(count)


def as_a_rider(power: Power, made: Action) -> Action:
    return Action(power.name, _unless_the_sheet_lacks_it(power, made.steps), made.descriptors)


def _dice(written: str, kind: str) -> DamageDice:
    amount = parts.amount(written)
    assert amount
    return replace(amount[0], kind=kind)


def _breathed(action: Action, attacker: Character) -> Action:
    """A row with a line of its own takes the place of the printed damage."""
    for power in innate.of(attacker, "breath")[:1]:
        roll = action.attack_rolls[0]
        attack = replace(roll.attack, riders=roll.attack.riders + (power.left,) * bool(power.left))
        hit = innate.action(power, attacker).steps if power.does else roll.hit
        attack = replace(attack, damage=None, save=None) if power.does else attack
        return replace(action, steps=(replace(roll, attack=attack, hit=hit),), costs=innate.costs(power))
    return action


def _charging(action: Action, attacker: Character) -> Action:
    for power in innate.of(attacker, "charge"):
        horns = next((each for each in innate.strikes(attacker) if innate.rides_on(power, each) and each.damage), None)
        if horns and horns.damage and action.kind is ActionKind.ATTACK:
            *bonus, damage = power.does.split()
            bonuses = (int(bonus[0]),) if bonus else horns.bonuses[:1]
            horns = replace(horns, count=1, bonuses=bonuses, damage=_dice(damage, horns.damage.kind))
            return replace(action, name=horns.name, steps=(AttackRoll(horns),))
    hampered = attacker.has_flag(Flag.NO_FULL_ATTACK) or attacker.health.condition is not InjuryState.HEALTHY
    if not pounces(attacker) or hampered or action.attack_rolls[0].attack.ranged:
        return action
    weapon = next((each for each in attacker.weapons if each.name == action.name), None)
    if weapon and action.kind is ActionKind.ATTACK:
        action = building.attack(weapon, ActionKind.FULL_ATTACK)
    return replace(action, kind=ActionKind.FULL_ATTACK, steps=(*action.steps, *rakes(attacker)))


def _with_riders(roll: AttackRoll, attacker: Character) -> AttackRoll:
    attack, hit = roll.attack, roll.hit
    riding = [each for each in innate.of(attacker, "hit") if innate.rides_on(each, attack)]
    for power in (each for each in riding if each.does):
        made = innate.action(power, attacker, strike=attack)
        attack, hit = _without_its_losses(attack, made), (*hit, as_a_rider(power, made))
    riders = [each for each in attack.riders if not any(_covers(power, attacker, each) for power in riding)]
    riders += [each.left for each in riding if each.left]
    extra = attack.extra
    if attack.bonuses and not any(each.kind == kinds.SNEAK for each in extra):
        extra += tuple(_dice(each.does, kinds.SNEAK) for each in innate.of(attacker, "sneak"))
    attack = replace(attack, extra=extra[: limits.PARTS], riders=tuple(riders[: limits.RIDERS]))
    return replace(roll, attack=attack, hit=hit)


def _covers(power: Power, attacker: Character, rider: str) -> bool:
    """Whether the power applies what the printed line only names, such as "plus paralysis"."""
    word = rider.lower().partition(" (")[0]
    return word in f"{power.name} {innate.line(power, attacker)}".lower() or (word == "grab" and "grab" in power.does)


def _without_its_losses(attack: Attack, made: Action) -> Attack:
    """A wraith's printed line has its drain with no save. The power deals that instead, after the save."""
    if Immunity.DISEASE in made.descriptors:
        return attack
    dealt = {kind for each in every_step(made.steps) if isinstance(each, Damage) for kind in kinds_in(each.amount)}
    return replace(attack, extra=tuple(p for p in attack.extra if not (p.kind in dealt and p.kind in kinds.LOSSES)))


def _unless_the_sheet_lacks_it(power: Power, steps: Steps) -> Steps:
    """A sheet that lacks a figure does not stop the attack. The card leaves that roll to the table."""

    def guarded(step: Step) -> Step:
        step = step.mapped(lambda inner: _unless_the_sheet_lacks_it(power, inner))
        if isinstance(step, SavingThrow) and step.stat is not Stat.FORT:
            wanted, roll = (step.stat,), f"{SAVES[step.stat]} save (DC {step.dc})"
            return _guard(power, step, wanted, roll)
        if isinstance(step, Check) and step.against:
            bonus = "" if step.stated is None else f" (against {step.stated:+})"
            checks = tuple(CHECK_OF.get(each, each) for each in step.against)
            return _guard(power, step, checks, f"{checks[0].removesuffix('_check').capitalize()} check{bonus}")
        return step

    return tuple(map(guarded, steps))


def _guard(power: Power, step: Step, any_of: tuple[Stat, ...], roll: str) -> If:
    note = Note(f"{power.name.lower()} calls for a {roll}, which their sheet lacks"[: limits.LABEL_LENGTH])
    return If(tuple((Fact(facts.KNOWS + each),) for each in any_of), (step,), (note,))

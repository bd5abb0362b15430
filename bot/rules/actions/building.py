"""Actions from what a sheet or a command says. These only build data: `perform` runs it."""

from collections.abc import Sequence

from bot.core import limits
from bot.core.dice import Expression
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind, AttackRoll, Damage, SavingThrow, Steps
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.stats import SaveKind
from bot.model.use import Situation, Tactic, Use, User
from bot.model.weapon import Attack, SaveForHalf, Weapon
from bot.rules.actions import attack_figures, poisoning, tactics
from bot.rules.combat import openings
from bot.rules.powers.items import weapon_properties
from bot.rules.powers.monsters import special_attacks


def attack(weapon: Weapon, kind: ActionKind = ActionKind.ATTACK) -> Action:
    """Highest bonus first within each strike, and the strikes as the line has them."""
    full = kind is ActionKind.FULL_ATTACK
    rolls = [
        _attack_roll(strike, index)
        for strike in (weapon.routine if full or weapon.single is None else (weapon.single,))
        for index in range(len(strike.bonuses) or 1)
        for _ in range(strike.count)
    ]
    if len(rolls) > limits.SWINGS and full:
        raise Refusal(f"That is past the limit of {limits.SWINGS} attacks at once.")
    return Action(weapon.name, tuple(rolls if full else rolls[:1]), kind=kind)


def swings(attacker: Character, action: Action, situation: Situation) -> Action:
    """With all that their nature, their tactics and the weapon itself add to it."""
    tactics.refuse_unless_they_fit(attacker, action, situation)
    action = tactics.applied(attacker, special_attacks.added_to(action, attacker, situation), situation)
    return weapon_properties.added_to(action, attacker, situation)


def attack_by(attacker: Character, action: Action, targets: Sequence[int], user: User, situation: Situation) -> Use:
    """A breath or a swarm makes no attack roll, and has one roll of damage for all whom it reaches."""
    action = openings.with_what_they_hold(swings(attacker, action, situation), attacker)
    first, *others = action.attack_rolls
    if not (others or first.attack.bonuses or action.kind is ActionKind.COUP_DE_GRACE):
        dice = attack_figures.damage(
            attacker, first, situation, attack_figures.TargetDefense(), critical=False
        ).expression
        wound = (attack_figures.as_a_step(first.attack, situation, dice),) if dice else ()
        action = replace(action, steps=(*wound, *first.hit), riders=first.attack.riders)
    situation = replace(situation, weapon=None)  # It named the off hand.
    return Use(action, tuple(targets), user, attacker.id, situation, who(attacker), secret=attacker.npc)


def trap(action: Action, targets: Sequence[int], user: User, situation: Situation) -> Use:
    """An attack from nobody."""
    if situation.power or situation.expertise or set(situation.tactics) - {Tactic.COVER}:
        raise Refusal("A trap has no tactics, though its target may have cover.")
    if action.attack_rolls[0].attack.bonuses and len(targets) > 1:
        raise Refusal("A trap that makes an attack roll takes one target at a time. Name one.")
    use = attack_by(attack_figures.NOBODY, action, targets, user, situation)
    steps = (Action("", use.action.steps),) if use.action.attack_rolls else use.action.steps
    return replace(use, action=Action(action.name, steps, ("trap",)), actor=None, source=action.name)


def damage(
    hits: Sequence[Expression], save: SaveForHalf | None = None, *, nonlethal: bool = False, ignore_dr: bool = False
) -> Action:
    steps: Steps = tuple(Damage(each, nonlethal=nonlethal, ignore_dr=ignore_dr) for each in hits)
    return Action("", (SavingThrow(save.stat, save.dc, SaveKind.FOR_HALF, steps),) if save else steps)


def _attack_roll(strike: Attack, index: int) -> AttackRoll:
    one = replace(strike, count=1, bonuses=strike.bonuses[index : index + 1], poison=None)
    return AttackRoll(one, (poisoning.poison(strike.poison),) if strike.poison else ())

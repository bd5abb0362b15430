"""Actions from what a sheet or a command says. These only build data: `perform` runs it."""

from collections.abc import Sequence

from bot.core import limits
from bot.core.dice import Expression
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import (
    Action,
    ActionKind,
    ApplyEffect,
    AttackRoll,
    Damage,
    Later,
    Note,
    SavingThrow,
    Situation,
    Special,
    Step,
    Steps,
    Use,
    User,
)
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.effect_template import ROUNDS_IN, EffectTemplate, Flag
from bot.model.events.base import who
from bot.model.stats import SaveKind, Stat
from bot.model.weapon import Affliction, Attack, Poison, PoisonDamage, SaveForHalf, Weapon
from bot.rules.actions import attack_figures

_MINUTE = ROUNDS_IN["minute"]
_HELD = (Flag.NO_DEX, Flag.HELPLESS, Flag.NO_ACTIONS)
_AFFLICTIONS = {
    Affliction.UNCONSCIOUS: ((*_HELD, Flag.UNCONSCIOUS), ()),
    Affliction.ASLEEP: ((*_HELD, Flag.UNCONSCIOUS), (Immunity.SLEEP,)),
    Affliction.PARALYZED: (_HELD, (Immunity.PARALYSIS,)),
}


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


def attack_by(attacker: Character, action: Action, targets: Sequence[int], user: User, situation: Situation) -> Use:
    """A breath or a swarm makes no attack roll, and has one roll of damage for all whom it reaches."""
    first, *others = action.attack_rolls
    if not (others or first.attack.bonuses or action.kind is ActionKind.COUP_DE_GRACE):
        dice = attack_figures.damage(
            attacker, first.attack, situation, attack_figures.TargetDefense(), critical=False
        ).expression
        wound = (attack_figures.as_a_step(first.attack, situation, dice),) if dice else ()
        action = replace(action, steps=(*wound, *first.hit), riders=first.attack.riders)
    return Use(action, tuple(targets), user, attacker.id, situation, who(attacker), secret=attacker.npc)


def damage(
    hits: Sequence[Expression], save: SaveForHalf | None = None, *, nonlethal: bool = False, ignore_dr: bool = False
) -> Action:
    steps: Steps = tuple(Damage(each, nonlethal=nonlethal, ignore_dr=ignore_dr) for each in hits)
    return Action("", (SavingThrow(save.stat, save.dc, SaveKind.FOR_HALF, steps),) if save else steps)


def poison(dose: Poison) -> Action:
    """A save at once, and a second a minute later, whatever the first did."""
    steps: Steps = (SavingThrow(Stat.FORT, dose.dc, fail=_stage(dose.initial)),)
    if dose.secondary != PoisonDamage():
        steps += (Later(_MINUTE, (SavingThrow(Stat.FORT, dose.dc, SaveKind.SECOND, _stage(dose.secondary)),)),)
    return Action(dose.name, steps, (Immunity.POISON,))


def _attack_roll(strike: Attack, index: int) -> AttackRoll:
    one = replace(strike, count=1, bonuses=strike.bonuses[index : index + 1], poison=None)
    return AttackRoll(one, (poison(strike.poison),) if strike.poison else ())


def _stage(stage: PoisonDamage) -> Steps:
    steps: list[Step] = [Damage(tuple(term for part in stage.parts for term in part.expression))] * bool(stage.parts)
    if stage.affliction in _AFFLICTIONS:
        flags, descriptors = _AFFLICTIONS[stage.affliction]
        effect = EffectTemplate(name=stage.affliction.capitalize(), flags=flags, public=True)
        steps.append(
            Action(effect.name, (ApplyEffect(effect, rolled_rounds=stage.lasts, rounds_each=stage.unit),), descriptors)
        )
    elif stage.affliction:
        steps.append(Special("death" if stage.affliction is Affliction.DEATH else "half con"))
    return (*steps, Note(stage.note)) if stage.note else tuple(steps)

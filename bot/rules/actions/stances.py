"""What a tactic leaves on an attacker until their next turn."""

from bot.core import limits
from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.stats import Bonus, BonusType, Stat, When
from bot.model.use import Situation, Tactic
from bot.rules.actions import extra_attacks
from bot.rules.effects import applying
from bot.rules.play import Play

POWER_ATTACK, EXPERTISE, CHARGE, DEFENSIVE = "Power Attack", "Combat Expertise", "Charge", "Fighting defensively"


def power_now(attacker: Character) -> int:
    held = (each for effect in attacker.effects if effect.name == POWER_ATTACK for each in effect.modifiers)
    return max([0, *(-each.amount for each in held if each.stat is Stat.ATTACK)])


def taken(attacker: Character, situation: Situation) -> list[Effect]:
    found = []
    if situation.power:
        found.append(Effect(name=POWER_ATTACK, modifiers=(Bonus(Stat.ATTACK, -situation.power, when=When.MELEE),)))
    if amount := situation.expertise:
        found.append(Effect(name=EXPERTISE, modifiers=(Bonus(Stat.ATTACK, -amount), _dodge(amount))))
    if Tactic.DEFENSIVE in situation.tactics:
        defensive = Effect(name=DEFENSIVE, modifiers=(Bonus(Stat.ATTACK, -4), _dodge(2)), family="defense")
        found.append(applying.with_tumbling(attacker, defensive))
    if Tactic.CHARGE in situation.tactics:
        found.append(Effect(name=CHARGE, modifiers=(Bonus(Stat.AC, -2),)))
    if Tactic.FLURRY in situation.tactics and (penalty := extra_attacks.flurry_penalty(attacker)):
        found.append(Effect(name=extra_attacks.FLURRY, modifiers=(Bonus(Stat.ATTACK, penalty),)))
    return found


def take(play: Play, attacker: Character, situation: Situation) -> Character:
    """Outside a fight there is no next turn to wait for, so nothing stays."""
    if situation.power is not None:
        attacker = replace(attacker, power_attack=situation.power)
    entry, fresh = play.table.initiative_of(attacker), taken(attacker, situation)
    renewed = {each.name for each in fresh} | ({POWER_ATTACK} if situation.power == 0 else set())
    if entry is None or not renewed:
        return attacker
    kept = tuple(each for each in attacker.effects if each.name not in renewed)
    timed = (
        replace(each, rounds=1, since_round=entry.acted_round, since_entry=entry.id, public=not attacker.npc)
        for each in fresh
    )
    return replace(attacker, effects=(*kept, *timed)[: limits.EFFECTS])


def after_a_swing(attacker: Character) -> Character:
    """A charge that was added as an effect has its bonus on one attack."""
    for effect in (each for each in attacker.effects if each.name == CHARGE):
        lasting = tuple(each for each in effect.modifiers if each.stat is not Stat.ATTACK)
        attacker = attacker.with_effect(effect, replace(effect, modifiers=lasting))
    return attacker


def _dodge(amount: int) -> Bonus:
    return Bonus(Stat.AC, amount, BonusType.DODGE)

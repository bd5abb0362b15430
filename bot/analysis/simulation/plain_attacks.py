"""The commonest turn by a short cut: weapon blows that bring only damage, between two who are under no effect.

The figures for each pair are worked out once, and nothing is written for a card. It rolls the same dice in the same
order as `perform`, so a test can play whole fights both ways and compare them.
"""

from functools import lru_cache
from typing import NamedTuple

from bot.analysis.odds import plain_blows
from bot.core import dice
from bot.core.dice import Expression, Hit
from bot.model.action import AttackRoll, Damage, Steps
from bot.model.character import Character
from bot.model.defenses import Trait
from bot.model.die import Die
from bot.model.events.attack import AttackRolled, Result
from bot.model.events.base import who
from bot.model.settings import Settings
from bot.model.use import Use
from bot.rules.actions import attack_figures, attack_roll, full_attack
from bot.rules.actions.run import Run
from bot.rules.damage import defenses, protections, taking
from bot.rules.damage.defenses import DamageTaken
from bot.rules.injury import saves, systems
from bot.rules.play import Play, is_flat_footed
from bot.rules.powers.monsters import innate
from bot.rules.stats.cache_keys import sheet_of

_PAIRS_REMEMBERED = 2_048
_NEVER = 21


class _Swing(NamedTuple):
    hitting: frozenset[int]  # Faces of the d20.
    threat: int
    damage: dict[Result, Expression]
    told: dict[Result, AttackRolled]  # Cleave asks which swing hit last.
    step: Damage
    dealt: dict[tuple[tuple[str, int], ...], DamageTaken]  # By each roll of the damage so far.


def made(play: Play, use: Use) -> bool:
    """False, with nothing changed, if it is no such attack."""
    if use.actor is None or len(use.targets) != 1 or not use.action.is_an_attack:
        return False
    system, attacker, target = play.system, play.get(use.actor), play.get(use.targets[0])
    if attacker.effects or target.effects or attacker.waiting or target.waiting:
        return False
    if system.has_one_action(attacker) or system.is_helpless(attacker) or system.is_helpless(target):
        return False
    sheets, unready = (sheet_of(attacker), sheet_of(target)), is_flat_footed(play.table, target)
    if not (swings := _swings(play.settings, use, *sheets, unready, system.penalty(attacker))):
        return False
    if not use.resumed and (dodging := attack_roll.dodging(attacker, use)) is not attacker:
        play.put(dodging)

    def swing(run: Run, _steps: Steps) -> None:
        _land(run, swings[-len(run.later) - 1])

    _, last = full_attack.swing_by_swing(run := Run(play, use, target), swing)
    if run.target.dead:
        saves.run(play, run.target, last=last)
    elif run.target is not target:
        play.put(run.target)
    return True


def _land(run: Run, swing: _Swing) -> None:
    play, face, result = run.play, run.play.roll(20), Result.MISS
    if face in swing.hitting:
        confirmed = face >= swing.threat and play.roll(20) in swing.hitting
        result = Result.CRITICAL if confirmed else Result.HIT
    play.emit(swing.told[result])
    if result is Result.MISS:
        return
    parts = tuple(dice.roll(swing.damage[result], play).parts.items())
    if (dealt := swing.dealt.get(parts)) is None:
        hit = Hit(parts, rolled=True, qualities=dice.qualities_in(swing.damage[result]))
        dealt = swing.dealt[parts] = defenses.dealt(play.settings, run.target, hit, swing.step)
    joins = run.target.health.damage > run.began.health.damage
    run.target = taking.suffer(play.system, run.target, dealt, taking.circumstances(run, joins=joins))


@lru_cache(maxsize=_PAIRS_REMEMBERED)
def _swings(
    settings: Settings, use: Use, attacker: Character, target: Character, unready: bool, wounds: int
) -> tuple[_Swing, ...]:
    """None at all, unless every one is plain."""
    steps, system = use.action.steps, systems.system_for(settings)
    if innate.of(attacker, "single") and len(steps) > 1:
        return ()
    reacts = innate.of(target, "mist") or protections.has(target, Trait.INCORPOREAL)
    if reacts or use.action.costs or not plain_blows.is_plain(use.action, attacker, target):
        return ()
    found = []
    for step in steps:
        if not isinstance(step, AttackRoll) or step.hit or step.granted_by == attack_roll.CLEAVE:
            return ()
        attack, situation = step.attack, use.situation
        if attack.ammunition or not attack.bonuses:
            return ()
        against = attack_figures.defense(system, attacker, target, attack, situation, unready=unready)
        damage = {
            each: attack_figures.damage(attacker, step, situation, against, critical=each is Result.CRITICAL).expression
            for each in attack_roll.LANDED
        }
        wound = attack_figures.as_a_step(attack, situation, ())
        if against.ac is None or against.miss_chance or against.fortification or not all(damage.values()):
            return ()
        if not isinstance(wound, Damage) or defenses.is_ignored(target, wound):
            return ()
        bonus = attack_figures.bonus(system, attacker, step, situation, against).value + wounds
        hitting = frozenset(face for face in range(1, 21) if attack_figures.hits(Die(face, bonus), against.ac.value))
        threat = attack.threat if attack_roll.is_worth_confirming(step, against) else _NEVER
        told = {each: AttackRolled(who=who(attacker), strike=attack.name, result=each) for each in Result}
        found.append(_Swing(hitting, threat, damage, told, wound, {}))
    return tuple(found)

"""Carrying out trip, bull rush, disarm, feint and aid another.

Each has a `_sides` function for the two totals. It is also called before any roll, to refuse what cannot be done.
"""

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import (
    ActionKind,
    ApplyEffect,
    AttackRoll,
    Check,
    Note,
    OnActor,
    Special,
    Steps,
)
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.effect_template import EffectTemplate, Flag
from bot.model.events.base import who
from bot.model.events.injury import Unaffected
from bot.model.events.powers import Checked
from bot.model.stats import Bonus, Stat
from bot.model.weapon import Attack
from bot.rules.actions import able, attack_figures, checks, facts, rolling, runner
from bot.rules.actions.run import Run
from bot.rules.combat import dropping, footing, openings
from bot.rules.damage import protections
from bot.rules.injury.systems import InjurySystem
from bot.rules.powers import making
from bot.rules.powers.manoeuvres import held_weapons
from bot.rules.stats import base_attack, creature, feats, figures
from bot.rules.stats.side import Side, Sides

_TRIP = Check(Stat.STR_CHECK, against=(Stat.STR_CHECK, Stat.DEX_CHECK))
_IMPROVED = 4
_AID_DC = 10
_ANIMAL_INTELLIGENCE = 2


def refuse_if_too_large(actor: Character, target: Character, to: str) -> None:
    bodiless = facts.is_a("incorporeal", actor) and not facts.is_a("incorporeal", target)
    if bodiless or facts.is_a("swarm", actor):
        raise Refusal(f"{actor.name} has no body to {to} anyone with.")
    if footing.sizes_larger(target, actor) > 1:
        raise Refusal(f"{target.name} is too large for {actor.name} to {to}: one size larger is the most.")
    if facts.is_a("incorporeal", target) != facts.is_a("incorporeal", actor) or facts.is_a("swarm", target):
        raise Refusal(f"{target.name} has no body for {actor.name} to {to}.")


def trip_sides(system: InjurySystem, actor: Character, target: Character, _step: Special) -> Sides:
    refuse_if_too_large(actor, target, "trip")
    return _tripping(system, actor, target)


def trip(run: Run, step: Special) -> Steps:
    """`word` is the weapon, if there is one."""
    system, prone = run.play.system, making.steps("Prone", "Trip")
    if protections.is_immune(run.target, Immunity.TRIPPING):
        run.play.emit(Unaffected(who(run.target), "Trip", Immunity.TRIPPING))
        return ()
    if rolling.opposed(run, *_tripping(system, run.actor, run.target)) is not None:
        runner.run_steps(run, prone)
        return _free_attack(run, step.word) if feats.has_feat(run.actor, "Improved Trip") else ()
    in_reach = footing.sizes_larger(run.actor, run.target) <= 1 and figures.is_known(run.target, Stat.STR_CHECK)
    if protections.is_immune(run.actor, Immunity.TRIPPING) or not (in_reach and _can_answer(run, step.word)):
        return ()
    runner.run_steps(run, (Note("tries to trip in return"),))
    if rolling.opposed(run, *_tripping(system, run.target, run.actor)) is None:
        return ()
    return (OnActor(prone + (Note("may drop the weapon instead, and stay up"),) * bool(step.word)),)


def _tripping(system: InjurySystem, one: Character, other: Character) -> Sides:
    return rolling.sides(system, one, other, replace(_TRIP, extra=_if_improved(one, "Improved Trip")))


def _free_attack(run: Run, weapon: str) -> Steps:
    attack = held_weapons.in_melee(run.actor, weapon)
    if attack.ranged:
        return ()
    if run.use.situation.ac is not None or not figures.is_known(run.target, Stat.AC):
        return (OnActor((Note("has a free attack, by Improved Trip"),)),)
    run.began = run.target  # So that the attack is against their prone AC.
    return (AttackRoll(replace(attack, count=1, bonuses=attack.bonuses[:1])),)


def bull_rush_sides(system: InjurySystem, actor: Character, target: Character, step: Special) -> Sides:
    refuse_if_too_large(actor, target, "push")
    extra = (
        *_if_improved(actor, "Improved Bull Rush"),
        Bonus(Stat.STR_CHECK, 2 * (step.word == "charge"), source="charge"),
    )
    return rolling.sides(system, actor, target, Check(Stat.STR_CHECK, against=(Stat.STR_CHECK,), extra=extra))


def bull_rush(run: Run, step: Special) -> Steps:
    margin = rolling.opposed(run, *bull_rush_sides(run.play.system, run.actor, run.target, step))
    exposed = making.steps("user: [-2 AC] 1 round", "Charging") if step.word == "charge" else ()
    if margin is None:
        return (Note("stands firm"), *exposed)
    most = 5 + margin // 5 * 5
    if run.actor.npc or run.target.npc:
        # The distance would tell what the NPC rolled. A note's brackets are hidden with its other figures.
        return (Note(f"is pushed back 5 feet, or as far as the GM says if followed ({most} feet at most)"), *exposed)
    return (Note("is pushed back 5 feet" + f", or up to {most} if followed" * (most > 5)), *exposed)


def disarm_sides(system: InjurySystem, actor: Character, target: Character, step: Special) -> Sides:
    return _disarming(system, actor, held_weapons.in_melee(actor, step.word), target, _wielded(target))


def disarm(run: Run, step: Special) -> Steps:
    """`word` is the actor's weapon, if they have named one."""
    system, ours, theirs = run.play.system, held_weapons.in_melee(run.actor, step.word), _wielded(run.target)
    if rolling.opposed(run, *_disarming(system, run.actor, ours, run.target, theirs)) is not None:
        return (_dropped(theirs), *(OnActor((Note("now holds that weapon"),)),) * held_weapons.is_unarmed(ours))
    if feats.has_feat(run.actor, "Improved Disarm") or theirs.ranged or not held_weapons.can_be_dropped(ours):
        return ()
    if not _can_answer(run):
        return ()
    runner.run_steps(run, (Note("tries to disarm in return"),))
    if rolling.opposed(run, *_disarming(system, run.target, theirs, run.actor, ours)) is None:
        return ()
    return (OnActor((_dropped(ours),)),)


def _wielded(target: Character) -> Attack:
    attack = next(filter(held_weapons.can_be_dropped, held_weapons.at_hand(target)), None)
    if attack is None:
        raise Refusal(f"{target.name} holds no weapon that I know of, or none that can be knocked away.")
    return attack


def _disarming(system: InjurySystem, one: Character, ours: Attack, other: Character, theirs: Attack) -> Sides:
    def side(roller: Character, attack: Attack, foe: Character, *more: Bonus) -> Side:
        larger = Bonus(Stat.ATTACK, 4 * max(0, footing.sizes_larger(roller, foe)), source="size")
        grip = Bonus(Stat.ATTACK, held_weapons.disarm_modifier(attack), source="weapon")
        return _attacking(system, roller, attack, larger, grip, *more)

    return side(one, ours, other, *_if_improved(one, "Improved Disarm")), side(other, theirs, one)


def _dropped(attack: Attack) -> ApplyEffect:
    return dropping.dropped(attack, "Disarmed of")


def feint_sides(system: InjurySystem, actor: Character, target: Character, _step: Special) -> Sides:
    if facts.is_a("mindless", target):
        raise Refusal(f"{target.name} has no mind to mislead.")
    dim = (facts.figure("int", target) or 10) <= _ANIMAL_INTELLIGENCE
    strange = creature.type_of(target) not in ("", "humanoid")
    harder = Bonus(Stat.BLUFF, -8 if dim else -4 * strange, source="an animal's mind" if dim else "not humanoid")
    figures.require(target, Stat.BASE_ATTACK)
    wary = Bonus(Stat.SENSE_MOTIVE, base_attack.of(target) or 0, source="base attack")
    return (
        Side(actor, Stat.BLUFF, rolling.total_for(system, actor, Check(Stat.BLUFF, extra=(harder,)), target)),
        Side(target, wary.stat, rolling.total_for(system, target, Check(wary.stat, extra=(wary,)), actor)),
    )


def feint(run: Run, step: Special) -> Steps:
    """It lasts through the actor's next turn."""
    if rolling.opposed(run, *feint_sides(run.play.system, run.actor, run.target, step)) is None:
        return ()
    effect = EffectTemplate(name=making.effect_name("Feinted", run.actor), descriptors=(openings.FEINTED,), rounds=2)
    return (
        ApplyEffect(replace(effect, flags=(Flag.HINDERS,))),
        Note("has no Dex bonus against their next melee attack"),
    )


def aid_side(system: InjurySystem, actor: Character, _target: Character, step: Special) -> Side:
    [given] = step.steps
    assert isinstance(given, ApplyEffect)
    [bonus] = given.effect.modifiers
    if bonus.stat in (Stat.ATTACK, Stat.AC):
        return _attacking(system, actor, held_weapons.in_melee(actor))
    check = Check(bonus.stat, speciality=bonus.only)
    if reason := checks.why_not(system, actor, check):
        raise Refusal(f"{actor.name} {reason}.")
    return Side(actor, bonus.stat, rolling.total_for(system, actor, check))


def aid(run: Run, step: Special) -> Steps:
    side = aid_side(run.play.system, run.actor, run.target, step)
    die = rolling.die_of(run, side)
    helps = attack_figures.hits(die, _AID_DC) if side.stat is Stat.ATTACK else die.total >= _AID_DC
    rolling.tell(run, Checked(who=who(run.actor), stat=side.stat, die=die, dc=_AID_DC, succeeded=helps))
    return step.steps if helps else ()


def _attacking(system: InjurySystem, roller: Character, attack: Attack, *extra: Bonus) -> Side:
    total = system.stat(roller, Stat.ATTACK, attack=attack, stated=attack.bonuses[0], extra=extra)
    return Side(roller, Stat.ATTACK, total)


def _if_improved(character: Character, name: str) -> tuple[Bonus, ...]:
    return (Bonus(Stat.ROLL, _IMPROVED, source=name),) * feats.has_feat(character, name)


def _can_answer(run: Run, weapon: str = "") -> bool:
    thrown = bool(weapon) and held_weapons.in_melee(run.actor, weapon).ranged
    return not (thrown or able.why_not(run.play.table, run.target, ActionKind.ATTACK))

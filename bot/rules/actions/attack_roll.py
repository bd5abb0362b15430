"""The attack roll step: against AC, then any miss chance, then for a threat, and on to the weapon's damage."""

from collections.abc import Sequence

from bot.core import dice
from bot.core.dice import Hit
from bot.core.value import replace
from bot.model.action import ActionKind, AttackRoll, Damage, Moment, SavingThrow, Step, Steps
from bot.model.character import Character
from bot.model.die import Die
from bot.model.effect_template import IMAGES, Flag
from bot.model.events.attack import (
    AcWanted,
    Attacked,
    AttackRolled,
    DamageRoll,
    Declared,
    Result,
    Targeted,
)
from bot.model.events.base import who
from bot.model.health import DueSave
from bot.model.stats import SaveKind, Stat
from bot.model.use import Tactic, Use, Waits
from bot.model.weapon import Attack
from bot.rules.actions import attack_figures, deflecting, paying, sight, stances, tactics
from bot.rules.actions.attack_figures import TargetDefense, WeaponDamage
from bot.rules.actions.run import Run
from bot.rules.combat import openings
from bot.rules.damage import protections, taking, wards
from bot.rules.effects import applying, reactions, removing, triggers
from bot.rules.injury import due_saves, saves
from bot.rules.play import Play, is_flat_footed
from bot.rules.powers.items import absorbing, weapon_properties
from bot.rules.powers.monsters import blows, swallowing
from bot.rules.powers.monsters import reactions as monster_reactions
from bot.rules.stats import classes, feats, figures
from bot.rules.stats.stacking import Breakdown
from bot.rules.treasure import spending

_COUP_DE_GRACE_DC = 10
CLEAVE = "Cleave"
LANDED = (Result.HIT, Result.CRITICAL)


def roll(run: Run, step: AttackRoll) -> Steps:
    play, attack, situation = run.play, step.attack, run.use.situation
    coup, against, first = run.use.action.kind is ActionKind.COUP_DE_GRACE, defense(run, attack), run.targeted is None
    if first and run.use.actor is None:
        play.emit(Attacked(who(_attacker(run)), run.use.action.name))
    _announce(run, _targeted(run, step, against) if _is_rolled(run, attack) else Targeted(who=who(run.target)))
    made, hit, following = to_hit(run, step, against), None, tuple[Step, ...]()
    if made.result in LANDED:
        made, damage, following = landed(run, made, step, against, first=first)
        if expression := damage.expression:
            thrown = dice.roll(expression, play)
            hit = Hit(tuple(thrown.parts.items()), rolled=True, qualities=dice.qualities_in(expression))
            made = replace(
                made, damage=DamageRoll(dice.written(expression), thrown.pools, thrown.total, damage.changes)
            )
    if attack.ammunition:
        spending.shoot(play, run.actor, attack.ammunition)
    play.emit(made)
    if hit and isinstance(wound := attack_figures.as_a_step(attack, situation, hit), SavingThrow):
        following = (wound, *following)
    elif hit and isinstance(wound, Damage):
        dealt = taking.take(run, wound, hit)
        swallowing.cut(run, attack, dealt.lethal)
        if coup and dealt.lethal and not run.target.dead:
            run.target = _with_coup_save(run, dealt.lethal)
        following = following if attack_figures.wounds(attack, dealt) else ()
    return following + afterwards(run, step, made, first=first)


def afterwards(run: Run, step: AttackRoll, made: AttackRolled, *, first: bool) -> Steps:
    """What a swing uses up and sets off, whatever it has dealt."""
    play, attack = run.play, step.attack
    if made.result is Result.IMAGE:
        run.target = wards.worn(play, run.target, protections.wards(run.target, IMAGES)[0], 1)
    deflecting.spend(run, made)
    if first and run.target.effects and not run.target.dead:
        run.target = reactions.to_an_attack(play, run.target)
    if run.actor_if_any is None:
        return ()
    if run.target.effects and _is_rolled(run, attack):
        _close_openings(run, attack)
    if step.die is None:
        _spend(run, step, made.die)
    return _what_effects_add(run, attack) if made.result in LANDED and attack.bonuses and not step.apart else ()


def _is_rolled(run: Run, attack: Attack) -> bool:
    return bool(attack.bonuses) and run.use.action.kind is not ActionKind.COUP_DE_GRACE


def begin(play: Play, use: Use) -> None:
    """What an attack costs its maker, once it has been announced."""
    assert use.actor is not None
    attacker, situation = play.get(use.actor), use.situation
    changes = tactics.declared(attacker, use.action.attack_rolls, situation)
    named = [each.source for each in changes if each.amount or each.source != stances.POWER_ATTACK]
    named += ["Overruled by a GM"] * (situation.overruled and use.user.is_gm)
    named += ["Cover"] * (Tactic.COVER in situation.tactics)
    named += ["Attack of opportunity"] * (Tactic.OPPORTUNITY in situation.tactics)
    if Tactic.TWO_WEAPONS in situation.tactics and not feats.lists_feats(attacker):
        named += ["Two-Weapon Fighting is taken on trust"] * (not feats.has_feat(attacker, "Two-Weapon Fighting"))
    if named:
        play.emit(Declared(who(attacker), tuple(dict.fromkeys(named)), tuple(each for each in changes if each.amount)))
    play.put(stances.take(play, dodging(attacker, use), situation))
    paying.pay(play, use)


def dodging(attacker: Character, use: Use) -> Character:
    """Dodge is against whom they last attacked."""
    dodges = feats.has_feat(attacker, "Dodge") and Tactic.OPPORTUNITY not in use.situation.tactics
    return replace(attacker, dodging=use.targets[0]) if dodges else attacker


def _close_openings(run: Run, attack: Attack) -> None:
    """A feint or a friend's guard does not last for the rest of a full attack."""
    if spent := openings.spent_by(run.actor, run.target, attack):
        run.target = removing.without(run.play, run.target, spent)
        run.began = replace(run.began, effects=tuple(each for each in run.began.effects if each not in spent))


def _attacker(run: Run) -> Character:
    return run.actor_if_any or attack_figures.NOBODY


def _announce(run: Run, targeted: Targeted) -> None:
    """Once, unless the AC changes. What a smite took for granted is no change."""
    if run.targeted is None or replace(run.targeted, taken_as="") != targeted:
        run.play.emit(targeted)
    run.targeted = targeted


def landed(
    run: Run, made: AttackRolled, step: AttackRoll, against: TargetDefense, *, first: bool
) -> tuple[AttackRolled, WeaponDamage, Steps]:
    """The weapon's damage, and what follows it. Of a volley of rays only the first can be a sneak attack."""
    play, attacker, situation = run.play, _attacker(run), run.use.situation
    if run.target.items and (step.attack.extra or run.use.action.is_a_power):
        step = absorbing.without_its_drain(run, step)
    confirmed = made.result is Result.CRITICAL or (made.immune_to_criticals and made.confirmation is not None)
    damage = attack_figures.damage(attacker, step, situation, against, critical=confirmed)
    sneaks = first and not damage.expression
    sneaks = sneaks and attack_figures.with_a_sneak_attack(attacker, run.target, step, against) != step.hit
    at_stake = made.result is Result.CRITICAL or damage.sneak_dice or sneaks
    if at_stake and against.fortification and play.roll(100) <= against.fortification:
        made, sneaks = replace(made, result=Result.HIT, fortified=True), False
        damage = attack_figures.damage(attacker, step, situation, against, critical=confirmed, fortified=True)
    critical = made.result is Result.CRITICAL
    riders = step.attack.riders and blows.untold(run, step.attack.riders)
    made = replace(made, sneak_concealed=damage.sneak_concealed, sneak_dice=damage.sneak_dice, riders=riders)
    if not damage.expression:
        ray = replace(run.use.action, steps=attack_figures.brought_by(step, critical=critical))
        step = replace(step, hit=monster_reactions.to_a_spell(run.target, ray).steps)
        if sneaks:
            step = replace(step, hit=attack_figures.with_a_sneak_attack(attacker, run.target, step, against))
            made = replace(made, sneak_dice=classes.sneak_dice(attacker))
    return made, damage, weapon_properties.following(step, made, against.words)


def _what_effects_add(run: Run, attack: Attack) -> Steps:
    if not attack.ranged and any(triggers.at(Moment.STRUCK, run.target)):
        saves.run(run.play, triggers.set_off(run.play, Moment.STRUCK, run.target, run.actor))
    riding = triggers.at(Moment.HIT, run.actor) if attack.damage else ()
    return tuple(action for effect, action in riding if effect.weapon in ("", attack.name))


def waits_for_the_ac(run: Run) -> bool:
    """If the target's is unknown, every roll is made now, and kept until somebody says what hits."""
    play, action = run.play, run.use.action
    if action.kind is ActionKind.COUP_DE_GRACE or run.use.situation.ac is not None:
        return False
    if figures.is_known(run.target, Stat.AC) and figures.is_known(run.target, Stat.AC, touch=True):
        return False
    defenses = (defense(run, step.attack) for step in action.attack_rolls if step.attack.bonuses)
    if (lacking := next((each for each in defenses if each.ac is None), None)) is None:
        return False
    play.emit(Targeted(who=who(run.target), touch=lacking.touch, denied=lacking.denied))
    pending = run.pending(tuple(_rolled_ahead(run, step) for step in action.steps), Waits.AC)
    play.put(replace(run.actor, pending=(*run.actor.pending, pending)))
    play.emit(AcWanted(who(run.target), lacking.touch))
    return True


def most_faces_used(faces: Sequence[int], steps: Steps) -> int:
    """How many of the entered faces these steps take, if every threat is followed by its confirmation."""
    used = 0
    for step in steps:
        if isinstance(step, AttackRoll) and step.attack.bonuses and step.die is None and used < len(faces):
            used += 2 if faces[used] >= step.attack.threat and attack_figures.can_be_critical(step) else 1
    return used


def defense(run: Run, attack: Attack) -> TargetDefense:
    """The target is as they stood when this attacker began."""
    play, unready = run.play, is_flat_footed(run.play.table, run.began)
    return attack_figures.defense(play.system, _attacker(run), run.began, attack, run.use.situation, unready=unready)


def _targeted(run: Run, step: AttackRoll, against: TargetDefense) -> Targeted:
    targeted = Targeted(who=who(run.target), touch=against.touch, denied=against.denied)
    targeted = replace(targeted, unflankable=against.flanked is False, taken_as=attack_figures.taken_as(step, against))
    if against.ac is None:
        return replace(targeted, given=True)
    stands_in = against.denied is not None and not figures.knows_flat_footed(run.target)
    return replace(targeted, ac=against.ac.value, changes=against.ac.changes, normal_stands_in=stands_in)


def to_hit(run: Run, step: AttackRoll, against: TargetDefense) -> AttackRolled:
    made = AttackRolled(who=who(_attacker(run)), strike=step.attack.name, result=Result.HIT, granted_by=step.granted_by)
    if not _is_rolled(run, step.attack):
        return replace(made, result=Result.CRITICAL) if run.use.action.kind is ActionKind.COUP_DE_GRACE else made
    ac, total = against.ac.value if against.ac else run.use.situation.ac, _bonus(run, step, against)
    assert ac is not None
    die = step.die or _die(run, total)
    made, threat = replace(made, die=die), attack_figures.threatens(die, step.attack)
    threat = threat and attack_figures.can_be_critical(step)
    images = sight.images(_attacker(run), run.target)
    if images and run.play.roll(images + 1) > 1:
        struck = attack_figures.hits(die, attack_figures.image_ac(run.target))
        made = replace(made, result=Result.IMAGE if struck else Result.MISS)
    elif not attack_figures.hits(die, ac):
        made = replace(made, result=Result.MISS)
    elif against.miss_chance:
        made = replace(made, percentile=run.play.roll(100), miss_chance=against.miss_chance)
        if against.miss.rerolled and made.percentile <= against.miss_chance:
            made = replace(made, rerolled=made.percentile, percentile=run.play.roll(100))
        made = replace(made, result=Result.CONCEALED) if made.percentile <= against.miss_chance else made
    if step.attack.ranged and made.result is Result.HIT and not step.apart:
        made = deflecting.tried(run, made, step.attack, off_guard=against.denied is not None)
    if threat and made.result is Result.HIT and is_worth_confirming(step, against):
        made = replace(made, confirmation=(confirmation := step.confirmation or _die(run, total)))
        if not attack_figures.hits(confirmation, ac):
            return made
        return (
            replace(made, result=Result.CRITICAL)
            if against.takes_criticals
            else replace(made, immune_to_criticals=True)
        )
    # A player may have confirmed a threat that came to nothing. That shows as a face too many for the rest.
    if threat and step.die is None and len(run.faces) > most_faces_used(run.faces, run.later):
        made = replace(made, unneeded_face=run.faces.pop(0))
    return replace(made, immune_to_criticals=threat and made.result is Result.HIT)


def is_worth_confirming(step: AttackRoll, against: TargetDefense) -> bool:
    """A burst's dice and the like reach even those who are immune to critical hits."""
    return against.takes_criticals or bool(step.critical) or any(each.on_a_critical for each in step.dice)


def _rolled_ahead(run: Run, step: Step) -> Step:
    if not (isinstance(step, AttackRoll) and step.attack.bonuses):
        return step
    fresh = step.die is None
    if fresh:
        total = _bonus(run, step, defense(run, step.attack))
        die = _die(run, total)
        step = replace(
            step, die=die, confirmation=_die(run, total) if attack_figures.threatens(die, step.attack) else None
        )
    made = AttackRolled(who=who(run.actor), strike=step.attack.name, result=Result.UNKNOWN, granted_by=step.granted_by)
    run.play.emit(replace(made, die=step.die, confirmation=step.confirmation))
    if fresh:
        _spend(run, step, step.die)
    return step


def _bonus(run: Run, step: AttackRoll, against: TargetDefense) -> Breakdown:
    return attack_figures.bonus(run.play.system, _attacker(run), step, run.use.situation, against)


def _die(run: Run, total: Breakdown) -> Die:
    """The player's own faces first, in the order that they were rolled, and then the bot's."""
    return run.play.die(total, run.faces.pop(0) if run.faces else None)


def _spend(run: Run, step: AttackRoll, die: Die | None) -> None:
    """What served only this swing."""
    play, attacker = run.play, run.actor
    if step.granted_by == CLEAVE and play.table.fight and (entry := play.table.initiative_of(attacker)):
        play.put_initiative(replace(entry, cleaved_round=play.table.fight.round))
    if die and attacker.effects:
        attacker = stances.after_a_swing(applying.after_a_roll(play, attacker, die))
        seen = run.use.action.is_an_attack
        play.put(removing.without_flagged(play, attacker, Flag.ENDS_ON_ATTACK) if seen else attacker)


def _with_coup_save(run: Run, dealt: int) -> Character:
    """Where the hit calls for a death save too, the two are one, unrelieved, and any failure kills."""
    dc, due = _COUP_DE_GRACE_DC + dealt, run.target.health.due
    first = next((index for index, check in enumerate(due) if check.kind is SaveKind.DEATH), None)
    if first is None:
        return due_saves.queued(run.target, DueSave(SaveKind.COUP_DE_GRACE, dc, dealt, source=run.source))
    merged = replace(due[first], dc=dc, damage=dealt, any_failure_kills=True)
    return run.target.with_health(due=(*due[:first], merged, *due[first + 1 :]))

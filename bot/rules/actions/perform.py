"""From a use to its result: refusals, leave, the steps on each target, and the saves that those call for."""

from collections.abc import Sequence

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind, Damage, Heal, Pending, SavingThrow, Step, Use, Waits, every_step
from bot.model.character import Character
from bot.model.events.attack import Attacked, AttackRolled, Result, SwingsLeft
from bot.model.events.base import who
from bot.model.events.injury import LeaveAsked, PassedOver, Saved
from bot.model.stats import SaveKind
from bot.rules.actions import attack_roll, available, harm, refusing
from bot.rules.actions.run import Run, dropping, rolled
from bot.rules.actions.runner import run_steps
from bot.rules.combat import arrivals
from bot.rules.effects import applying
from bot.rules.injury import exertion, saves
from bot.rules.play import Play, refuse_unless_targetable, status_of
from bot.rules.stats import weapon_lines

_STEPS_SHOWN = 6


def perform(play: Play, *uses: Use) -> None:
    """Several uses have the same targets, as a band's attacks do."""
    targets = [play.get(each) for each in uses[0].targets]
    refuse_unless_targetable(targets)
    uses = _by_the_able(play, uses)
    for use in uses:
        refusing.unless_possible(play, use, targets)
    asked = [each for each in targets if any(_needs_leave(use, each) for use in uses)]
    free = [each for each in targets if each not in asked]
    if free and (uses := _carried_out(play, uses, free)) == ():
        return
    for target in asked:
        _ask_leave(play, uses, play.get(target.id))


def _carried_out(play: Play, uses: Sequence[Use], targets: Sequence[Character]) -> tuple[Use, ...]:
    """Returns the uses with their figures fixed, or none if owed checks have put them off."""
    if any(_heals(use.action, each) for use in uses for each in targets) and saves.clear_debts(play, targets) is None:
        return ()
    attackers = [play.get(use.actor) for use in uses if use.action.is_an_attack and use.actor is not None]
    if attackers:
        arrivals.reveal_by_attacking(play, attackers, targets)
    if any(use.action.attack_rolls for use in uses):
        _in_turn(play, uses, play.get(targets[0].id))
    else:
        uses = [_on_each(play, use, targets) for use in uses]
    for attacker in attackers if not uses[0].resumed else ():
        if play.system.pays_for_strain(attacker):
            exertion.strain(play, play.get(attacker.id))
    return tuple(replace(use, resumed=True) for use in uses)


def _on_each(play: Play, use: Use, targets: Sequence[Character]) -> Use:
    use = _begun(play, use)
    use = use.with_steps(tuple(_fixed(play, step, secret=use.secret) for step in use.action.steps))
    if use.action.riders and use.actor is not None:
        play.emit(
            AttackRolled(
                who=who(play.get(use.actor)), strike=use.action.name, result=Result.HIT, riders=use.action.riders
            )
        )
    always = any(isinstance(step, Damage | Heal | SavingThrow) for step in use.action.steps)
    for target in play.passing_over_the_dead([play.get(each.id) for each in targets]):
        run = Run(play, use, target)
        run_steps(run, (use.action,))
        if _rolls_it_themselves(run):
            saves.answer(play, run.target, face=next(iter(run.faces), None))
        elif always or status_of(play.table, target) != status_of(play.table, run.target):
            saves.run(play, run.target)
        else:
            play.put(run.target)
    return use


def _in_turn(play: Play, uses: Sequence[Use], target: Character) -> None:
    """Attack after attack. Once the target falls, what is still to come is kept for another."""
    stopped, last = False, None

    def make_saves(run: Run, last: Saved | None) -> Saved | None:
        run.target, last = saves.made_so_far(play, run.target, last=last)
        return last

    for use in uses:
        run = Run(play, _begun(play, use), target)
        if not stopped and attack_roll.waits_for_the_ac(run):
            continue
        left = use.action.steps
        while left and not stopped:
            run.later = left[1:]
            run_steps(run, left[:1])
            last = make_saves(run, last) if attack_roll.checks_each_hit(play.settings) else last
            left, stopped = run.later, attack_roll.is_felled(play.system, target, run.target)
        last = make_saves(run, last)
        stopped, target = stopped or attack_roll.is_felled(play.system, target, run.target), run.target
        if left:
            play.put(replace(run.actor, pending=(*run.actor.pending, run.pending(left, Waits.TARGET))))
            play.emit(SwingsLeft(who(run.actor), len(left), len(run.faces)))
    if target != play.get(target.id):
        saves.run(play, target, last=last)


def _by_the_able(play: Play, uses: Sequence[Use]) -> tuple[Use, ...]:
    """A band's fallen are left out, unless that leaves nobody to say why."""
    if len(uses) == 1 or uses[0].situation.ac is not None:
        return tuple(uses)
    actors = [(use, play.get(use.actor)) for use in uses if use.actor is not None]
    able = tuple(use for use, actor in actors if not available.why_not(play.table, actor, use.action.kind))
    for idle in (actor for use, actor in actors if able and use not in able and not actor.dead):
        play.emit(PassedOver(who(idle), "unable"))
    return able or tuple(uses)


def _begun(play: Play, use: Use) -> Use:
    """An attack is announced, and takes the place of what an earlier one had left."""
    if use.actor is None or not use.action.is_an_attack:
        return use
    attacker, action = play.get(use.actor), use.action
    if use.resumed:
        play.emit(Attacked(who(attacker), action.name, action.kind, resumed=True))
        return use
    name, first = action.name, next((step.attack for step in action.attack_rolls), None)
    if first and action.kind is not ActionKind.FULL_ATTACK and len(first.name) < len(name):
        name = first.name
    left = (each.use for each in attacker.pending if each.waits is not Waits.LEAVE and each.use.actor == attacker.id)
    play.emit(Attacked(who(attacker), name, action.kind, sum(len(each.action.steps) for each in left)))
    attacker = dropping(attacker, Waits.AC, Waits.TARGET)
    if first:
        saved = any(weapon.name == action.name for weapon in weapon_lines.of(attacker))
        attacker = applying.with_weapon_chosen(attacker, first.name)
        attacker = replace(attacker, last_weapon=action.name) if saved else attacker
    play.put(attacker)
    return replace(use, source=who(attacker))


def _fixed(play: Play, step: Step, *, secret: bool) -> Step:
    """What all the targets share is rolled once. What only a failed save brings is rolled for each."""
    match step:
        case Damage() if isinstance(step.amount, tuple):
            return replace(step, amount=rolled(play, step.amount, secret=secret))
        case Heal():
            return replace(step, amounts=tuple(rolled(play, a) if isinstance(a, tuple) else a for a in step.amounts))
        case SavingThrow(kind=SaveKind.FOR_HALF):
            return replace(step, fail=tuple(_fixed(play, each, secret=secret) for each in step.fail))
    return step


def _heals(action: Action, target: Character) -> bool:
    return any(isinstance(s, Damage | Heal) and not harm.may_harm(s, target) for s in every_step(action.steps))


def _rolls_it_themselves(run: Run) -> bool:
    """A plain save never waits for the player who asked for it, nor for a die that was entered."""
    due = run.target.health.due
    mine = run.target.owner is not None and run.target.owner == run.use.user.id
    return bool(due) and due[0].kind is SaveKind.PLAIN and (mine or bool(run.faces))


def _needs_leave(use: Use, target: Character) -> bool:
    fair_game = target.dead or (target.npc and target.owner is None)
    return not (fair_game or use.allowed or use.user.speaks_for(target.owner)) and harm.may_harm(use.action, target)


def _ask_leave(play: Play, uses: Sequence[Use], target: Character) -> None:
    """It holds nobody up. A member's new request takes the place of their last."""
    kept = [each for each in target.pending if each.waits is not Waits.LEAVE or each.use.user.id != uses[0].user.id]
    for use in uses:
        situation = replace(use.situation, saved=(target.id,) * (target.id in use.situation.saved))
        kept.append(Pending(replace(use, targets=(target.id,), situation=situation), Waits.LEAVE, play.stamp))
        shown = replace(use.action, steps=() if use.secret else use.action.steps[:_STEPS_SHOWN], riders=())
        play.emit(LeaveAsked(who(target), shown, use.source))
    if len(kept) >= limits.PENDING - 1:  # An attack and its unused hits always have room.
        raise Refusal(f"{target.name}'s player has too many requests to answer already.")
    play.put(replace(target, pending=tuple(kept)))

"""From a use to its result: refusals, leave, the steps on each target, and the saves that those call for."""

from collections.abc import Sequence

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind, AttackRoll, Damage, Heal, OnActor, Reach, SavingThrow, every_step
from bot.model.character import Character, LastAttack
from bot.model.effect_template import Flag
from bot.model.events import of_kind
from bot.model.events.attack import Attacked, AttackRolled, Result
from bot.model.events.base import who
from bot.model.events.injury import Healed, LeaveAsked, PassedOver, Struck, Unaffected
from bot.model.events.powers import Supposed, Used
from bot.model.events.table import DiceRolled
from bot.model.stats import SaveKind
from bot.model.use import Pending, Use, Waits
from bot.rules.actions import able, aiming, attack_figures, attack_roll, full_attack, harm, paying, refusing, special
from bot.rules.actions.run import Run, dropping
from bot.rules.actions.runner import keep, run_steps
from bot.rules.combat import arrivals
from bot.rules.damage import protections
from bot.rules.effects import applying, removing
from bot.rules.injury import exertion, saves
from bot.rules.magic import concentration, foiling, held_charge
from bot.rules.play import Play
from bot.rules.powers.items import absorbing, mishaps
from bot.rules.stats import weapon_lines

_STEPS_SHOWN = 6


def perform(play: Play, *uses: Use) -> None:
    """Several uses have the same targets, as a band's attacks do."""
    uses = _by_the_able(play, [aiming.with_its_targets(play.table, use) for use in uses])
    targets = [play.get(each) for each in uses[0].targets]
    for use in uses:
        refusing.unless_possible(play, use, targets)
        special.refuse_if_impossible(play, use, targets)
        arrivals.refuse_if_nothing_can_come(play, use)
    asked = [each for each in targets if any(needs_leave(play, use, each) for use in uses)]
    free = [each for each in targets if each not in asked]
    if free or not targets:
        uses = _carried_out(play, uses, free)
    else:
        paying.refuse_unless_affordable(play, uses[0])
    for target in asked if uses else ():
        ask_leave(play, uses, play.get(target.id))


def _carried_out(play: Play, uses: Sequence[Use], targets: Sequence[Character]) -> tuple[Use, ...]:
    """Returns the uses with their figures fixed, or none if owed checks have put them off or they came to nothing."""
    if any(_heals(use.action, each) for use in uses for each in targets) and saves.clear_debts(play, targets) is None:
        return ()
    actors = [play.get(use.actor) for use in uses if use.action.kind is not ActionKind.OTHER and use.actor is not None]
    hostile = uses[0].action.is_an_attack or any(_is_hostile(uses[0], each) for each in targets)
    if actors and hostile:
        arrivals.reveal_by_attacking(play, actors, targets)
    resumed, strenuous = uses[0].resumed, uses[0].action.kind is not ActionKind.MENTAL and not uses[0].action.effortless
    if uses[0].action.is_a_power:
        uses = _power(play, uses[0], targets)
    elif any(use.action.attack_rolls for use in uses):
        _in_turn(play, uses, play.get(targets[0].id))
    else:
        uses = [_on_each(play, _begun(play, use), targets) for use in uses]
    for before in actors:
        actor = replace(play.get(before.id), acted=play.stamp)
        play.put(removing.without_flagged(play, actor, Flag.ENDS_ON_ATTACK) if hostile else actor)
        if not resumed and strenuous and all(map(play.system.pays_for_strain, (before, actor))) and not actor.waiting:
            exertion.strain(play, play.get(actor.id))
    return tuple(replace(use, resumed=True) for use in uses)


def _power(play: Play, use: Use, targets: Sequence[Character]) -> list[Use]:
    """It is announced and paid for, and goes to its targets and then to its user. One that is spoilt leaves nothing."""
    assert use.actor is not None
    action, actor, faces = use.action, play.get(use.actor), list(use.situation.faces)
    told = Used(who=who(actor), name=action.name, kind=action.kind, resumed=use.resumed)
    # A way out of an NPC's spell has that NPC's figures.
    level, dc = (0, 0) if use.secret and not actor.npc else (action.level, action.dc)
    remarks = action.remarks
    if dc and use.targets and all(_only_heals(action, play.get(each)) for each in use.targets):
        dc, remarks = 0, tuple(each for each in remarks if "DC" not in each)
    play.emit(told if use.resumed else replace(told, level=level, dc=dc, remarks=remarks))
    if first := [each for each in action.hurdles if each.first]:
        paying.refuse_unless_affordable(play, use)
        if not all(paying.passes(play, actor, each, faces) for each in first):
            mishaps.after_a_failed_check(play, use, faces)
            return []
    paying.pay(play, use)
    held_charge.let_go(play, play.get(actor.id), use)
    concentration.stop_for_another_spell(play, use)
    since = len(play.events)
    if not all(paying.passes(play, actor, each, faces) for each in action.hurdles if not each.first):
        return []
    own = tuple(each for each in action.steps if isinstance(each, OnActor))
    action = replace(action, steps=aiming.on_others(action), costs=(), hurdles=())
    use = replace(use, action=action, source=who(actor), situation=replace(use.situation, faces=tuple(faces)))
    use = _on_each(play, special.settled(play, use), targets)
    if own and not play.get(actor.id).dead:
        run = Run(play, use.with_steps(own), play.get(actor.id))
        run_steps(run, own)
        keep(run)
        arrivals.call_up(run)
    held_charge.after_a_miss(play, play.get(actor.id), use, since)
    concentration.begin_a_long_casting(play, use)
    return [use]


def _on_each(play: Play, use: Use, targets: Sequence[Character]) -> Use:
    use = aiming.with_dice_rolled(play, use, targets)
    if use.action.riders and use.actor is not None:
        actor = who(play.get(use.actor))
        play.emit(AttackRolled(who=actor, strike=use.action.name, result=Result.HIT, riders=use.action.riders))
    always = not use.action.is_a_power and any(isinstance(s, Damage | Heal | SavingThrow) for s in use.action.steps)
    present = [play.get(each.id) for each in targets]
    for target in present if use.action.reach is Reach.DEAD else play.passing_over_the_dead(present):
        share = aiming.share(play.table, use, target)
        _tell_of_scores_supposed(play, use, share)
        told, run = len(play.events), Run(play, share, play.get(target.id))
        if target.items and absorbing.absorbed(run):
            continue
        if share.action.attack_rolls and not protections.immunity_to(target, share.action):
            run.faces = _in_turn(play, [share], run.target)
        else:
            run_steps(run, foiling.what_gets_through(run))
            if _rolls_it_themselves(run):
                saves.answer(play, run.target, face=next(iter(run.faces), None))
            else:
                keep(
                    run,
                    reported=always or bool(of_kind(Struck, play.events[told:]) or of_kind(Healed, play.events[told:])),
                )
        arrivals.call_up(run)
        if use.action.is_a_power:
            use = replace(use, situation=replace(use.situation, faces=tuple(run.faces)))
        # An effect that is added by hand may be for another kind of creature, just as its spell may.
        named = use.action.is_a_power or (use.action.name and use.action.kind is ActionKind.OTHER and not always)
        if named and use.action.steps and all(isinstance(each, Supposed | DiceRolled) for each in play.events[told:]):
            play.emit(Unaffected(who(target), use.action.name))
    return use


def _tell_of_scores_supposed(play: Play, use: Use, share: Use) -> None:
    if use.actor is None or not any(isinstance(each, AttackRoll) for each in every_step(share.action.steps)):
        return
    actor = play.get(use.actor)
    for step in every_step(use.action.steps):
        if (
            isinstance(step, AttackRoll)
            and step.unstated
            and (score := attack_figures.score_lacking(actor, step.attack))
        ):
            supposed = Supposed(who(actor), score.capitalize(), "having 10")
            play.events += [supposed] * (supposed not in play.events)


def _in_turn(play: Play, uses: Sequence[Use], target: Character) -> list[int]:
    """Attack after attack. Once the target falls, the rest is kept for another. Returns the entered faces left over."""
    stopped, last = False, None
    for use in uses:
        run = Run(play, _begun(play, use), target)
        if stopped:
            full_attack.keep_for_another(run, use.action.steps)
        elif not attack_roll.waits_for_the_ac(run):
            stopped, last = full_attack.swing_by_swing(run, run_steps, last)
            target = run.target
    if target != play.get(target.id):
        saves.run(play, target, last=last)
    return run.faces


def _by_the_able(play: Play, uses: Sequence[Use]) -> tuple[Use, ...]:
    """A band's fallen are left out, unless that leaves nobody to say why."""
    if len(uses) == 1 or uses[0].situation.ac is not None:
        return tuple(uses)
    actors = [(use, play.get(use.actor)) for use in uses if use.actor is not None]
    fit = tuple(use for use, actor in actors if not able.why_not(play.table, actor, use.action.kind))
    for idle in (actor for use, actor in actors if fit and use not in fit and not actor.dead):
        play.emit(PassedOver(who(idle), "unable"))
    return fit or tuple(uses)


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
        made = LastAttack(next(iter(use.targets), None), action.kind is ActionKind.FULL_ATTACK, use.situation.tactics)
        attacker = replace(attacker, last_attack=made)
    play.put(attacker)
    attack_roll.begin(play, use)
    return replace(use, source=who(attacker))


def _is_hostile(use: Use, target: Character) -> bool:
    return use.actor not in (None, target.id) and harm.may_harm(use.action, target)


def _heals(action: Action, target: Character) -> bool:
    return any(isinstance(s, Damage | Heal) and not harm.may_harm(s, target) for s in every_step(action.steps))


def _only_heals(action: Action, target: Character) -> bool:
    """Nobody saves against that, so its DC is not told."""
    return _heals(action, target) and not harm.may_harm(action, target)


def _rolls_it_themselves(run: Run) -> bool:
    """A plain save never waits for the player who asked for it, nor for a die that was entered."""
    due = run.target.health.due
    mine = run.target.owner is not None and run.target.owner == run.use.user.id
    asked_for = bool(due) and (due[0].kind is SaveKind.PLAIN or run.use.action.reach is Reach.SELF)
    return asked_for and (mine or bool(run.faces))


def needs_leave(play: Play, use: Use, target: Character) -> bool:
    """Nobody is raised from the dead without a GM's."""
    if use.allowed or use.action.reach is Reach.DEAD:
        return not (use.allowed or use.user.is_gm)
    if target.dead or (target.npc and target.owner is None) or use.user.speaks_for(target.owner):
        return False
    share = aiming.share(play.table, use, target).action
    return harm.may_harm(share, target) or harm.crowds(share, target)


def ask_leave(play: Play, uses: Sequence[Use], target: Character) -> None:
    """It holds nobody up. A member's new request takes the place of their last."""
    kept = [each for each in target.pending if each.waits is not Waits.LEAVE or each.use.user.id != uses[0].user.id]
    for use in uses:
        own = tuple(each for each in use.action.steps if isinstance(each, OnActor))
        use = aiming.share(play.table, use, target)
        use = use.with_steps(use.action.steps + own)
        situation = replace(use.situation, saved=(target.id,) * (target.id in use.situation.saved), unreached=())
        kept.append(Pending(replace(use, targets=(target.id,), situation=situation), Waits.LEAVE, play.stamp))
        shown = replace(use.action, steps=() if use.secret else use.action.steps[:_STEPS_SHOWN], riders=())
        shown = Action(shown.name, shown.steps, reach=shown.reach)
        asker = use.source or (use.actor is not None and who(play.get(use.actor))) or ""
        play.emit(LeaveAsked(who(target), shown, asker))
    if len(kept) >= limits.PENDING - 1:  # An attack and its unused hits always have room.
        raise Refusal(f"{target.name}'s player has too many requests to answer already.")
    play.put(replace(target, pending=tuple(kept)))

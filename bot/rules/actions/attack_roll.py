"""The attack roll step: against AC, then any miss chance, then for a threat, and on to the weapon's damage."""

from collections.abc import Sequence

from bot.core import dice
from bot.core.dice import Hit
from bot.core.value import replace
from bot.model.action import ActionKind, AttackRoll, Moment, SavingThrow, Step, Steps, Use, Waits
from bot.model.character import Character
from bot.model.die import Die
from bot.model.effect_template import IMAGES
from bot.model.events.attack import AcWanted, AttackRolled, DamageRoll, Result, Targeted
from bot.model.events.base import who
from bot.model.health import DueSave
from bot.model.settings import Settings, System, Timing
from bot.model.stats import SaveKind
from bot.model.weapon import Attack
from bot.rules.actions import attack_figures, paying
from bot.rules.actions.attack_figures import TargetDefense
from bot.rules.actions.run import Run
from bot.rules.damage import protections, taking, wards
from bot.rules.effects import applying, triggers
from bot.rules.injury import due_saves, saves
from bot.rules.injury.systems import InjurySystem
from bot.rules.play import Play, is_flat_footed
from bot.rules.stats import figures
from bot.rules.stats.stacking import Breakdown

_COUP_DE_GRACE_DC = 10


def roll(run: Run, step: AttackRoll) -> Steps:
    play, attacker, attack, situation = run.play, run.actor, step.attack, run.use.situation
    coup, against = run.use.action.kind is ActionKind.COUP_DE_GRACE, _defense(run, attack)
    rolled = bool(attack.bonuses) and not coup
    if (targeted := _targeted(run, against) if rolled else Targeted(who=who(run.target))) != run.targeted:
        play.emit(targeted)
        run.targeted = targeted
    made = AttackRolled(who=who(attacker), strike=attack.name, result=Result.CRITICAL if coup else Result.HIT)
    if rolled:
        made = _to_hit(run, made, step, against)
    hit = None
    if made.result in (Result.HIT, Result.CRITICAL):
        damage = attack_figures.damage(attacker, attack, situation, against, critical=made.result is Result.CRITICAL)
        made = replace(made, sneak_concealed=damage.sneak_concealed, riders=attack.riders)
        if damage.expression:
            thrown = dice.roll(damage.expression, play)
            hit = Hit(tuple(thrown.parts.items()), rolled=True, qualities=dice.qualities_in(damage.expression))
            written = dice.written(damage.expression)
            made = replace(made, damage=DamageRoll(written, thrown.pools, thrown.total, damage.changes))
    play.emit(made)
    landed = made.result in (Result.HIT, Result.CRITICAL)
    if made.result is Result.IMAGE:
        run.target = wards.worn(play, run.target, protections.wards(run.target, IMAGES)[0], 1)
    if hit is None:
        following = attack_figures.brought_by(step, critical=made.result is Result.CRITICAL) if landed else ()
    elif isinstance(wound := attack_figures.as_a_step(attack, situation, hit), SavingThrow):
        following = (wound, *step.hit)
    else:
        dealt = taking.take(run, wound, hit)
        if coup and dealt.lethal and not run.target.dead:
            run.target = _with_coup_save(run, dealt.lethal)
        following = step.hit if attack_figures.wounds(attack, dealt) else ()
    if step.die is None:
        _spend(run, made.die)
    if landed and attack.bonuses and not step.apart:
        following += _what_effects_add(run, attack)
    return following


def _what_effects_add(run: Run, attack: Attack) -> Steps:
    if not attack.ranged and any(triggers.at(Moment.STRUCK, run.target)):
        saves.run(run.play, triggers.set_off(run.play, Moment.STRUCK, run.target, run.actor))
    riding = triggers.at(Moment.HIT, run.actor) if attack.damage else ()
    return tuple(action for effect, action in riding if effect.weapon in ("", attack.name))


def is_felled(system: InjurySystem, before: Character, after: Character) -> bool:
    """Where a full attack stops."""
    return after.dead or after.health.faces_death or (system.is_conscious(before) and not system.is_conscious(after))


def checks_each_hit(settings: Settings) -> bool:
    return settings.system is System.TRAUMA and settings.timing is Timing.ATTACK


def waits_for_the_ac(run: Run) -> bool:
    """If the target's is unknown, every roll is made now, and kept until somebody says what hits."""
    play, action = run.play, run.use.action
    if action.kind is ActionKind.COUP_DE_GRACE or run.use.situation.ac is not None:
        return False
    defenses = (_defense(run, step.attack) for step in action.attack_rolls if step.attack.bonuses)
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


def _defense(run: Run, attack: Attack) -> TargetDefense:
    """The target is as they stood when this attacker began."""
    play, unready = run.play, is_flat_footed(run.play.table, run.began)
    return attack_figures.defense(play.system, run.actor, run.began, attack, run.use.situation, unready=unready)


def _targeted(run: Run, against: TargetDefense) -> Targeted:
    targeted = Targeted(who=who(run.target), touch=against.touch, denied=against.denied)
    if against.ac is None:
        return replace(targeted, given=True)
    stands_in = against.denied is not None and not figures.knows_flat_footed(run.target)
    return replace(targeted, ac=against.ac.value, changes=against.ac.changes, normal_stands_in=stands_in)


def _to_hit(run: Run, made: AttackRolled, step: AttackRoll, against: TargetDefense) -> AttackRolled:
    ac, total = against.ac.value if against.ac else run.use.situation.ac, _bonus(run, step)
    assert ac is not None
    die = step.die or _die(run, total)
    made, threat = replace(made, die=die), attack_figures.threatens(die, step.attack)
    threat = threat and attack_figures.can_be_critical(step)
    images = attack_figures.images(run.actor, run.target)
    if images and run.play.roll(images + 1) > 1:
        struck = attack_figures.hits(die, attack_figures.image_ac(run.target))
        made = replace(made, result=Result.IMAGE if struck else Result.MISS)
    elif not attack_figures.hits(die, ac):
        made = replace(made, result=Result.MISS)
    elif against.miss_chance:
        made = replace(made, percentile=run.play.roll(100), miss_chance=against.miss_chance)
        made = replace(made, result=Result.CONCEALED) if made.percentile <= against.miss_chance else made
    if threat and made.result is Result.HIT and against.takes_criticals:
        confirmation = step.confirmation or _die(run, total)
        result = Result.CRITICAL if attack_figures.hits(confirmation, ac) else Result.HIT
        return replace(made, confirmation=confirmation, result=result)
    # A player may have confirmed a threat that came to nothing. That shows as a face too many for the rest.
    if threat and step.die is None and len(run.faces) > most_faces_used(run.faces, run.later):
        made = replace(made, unneeded_face=run.faces.pop(0))
    return replace(made, immune_to_criticals=threat and made.result is Result.HIT)


def _rolled_ahead(run: Run, step: Step) -> Step:
    if not (isinstance(step, AttackRoll) and step.attack.bonuses):
        return step
    fresh = step.die is None
    if fresh:
        total = _bonus(run, step)
        die = _die(run, total)
        step = replace(
            step, die=die, confirmation=_die(run, total) if attack_figures.threatens(die, step.attack) else None
        )
    made = AttackRolled(who=who(run.actor), strike=step.attack.name, result=Result.UNKNOWN)
    run.play.emit(replace(made, die=step.die, confirmation=step.confirmation))
    _spend(run, step.die if fresh else None)
    return step


def _bonus(run: Run, step: AttackRoll) -> Breakdown:
    return attack_figures.bonus(run.play.system, run.actor, step, run.use.situation, _defense(run, step.attack))


def _die(run: Run, total: Breakdown) -> Die:
    """The player's own faces first, in the order that they were rolled, and then the bot's."""
    return run.play.die(total, run.faces.pop(0) if run.faces else None)


def _spend(run: Run, die: Die | None) -> None:
    if die and die.changes:
        run.play.put(applying.after_a_roll(run.play, run.actor, die))


def _with_coup_save(run: Run, dealt: int) -> Character:
    """Where the hit calls for a death save too, the two are one, unrelieved, and any failure kills."""
    dc, due = _COUP_DE_GRACE_DC + dealt, run.target.health.due
    first = next((index for index, check in enumerate(due) if check.kind is SaveKind.DEATH), None)
    if first is None:
        return due_saves.queued(run.target, DueSave(SaveKind.COUP_DE_GRACE, dc, dealt, source=run.source))
    merged = replace(due[first], dc=dc, damage=dealt, any_failure_kills=True)
    return run.target.with_health(due=(*due[:first], merged, *due[first + 1 :]))


def begin(play: Play, use: Use) -> None:
    """What an attack costs its maker, once it has been announced."""
    paying.pay(play, use)


def with_a_cleave(_run: Run, left: Steps) -> Steps:
    return left

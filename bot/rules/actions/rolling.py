"""The steps in which a d20 is rolled at once: against spell resistance, and a check."""

from bot.core.value import replace
from bot.model.action import Check, SpellResistance, Steps
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.die import Die
from bot.model.events.base import who
from bot.model.events.injury import Unaffected
from bot.model.events.powers import Checked, ResistanceTried
from bot.model.stats import Bonus, Stat
from bot.rules.actions import harm
from bot.rules.actions.run import Run
from bot.rules.damage import protections
from bot.rules.effects import applying
from bot.rules.injury.systems import InjurySystem
from bot.rules.stats import figures
from bot.rules.stats.stacking import Breakdown


def resistance_to(step: SpellResistance, target: Character, descriptors: tuple[str, ...]) -> int | None:
    """The figure to meet, 0 if there is none, or None if no check can. The willing lower their resistance."""
    held = protections.of(target)
    if Immunity.MAGIC in held.immune and dict(held.healed_by).keys().isdisjoint(descriptors):
        return None
    harmful = held.spell_resistance and any(harm.may_harm(each, target) for each in step.steps)
    return held.spell_resistance if harmful else 0


def spell_resistance(run: Run, step: SpellResistance) -> Steps:
    """It never stops one's own spell, and is tried once however many times the spell strikes."""
    if run.resisted is None and run.use.actor != run.target.id:
        resistance = resistance_to(step, run.target, run.use.action.descriptors)
        run.resisted = resistance is None
        if resistance is None:
            run.play.emit(Unaffected(who(run.target), run.use.action.name, Immunity.MAGIC))
        elif resistance:
            die = run.caster_level_check(step.bonus)
            run.resisted = die.total < resistance
            run.play.emit(ResistanceTried(who(run.target), run.resisted, die, resistance, run.use.secret))
    return () if run.resisted else step.steps


def check(run: Run, step: Check) -> Steps:
    won = _opposed(run, step) if step.against else _against_a_dc(run, step)
    return step.success if won else step.fail


def total_for(system: InjurySystem, roller: Character | None, step: Check) -> Breakdown:
    """A stated bonus is not the roller's own, so nothing of theirs adds to it."""
    if step.stated is not None or roller is None:
        return Breakdown((Bonus(step.stat, step.stated or 0),), step.extra)
    return system.stat(roller, step.stat, extra=step.extra)


def best_total(system: InjurySystem, target: Character, among: tuple[Stat, ...]) -> tuple[Stat, Breakdown]:
    known = [each for each in among if figures.is_known(target, each)] or among
    return max(((each, system.stat(target, each)) for each in known), key=lambda each: each[1].value)


def _against_a_dc(run: Run, step: Check) -> bool:
    own = run.use.actor == run.target.id
    die = run.play.die(total_for(run.play.system, run.target, step), run.faces.pop(0) if run.faces and own else None)
    succeeded = None if step.dc is None else die.total >= step.dc
    told = Checked(who=who(run.target), stat=step.stat, die=die, dc=step.dc, succeeded=succeeded)
    run.play.emit(replace(told, secret_dc=run.use.secret))
    run.target = applying.after_a_roll(run.play, run.target, die)
    return succeeded is not False


def _opposed(run: Run, step: Check) -> bool:
    """A tie goes to the higher bonus, and failing that is rolled again."""
    play, actor = run.play, run.actor_if_any
    ours, (defence, theirs) = total_for(play.system, actor, step), best_total(play.system, run.target, step.against)
    die, other = play.die(ours, run.faces.pop(0) if run.faces else None), play.die(theirs)
    while _rank(die) == _rank(other):
        die, other = play.die(ours), play.die(theirs)
    won = _rank(die) > _rank(other)
    if actor:
        play.emit(Checked(who=who(actor), stat=step.stat, die=die, succeeded=won, opposed=True))
        play.put(applying.after_a_roll(play, actor, die))
    play.emit(Checked(who=who(run.target), stat=defence, die=other, succeeded=not won, opposed=True))
    run.target = applying.after_a_roll(play, run.target, other)
    return won


def _rank(die: Die) -> tuple[int, int]:
    return die.total, die.total - die.face

"""The steps in which a d20 is rolled at once: against spell resistance, and a check."""

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Check, Note, SpellResistance, Steps
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.die import Die
from bot.model.events.base import who
from bot.model.events.injury import Unaffected
from bot.model.events.powers import Checked, ResistanceTried
from bot.model.stats import CHECK_OF, Bonus, Stat
from bot.rules.actions import harm
from bot.rules.actions.run import Run
from bot.rules.combat import footing
from bot.rules.damage import protections
from bot.rules.effects import applying
from bot.rules.injury.systems import InjurySystem
from bot.rules.stats import creature, figures
from bot.rules.stats.side import Side
from bot.rules.stats.stacking import Breakdown
from bot.srd import spells


def resistance_to(
    step: SpellResistance, target: Character, descriptors: tuple[str, ...], caster: Character | None = None
) -> int | None:
    """The figure to meet, 0 if there is none, or None if no check can. The willing lower their resistance."""
    held = protections.of(target)
    if Immunity.MAGIC in held.immune and dict(held.healed_by).keys().isdisjoint(descriptors):
        return None
    aligned = (*descriptors, *(creature.descriptors(caster) if caster and held.resistance_against else ()))
    best = max([held.spell_resistance, *(amount for word, amount in held.resistance_against if word in aligned)])
    return best if best and any(harm.may_harm(each, target) for each in step.steps) else 0


def spell_resistance(run: Run, step: SpellResistance) -> Steps:
    """It never stops one's own spell or a return from death. It is tried once, however often the spell strikes."""
    if run.resisted is None and run.use.actor != run.target.id and not run.target.dead:
        resistance = resistance_to(step, run.target, run.use.action.descriptors, run.actor_if_any)
        run.resisted = resistance is None
        if resistance is None:
            run.play.emit(Unaffected(who(run.target), run.use.action.name, Immunity.MAGIC))
        elif resistance:
            die = run.caster_level_check(step.bonus)
            run.resisted = die.total < resistance
            run.play.emit(ResistanceTried(who(run.target), run.resisted, die, resistance, run.use.secret))
    return () if run.resisted else step.steps


def check(run: Run, step: Check) -> Steps:
    """What rides on a hit, or comes later, may meet a sheet that lacks the figure. It is too late to refuse then."""
    spell, system = _spell_that_rolls(run, step), run.play.system
    try:
        if step.against:
            every: tuple[Side, ...] = sides(system, None if spell else run.actor_if_any, run.target, step)
        else:
            every = (Side(run.target, CHECK_OF.get(step.stat, step.stat), total_for(system, run.target, step)),)
    except Refusal:
        return (Note("needs a check whose total a sheet lacks, so that is left to the table"),)
    won = opposed(run, *every, by=spell) is not None if step.against else _against_a_dc(run, step, every[0])
    return step.success if won else step.fail


def _spell_that_rolls(run: Run, step: Check) -> str:
    """A spell's stated bonus is the spell's own, whoever it is that calls for the check."""
    words = run.use.action.descriptors
    if step.stated is None or "spell" not in words[:-1]:
        return ""
    spell = spells.exact(words[words.index("spell") + 1], run.play.table.spells)
    return spell.name if spell else run.use.action.name


def total_for(
    system: InjurySystem, roller: Character | None, step: Check, against: Character | None = None
) -> Breakdown:
    """A stated bonus is not the roller's own, so nothing of theirs adds to it."""
    key = CHECK_OF.get(step.stat, step.stat)
    if step.stated is not None or roller is None:
        return Breakdown((Bonus(key, step.stated or 0),), step.extra)
    # A total that was given for want of the score gives way to it.
    if any(key is CHECK_OF[ability] for ability, _ in roller.abilities):
        roller = replace(roller, remainders=tuple(each for each in roller.remainders if each.stat is not key))
    words = creature.descriptors(against) if against else ()
    return system.stat(roller, key, extra=step.extra, speciality=step.speciality, against=words)


def sides(system: InjurySystem, actor: Character | None, target: Character, step: Check) -> tuple[Side, Side]:
    """The target resists with their best. Against Strength, size and stability count."""
    key, among = CHECK_OF.get(step.stat, step.stat), [CHECK_OF.get(each, each) for each in step.against]
    pushing = key is Stat.STR_CHECK
    if pushing and actor and step.stated is None:
        step = replace(step, extra=(*step.extra, footing.by_size(actor)))
    firm = (footing.by_size(target), footing.stability(target)) if pushing else ()
    known = [each for each in among if figures.is_known(target, each)] or among
    theirs = (Side(target, each, total_for(system, target, Check(each, extra=firm), actor)) for each in known)
    return Side(actor, key, total_for(system, actor, step, target)), max(theirs, key=lambda each: each.total.value)


def opposed(run: Run, ours: Side, *others: Side, by: str = "") -> int | None:
    """By how much the first beats all the rest, if they do. A tie goes to the higher bonus, or is rolled again."""
    every = (ours, *others)
    dice = [die_of(run, each) for each in every]
    while _rank(dice[0]) == max(map(_rank, dice[1:])):
        dice = [run.play.die(each.total) for each in every]
    won = _rank(dice[0]) > max(map(_rank, dice[1:]))
    for side, die in zip(every, dice, strict=True):
        ahead = won if side is ours else _rank(die) > _rank(dice[0])
        made = Checked(who=who(side.roller or run.target), stat=side.stat, die=die, succeeded=ahead, opposed=True)
        if side.roller:
            tell(run, made)
        elif by:
            run.play.emit(replace(made, by=by, secret_die=run.use.secret))
    return dice[0].total - max(each.total for each in dice[1:]) if won else None


def die_of(run: Run, side: Side) -> Die:
    """The faces that were entered are the actor's alone, and never go to a spell that they struggle against."""
    own = side.roller.id == run.use.actor if side.roller else run.use.actor != run.target.id
    return run.play.die(side.total, run.faces.pop(0) if run.faces and own and not run.attacking else None)


def tell(run: Run, made: Checked) -> None:
    """And spend what was good for one roll."""
    assert made.die
    run.play.emit(made)
    if made.who.id == run.target.id:
        run.target = applying.after_a_roll(run.play, run.target, made.die)
    else:
        run.play.put(applying.after_a_roll(run.play, run.play.get(made.who.id), made.die))


def _against_a_dc(run: Run, step: Check, side: Side) -> bool:
    die = die_of(run, side)
    succeeded = None if step.dc is None else die.total >= step.dc
    made = Checked(who=who(run.target), stat=side.stat, die=die, dc=step.dc, succeeded=succeeded)
    tell(run, replace(made, secret_dc=run.use.secret, speciality=step.speciality))
    return succeeded is not False


def _rank(die: Die) -> tuple[int, int]:
    return die.total, die.total - die.face

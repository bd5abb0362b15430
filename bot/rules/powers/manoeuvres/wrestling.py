"""Carrying out Grapple, Pin and Escape. `bot.rules.combat.grappling` keeps who holds whom."""

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import AttackRoll, Check, Damage, Note, Special, Steps
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.stats import Bonus, Stat
from bot.model.table import Table
from bot.rules.actions import attack_figures, rolling
from bot.rules.actions.run import Run
from bot.rules.combat import grappling
from bot.rules.combat.grappling import GRAPPLING, PINNED
from bot.rules.damage import protections
from bot.rules.effects import removing
from bot.rules.injury.systems import InjurySystem
from bot.rules.powers import making
from bot.rules.powers.manoeuvres import contests, held_weapons
from bot.rules.powers.monsters import swallowing
from bot.rules.stats import figures
from bot.rules.stats.side import Side, Sides

_LETHAL = -4


def hold_sides(system: InjurySystem, actor: Character, target: Character, step: Special) -> Sides:
    if not _are_grappling(actor, target):
        contests.refuse_if_too_large(actor, target, "hold")
    harder = step.word == "lethal" and not actor.levels.of("monk")
    extra = (Bonus(Stat.GRAPPLE, _LETHAL * harder, source="lethal"),)
    return rolling.sides(system, actor, target, Check(Stat.GRAPPLE, against=(Stat.GRAPPLE,), extra=extra))


def hold(run: Run, step: Special) -> Steps:
    """Whoever wins hurts as an unarmed strike does or, once they have a hold, as their claws or teeth do."""
    if not _are_grappling(run.actor, run.target) and grappling.slips_away(run):
        return ()
    if rolling.opposed(run, *hold_sides(run.play.system, run.actor, run.target, step)) is None:
        return ()
    natural = next(filter(held_weapons.is_natural, held_weapons.at_hand(run.actor)), None)
    natural = natural if _are_grappling(run.actor, run.target) and not run.actor.levels.of("monk") else None
    grappling.grab(run)
    attack = natural or held_weapons.unarmed_if_known(run.actor)
    if attack is None:
        return (Note("takes an unarmed strike's damage, which I cannot work out"),)
    lethal = step.word == "lethal" if step.word else bool(natural or run.actor.levels.of("monk"))
    blow, against = AttackRoll(attack), attack_figures.TargetDefense()
    dealt = attack_figures.damage(run.actor, blow, run.use.situation, against, critical=False)
    return (Damage(dealt.expression, nonlethal=not lethal),) if dealt.expression else ()


def pin_sides(system: InjurySystem, actor: Character, target: Character, step: Special) -> Sides:
    _refuse_unless_grappling(actor, target)
    return hold_sides(system, actor, target, step)


def pin(run: Run, step: Special) -> Steps:
    won = rolling.opposed(run, *pin_sides(run.play.system, run.actor, run.target, step)) is not None
    if won and grappling.is_attached(run.target):
        return (Note("is pulled off"), *grappling.release(run))
    return making.steps(f"{PINNED} 1 round", "Pin") if won else ()


def escape_sides(system: InjurySystem, table: Table, actor: Character, target: Character) -> list[Side]:
    """They must beat all who hold them, or only whoever has them pinned."""
    if target.id not in swallowing.captors(actor):
        _refuse_unless_grappling(actor, target)
    pinners = [each.caster for each in grappling.effects_named(actor, PINNED) if each.caster is not None]
    holders = [each for each in grappling.grappled_with(actor) if each not in grappling.attached_to(table, actor)]
    others = (each for each in map(table.character, pinners or holders) if each)
    ways = [each for each in (Stat.GRAPPLE, Stat.ESCAPE_ARTIST) if figures.is_known(actor, each)] or [Stat.GRAPPLE]
    best = max((Side(actor, each, system.stat(actor, each)) for each in ways), key=lambda each: each.total.value)
    return [best, *(Side(each, Stat.GRAPPLE, system.stat(each, Stat.GRAPPLE)) for each in list(others) or [target])]


def escape(run: Run, _step: Special) -> Steps:
    """Out of a pin, they are still in the grapple. Those who held them let go as the action is settled."""
    sides = escape_sides(run.play.system, run.play.table, run.actor, run.target)
    if protections.is_immune(run.actor, Immunity.GRAPPLING) or rolling.opposed(run, *sides) is not None:
        if swallowing.climb_out(run):
            # It is the swallower that takes hold, so one who has freedom of movement is clear of it.
            mouth = Run(run.play, replace(run.use, actor=run.target.id), run.actor)
            run.play.put(run.target)
            grappling.grab(mouth)
            run.play.put(mouth.target)
            run.target = run.play.get(run.target.id)
            return ()
        attached = grappling.attached_to(run.play.table, run.actor)
        holds = [each for each in grappling.effects_named(run.actor, GRAPPLING) if each.caster not in attached]
        ending = grappling.effects_named(run.actor, PINNED) or holds
        run.play.put(removing.without(run.play, run.actor, ending))
    return ()


def _are_grappling(actor: Character, target: Character) -> bool:
    """Where the condition was put on by hand, the bot takes their word for who it is with."""
    partners = grappling.grappled_with(actor)
    return target.id in partners if partners else any(each.name in (GRAPPLING, PINNED) for each in actor.effects)


def _refuse_unless_grappling(actor: Character, target: Character) -> None:
    if not _are_grappling(actor, target):
        raise Refusal(f"{actor.name} is not grappling with {target.name}.")

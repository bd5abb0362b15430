"""Spell turning: a harmful spell that is aimed at its holder goes back to whoever cast it."""

from bot.core.dice import Dice, Hit, Term
from bot.core.value import replace
from bot.model.action import Action, AttackRoll, Damage, Note, OnActor, Reach, Steps, every_step, spell_level_in
from bot.model.effect_template import SPELL_LEVELS
from bot.model.events.base import who
from bot.model.events.powers import Noted
from bot.rules.actions import harm
from bot.rules.actions.run import Run, rolled
from bot.rules.damage import protections, wards
from bot.rules.magic import traps

_UNAIMED = "unaimed"  # A spell that makes something, or works by touch, though it has no area and no attack roll.
_DRAINS, _STRIKES_BOTH, _CANCELS = 70, 80, 97


def met(run: Run) -> Steps:
    """The action's steps, as any turning leaves them."""
    action, caster = run.use.action, run.actor_if_any
    held = protections.wards(run.target, SPELL_LEVELS)
    level = spell_level_in(action.descriptors)
    if not held or level is None or caster is None or caster.id == run.target.id or not _is_aimed(run):
        return (action,)
    if protections.wards(caster, SPELL_LEVELS):
        return _resonating(run)
    assert held[0].ward
    turned = min(level, held[0].ward.points)
    run.play.emit(Noted(who(run.target), f"turns {'some of ' * (turned < level)}the spell back"))
    run.target = wards.worn(run.play, run.target, held[0], turned)
    if turned == level:
        return (_on_its_caster(run, action),)
    if not any(isinstance(each, Damage) for each in every_step(action.steps)):
        return (_on_its_caster(run, action),) if _die(run, level) <= turned else (action,)
    action = replace(action, steps=_with_damage_rolled(run, action.steps))
    through, back = (replace(action, steps=_scaled(action.steps, part, level)) for part in (level - turned, turned))
    return replace(through, name=""), _on_its_caster(run, back)


def _is_aimed(run: Run) -> bool:
    action = run.use.action
    rolls = any(isinstance(each, AttackRoll) for each in every_step(action.steps))
    aimed = action.reach is Reach.CREATURES and not rolls and _UNAIMED not in action.descriptors
    return aimed and harm.may_harm(action, run.target)


def _on_its_caster(run: Run, action: Action) -> OnActor:
    return OnActor(() if run.use.actor == traps.ID else (action,))


def _resonating(run: Run) -> Steps:
    face, action = _die(run, 100), run.use.action
    if face <= _DRAINS:
        return (Note("turns it into the caster's own turning, and it drains away"),)
    if face <= _STRIKES_BOTH:
        return Note("turns it into the caster's own turning, and it strikes both"), action, _on_its_caster(run, action)
    if face <= _CANCELS:
        return (Note("neither their turning nor the caster's works for 1d4 minutes, which is left to the table"),)
    return (Note("goes with the caster through a rift into another plane"),)


def _die(run: Run, sides: int) -> int:
    return rolled(run.play, (Term(Dice(1, sides, 1)),), secret=run.target.npc).total


def _with_damage_rolled(run: Run, steps: Steps) -> Steps:
    return tuple(
        replace(each, amount=run.fixed(each.amount))
        if isinstance(each, Damage)
        else each.mapped(lambda inner: _with_damage_rolled(run, inner))
        for each in steps
    )


def _scaled(steps: Steps, part: int, whole: int) -> Steps:
    def share(hit: Hit) -> Hit:
        return replace(hit, parts=tuple((kind, amount * part // whole) for kind, amount in hit.parts))

    return tuple(
        replace(each, amount=share(each.amount))
        if isinstance(each, Damage) and isinstance(each.amount, Hit)
        else each.mapped(lambda inner: _scaled(inner, part, whole))
        for each in steps
    )

"""What may come between a harmful spell and the creature that it is aimed at: Blink, Mirror image, Spell turning."""

from bot.core.dice import Dice, Hit, Term
from bot.core.value import replace
from bot.model.action import (
    Action,
    AttackRoll,
    Damage,
    Note,
    OnActor,
    Reach,
    SpellResistance,
    Steps,
    every_step,
)
from bot.model.character import Character
from bot.model.effect_template import IMAGES, SPELL_LEVELS, Flag
from bot.model.events.base import who
from bot.model.events.powers import Noted
from bot.rules.actions import harm, sight
from bot.rules.actions.run import Run, rolled
from bot.rules.damage import protections, wards
from bot.rules.magic import traps

_UNAIMED = "unaimed"  # A spell that makes something, or works by touch, though it has no area and no attack roll.
_BLINK_PERCENT = 50
_DRAINS, _STRIKES_BOTH, _CANCELS = 70, 80, 97  # On d%, when both have Spell turning.


def what_gets_through(run: Run) -> Steps:
    """An action with an attack roll meets the target's defences in that roll instead."""
    action, caster = run.use.action, run.actor_if_any
    if not run.target.effects or caster is None or caster.id == run.target.id:
        return (action,)
    level, images = action.spell_level, sight.images(caster, run.target)
    blinks, turns = _blinks_away(run, caster), bool(protections.wards(run.target, SPELL_LEVELS))
    if level is None or not (images or blinks or turns) or not _is_aimed(run):
        return (action,)
    if blinks and _die(run, 100) <= _BLINK_PERCENT:
        run.play.emit(Noted(who(run.target), "blinks out as the spell arrives"))
        return ()
    if images and not (action := replace(action, steps=_past_the_images(run, caster, action.steps))).steps:
        return ()
    run.use = replace(run.use, action=action)
    return _turned(run, caster, level) if turns else (action,)


def _blinks_away(run: Run, caster: Character) -> bool:
    """Force and abjurations reach the ethereal, and so does whoever sees it."""
    reaches = not {"force", "abjuration"}.isdisjoint(run.use.action.descriptors) or caster.has_flag(Flag.TRUE_SEEING)
    return run.target.has_flag(Flag.BLINKING) and not reaches


def _past_the_images(run: Run, caster: Character, steps: Steps) -> Steps:
    """Each missile picks for itself, and destroys an image that it picks. Any other spell picks once."""
    if len(steps) == 1 and isinstance(resisted := steps[0], SpellResistance):
        inner = _past_the_images(run, caster, resisted.steps)
        return (replace(resisted, steps=inner),) if inner else ()
    missiles = all(isinstance(each, Damage) for each in steps)
    through: Steps = ()
    for part in [(each,) for each in steps] if missiles else [steps]:
        if not (images := sight.images(caster, run.target)) or run.play.roll(images + 1) == 1:
            through += part
            continue
        run.play.emit(Noted(who(run.target), f"an image draws {'a missile' if missiles else 'the spell'}"))
        if missiles:
            run.target = wards.worn(run.play, run.target, protections.wards(run.target, IMAGES)[0], 1)
    return through


def _turned(run: Run, caster: Character, level: int) -> Steps:
    action, held = run.use.action, protections.wards(run.target, SPELL_LEVELS)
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

"""A symbol or a wall is kept as an effect on its caster, which counts its time and offers its uses.

The spell is not really on them, so that effect must not count as fear, fire or the like.
"""

from bot.core.value import replace
from bot.model.action import ApplyEffect, Moment, OnActor, Step, Steps
from bot.model.defenses import Immunity
from bot.model.effect_template import ELSEWHERE, EffectTemplate
from bot.rules.lines.context import Context, spell_key

_STOPPED_BY_AN_IMMUNITY = frozenset((*Immunity, "language-dependent", "sonic", "sound"))


def of_the_spell_itself(at: Context) -> tuple[str, ...]:
    """That it is a spell, and which one. The level is kept only where Concentration will ask for it."""
    levels = (each for each in at.descriptors if at.needs_concentration and each.startswith("level "))
    return ("spell", *levels, *[ELSEWHERE] * at.elsewhere) if at.is_a_spell else ()


def without_descriptors(steps: Steps, at: Context, *, on_its_caster: bool) -> tuple[Steps, Context]:
    """Then Remove fear on a caster leaves their Symbol of fear alone, and a lich can still scribe one."""
    foreign = set(at.descriptors) - {*of_the_spell_itself(at), spell_key(at.name)}

    def bare(step: Step) -> Step:
        if not (isinstance(step, ApplyEffect) and _only_keeps_time(step)):
            return step
        kept = tuple(each for each in step.effect.descriptors if each not in foreign)
        return replace(step, effect=replace(step.effect, descriptors=(*kept, *[ELSEWHERE] * at.elsewhere)))

    def bare_on_the_caster(step: Step) -> Step:
        if isinstance(step, OnActor):
            return replace(step, steps=tuple(map(bare, step.steps)))
        return bare(step) if on_its_caster else step

    if on_its_caster and steps and all(isinstance(each, ApplyEffect) and _only_keeps_time(each) for each in steps):
        at = at._replace(descriptors=tuple(each for each in at.descriptors if each not in _STOPPED_BY_AN_IMMUNITY))
    return tuple(map(bare_on_the_caster, steps)), at


def _only_keeps_time(step: ApplyEffect) -> bool:
    untimed = replace(step.effect, descriptors=(), rounds=None, unit=1, until=None, sustained=None)
    empty = untimed == EffectTemplate(name=step.effect.name) and not (step.temporary_hp or step.form)
    return empty and all(each.on is Moment.USE for each in step.triggers)

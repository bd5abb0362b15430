"""A whole line: whom it reaches, how long it lasts and what it does."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import (
    Action,
    ApplyEffect,
    If,
    Moment,
    OnActor,
    Reach,
    SavingThrow,
    Span,
    SpellResistance,
    Step,
    Steps,
    Trigger,
    walk,
)
from bot.model.cost import Experience
from bot.model.defenses import Immunity
from bot.model.effect_template import EffectTemplate
from bot.rules.lines import choosing, facts, outline, scaling, shadows, steps, text, timekeeping
from bot.rules.lines.context import Context
from bot.srd import spells

_MOST_STEPS = 1_000


def action(line: str, at: Context, choice: str | None = None, figure: scaling.Figures | None = None) -> Action:
    """`figure` gives whatever the line names in braces besides the level and the DC."""
    # Spell immunity against Fear must not stop all fear, so that spell is also known as "fear spell".
    if at.is_a_spell and (own := names.key(at.name)) in tuple(Immunity):
        at = at._replace(descriptors=(*at.descriptors, f"{own} spell"))
    line, chosen = choosing.chosen(_with_figures(line, at, figure), choice, at.name)
    named = f"{at.name} ({chosen.name})" if chosen and chosen.listed else at.name
    at = at._replace(name=named if len(named) <= limits.NAME_LENGTH else at.name)
    # Wish and Shadow evocation cast another spell, whose line is then read in place of theirs.
    copied = text.whole(r"(?:.*; )?casts (.+?)(?: \((.+)\))?(?: at ([1-9]\d)%)?", line)
    spell = spells.exact(copied[1]) if copied else None
    if not (copied and spell) or "casts " in spell.line:
        return _cached(line, at)
    descriptors = (*at.descriptors, names.key(spell.name), *spell.immunities)
    made = action(spell.line, at._replace(descriptors=descriptors), copied[2], figure)
    made = replace(made, costs=(Experience(xp),)) if (xp := spells.least_xp(spell)) else made
    return shadows.quasi_real(made, int(copied[3]), at) if copied[3] else made


def choices(line: str, at: Context, figure: scaling.Figures | None = None) -> list[str]:
    if "choose " not in line.lower():
        return []
    return [each.name for each in choosing.offered(_with_figures(line, at, figure))]


def _with_figures(line: str, at: Context, other: scaling.Figures | None) -> str:
    def figure(name: str) -> int:
        known = {"level": at.level, "dc": at.dc}
        return other(name) if other and name not in known else known[name]

    return scaling.worked_out(line.replace("{choice}", "<choice>"), figure)


def _read(line: str, at: Context) -> Action:
    parts = outline.of(line, at)
    made, at = parts.action, parts.at
    found_steps = _surrounded(parts.results, parts.headings, at)
    if at.is_a_spell:
        found_steps, at = timekeeping.without_descriptors(found_steps, at, on_its_caster=made.reach is Reach.SELF)
    every = list(islice(walk(found_steps), _MOST_STEPS + 1))
    if len(every) > _MOST_STEPS or len(at.descriptors) > limits.DESCRIPTORS // 2:
        raise Refusal(f"That is past the limit of {_MOST_STEPS:,} steps and {limits.DESCRIPTORS // 2} descriptors.")
    if at.resistible and not any(isinstance(each, SpellResistance) for each in every):
        found_steps = steps.resisted(found_steps, at.level + at.penetration)
    dc = at.dc if any(isinstance(each, SavingThrow) and each.dc == at.dc for each in every) else 0
    descriptors = tuple(dict.fromkeys(at.descriptors))
    made = replace(made, steps=found_steps, descriptors=descriptors, dc=dc, instantaneous=at.instantaneous)
    return _repeatable(made, parts.repeats, at) if parts.again else made


_cached = lru_cache(maxsize=512)(_read)


def _surrounded(clauses: Sequence[str], headings: Sequence[str], at: Context) -> Steps:
    """A heading with no colon governs all the rest: an attack comes first, then an `if`, then a save."""
    reader = steps.Reader(at, _read)
    found = reader.all("; ".join((*clauses, "nothing")))
    own = tuple(each for each in found if isinstance(each, OnActor))
    found = tuple(each for each in found if not isinstance(each, OnActor))
    for heading in sorted(headings, key=_innermost_first):
        if not found:
            raise Refusal(f"{names.quoted(heading)} has nothing to govern. Say what happens, as in 2d6 fire.")
        if save := text.whole(steps.SAVE, heading):
            # A part with a save of its own is not spared by this one as well.
            apart = tuple(each for each in found[1:] if isinstance(each, SavingThrow))
            found = (reader.save(save, tuple(each for each in found if each not in apart)), *apart)
        elif attack := text.whole(steps.ATTACK, heading):
            found = (reader.attack(attack, found),)
        else:
            found = (If(facts.alternatives(heading[len("if ") :]), found),)
    return found + own


def _innermost_first(heading: str) -> int:
    return 0 if text.whole(steps.SAVE, heading) else 2 if text.whole(steps.ATTACK, heading) else 1


def _repeatable(made: Action, times: int | None, at: Context) -> Action:
    """Its user can do the same again for as long as it lasts."""
    if times == 0:
        return made

    def ending_with_it(step: Step) -> Step:
        if isinstance(step, ApplyEffect) and at.lasts and at.lasts.rounds and step.effect.rounds == at.lasts.rounds:
            return replace(step, span=Span.REST_OF_ITS_SOURCE)
        return step.mapped(lambda inner: tuple(map(ending_with_it, inner)))

    on_others = (each for each in made.steps if not isinstance(each, OnActor))
    once_more = replace(made, costs=(), steps=tuple(map(ending_with_it, on_others)))
    kept = () if at.instantaneous else timekeeping.of_the_spell_itself(at)
    effect = EffectTemplate(name=at.name[: limits.NAME_LENGTH], descriptors=kept)
    step = ApplyEffect(effect, level=at.level, triggers=(Trigger(Moment.USE, once_more, times),))
    return replace(made, steps=(*made.steps, OnActor((at.lasts.of(step) if at.lasts else step,))))

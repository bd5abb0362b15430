"""What /effect add knows by name: the conditions, and the spells that leave an effect."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from rapidfuzz import fuzz, process

from bot.core import kinds, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Check,
    Later,
    OnActor,
    SavingThrow,
    Span,
    SpellResistance,
    Step,
    Steps,
    Summon,
    every_step,
)
from bot.model.defenses import Defenses
from bot.model.effect_template import Assumption, EffectTemplate
from bot.model.spell import Spell
from bot.parse.modifiers import Changes
from bot.rules.lines import reading
from bot.rules.lines.choosing import ChoiceWanted
from bot.rules.lines.context import Context
from bot.rules.magic import spell_actions
from bot.srd import conditions, spell_names, spells
from bot.srd.index import spelling

_NEAR_ENOUGH = 80
_MOST_CHOICES = len(kinds.ENERGY) + 1
_ANOTHER_LEVEL = 40  # To compare with, and so find what grows.

_BY_INJURY = "comes from injury, so it is not an effect. Use /damage and /heal, or a GM sets it with /gm override."
_BY_DRAIN = "is not an effect. Use /damage with an amount like 2 negative levels, and /heal to take them away."
_NOT_EFFECTS = {
    **dict.fromkeys(("dying", "staggered", "disabled"), _BY_INJURY),
    "stable": "comes from injury, so it is not an effect. Use /stabilize, or a GM sets it with /gm override.",
    **dict.fromkeys(("energydrained", "energydrain", "negativelevel", "negativelevels"), _BY_DRAIN),
}


@cache
def listed() -> list[str]:
    """The names to suggest. A spell with a long list of choices is left to /cast."""
    found = [row["name"] for row in conditions.rows()]
    for spell in spells.every().values():
        if re.search(r"\[(?!\]|hinders\])", spell.line) and not conditions.find(spell.name):
            found += _with_each_choice(spell)
    return [each for each in found if spelling(each) not in _NOT_EFFECTS]


def _with_each_choice(spell: Spell) -> list[str]:
    if "choose " not in spell.line:
        return [spell.name]
    if re.search("(form|spell) up to", spell.line):
        return []
    choices = spell_actions.choices(spell, spell_actions.lowest_level(spell))
    return [names.bracketed(spell.name, each) for each in choices] if len(choices) <= _MOST_CHOICES else []


def proper_name(text: str) -> str | None:
    if row := conditions.find(text):
        return row["name"]
    spell, choice = _spell(text)
    return names.bracketed(spell.name, choice) if spell else None


def action(
    text: str,
    *,
    defined: Sequence[Spell] = (),
    rounds: int | None = None,
    level: int | None = None,
    given: Changes | None = None,
) -> Action:
    """What a name brings, with what was `given` in place of its own. A name that is not listed is a label."""
    name = names.label(text, "effect's name")
    if cure := _NOT_EFFECTS.get(spelling(name)):
        raise Refusal(f"{names.quoted(name)} {cure}")
    at_level, lowest = _builder(name, given, defined)
    made = at_level(level or lowest)
    own, grown = _effects_in(made), _effects_in(at_level(_ANOTHER_LEVEL))
    if not own:
        return _label(name, rounds, level, given)
    pairs = list(zip(_effects_in(at_level(lowest)), grown, strict=False))
    longer = any(low.effect.rounds != high.effect.rounds for low, high in pairs)
    stronger = any(_figures(low, given) != _figures(high, given) for low, high in pairs)
    level_counts = stronger or (longer and rounds is None) or any(each.effect.tires for each in own)
    assumed = []
    if level is None and longer and rounds is None:
        assumed.append(Assumption.NO_DURATION)
    if level is None and stronger:
        assumed.append(Assumption.LOWEST_FIGURES)
    if level is not None and not level_counts:
        assumed.append(Assumption.LEVEL_UNUSED)

    def adjusted(step: Step) -> Step:
        if not isinstance(step, ApplyEffect):
            return step.mapped(lambda steps: tuple(map(adjusted, steps)))
        step = replace(step, level=level, assumed=tuple(assumed), span=Span.BY_LEVEL if longer and level else step.span)
        if rounds is not None or Assumption.NO_DURATION in assumed:
            step = _lasting(step, rounds)
        return _as_given(step, given, name) if given else step

    return Action(made.name, tuple(map(adjusted, made.steps)), made.descriptors)


def _builder(name: str, given: Changes | None, defined: Sequence[Spell]) -> tuple[Callable[[int], Action], int]:
    """The action at any level, and the lowest level."""
    if row := conditions.find(name):
        return lambda level: reading.action(row["name"], Context(row["name"], level)), 1
    spell, choice = _spell(name, defined)
    if spell is None:
        return lambda _: Action(name, ()), 1

    def cast_elsewhere(level: int) -> Action:
        try:
            made = spell_actions.action(spell, level, spell_actions.lowest_dc(spell.level), choice=choice)
        except ChoiceWanted as wanted:
            if given and given.defenses != Defenses():
                return Action(name, ())
            example = "Resist fire" if spell.name == "Resist energy" else f"{spell.name} ({wanted.choices[0]})"
            raise Refusal(f"{wanted} Name it like {example}.") from None
        return replace(made, steps=_unopposed(made.steps))

    return cast_elsewhere, spell_actions.lowest_level(spell)


def _spell(text: str, defined: Sequence[Spell] = ()) -> tuple[Spell | None, str | None]:
    if found := spells.with_a_choice(text, defined):
        return found
    known = (spells.exact(each, defined) for each in (text, *spell_names.without_an_owner(text)))
    return next(filter(None, known), None), None


def _unopposed(steps: Steps) -> Steps:
    """As if the attack had hit, and resistance and the save had failed."""
    found: list[Step] = []
    for step in steps:
        match step:
            case AttackRoll() | SpellResistance() | OnActor():
                found += _unopposed(step.inner)
            case SavingThrow():
                found += _unopposed(step.fail)
            case Check():
                found += _unopposed(step.success if step.against else step.fail)
            case Summon():
                pass
            case Later():
                found.append(step)
            case _:
                found.append(step.mapped(_unopposed))
    return tuple(found)


def _effects_in(made: Action) -> list[ApplyEffect]:
    return [each for each in every_step(made.steps) if isinstance(each, ApplyEffect)]


def _figures(step: ApplyEffect, given: Changes | None) -> object:
    effect = replace(step.effect, rounds=None, modifiers=() if given else step.effect.modifiers)
    return effect, step.temporary_hp, step.rolled_points, () if given else step.rolled_amount


def _lasting(step: ApplyEffect, rounds: int | None) -> ApplyEffect:
    # What rest leaves behind does not follow when so many rounds are up.
    aftermath = None if step.effect.until else step.effect.aftermath
    effect = replace(step.effect, rounds=rounds, unit=1, until=None, aftermath=aftermath)
    return replace(step, effect=effect, rolled_rounds=(), rounds_each=1, span=Span.FIXED)


def _as_given(step: ApplyEffect, given: Changes, name: str) -> ApplyEffect:
    """Their own version of it keeps their spelling."""
    effect = replace(step.effect, modifiers=given.modifiers)
    effect = replace(effect, name=name) if names.key(name) == names.key(effect.name) else effect
    if given.defenses != Defenses():
        effect = replace(effect, defenses=given.defenses, ward=None)
    return replace(step, effect=effect, custom=True, rolled_amount=())


def _label(name: str, rounds: int | None, level: int | None, given: Changes | None) -> Action:
    own = given or Changes()
    label = EffectTemplate(name=name, modifiers=own.modifiers, defenses=own.defenses, rounds=rounds)
    assumed = [Assumption.ONLY_A_LABEL] if given is None else []
    if level is not None:
        assumed.append(Assumption.LEVEL_UNUSED)
    resembles = "" if given or spells.exact(name) else _nearest(name)
    step = ApplyEffect(label, custom=given is not None, assumed=tuple(assumed), resembles=resembles)
    return Action(name, (step,))


def _nearest(text: str) -> str:
    known = {spelling(each): each for each in listed()}
    close = process.extractOne(spelling(text), list(known), scorer=fuzz.ratio, score_cutoff=_NEAR_ENOUGH)
    return known[close[0]] if close else ""

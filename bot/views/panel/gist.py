"""What a spell, power or item will do, in a line or two, so that choosing one needs no book.

The outcome leads, and what it depends on follows: "Dazed for 1 round · Will negates · if humanoid".
"""

import re
from typing import NamedTuple

from bot.core import names
from bot.core.value import replace
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Check,
    Damage,
    Fact,
    Heal,
    If,
    Later,
    Moment,
    OnActor,
    OneOf,
    RemoveEffect,
    SavingThrow,
    Special,
    SpellResistance,
    Step,
    Steps,
    every_step,
)
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.stats import SAVES, SaveKind
from bot.rules.actions import harm
from bot.srd import conditions
from bot.views.actions import steps as exact
from bot.views.combat import effects
from bot.views.text import clipped, plain

_ROOM, _ROOM_IN_A_REQUEST = 240, 300
_MOST_OUTCOMES = 4
_ANYONE_LIVING = Character(id=0, name="Anyone")  # Stands in for the real target, whose defences may be secret.
_UNDEAD, _ALLY = ((Fact("undead"),),), ((Fact("ally"),),)


class _Telling(NamedTuple):
    name: str  # Of the action. It stands above the gist, so an effect of that name does not repeat it.
    welcome: bool  # Nobody dodges it or saves against it.
    brief: bool  # A condition is only named, and an effect told by its first two parts.
    with_dcs: bool = False


def lines(action: Action) -> list[str]:
    does = [f"↳ {text}"] if (text := _gist(action, _ROOM)) else []
    return does + [f"*{clipped(plain(' '.join(action.remarks)), _ROOM)}*"] * bool(action.remarks)


def in_short(action: Action, room: int) -> str:
    """For a menu, which shows no markup."""
    return _gist(action, room).replace("\\", "").replace("*", "")


def of_a_request(action: Action) -> list[str]:
    """A line for each step, with its DCs, for whoever is asked to allow it."""
    how = _Telling(action.name, welcome=False, brief=False, with_dcs=True)
    return [clipped(text, _ROOM_IN_A_REQUEST) for each in action.steps if (text := _line(each, how))]


def heals(action: Action) -> bool:
    """The living, at least."""
    return any((isinstance(each, Heal) and not each.temporary) or _is_a_cure(each) for each in every_step(action.steps))


def _is_a_cure(step: Step) -> bool:
    return isinstance(step, Damage) and exact.figure(step.amount).endswith(" positive")


def _gist(action: Action, room: int) -> str:
    """What is too long or too tangled is told with less detail, since a branch cut short would mislead."""
    welcome = not harm.may_harm(action, _ANYONE_LIVING)
    tellings = (_all(action.steps, _Telling(action.name, welcome, brief), ". ") for brief in (False, True))
    text = next((each for each in tellings if len(each) <= room and each.count("otherwise") < 2), None)
    text = clipped(_outline(action, welcome), room) if text is None else text
    return re.sub(r"(?:^|(?<=\. ))[a-z]", lambda letter: letter[0].upper(), text)


def _outline(action: Action, welcome: bool) -> str:
    """All that may come of it, without saying when."""
    steps, how = list(every_step(action.steps)), _Telling(action.name, welcome, brief=True)
    ends = (
        plain(each.effect.name) if isinstance(each, ApplyEffect) else _line(each, how)
        for each in steps
        if isinstance(each, ApplyEffect) or not (each.inner or (_only_ends(each) and not _only_ends(action)))
    )
    outcomes = list(filter(None, dict.fromkeys(ends)))
    saves = dict.fromkeys(SAVES[each.stat] for each in steps if isinstance(each, SavingThrow) and not welcome)
    return _with(names.listed(outcomes, "or", _MOST_OUTCOMES), f"{names.listed(saves)} save" * bool(saves))


def _all(steps: Steps, how: _Telling, between: str = " and ") -> str:
    # What a caster keeps, such as the means to go on with a fog, matters only where nothing else happens.
    chief = [each for each in steps if not _is_upkeep(each)] or steps
    told = [text for each in chief if (text := _line(each, how))]
    return exact.counted(map(_bound, told) if between == " and " and len(set(told)) > 1 else told, between)


def _bound(text: str) -> str:
    """Terms in brackets, where they govern only one outcome of several."""
    outcome, *terms = text.split(" · ")
    return outcome + f" ({', '.join(terms)})" * bool(terms)


def _is_upkeep(step: Step) -> bool:
    return isinstance(step, OnActor) and all(isinstance(e, ApplyEffect) and not e.effect.modifiers for e in step.steps)


def _with(outcome: str, terms: str) -> str:
    return f"{outcome} · {terms}" if outcome and terms else outcome


def _line(step: Step, how: _Telling) -> str:
    how = how._replace(welcome=how.welcome and not _is_only_for_some(step))
    match step:
        case Action() | SpellResistance():
            return _all(step.steps, how, ". ")
        case AttackRoll(attack=attack) if not (attack.damage or attack.extra):
            return _with(_all(step.hit, how), exact.sort_of(step) * (not how.welcome))
        case SavingThrow():
            return _save(step, how)
        case Check():
            check = f"{effects.stat_named(step.stat)} check"
            won, lost = _all(step.success, how), _all(step.fail, how)
            return _either(f"with a successful {check}", won, lost) if won else _with(lost, f"{check} negates")
        case If():
            return _condition(step, how)
        case OneOf():
            outcomes = dict.fromkeys(_line(each, how) or "nothing" for each in step.outcomes)
            return f"at random, {names.listed(outcomes, 'or')}"
        case OnActor():
            return (inner := _all(step.steps, how)) and f"for the user, {inner}"
        case Later():
            return (inner := _all(step.steps, how)) and f"then {inner} {exact.when(step)}"
        case Damage() if how.welcome and _is_a_cure(step):
            return f"heals {exact.figure(step.amount).removesuffix(' positive')}, but harms the undead"
        case ApplyEffect():
            return _effect(step, how)
        case Special():
            return exact.of_a_rule(step)  # The others, such as a trip, are told by the action's name.
    return exact.line(step)


def _is_only_for_some(step: Step) -> bool:
    """Disrupt undead spares the living, but that does not make it a spell to welcome."""
    if isinstance(step, If):
        return not (step.alternatives == _UNDEAD and step.otherwise)
    return bool(step.inner) and all(map(_is_only_for_some, step.inner))


def _either(heading: str, first: str, otherwise: str) -> str:
    if not otherwise:
        return _with(first, heading)
    return f"{heading}, {_bound(first) or 'nothing'}; otherwise {_bound(otherwise)}"


def _condition(step: If, how: _Telling) -> str:
    first, otherwise = _all(step.then, how), _all(step.otherwise, how)
    # Bless counters Bane, but too rarely to lead with.
    only_counters = step.otherwise and step.then and all(map(_only_ends, step.then))
    if how.welcome or only_counters or (first and otherwise.startswith(first)):
        return otherwise + " if unwilling" * (step.alternatives == _ALLY and otherwise != first)
    return _either(f"if {exact.tests(step)}", first, otherwise)


def _save(step: SavingThrow, how: _Telling) -> str:
    fail, success = _all(step.fail, how), _all(step.success, how)
    save = SAVES[step.stat] + f" DC {step.dc}" * bool(step.dc and how.with_dcs)
    if how.welcome:
        return fail
    if not fail:
        return _with(success, f"with a {save} save")
    if step.kind is SaveKind.FOR_HALF:
        return _with(fail, f"{save} for half")
    if not success:
        return _with(fail, f"{save} negates")
    return _with(fail, f"{save} partial" if how.brief else f"if a {save} save succeeds, {_bound(success)}")


def _effect(step: ApplyEffect, how: _Telling) -> str:
    effect = step.effect
    does = effects.what_it_does(replace(effect, flags=tuple(e for e in effect.flags if e is not Flag.KEEPS_A_TURN)))
    if step.rolled_amount:  # It multiplies a modifier of 1.
        does = re.sub(r"(?<=[+−])1 ", lambda _: f"({exact.figure(step.rolled_amount)}) ", does)
    parts = [f"{exact.figure(step.temporary_hp)} temporary hp"] if step.temporary_hp else []
    parts += filter(None, does.split("; "))
    is_its_own = effect.name.startswith(how.name)
    if how.brief:
        parts = [] if conditions.find(effect.name) and not is_its_own else parts[:2] + ["more"] * (len(parts) > 2)
    lasts = effects.duration(effect.rounds, effect.unit) if effect.rounds else ""
    lasts = exact.span(step.rolled_rounds, step.rounds_each) if step.rolled_rounds else lasts
    heading = " ".join(filter(None, ["" if is_its_own and parts else plain(effect.name), lasts and f"for {lasts}"]))
    # A save that only ends it, or an action that it allows, is offered when the time comes.
    triggers = (each for each in step.triggers if not (_only_ends(each.action) or (parts and each.on is Moment.USE)))
    later = (
        f"{'later' if each.on is Moment.USE else each.on}, {text}"
        for each in triggers
        if (text := _all(each.action.steps, how._replace(welcome=False)))
    )
    return "; ".join([": ".join(filter(None, (heading, "; ".join(parts).replace("; more", " and more")))), *later])


def _only_ends(step: Step) -> bool:
    return all(map(_only_ends, step.inner)) if step.inner else isinstance(step, RemoveEffect)

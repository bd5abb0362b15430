"""What a spell, power or item will do, in a line or two, so that choosing one needs no book."""

from collections import Counter
from typing import NamedTuple, assert_never

from bot.core import dice, names
from bot.core.dice import Hit
from bot.core.numbers import plural
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Check,
    Damage,
    Fact,
    Figure,
    Heal,
    If,
    Later,
    Moment,
    Note,
    OnActor,
    OneOf,
    RemoveEffect,
    Restore,
    SavingThrow,
    Special,
    SpellResistance,
    Step,
    Steps,
    Summon,
    every_step,
)
from bot.model.character import Character
from bot.model.stats import SAVES, SaveKind
from bot.model.weapon_text import attack_written
from bot.rules.actions import harm
from bot.views.combat import effects
from bot.views.magic import definition
from bot.views.text import clipped, plain

_ROOM = 240
_ANYONE_LIVING = Character(id=0, name="Anyone")  # Never the target, of whom this must tell nothing.
_UNDEAD = ((Fact("undead"),),)
_RULES = {
    "death": "death",
    "half con": "half of their Con is lost",
    "stabilize": "stops them dying",
    "lose a level": "a level is lost",
    **dict.fromkeys(("raise", "resurrect", "resurrect truly"), "brings them back to life"),
}


class _Telling(NamedTuple):
    welcome: bool  # Nobody dodges it or saves against it.
    brief: bool = False  # Effects are only named.


def lines(action: Action) -> list[str]:
    """What is too long or too tangled is told with less detail, since a branch cut short would mislead."""
    welcome = not harm.may_harm(action, _ANYONE_LIVING)
    tellings = (_all(action.steps, _Telling(welcome, brief)) for brief in (False, True))
    text = next((each for each in tellings if len(each) <= _ROOM and each.count("Otherwise") < 2), None)
    text = _outline(action, welcome) if text is None else text
    does = [f"↳ {text[0].upper()}{text[1:]}"] if text else []
    return does + [f"*{clipped(plain(' '.join(action.remarks)), _ROOM)}*"] * bool(action.remarks)


def heals(action: Action) -> bool:
    """The living, at least."""
    return any(
        (isinstance(each, Heal) and not each.temporary)
        or (isinstance(each, Damage) and _figure(each.amount).endswith(" positive"))
        for each in every_step(action.steps)
    )


def in_short(action: Action) -> str:
    """For a menu, which shows no markup."""
    return next((each[2:].replace("\\", "").replace("*", "") for each in lines(action) if each.startswith("↳")), "")


def _outline(action: Action, welcome: bool) -> str:
    steps, how = list(every_step(action.steps)), _Telling(welcome, brief=True)
    ends = (
        plain(each.effect.name) if isinstance(each, ApplyEffect) else _line(each, how)
        for each in steps
        if isinstance(each, ApplyEffect) or not each.inner
    )
    saves = dict.fromkeys(SAVES[each.stat] for each in steps if isinstance(each, SavingThrow) and not welcome)
    heading = "depending on the target and " + (f"their {names.listed(saves)} save" if saves else "the dice")
    return clipped(f"{heading}: {'; '.join(filter(None, dict.fromkeys(ends)))}", _ROOM)


def _all(steps: Steps, how: _Telling) -> str:
    told = Counter(filter(None, (_line(each, how) for each in steps)))
    return ". ".join(
        f"{count} × " * (count > 1) + (text[0].upper() + text[1:] if place else text)
        for place, (text, count) in enumerate(told.items())
    )


def _either(heading: str, first: str, otherwise: str = "") -> str:
    if not (first or otherwise):
        return ""
    return f"{heading}: {first or 'nothing'}" + f". Otherwise {otherwise}" * bool(otherwise)


def _only_counters(step: If) -> bool:
    """As Bless does Bane: too rare to lead with."""
    return bool(step.then and step.otherwise) and all(isinstance(each, RemoveEffect) for each in step.then)


def _is_only_for_some(step: Step) -> bool:
    """Disrupt undead spares the living, and is no kindness for that."""
    if isinstance(step, If):
        return not (step.alternatives == _UNDEAD and step.otherwise)
    return bool(step.inner) and all(map(_is_only_for_some, step.inner))


def _line(step: Step, how: _Telling) -> str:
    how = how._replace(welcome=how.welcome and not _is_only_for_some(step))
    match step:
        case Action() | SpellResistance():
            return _all(step.steps, how)
        case AttackRoll(attack=attack) if attack.damage or attack.extra:  # A breath, or a thrown flask.
            return " plus ".join(filter(None, (plain(attack_written(attack)), _all(step.hit, how))))
        case AttackRoll():
            if how.welcome:
                return _all(step.hit, how)
            sort = f"{'ranged' if step.attack.ranged else 'melee'}{' touch' * step.attack.touch} attack"
            return _either(sort, _all(step.hit, how))
        case SavingThrow():
            return _save(step, how)
        case Check():
            heading = f"on a successful {effects.stat_named(step.stat)} check"
            return _either(heading, _all(step.success, how), _all(step.fail, how))
        case If():
            if how.welcome or _only_counters(step):
                return _all(step.otherwise, how)
            tests = (" and ".join(map(_fact, each)) for each in step.alternatives)
            return _either(f"if {plain(' or '.join(tests))}", _all(step.then, how), _all(step.otherwise, how))
        case OneOf():
            return "at random, " + ", or ".join(dict.fromkeys(_line(each, how) or "nothing" for each in step.outcomes))
        case OnActor():
            return _either("for the user", _all(step.steps, how))
        case Later():
            wait = definition.span(step.rolled, step.rounds)
            heading = f"{plural(step.times, 'more time')}, {wait} apart" if step.times > 1 else f"after {wait}"
            return _either(heading, _all(step.steps, how))
        case Damage():
            amount = _figure(step.amount)
            if how.welcome and amount.endswith(" positive"):
                return f"heals {amount.removesuffix(' positive')}, but harms the undead"
            share = f"1/{step.divided_by} of " * (step.divided_by > 1)
            half = f", half of it {step.half_as}" * bool(step.half_as)
            return f"{share}{amount}{' nonlethal' * step.nonlethal} damage{half}"
        case Heal():
            amounts = ", ".join(map(_figure, step.amounts))
            per = f" per {step.per}" * bool(step.per)
            return f"{amounts} temporary hp{per}" if step.temporary else f"heals {amounts}{per}"
        case ApplyEffect():
            return _effect(step, how)
        case Restore():
            return f"restores {_figure(step.amount) if step.amount else 'lost'} {plain(names.listed(step.kinds))}"
        case RemoveEffect():
            return f"{'ends' if step.check is None else 'may dispel'} {plain(names.listed(step.matching, most=4))}"
        case Summon():
            return f"summons {_figure(step.count)} {plain(step.creature)}"
        case Special():
            return _RULES.get(step.rule, "")  # The others, such as a trip, are told by their names.
        case Note():
            return plain(step.text)
        case _:
            assert_never(step)


def _save(step: SavingThrow, how: _Telling) -> str:
    fail, success, save = _all(step.fail, how), _all(step.success, how), SAVES[step.stat]
    if how.welcome:
        return fail
    if step.kind is SaveKind.FOR_HALF:
        return f"{fail} ({save} for half)"
    saved = _either("On a success" if fail else f"on a successful {save} save", success)
    return ". ".join(filter(None, (_either(f"on a failed {save} save", fail), saved)))


def _fact(fact: Fact) -> str:
    if fact.at_most is None:
        return "not " * fact.negated + "under " * fact.had + fact.word
    if fact.word == "size":
        return "large enough" if fact.negated else "small enough"
    return f"{'over' if fact.negated else 'at most'} {fact.at_most} {'HD' if fact.word == 'hd' else fact.word}"


def _effect(step: ApplyEffect, how: _Telling) -> str:
    after = how._replace(welcome=False)
    parts = [plain(step.effect.name) if how.brief else effects.in_full(step.effect)]
    parts += [f"times {_figure(step.rolled_amount)}"] if step.rolled_amount and not how.brief else []
    parts += [f"{_figure(step.temporary_hp)} temporary hp"] if step.temporary_hp else []
    parts += [f"for {definition.span(step.rolled_rounds, step.rounds_each)}"] if step.rolled_rounds else []
    later = (
        _either("As an action" if each.on is Moment.USE else each.on.capitalize(), _all(each.action.steps, after))
        for each in step.triggers
    )
    return ". ".join(filter(None, [", ".join(parts), *later]))


def _figure(figure: Figure) -> str:
    written = dice.hit_written(figure) if isinstance(figure, Hit) else dice.written(figure)
    return plain(written.replace(" area", "").replace(" untyped", ""))

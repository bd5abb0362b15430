"""How a table's own spell was read: its headers, and its steps at two caster levels."""

from collections.abc import Iterator
from typing import assert_never

import discord

from bot.core import dice, names
from bot.core.dice import Expression, Hit
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Check,
    Damage,
    Figure,
    Heal,
    If,
    Later,
    Note,
    OnActor,
    OneOf,
    Reach,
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
from bot.model.effect_template import ROUNDS_IN
from bot.model.spell import Spell
from bot.model.stats import SAVES, SaveKind
from bot.rules.magic import casters, spell_actions
from bot.views.combat import effects
from bot.views.reply import card
from bot.views.text import clipped, dotted, plain

_HIGH_LEVEL = 20
_ROOM = 700
_REACHES = {Reach.SELF: "Personal", Reach.AREA: "An area", Reach.DEAD: "One of the dead"}


def how_it_was_read(spell: Spell) -> discord.Embed:
    sort = spell.school.capitalize() + f" [{', '.join(spell.descriptors)}]" * bool(spell.descriptors)
    headers = [", ".join(f"{name} {level}" for name, level in spell.levels), sort.strip(), ", ".join(spell.components)]
    headers += [spell.casting_time, f"{spell.xp:,} XP" * bool(spell.xp)]
    lines = [clipped(dotted(map(plain, filter(None, headers))), _ROOM), *_at_two_levels(spell)]
    lines += [f"*Left to the table: {plain(spell.left)}.*"] * bool(spell.left)
    if others := [name for name, _ in spell.levels if name.islower() and name not in casters.ABILITY]:
        lines.append(
            f"*I count no slots for {plain(names.listed(others, 'or', most=3))}: `/cast` with `caster_level`.*"
        )
    return card("How it was read", "\n".join(lines))


def _at_two_levels(spell: Spell) -> Iterator[str]:
    offered = spell_actions.choices(spell, _HIGH_LEVEL)
    told: dict[str, int] = {}
    for level in (spell_actions.lowest_level(spell), _HIGH_LEVEL):
        choice = next(iter(spell_actions.choices(spell, level)), None)
        if choice or not offered:
            made = spell_actions.action(spell, level, 0, choice=choice, figure=spell_actions.usual_figures(level, 0))
            told.setdefault(clipped(_all(made.steps), _ROOM), level)
    resistible = any(isinstance(each, SpellResistance) for each in every_step(made.steps))
    most = f"Up to {made.most_targets} targets" if made.most_targets > 1 else "One target" * made.most_targets
    yield dotted([_REACHES.get(made.reach) or most or "Any targets", "SR applies" if resistible else "no SR"])
    if offered:
        yield f"**Choice:** {clipped(plain(names.listed(offered, 'or', most=6)), 300)}. With the first:"
    for text, level in told.items():
        yield f"**{f'Caster level {level}' if len(told) > 1 else 'At any level'}:** {text}"


def _all(steps: Steps) -> str:
    lines = [_line(each) for each in steps]
    return (
        "; ".join(f"{lines.count(each)} times " * (lines.count(each) > 1) + each for each in dict.fromkeys(lines))
        or "nothing"
    )


def _either(heading: str, first: Steps, otherwise: Steps = ()) -> str:
    return f"{heading}: ({_all(first)})" + (f", or else ({_all(otherwise)})" if otherwise else "")


def _line(step: Step) -> str:
    match step:
        case Action() | SpellResistance():
            return _all(step.steps)
        case AttackRoll():
            sort = f"{'ranged' if step.attack.ranged else 'melee'} {'touch' if step.attack.touch else 'attack'}"
            return _either(f"on a hit with a {sort}", step.hit)
        case SavingThrow():
            save = SAVES[step.stat] + f" DC {step.dc}" * bool(step.dc)
            heading = f"{save} for half" if step.kind is SaveKind.FOR_HALF else f"on a failed {save} save"
            return _either(heading, step.fail, step.success)
        case Check():
            return _either(f"on a successful {effects.stat_named(step.stat)} check", step.success, step.fail)
        case If():
            tests = (
                " and ".join(
                    "not " * f.negated + f.word + f" up to {f.at_most}" * (f.at_most is not None) for f in each
                )
                for each in step.alternatives
            )
            return _either(f"if {plain(' or '.join(tests))}", step.then, step.otherwise)
        case OneOf():
            return _either(f"by {'a ' if step.dice == 1 else step.dice}d{step.sides}, one of", step.outcomes)
        case OnActor():
            return _either("to the caster", step.steps)
        case Later():
            wait = span(step.rolled, step.rounds)
            return _either(f"every {wait}, {step.times} times" if step.times > 1 else f"after {wait}", step.steps)
        case Damage():
            return f"{'half of ' * (step.divided_by > 1)}{_figure(step.amount)}{' nonlethal' * step.nonlethal} damage"
        case Heal():
            amounts = ", ".join(map(_figure, step.amounts))
            return f"{amounts} temporary hp" if step.temporary else f"heals {amounts}"
        case ApplyEffect():
            return _effect(step)
        case Restore():
            return f"restores {_figure(step.amount) if step.amount else 'all'} {plain(', '.join(step.kinds))}"
        case RemoveEffect():
            return f"{'ends' if step.check is None else 'dispels'} {plain(', '.join(step.matching))}"
        case Summon():
            return f"summons {_figure(step.count)} {plain(step.creature)}"
        case Special():
            return step.rule
        case Note():
            return plain(step.text)
        case _:
            assert_never(step)


def _effect(step: ApplyEffect) -> str:
    parts = [effects.in_full(step.effect)]
    if step.rolled_amount:
        parts.append(f"times {_figure(step.rolled_amount)}")
    if step.rolled_rounds:
        parts.append(f"for {span(step.rolled_rounds, step.rounds_each)}")
    if step.temporary_hp:
        parts.append(f"{_figure(step.temporary_hp)} temporary hp")
    return ", ".join([*parts, *(_either(each.on.value, each.action.steps) for each in step.triggers)])


def _figure(figure: Figure) -> str:
    return plain(dice.hit_written(figure) if isinstance(figure, Hit) else dice.written(figure))


def span(rolled: Expression, rounds: int) -> str:
    """A roll counts whole rounds, minutes, hours or days."""
    name, size = [each for each in ROUNDS_IN.items() if rounds % each[1] == 0][-1]
    if not rolled:
        return effects.duration(rounds, size)
    return f"({_figure(rolled)})×{rounds // size} {name}s" if rounds > size else f"{_figure(rolled)} {name}s"

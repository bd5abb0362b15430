"""Steps that have yet to happen, as text, for whoever is asked to allow them."""

from collections.abc import Iterator
from itertools import groupby
from typing import assert_never

from bot.core import dice
from bot.core.dice import Hit
from bot.core.numbers import plural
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
)
from bot.model.events.injury import LeaveAsked
from bot.model.stats import SAVES, SaveKind
from bot.model.weapon_text import attack_written
from bot.model.who import name_of
from bot.rules.damage.defenses import SHARED
from bot.views.combat import effects
from bot.views.text import bold, clipped, plain


def request(event: LeaveAsked) -> Iterator[str]:
    what = plain(event.action.name) or "This"
    whose = f" from {plain(name_of(event.source))}" if event.source and event.source != event.action.name else ""
    if event.action.reach is Reach.DEAD:
        yield f"🤝 {what}{whose} would bring {bold(event.who.name)} back, so it waits for a GM to allow it."
        return
    yield f"🤝 {what}{whose} may harm {bold(event.who.name)}, so it waits for their player or a GM to allow it."
    yield from (f"↳ {clipped(_line(step), 300)}" for step in event.action.steps)


def _line(step: Step) -> str:
    match step:
        case Action() | SpellResistance() | If() | OneOf() | OnActor():
            return _all(step.inner)
        case Check():
            return f"{_all(step.inner)}, by a {effects.stat_named(step.stat)} check"
        case Restore():
            return "restoration"
        case RemoveEffect():
            return "dispelling" if step.check is not None else f"an end to {plain(', '.join(step.matching))}"
        case Summon():
            return f"a summoned {plain(step.creature)}"
        case AttackRoll():
            return " plus ".join(filter(None, (plain(attack_written(step.attack)), _all(step.hit))))
        case SavingThrow():
            save = f"{SAVES[step.stat]}{f' DC {step.dc}' * bool(step.dc)}"
            return f"{_all(step.fail)}, {save} {'for half' if step.kind is SaveKind.FOR_HALF else 'negates'}"
        case Damage(amount=Hit() as hit) if SHARED in hit.qualities:
            return f"{sum(amount for _, amount in hit.parts)}{' nonlethal' * step.nonlethal} damage, as the guardian"
        case Damage():
            return f"{_figure(step.amount)}{' nonlethal' * step.nonlethal} damage"
        case Heal():
            return "; ".join(map(_figure, step.amounts)) + (" temporary hp" if step.temporary else " healing")
        case ApplyEffect():
            return effects.in_full(step.effect) + f", times {_figure(step.rolled_amount)}" * bool(step.rolled_amount)
        case Later():
            return f"after {plural(step.rounds, 'round')}, {_all(step.steps)}"
        case Special():
            return _all(step.steps) or step.rule
        case Note():
            return plain(step.text)
        case _:
            assert_never(step)


def _all(steps: Steps) -> str:
    runs = ((line, len(list(alike))) for line, alike in groupby(map(_line, steps)))
    return "; ".join(f"{count} × " * (count > 1) + line for line, count in runs)


def _figure(figure: Figure) -> str:
    return plain(dice.hit_written(figure) if isinstance(figure, Hit) else dice.written(figure))

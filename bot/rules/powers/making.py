"""Shorthand for making the options of /use, and for limiting when and how often each can be used."""

from collections.abc import Callable, Sequence
from typing import NoReturn

from bot.core import limits
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind, Step, Steps
from bot.model.character import Character
from bot.model.cost import DailyUse
from bot.model.stats import Stat
from bot.model.table import Table
from bot.rules.actions import able, paying
from bot.rules.actions.option import Group, Option, of_a_line
from bot.rules.lines import reading
from bot.rules.lines.context import Context
from bot.rules.stats import abilities

_Build = Callable[[str | None], Action]
DAYS_IN = {"week": 7, "month": 30, "year": 365}
_LONGEST = limits.NAME_LENGTH - len(" spent 9")


def steps(line: str, name: str, dc: int = 0) -> Steps:
    """Of a line in the notation of spells."""
    return reading.action(line, Context(name, dc=dc)).steps


def single_target(name: str, *does: Step, remarks: Sequence[str] = ()) -> Action:
    return Action(name, does, kind=ActionKind.POWER, most_targets=1, remarks=tuple(remarks))


def option(name: str, group: Group, build: _Build, choices: Callable[[], Sequence[str]] | None = None) -> Option:
    def built(choice: str | None) -> Action:
        if choice and choices is None:
            raise Refusal(f"{name} leaves nothing to choose. Leave out choice.")
        return build(choice)

    return Option(name, group, ActionKind.POWER, built, choices=choices or tuple)


def feature(name: str, line: str, level: int = 1, left: str = "") -> Option:
    return of_a_line(line, Context(name, level), Group.FEATURE, left=left)


def altered(made: Option, change: Callable[[Action], Action]) -> Option:
    return made._replace(build=lambda choice: change(made.build(choice)))


def effortless(made: Option) -> Option:
    """A free or a move action, which is no strain on the disabled."""
    return altered(made, lambda action: replace(action, effortless=True))


def barred(made: Option, why: str | None) -> Option:
    """With a reason, it is not offered, and whoever names it is told why."""

    def refuse(_choice: str | None) -> NoReturn:
        raise Refusal(why or "")

    return made._replace(build=refuse, spent=True, urgent=False) if why else made


def barred_if_unable_to_attack(made: Option, table: Table, actor: Character) -> Option:
    return barred(made, able.why_not(table, actor, ActionKind.ATTACK))


def daily(made: Option, actor: Character, pool: str, most: int | None) -> Option:
    """Each use comes out of the named pool. `most` is None where it depends on a Charisma that is unknown."""
    if most is None:
        return barred(made, score_needed(actor, Stat.CHA, made.name))
    cost = DailyUse(pool, most)
    left = paying.uses_left(actor, cost)
    made = altered(made, lambda action: replace(action, costs=(*action.costs, cost)))
    return made._replace(detail=made.detail or f"{left} left", spent=made.spent or not left)


def less_than_daily(made: Option, actor: Character, times: int, span: str = "week") -> Option:
    """A rest does not bring it back. Each use leaves an effect that counts the days until it does."""
    short = made.name if len(made.name) <= _LONGEST else made.name[-_LONGEST:].partition(" ")[2]
    marks = [f"{short} spent" + f" {number}" * (number > 1) for number in range(1, times + 1)]
    free = [mark for mark in marks if all(each.name != mark for each in actor.effects)]

    def marked(action: Action) -> Action:
        mark = Action("", steps(f"user: [] {DAYS_IN[span]} days", free[0]))
        return replace(action, steps=(mark, *action.steps))

    made = altered(made, marked)._replace(detail=f"{len(free)} left this {span}")
    return barred(made, None if free else f"{actor.name} has no use of {made.name} left this {span}.")


def modifier(actor: Character, ability: Stat, name: str) -> int:
    found = abilities.modifier_of(actor, ability)
    if found is None:
        raise Refusal(score_needed(actor, ability, name))
    return found


def score_needed(actor: Character, ability: Stat, name: str) -> str:
    score = ability.capitalize()
    return f"{name} needs {actor.name}'s {score}. Set abilities with /character edit, like {score} 14."


def effect_name(what: str, actor: Character) -> str:
    """Such as Feinted by Ana, so that it does not replace the same effect from someone else."""
    return what if actor.hidden else f"{what} by {actor.name}"[: limits.NAME_LENGTH].strip()

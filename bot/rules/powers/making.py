"""What the providers of class features and manoeuvres build their options with."""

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

Build = Callable[[str | None], Action]


def steps(line: str, name: str, dc: int = 0) -> Steps:
    return reading.action(line, Context(name, dc=dc)).steps


def on_one(name: str, *does: Step, remarks: Sequence[str] = ()) -> Action:
    return Action(name, does, kind=ActionKind.POWER, most_targets=1, remarks=tuple(remarks))


def option(name: str, group: Group, build: Build, choices: Callable[[], Sequence[str]] | None = None) -> Option:
    def built(choice: str | None) -> Action:
        if choice and choices is None:
            raise Refusal(f"{name} leaves nothing to choose. Leave out choice.")
        return build(choice)

    return Option(name, group, ActionKind.POWER, built, choices=choices or tuple)


def feature(name: str, line: str, level: int = 1, left: str = "") -> Option:
    return of_a_line(line, Context(name, level), Group.FEATURE, left=left)


def changed(made: Option, change: Callable[[Action], Action]) -> Option:
    return made._replace(build=lambda choice: change(made.build(choice)))


def effortless(made: Option) -> Option:
    return changed(made, lambda action: replace(action, effortless=True))


def barred(made: Option, why: str | None) -> Option:
    """With a reason, it is not offered, and whoever names it is told why."""

    def refuse(_choice: str | None) -> NoReturn:
        raise Refusal(why or "")

    return made._replace(build=refuse, spent=True, urgent=False) if why else made


def as_an_attack(made: Option, table: Table, actor: Character) -> Option:
    return barred(made, able.why_not(table, actor, ActionKind.ATTACK))


def daily(made: Option, actor: Character, pool: str, most: int | None) -> Option:
    if most is None:
        return barred(made, lacks(actor, Stat.CHA, made.name))
    cost = DailyUse(pool, most)
    left = paying.uses_left(actor, cost)
    made = changed(made, lambda action: replace(action, costs=(*action.costs, cost)))
    return made._replace(detail=made.detail or f"{left} left", spent=made.spent or not left)


def modifier(actor: Character, ability: Stat, name: str) -> int:
    found = abilities.modifier_of(actor, ability)
    if found is None:
        raise Refusal(lacks(actor, ability, name))
    return found


def lacks(actor: Character, ability: Stat, name: str) -> str:
    score = ability.capitalize()
    return f"{name} needs {actor.name}'s {score}. Set abilities with /character edit, like {score} 14."


def by_whom(what: str, actor: Character) -> str:
    """An effect's name, which keeps it apart from the same thing by another."""
    return what if actor.hidden else f"{what} by {actor.name}"[: limits.NAME_LENGTH].strip()

"""Powers that can be used only so often in a week, a month or a year."""

from bot.core import limits
from bot.core.value import replace
from bot.model.action import Action
from bot.model.character import Character
from bot.rules.actions.option import Option
from bot.rules.powers import making

DAYS_IN = {"week": 7, "month": 30, "year": 365}
_LONGEST = limits.NAME_LENGTH - len(" spent 9")


def rationed(made: Option, actor: Character, times: int, span: str = "week") -> Option:
    """Each use leaves an effect that counts the days."""
    short = made.name if len(made.name) <= _LONGEST else made.name[-_LONGEST:].partition(" ")[2]
    marks = [f"{short} spent" + f" {number}" * (number > 1) for number in range(1, times + 1)]
    free = [mark for mark in marks if all(each.name != mark for each in actor.effects)]

    def marked(action: Action) -> Action:
        mark = Action("", making.steps(f"user: [] {DAYS_IN[span]} days", free[0]))
        return replace(action, steps=(mark, *action.steps))

    made = making.changed(made, marked)._replace(detail=f"{len(free)} left this {span}")
    return making.barred(made, None if free else f"{actor.name} has no use of {made.name} left this {span}.")

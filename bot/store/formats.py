"""The one upgrade chain. Tables, undo records, log entries and exports all pass along it, as plain JSON."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bot.store import format_2, format_3

Json = dict[str, Any]


class Step(NamedTuple):
    """From one format to the next, in place. It names stored keys only, so the model is free to change."""

    table: Callable[[Json], None]
    event: Callable[[Json], None]


STEPS: tuple[Step, ...] = (Step(format_2.table, format_2.event), Step(format_3.table, format_3.event))
# What a step raises on JSON of another shape than its format had.
MISSHAPEN = (LookupError, TypeError, AttributeError, ValueError)


def current() -> int:
    return 1 + len(STEPS)


def upgrade_table(table: Json, since: int) -> None:
    for step in STEPS[since - 1 :]:
        step.table(table)
        for grave in table.get("graves", ()):
            step.event(grave["death"])


def upgrade_events(events: list[Json], since: int) -> None:
    for step in STEPS[since - 1 :]:
        for event in events:
            step.event(event)

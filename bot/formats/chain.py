"""The one upgrade chain. Tables, undo records, log entries and exports all pass along it, as plain JSON."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from bot.formats import format_2, format_3, listed_monsters
from bot.model.character import Character
from bot.rules.stats import totals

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
    for character in table.get("characters", ()):
        if "totals" in character:
            _split_totals(character)


def _split_totals(raw: Json) -> None:
    """A step leaves totals for today's rules to split, so that no figure moves whatever parts they have learnt of."""
    # A value that is wrong is left for the check that follows to name.
    with suppress(msgspec.ValidationError):
        typed = msgspec.convert(raw["totals"], totals.Totals)
        del raw["totals"]
        character = msgspec.convert(raw, Character)
        listed = listed_monsters.creature_of(character)
        character = listed_monsters.with_its_nature(character, listed) if listed else character
        character = totals.entered(character, **msgspec.structs.asdict(typed))
        character = listed_monsters.with_its_figures(character) if listed else character
        keys = ("remainders", *listed_monsters.KEYS * bool(listed))
        raw |= {key: msgspec.to_builtins(getattr(character, key)) for key in keys}


def upgrade_events(events: list[Json], since: int) -> None:
    for step in STEPS[since - 1 :]:
        for event in events:
            step.event(event)

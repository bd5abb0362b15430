"""What happens to the whole table, as text."""

from collections.abc import Iterator
from typing import assert_never

from bot.core.numbers import plural
from bot.model.events.table import (
    AndMore,
    DaysPassed,
    DiceRolled,
    FightEnded,
    FightStarted,
    GmsChanged,
    Illegible,
    LinkChanged,
    Postponed,
    Restored,
    RolledInSecret,
    SettingsChanged,
    TableEvent,
    TableRecovered,
    Warned,
)
from bot.rules.injury import systems
from bot.views.dice import rolled
from bot.views.table.settings import title_of
from bot.views.telling import Telling
from bot.views.text import GAP, bold, clipped, plain


def told(event: TableEvent, telling: Telling, dice_room: int) -> Iterator[str]:
    match event:
        case DiceRolled():
            comment = f" · {clipped(plain(event.comment), 100)}" if event.comment else ""
            yield rolled(event.expression, event.pools, event.total, dice_room, event.wounds) + comment
        case RolledInSecret():
            yield "🔒 A roll is made in secret."
        case Postponed() if not event.owed:
            yield "⚠️ **Not done yet.** What was running out came first: see to its saves, then repeat the command."
        case Postponed():
            yield "⚠️ **Not done yet.** Owed checks come first: answer them, then repeat the command."
        case SettingsChanged():
            called = plain if telling.brief else title_of  # The log has an option as it is typed.
            yield "⚙️ " + ", ".join(f"{called(name)} is now {bold(value)}" for name, value in event.changes)
        case Warned():
            if not telling.brief:
                yield from (GAP, f"⚠️ {systems.SYSTEMS[event.system].caution}")
        case FightStarted():
            yield "⚔️ A fight begins" + (", with a surprise round." if event.surprise else ".")
        case FightEnded():
            yield f"🏁 The fight ends after {plural(event.rounds, 'round')}."
        case DaysPassed():
            yield f"📅 After {plural(event.days, 'day')}, it is day {event.day}."
        case Restored():
            yield f"📦 The table is restored from a file, with {plural(event.characters, 'character')}."
            if event.unowned and not telling.brief:
                yield f"{event.unowned} without a player: hand them out with /character edit and its owner option."
            if not telling.brief:
                yield "GMs and links stay as they were here: a file holds none. `/gm table` lists them."
        case GmsChanged():
            change = "appointed" if event.appointed else "dismissed"
            yield f"🎩 A {'role' if event.role else 'member'} is {change} as GM."
        case LinkChanged():
            yield f"🔗 <#{event.channel}> is {'linked to' if event.linked else 'unlinked from'} this table."
        case TableRecovered():
            yield "🚚 The table is brought here from a deleted channel."
        case AndMore():
            yield "…and more."
        case Illegible():
            yield "❓ This entry is damaged and cannot be read."
        case _:
            assert_never(event)

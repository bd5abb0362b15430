"""Events that concern the whole table and no one character."""

from typing import Annotated

from msgspec import Meta

from bot.core import limits
from bot.core.dice import Pool
from bot.core.limits import Label, Note, Signed, Snowflake, Tally
from bot.model.events.base import Happening
from bot.model.events.powers import Checked, Noted
from bot.model.settings import Group, System


class DiceRolled(Happening, frozen=True, tag="DiceRolled"):
    expression: Annotated[str, Meta(max_length=4_000)]
    pools: tuple[Pool, ...]
    total: Signed
    secret: bool = False  # The dice are an NPC's own.
    comment: Note = ""
    wounds: Signed = 0  # Counted in the total.


class RolledInSecret(Happening, frozen=True, tag="RolledInSecret"):
    """No card or page of the log tells what it holds. A button shows that to the roller and the GMs."""

    rolls: Annotated[tuple[DiceRolled | Checked | Noted, ...], Meta(max_length=limits.CHARACTERS)]


class Postponed(Happening, frozen=True, tag="Postponed"):
    """Saves came first and are not settled, so the command itself was not carried out."""

    owed: bool = True  # Trauma's owed checks, as opposed to what a poison or an ending effect brought.


class SettingsChanged(Happening, frozen=True, tag="SettingsChanged"):
    group: Group
    changes: Annotated[tuple[tuple[Label, Label], ...], Meta(max_length=20)]


class Warned(Happening, frozen=True, tag="Warned"):
    system: System


class FightStarted(Happening, frozen=True, tag="FightStarted"):
    surprise: bool = False


class FightEnded(Happening, frozen=True, tag="FightEnded"):
    rounds: Tally


class DaysPassed(Happening, frozen=True, tag="DaysPassed"):
    days: Tally
    day: Tally


class Restored(Happening, frozen=True, tag="Restored"):
    characters: Tally
    unowned: Tally = 0


class GmsChanged(Happening, frozen=True, tag="GmsChanged"):
    """It does not say who, since an event holds no member's id."""

    appointed: bool
    role: bool = False


class LinkChanged(Happening, frozen=True, tag="LinkChanged"):
    channel: Snowflake
    linked: bool


class TableRecovered(Happening, frozen=True, tag="TableRecovered"):
    """Its channel was deleted, and it has been brought to another."""


class AndMore(Happening, frozen=True, tag="AndMore"):
    """Closes the log's short account of what an undo took back."""


class Illegible(Happening, frozen=True, tag="Illegible"):
    """Stands in for a log entry that cannot be read."""


TableEvent = (
    DiceRolled | Postponed | SettingsChanged | Warned | FightStarted | FightEnded | DaysPassed | Restored
    | AndMore | Illegible | GmsChanged | LinkChanged | TableRecovered | RolledInSecret
)  # fmt: skip

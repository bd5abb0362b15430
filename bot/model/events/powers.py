"""Events of spells, and of whatever else is used by name."""

from typing import Annotated, Literal

from msgspec import Meta

from bot.core.limits import Label, Note, Signed, Tally
from bot.model.action import ActionKind
from bot.model.die import Die
from bot.model.events.base import Happening, Personal
from bot.model.magic import MOST_KNOWN
from bot.model.stats import Stat


class Used(Personal, frozen=True, kw_only=True, tag="Used"):
    name: Label
    kind: ActionKind = ActionKind.POWER
    level: Tally = 0
    dc: Tally = 0
    remarks: Annotated[tuple[Note, ...], Meta(max_length=12)] = ()
    resumed: bool = False


class Spent(Personal, frozen=True, tag="Spent"):
    """A slot, a use or a charge, and how many more there are."""

    what: Label
    left: Tally | None = None


class HurdleTried(Personal, frozen=True, tag="HurdleTried"):
    name: Label
    passed: bool
    die: Die | None = None
    dc: Signed | None = None
    percent: bool = False


class ResistanceTried(Personal, frozen=True, tag="ResistanceTried"):
    """A caster level check against their spell resistance."""

    resisted: bool
    die: Die | None = None
    resistance: Tally = 0
    secret_die: bool = False


class DispelTried(Personal, frozen=True, tag="DispelTried"):
    effect: Label
    dispelled: bool
    die: Die | None = None
    dc: Tally = 0
    secret_die: bool = False
    secret_dc: bool = False


class Checked(Personal, frozen=True, kw_only=True, tag="Checked"):
    """A skill or ability check, or one side of an opposed one. With neither DC nor opponent, it has no verdict."""

    stat: Stat
    die: Die | None
    dc: Signed | None = None
    succeeded: bool | None = None
    opposed: bool = False
    speciality: Label = ""
    secret_dc: bool = False
    by: Label = ""  # The spell that rolled it against them, where it is not their own.
    secret_die: bool = False


class WardWorn(Personal, frozen=True, tag="WardWorn"):
    effect: Label
    left: Tally | None
    images: bool = False


class Awaited(Personal, frozen=True, tag="Awaited"):
    """More of it is to come."""

    name: Label
    rounds: Tally = 0
    in_a_fight: bool = False
    secret: bool = False


class Recurred(Personal, frozen=True, tag="Recurred"):
    """An effect does what it was waiting to do."""

    name: Label


class Noted(Personal, frozen=True, tag="Noted"):
    text: Label


class Supposed(Personal, frozen=True, tag="Supposed"):
    """What the sheet does not say, and what was taken in its place."""

    option: Label
    value: Label


class Raised(Personal, frozen=True, tag="Raised"):
    pass


class ListChanged(Personal, frozen=True, tag="ListChanged"):
    """What they have prepared, or what they know."""

    how: Literal["prepares", "learns", "forgets"]
    spells: Annotated[tuple[Note, ...], Meta(max_length=MOST_KNOWN)] = ()
    secret: bool = False


class SpellDefined(Happening, frozen=True, tag="SpellDefined"):
    spell: Label
    how: Literal["added", "changed", "removed"] = "added"


PowerEvent = (
    Used | Spent | HurdleTried | ResistanceTried | DispelTried | Checked
    | WardWorn | Awaited | Recurred | Noted | Supposed | Raised | ListChanged | SpellDefined
)  # fmt: skip

"""What the builder's controls mean. An id holds the menus' choices, and the card's own text holds what was typed."""

from typing import Annotated, TypeVar

from msgspec import Meta

from bot.core.limits import Snowflake
from bot.rules.character.builder.draft import HIGHEST_LEVEL, Part
from bot.views.components import Id


class OpenBuilder(Id, frozen=True, tag="builder"):
    """For any card's button. It begins a character for whoever presses it."""


class Control(Id, frozen=True):
    member: Snowflake
    owner: Snowflake = 0
    npc: bool = False
    class_name: str = ""
    level: Annotated[int, Meta(ge=1, le=HIGHEST_LEVEL)] = 1
    race: str = "human"
    in_full: bool = False


class Begin(Control, frozen=True, tag="b.begin"):
    pass


class PickClass(Control, frozen=True, tag="b.class"):
    pass


class PickLevel(Control, frozen=True, tag="b.level"):
    pass


class PickRace(Control, frozen=True, tag="b.race"):
    pass


class ShowAll(Control, frozen=True, tag="b.all"):
    pass


class AskToChange(Control, frozen=True, tag="b.ask"):
    part: Part = Part.NAME


class Change(Control, frozen=True, tag="b.change"):
    pass


class Make(Control, frozen=True, tag="b.make"):
    pass


_Control = TypeVar("_Control", bound=Control)


def carried_over(control: Control, kind: type[_Control]) -> _Control:
    """The id of another control, holding the same class, level and race."""
    return kind(
        control.member, control.owner, control.npc, control.class_name, control.level, control.race, control.in_full
    )

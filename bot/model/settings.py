"""A table's variants, with the description that each one's option and settings card show."""

from enum import StrEnum
from typing import Annotated, Literal, NamedTuple, get_type_hints

from msgspec import Meta

from bot.core.limits import OneToHundred
from bot.core.value import Value


class System(StrEnum):
    FORTITUDE = "fortitude"
    TRAUMA = "trauma"
    STANDARD = "standard"


class Timing(StrEnum):
    INCIDENT = "incident"
    ATTACK = "attack"
    ROUND = "round"


class Roller(StrEnum):
    BOT = "bot"
    PLAYERS = "players"


MOST_REMIND_HOURS = 720

Group = Literal["injury", "trauma", "craft", "table"]


class _About(NamedTuple):
    group: Group
    description: str


class Settings(Value, frozen=True, kw_only=True, omit_defaults=False):
    system: Annotated[System, _About("injury", "How characters are hurt and die")] = System.FORTITUDE
    dc_relief: Annotated[Literal[0, 5, 10], _About("injury", "Taken off every death save's DC")] = 0
    negative_hp: Annotated[bool, _About("injury", "Hit points go below 0 under the Fortitude rule")] = True
    npc_saves: Annotated[bool, _About("injury", "NPCs at 0 hp get the same chance as players")] = True
    armor_dr: Annotated[bool, _About("injury", "Half the worn armour's bonus is added to DR")] = False
    massive_damage: Annotated[bool, _About("injury", "One hit of 50 or more calls for Fortitude DC 15 or death")] = (
        False
    )

    timing: Annotated[Timing, _About("trauma", "When Trauma checks are made")] = Timing.INCIDENT
    stamina: Annotated[bool, _About("trauma", "Hit dice give automatic successes")] = False
    base_dc: Annotated[int, Meta(ge=0, le=100), _About("trauma", "A check's DC before damage")] = 10
    damage_per_check: Annotated[OneToHundred, _About("trauma", "Damage that calls for one check")] = 5
    damage_per_dc: Annotated[OneToHundred, _About("trauma", "Total damage that adds 1 to the DC")] = 5

    week_days: Annotated[OneToHundred, _About("craft", "Days in a week of work")] = 7
    month_days: Annotated[OneToHundred, _About("craft", "Days in a month of work")] = 30
    take_ten: Annotated[bool, _About("craft", "Crafters may take 10")] = True
    free_time: Annotated[bool, _About("craft", "Players may work without days from the GM")] = False

    who_rolls: Annotated[Roller, _About("table", "Who rolls player characters' saves")] = Roller.BOT
    entered_dice: Annotated[bool, _About("table", "A physical die's face may be typed in")] = True
    hide_npc_stats: Annotated[bool, _About("table", "NPCs' numbers are kept from players")] = True
    tracker: Annotated[bool, _About("table", "One pinned message follows each fight")] = True
    remind_hours: Annotated[
        int,
        Meta(ge=0, le=MOST_REMIND_HOURS),
        _About("table", "Hours until whoever holds the table up is pinged; 0 is never"),
    ] = 0


_ABOUT: dict[str, _About] = {
    name: hint.__metadata__[-1] for name, hint in get_type_hints(Settings, include_extras=True).items()
}


def descriptions(group: Group) -> dict[str, str]:
    return {name: about.description for name, about in _ABOUT.items() if about.group == group}


def shown(settings: Settings, name: str) -> str:
    value = getattr(settings, name)
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value)

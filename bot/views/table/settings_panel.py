"""The GM's settings as menus. Each is worked out from its type, so a new setting needs nothing here.

Every option names the value that it sets, so a stale panel or a second press cannot flip anything back.
"""

from collections.abc import Sequence
from functools import cache
from typing import get_args

import discord
from msgspec import inspect

from bot.core.refusal import Refusal
from bot.model.settings import Group, Settings, descriptions, shown
from bot.views.components import Box, Button, Form, Id, Menu, Option
from bot.views.reply import Reply
from bot.views.table.settings import settings_card, title_of
from bot.views.text import clipped

GROUPS: tuple[Group, ...] = get_args(Group)
_OUT_OF_DATE = "That panel is out of date. /gm settings opens a new one."


class OpenSettings(Id, frozen=True, tag="settings"):
    pass


class ShowGroup(Id, frozen=True, tag="settings-group"):
    group: Group


class Choose(Id, frozen=True, tag="setting"):
    group: Group
    row: int


class AskForNumbers(Id, frozen=True, tag="settings-ask"):
    group: Group


class Numbers(Id, frozen=True, tag="settings-numbers"):
    group: Group


def panel(settings: Settings, group: Group) -> Reply:
    embed = settings_card(settings, group, as_a_panel=True)
    embed.set_footer(text="A choice takes effect at once, and the table is told.")
    menus, switches = [], []
    for name, about in descriptions(group).items():
        now, title = getattr(settings, name), title_of(name)
        if isinstance(now, bool):
            word = "off" if now else "on"
            switches.append(Option(f"Turn {word}: {title}", f"{name}={word}", clipped(about, 100)))
        elif options := _choices(name).items():
            menus.append((about, [Option(f"{title}: {w}", f"{name}={w}", about, v == now) for w, v in options]))
    menus += [("Turn something on or off", switches)] * bool(switches)
    buttons = [Button(each.capitalize(), ShowGroup(each)) for each in GROUPS if each != group]
    buttons += [Button("Set numbers", AskForNumbers(group), discord.ButtonStyle.primary)] * bool(ranges(group))
    rows = [Menu(prompt, Choose(group, row), options) for row, (prompt, options) in enumerate(menus)]
    return Reply([embed], buttons, private=True, menus=rows)


def numbers_form(settings: Settings, group: Group) -> Form:
    """The boxes start empty, or a form left open would put back what another GM has changed since."""
    boxes = []
    for name, (least, most) in ranges(group).items():
        hint = f"{descriptions(group)[name]}. From {least} to {most}"
        boxes.append(Box(name, f"{title_of(name)} (now {shown(settings, name)})", required=False, hint=hint))
    return Form("Leave empty what stays as it is", Numbers(group), boxes)


def read_choices(group: Group, values: Sequence[str]) -> dict[str, object]:
    changes = {}
    for name, _, word in (value.partition("=") for value in values):
        if name not in descriptions(group) or word not in _choices(name):
            raise Refusal(_OUT_OF_DATE)
        changes[name] = _choices(name)[word]
    return changes


def ranges(group: Group) -> dict[str, tuple[int, int]]:
    """The least and the most of each setting that is a number."""
    kinds = ((name, _kinds()[name]) for name in descriptions(group))
    return {name: (kind.ge or 0, kind.le or 0) for name, kind in kinds if isinstance(kind, inspect.IntType)}


@cache
def _kinds() -> dict[str, inspect.Type]:
    settings = inspect.type_info(Settings)
    assert isinstance(settings, inspect.StructType)
    return {each.name: each.type for each in settings.fields}


def _choices(name: str) -> dict[str, object]:
    match _kinds()[name]:
        case inspect.BoolType():
            return {"on": True, "off": False}
        case inspect.EnumType(cls=kind):
            return {str(each): each for each in kind}
        case inspect.LiteralType(values=values):
            return {str(each): each for each in values}
    return {}

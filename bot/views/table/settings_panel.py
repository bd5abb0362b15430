"""The GM's settings as menus. Each is worked out from its type, so a new setting needs nothing here.

Every option names the value that it sets, so a stale panel or a second press cannot flip anything back.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import get_args

import discord
from msgspec import inspect

from bot.core import names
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
    buttons += [Button("Set numbers", AskForNumbers(group), discord.ButtonStyle.primary)] * bool(_numbers(group))
    rows = [Menu(prompt, Choose(group, row), options) for row, (prompt, options) in enumerate(menus)]
    return Reply([embed], buttons, private=True, menus=rows)


def numbers_form(settings: Settings, group: Group) -> Form:
    """The boxes start empty, or a form left open would put back what another GM has changed since."""
    boxes = [
        Box(name, f"{title_of(name)} (now {shown(settings, name)})", required=False, hint=hint)
        for name, kind in _numbers(group).items()
        for hint in [f"{descriptions(group)[name]}. From {kind.ge} to {kind.le}"]
    ]
    return Form("Leave empty what stays as it is", Numbers(group), boxes)


def read_choices(group: Group, values: Sequence[str]) -> dict[str, object]:
    changes = {}
    for name, _, word in (value.partition("=") for value in values):
        if name not in descriptions(group) or word not in _choices(name):
            raise Refusal(_OUT_OF_DATE)
        changes[name] = _choices(name)[word]
    return changes


def read_numbers(group: Group, boxes: Mapping[str, str]) -> dict[str, object]:
    changes: dict[str, object] = {}
    for name, kind in _numbers(group).items():
        if typed := names.tidy(boxes.get(name, "")):
            digits = typed.removeprefix("+")
            if not (digits.isdecimal() and len(digits) < 10 and (kind.ge or 0) <= int(digits) <= (kind.le or 0)):
                raise Refusal(
                    f"{title_of(name)} is a whole number from {kind.ge} to {kind.le}, not {names.quoted(typed)}."
                )
            changes[name] = int(digits)
    return changes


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


def _numbers(group: Group) -> dict[str, inspect.IntType]:
    return {name: kind for name in descriptions(group) if isinstance(kind := _kinds()[name], inspect.IntType)}

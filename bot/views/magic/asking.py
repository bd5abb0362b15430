"""The private menu for a missing choice, and the button for a higher slot. Their ids hold the rest of the command."""

import re
from collections.abc import Sequence

from bot.core.value import replace
from bot.views.components import LONGEST_ID, MOST_OPTIONS, Button, Id, Menu, Option, fingerprint
from bot.views.refusal import refused
from bot.views.reply import Reply, notice
from bot.views.text import clipped, plain

_MOST_MENUS = 5


class GoOn(Id, frozen=True, tag="on"):
    """A /use as it was typed. Lists and names are packed, to fit."""

    actor: int
    acted: str  # The digest of their last action's stamp, so that it acts once.
    name: str  # A digest too.
    targets: str
    faces: str
    overruled: bool = False
    choice: str = ""
    menu: int = 0


class CastOn(GoOn, frozen=True, tag="cast"):
    metamagic: int = 0
    caster_level: int = 0
    dc: int = 0


def digest(value: str | int) -> str:
    return f"{fingerprint(value):x}"


def packed(numbers: Sequence[int]) -> str:
    """In order, with runs as ranges: 1-6.9."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1][1:] = [number]
        else:
            runs.append([number])
    return ".".join("-".join(map(str, run)) for run in runs)


def unpacked(text: str) -> tuple[int, ...]:
    runs = re.findall(r"([0-9]+)(?:-([0-9]+))?", text)
    return tuple(each for first, last in runs for each in range(int(first), int(last or first) + 1)[:250])


def menu(message: str, choices: Sequence[str], command: GoOn) -> Reply:
    command, shown = replace(command, choice=""), list(dict.fromkeys(choices))[: _MOST_MENUS * MOST_OPTIONS]
    if not (shown and _fits(command)):
        return refused(f"{message} Type it as choice.")
    more = " The menus have room for only some: type any other as choice." * (len(shown) < len(choices))
    reply = notice("Which one?", f"{plain(message)} Nothing is spent yet.{more}", private=True)
    for number, start in enumerate(range(0, len(shown), MOST_OPTIONS)):
        some = shown[start : start + MOST_OPTIONS]
        prompt = "Choose" if len(shown) <= MOST_OPTIONS else clipped(f"{some[0]} to {some[-1]}", 100)
        options = [Option(clipped(each[:1].upper() + each[1:], 100), each[:100]) for each in some]
        reply.menus.append(Menu(prompt, replace(command, menu=number), options))
    return reply


def with_a_button(message: str, label: str, command: GoOn, otherwise: str) -> Reply:
    if not _fits(command):
        return refused(f"{message} {otherwise}")
    reply = refused(message)
    reply.buttons = [Button(label, command)]
    return reply


def _fits(command: GoOn) -> bool:
    return len(str(command)) <= LONGEST_ID and ":" not in command.choice

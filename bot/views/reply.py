"""What a command answers with, before it is sent."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import discord

from bot.views.text import clipped, pages

NEUTRAL = 0x7F8FA6
CRAFT = 0xC8873A
MOST_BUTTONS = 25
_DESCRIPTION = 4_000
_PREFIX = "gs"


class Press(StrEnum):
    """What a button or form does. These are in old messages for good: never rename one."""

    ROLL = "roll"
    ROLL_THE_REST = "rest"
    SPEND = "spend"
    DOSE = "dose"
    NEXT_TURN = "next"
    LAND = "land"
    REDIRECT = "redirect"
    REDIRECT_FORM = "redirected"
    STEP_IN = "step"
    SCREEN_PAGE = "screen"
    AIM = "aim"
    AIM_ELSEWHERE = "elsewhere"
    AIM_FORM = "aimed"
    CALL = "call"
    GIVE_AC = "ac"
    AC_FORM = "ac_given"
    DETAILS = "details"
    PASTE_FORM = "paste"
    SHEET_FORM = "sheet"
    FILL_GAPS = "gaps"
    GAPS_FORM = "gaps_filled"
    WIPE = "wipe"
    FORGET = "forget"
    CANCEL = "cancel"
    PARTY_PAGE = "party"
    FIGHT_PAGE = "fight"
    JOBS_PAGE = "jobs"
    LOG_PAGE = "log"
    GRAVES_PAGE = "graves"
    ENTRY_PAGE = "entry"
    LEDGER_PAGE = "ledger"
    ITEMS_PAGE = "items"
    START_CRAFTING = "craft"
    START_ENCHANTING = "enchant"
    STOP_HELPING = "unhelp"


def custom_id(press: Press, *numbers: int) -> str:
    """An id says all that its button means, so it works after a restart."""
    return ":".join((_PREFIX, press, *map(str, numbers)))


def read_custom_id(text: str) -> tuple[Press | None, list[int]]:
    """No press is known for a button that a later version posted before the host went back to this one."""
    _, press, *numbers = text.split(":")
    return (Press(press), [int(number) for number in numbers]) if press in list(Press) else (None, [])


class Button(NamedTuple):
    label: str
    id: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary


class Box(NamedTuple):
    id: str
    label: str
    required: bool = True
    long: bool = False
    default: str | None = None


class Form(NamedTuple):
    title: str
    id: str
    boxes: Sequence[Box]


@dataclass
class Reply:
    embeds: list[discord.Embed]
    buttons: list[Button] = field(default_factory=list)
    pings: Sequence[int] = ()
    private: bool = False
    file: tuple[str, bytes] | None = None
    receipt: discord.Embed | None = None  # Replaces a private confirmation whose result is public.
    also_in: Sequence[int] = ()  # The table's other channels, which are told in plain text.
    aside: discord.Embed | None = None  # Follows a public card, for whoever asked alone.


def card(title: str, text: str = "", colour: int = NEUTRAL) -> discord.Embed:
    text = text.replace(" · ", "\u00a0· ")  # A dot never begins a line.
    return discord.Embed(title=clipped(title, 256) or None, description=text or None, colour=colour)


def notice(title: str, text: str = "", *, private: bool = False) -> Reply:
    return Reply([card(title, text)], private=private)


def paged(
    title: str, lines: Sequence[str], colour: int, turn: tuple[Press, int], page: int, size: int = 5_400
) -> Reply:
    """One page of a long list. A page longer than one embed runs on into a second."""
    book = pages(lines, size)
    page = max(0, min(page, len(book) - 1))
    return page_of(title, book[page], colour, turn, page, len(book))


def page_of(title: str, lines: Sequence[str], colour: int, turn: tuple[Press, int], page: int, count: int) -> Reply:
    parts = pages(lines, _DESCRIPTION)
    embeds = [card("" if index else title, "\n".join(part), colour) for index, part in enumerate(parts)]
    if count > 1:
        embeds[-1].set_footer(text=f"Page {page + 1} of {count}")
    return Reply(embeds, page_buttons(turn, page, more=page + 1 < count))


def page_buttons(turn: tuple[Press, int], page: int, *, more: bool) -> list[Button]:
    buttons = [Button("Previous page", custom_id(*turn, page - 1))] if page else []
    return [*buttons, Button("Next page", custom_id(*turn, page + 1))] if more else buttons

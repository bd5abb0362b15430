"""What a command answers with, before it is sent."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import discord

from bot.core.value import replace
from bot.views.components import Button, Menu, Page
from bot.views.text import GAP, clipped, pages

NEUTRAL = 0x7F8FA6
CRAFT = 0xC8873A
_DESCRIPTION = 4_000
_FIELD = 1_024


@dataclass
class Reply:
    embeds: list[discord.Embed]
    buttons: list[Button] = field(default_factory=list)
    pings: Sequence[int] = ()
    private: bool = False
    file: tuple[str, bytes] | None = None
    receipt: "discord.Embed | Reply | None" = None  # Replaces the private card that was pressed, and this follows it.
    also_in: Sequence[int] = ()  # The table's other channels, which are told in plain text.
    aside: discord.Embed | None = None  # Follows a public card, for whoever asked alone.
    menus: list[Menu] = field(default_factory=list)  # Above the buttons.
    lead: str = ""  # The result in one line, above the card, where a notification shows it.


def card(title: str, text: str = "", colour: int = NEUTRAL) -> discord.Embed:
    text = text.replace(" · ", "\u00a0· ")  # A dot never begins a line.
    return discord.Embed(title=clipped(title, 256) or None, description=text or None, colour=colour)


def add_section(embed: discord.Embed, section: discord.Embed) -> None:
    """Another card as the foot of this one, so that an action stays one embed."""
    for index, part in enumerate(pages(section.description.split("\n"), _FIELD) if section.description else ()):
        embed.add_field(name=GAP if index else section.title or GAP, value="\n".join(part), inline=False)
    for each in section.fields:
        embed.add_field(name=each.name, value=each.value, inline=each.inline)
    if section.footer.text and not embed.footer.text:
        embed.set_footer(text=section.footer.text)


def notice(title: str, text: str = "", *, private: bool = False) -> Reply:
    return Reply([card(title, text)], private=private)


def paged(title: str, lines: Sequence[str], colour: int, page: Page, size: int = 5_400) -> Reply:
    """One page of a long list. A page longer than one embed runs on into a second."""
    book = pages(lines, size)
    page = replace(page, number=max(0, min(page.number, len(book) - 1)))
    return page_of(title, book[page.number], colour, page, len(book))


def page_of(title: str, lines: Sequence[str], colour: int, page: Page, count: int) -> Reply:
    parts = pages(lines, _DESCRIPTION)
    embeds = [card("" if index else title, "\n".join(part), colour) for index, part in enumerate(parts)]
    if count > 1:
        embeds[-1].set_footer(text=f"Page {page.number + 1} of {count}")
    return Reply(embeds, page_buttons(page, more=page.number + 1 < count))


def page_buttons(page: Page, *, more: bool) -> list[Button]:
    buttons = [Button("Previous page", replace(page, number=page.number - 1))] if page.number else []
    return [*buttons, Button("Next page", replace(page, number=page.number + 1))] if more else buttons

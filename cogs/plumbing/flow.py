"""What a command can do: change a table, look at one, just answer, or something of its own."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any

import discord
from discord import app_commands

from bot.app.permissions import Seat
from bot.app.tables import Caller
from bot.core import limits
from bot.core.refusal import SaveWaiting
from bot.rules.action import Play
from bot.runtime.client import Gravesmith, caller_of
from bot.views import outcome
from bot.views.refusal import refused_at
from bot.views.reply import Form, Reply

Interaction = discord.Interaction[Gravesmith]

Bonus = app_commands.Range[int, -limits.BONUS, limits.BONUS]
Rating = app_commands.Range[int, 0, limits.BONUS]
Face = app_commands.Range[int, 1, 20]
OneToHundred = app_commands.Range[int, 1, 100]
Days = app_commands.Range[int, 1, limits.DAYS]

OWN = "Which character (default: your active one)"
TARGETS = "Names split by commas, a range like Goblin 1-6, or party"
PHYSICAL_DIE = "The face of a d20 that you rolled yourself"


async def answer(
    interaction: Interaction, work: Callable[[Caller], Awaitable[Reply | Form]], *, in_place: bool = False
) -> None:
    await interaction.client.replies.answer(interaction, lambda: work(caller_of(interaction)), in_place=in_place)


async def act(interaction: Interaction, action: Callable[[Play, Seat], bool | None], *, heavy: bool = False) -> None:
    """`action` returns true when the result holds an NPC's secret numbers, and so must be private."""
    tables = interaction.client.tables

    async def work(caller: Caller) -> Reply:
        def present(play: Play, private: bool) -> Reply:
            return outcome.announce(play, caller.user, private=private)

        try:
            return await tables.act(caller, action, present, heavy=heavy)
        except SaveWaiting as refusal:
            return refused_at((await tables.seat(caller)).table, refusal)

    await answer(interaction, work)


async def show(interaction: Interaction, view: Callable[[Seat], Reply | Form], *, in_place: bool = False) -> None:
    async def work(caller: Caller) -> Reply | Form:
        return view(await interaction.client.tables.seat(caller))

    await answer(interaction, work, in_place=in_place)


async def tell(interaction: Interaction, reply: Reply | Form, *, in_place: bool = False) -> None:
    """An answer that needs no table, and so works at one that cannot be read."""

    async def work(_caller: Caller) -> Reply | Form:
        return reply

    await answer(interaction, work, in_place=in_place)


def choices(values: Iterable[str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=str(value), value=str(value)) for value in values]


def given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}

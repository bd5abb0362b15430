"""/log, /graveyard and /undo"""

from collections.abc import Sequence

from discord import app_commands
from discord.ext import commands

from bot.app.permissions import Seat
from bot.app.tables import Caller
from bot.model.events import Event, is_wholly_hidden
from bot.model.table import Table
from bot.runtime.client import Gravesmith
from bot.store.log import Logged
from bot.store.log_reader import LogReader
from bot.views import history, undo
from bot.views.reply import Reply
from bot.views.visibility import Scene
from cogs.plumbing import pages, suggest
from cogs.plumbing.flow import Interaction, answer, show, show_log


class History(commands.Cog):
    @app_commands.command(description="What has happened at this table, newest first")
    @app_commands.describe(character="Only what concerns this character")
    @app_commands.autocomplete(character=suggest.remembered)
    async def log(self, interaction: Interaction, character: str | None = None) -> None:
        def view(seat: Seat, reader: LogReader) -> Reply:
            return pages.log(seat, reader, None if character is None else seat.remembered(character), 0)

        await show_log(interaction, view)

    @app_commands.command(description="The fallen, with the day, the cause and their last roll")
    async def graveyard(self, interaction: Interaction) -> None:
        await show(interaction, lambda seat: history.graveyard(seat.scene))

    @app_commands.command(description="Take back the table's last change, or one character's")
    @app_commands.describe(character="Take back only the last change to this character, whatever has happened since")
    @app_commands.autocomplete(character=suggest.anyone)
    async def undo(self, interaction: Interaction, character: str | None = None) -> None:
        def present(
            before: Table | None, after: Table | None, taken_back: Logged, since: Sequence[Event] = ()
        ) -> Reply:
            if after is None:
                return undo.still_damaged()
            return undo.undone(
                *Scene.across(before, after, reveal=is_wholly_hidden(taken_back.entry.events)), *taken_back, since
            )

        async def work(caller: Caller) -> Reply:
            tables = interaction.client.tables
            return await (
                tables.undo(caller, present) if character is None else tables.undo_for(caller, character, present)
            )

        await answer(interaction, work)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(History())

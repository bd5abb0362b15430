"""/log, /graveyard and /undo"""

from discord import app_commands
from discord.ext import commands

from bot.app.tables import Caller
from bot.model.table import Table
from bot.runtime.client import Gravesmith
from bot.store.log import Logged
from bot.views import history, undo
from bot.views.reply import Reply
from bot.views.visibility import Scene
from cogs.plumbing import pages, suggest
from cogs.plumbing.flow import Interaction, answer, show


class History(commands.Cog):
    @app_commands.command(description="What has happened at this table, newest first")
    @app_commands.describe(character="Only what concerns this character")
    @app_commands.autocomplete(character=suggest.remembered)
    async def log(self, interaction: Interaction, character: str | None = None) -> None:
        async def work(caller: Caller) -> Reply:
            tables = interaction.client.tables
            seat = await tables.seat(caller)
            return await pages.log(tables, caller, seat, None if character is None else seat.remembered(character), 0)

        await answer(interaction, work)

    @app_commands.command(description="The fallen, with the day, the cause and their last roll")
    async def graveyard(self, interaction: Interaction) -> None:
        await show(interaction, lambda seat: history.graveyard(seat.scene))

    @app_commands.command(description="Take back the table's last change")
    async def undo(self, interaction: Interaction) -> None:
        def present(before: Table | None, after: Table | None, taken_back: Logged) -> Reply:
            return undo.undone(*Scene.across(before, after), *taken_back) if after else undo.still_damaged()

        await answer(interaction, lambda caller: interaction.client.tables.undo(caller, present))


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(History())

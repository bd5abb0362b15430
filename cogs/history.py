"""Commands that only look."""

from discord import app_commands
from discord.ext import commands

from bot.app.tables import Caller
from bot.runtime.client import Gravesmith
from bot.views import history, manual, sheet
from bot.views.reply import Reply
from cogs.plumbing import pages, suggest
from cogs.plumbing.flow import Interaction, answer, choices, show, tell


class Views(commands.Cog):
    @app_commands.command(description="Everyone at a glance, with the buttons of any waiting save")
    async def party(self, interaction: Interaction) -> None:
        await show(interaction, lambda seat: sheet.party(seat.table))

    @app_commands.command(description="What has happened at this table, newest first")
    @app_commands.describe(character="Only what concerns this character")
    @app_commands.autocomplete(character=suggest.anyone)
    async def log(self, interaction: Interaction, character: str | None = None) -> None:
        async def work(caller: Caller) -> Reply:
            tables = interaction.client.tables
            seat = await tables.seat(caller)
            return await pages.log(tables, caller, seat, None if character is None else seat.anyone(character), 0)

        await answer(interaction, work)

    @app_commands.command(description="The fallen, with the day, the cause and their last roll")
    async def graveyard(self, interaction: Interaction) -> None:
        await show(interaction, lambda seat: history.graveyard(seat.table))

    @app_commands.command(description="The rules as this table has set them")
    @app_commands.describe(topic="Which rule (default: this table's injury system)")
    @app_commands.choices(topic=choices(manual.TOPICS))
    async def rules(self, interaction: Interaction, topic: str | None = None) -> None:
        await show(interaction, lambda seat: manual.rules(seat.table.settings, topic))

    @app_commands.command(description="The first five minutes, privacy and the licence")
    async def help(self, interaction: Interaction) -> None:
        await tell(interaction, manual.guide())


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Views())

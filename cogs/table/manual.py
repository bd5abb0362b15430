"""/rules and /help"""

from discord import app_commands
from discord.ext import commands

from bot.app.tables import Caller
from bot.model.settings import Settings
from bot.runtime.client import Gravesmith
from bot.views.reply import Reply
from bot.views.table import manual
from cogs.shared.flow import Interaction, answer, show
from cogs.shared.options import choices


class Manual(commands.Cog):
    @app_commands.command(description="The rules as this table has set them")
    @app_commands.describe(topic="Which rule (default: this table's injury system)")
    @app_commands.choices(topic=choices(manual.TOPICS))
    async def rules(self, interaction: Interaction, topic: str | None = None) -> None:
        await show(interaction, lambda asker: manual.rules(asker.table.settings, topic))

    @app_commands.command(description="Start here: the first five minutes, then fights, crafting and privacy")
    @app_commands.describe(topic="Which page (default: start)")
    @app_commands.choices(topic=choices(manual.GUIDES))
    async def help(self, interaction: Interaction, topic: str = "start") -> None:
        async def work(caller: Caller) -> Reply:
            table = await interaction.client.tables.table_if_readable(caller)
            return manual.guide(table.settings if table else Settings(), topic)

        await answer(interaction, work)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Manual())

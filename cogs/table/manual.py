"""/rules and /help"""

from importlib import import_module

from discord import app_commands
from discord.ext import commands

from bot.app.tables import Caller
from bot.model.settings import Settings
from bot.runtime.client import Gravesmith
from bot.views.reply import Reply
from bot.views.table import guide, manual
from cogs.shared.components import chosen, handles
from cogs.shared.flow import Interaction, answer, show
from cogs.shared.options import choices


class Manual(commands.Cog):
    @app_commands.command(description="The rules as this table has set them")
    @app_commands.describe(topic="Which rule (default: this table's injury system)")
    @app_commands.choices(topic=choices(manual.TOPICS))
    async def rules(self, interaction: Interaction, topic: str | None = None) -> None:
        await show(interaction, lambda asker: manual.rules(asker.table.settings, topic))

    @app_commands.command(description="Start here: build a character, start a fight or craft something, by buttons")
    @app_commands.describe(topic="Which page (default: start)")
    @app_commands.choices(topic=choices(guide.GUIDES))
    async def help(self, interaction: Interaction, topic: str = "start") -> None:
        await _help(interaction, topic, in_place=False)


@handles(guide.PickTopic)
async def _pick(interaction: Interaction, _: guide.PickTopic) -> None:
    [topic] = chosen(interaction)
    await _help(interaction, topic if topic in guide.GUIDES else "start", in_place=True)


async def _help(interaction: Interaction, topic: str, *, in_place: bool) -> None:
    async def work(caller: Caller) -> Reply:
        table = await interaction.client.tables.table_if_readable(caller)
        return guide.guide(table.settings if table else Settings(), topic)

    await answer(interaction, work, in_place=in_place)


async def setup(bot: Gravesmith) -> None:
    for buttons in ("cogs.table.desk", "cogs.possessions.workshop"):  # They have handlers, and no commands.
        import_module(buttons)
    await bot.add_cog(Manual())

"""A table's GMs and links, for any card that lists them."""

import discord

from bot.app.tables import Caller
from bot.views.table import access
from cogs.shared.flow import Interaction


async def add_gms_and_links(embed: discord.Embed, interaction: Interaction, caller: Caller) -> None:
    home, links, gms = await interaction.client.admin.access(caller)
    access.add_fields(embed, home, links, gms, interaction.guild)

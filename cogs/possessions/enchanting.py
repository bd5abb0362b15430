"""/enchant"""

from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.runtime.client import Gravesmith
from cogs.possessions import job_requests
from cogs.possessions.order_options import EnchantOptions, taking_an_enchantment
from cogs.shared.flow import Interaction, act


class Enchanting(commands.GroupCog, group_name="enchant", group_description="Make magic items, as the SRD has it"):
    @app_commands.command(description="What a magic item takes in gold, XP and days")
    @taking_an_enchantment
    async def quote(self, interaction: Interaction, /, **options: Any) -> None:
        await job_requests.make_offer(
            interaction, lambda asker: job_requests.quote_enchanting(asker, EnchantOptions(**options), interaction.id)
        )

    @app_commands.command(description="Pay for a magic item and add it to the craft queue")
    @taking_an_enchantment
    async def start(self, interaction: Interaction, /, **options: Any) -> None:
        await act(
            interaction, lambda play, asker: job_requests.start_enchanting(play, asker, EnchantOptions(**options))
        )


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Enchanting())

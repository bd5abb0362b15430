"""An option that offers only the channels where a table can be."""

import discord
from discord import app_commands

from bot.runtime.client import Gravesmith
from cogs.shared.flow import Interaction

Channel = app_commands.AppCommandChannel | app_commands.AppCommandThread


class PlayableChannel(app_commands.Transformer[Gravesmith]):
    """discord.py's own ways to narrow the list go through its cache, which lacks archived posts."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kinds = discord.ChannelType
        threads = [kinds.public_thread, kinds.private_thread, kinds.news_thread]
        return [kinds.text, kinds.news, kinds.voice, kinds.stage_voice, *threads]

    async def transform(self, _interaction: Interaction, value: Channel, /) -> Channel:
        return value

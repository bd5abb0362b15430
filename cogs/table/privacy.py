"""/forget-me, and erasing the tables of servers and channels that the bot has lost."""

import logging

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.app.tables import Caller
from bot.runtime.client import Gravesmith
from bot.store.database import StoreError
from bot.store.games import Place
from bot.views.reply import Reply
from bot.views.table import table_data
from cogs.shared.components import handles, refuse_if_late
from cogs.shared.flow import Interaction, answer

_log = logging.getLogger(__name__)


class Privacy(commands.Cog):
    def __init__(self, bot: Gravesmith) -> None:
        self._bot = bot

    @app_commands.command(name="forget-me", description="Delete your characters and your id from this server's tables")
    async def forget_me(self, interaction: Interaction) -> None:
        async def work(caller: Caller) -> Reply:
            return table_data.forget_question(await interaction.client.admin.stakes(caller), interaction.id)

        await answer(interaction, work)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        if not self._sweep.is_running():
            self._sweep.start()

    @commands.Cog.listener()
    async def on_shard_ready(self, _shard: int) -> None:
        if self._sweep.is_running():
            await self._sweep()

    async def cog_unload(self) -> None:
        self._sweep.cancel()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_membership_change(self, guild: discord.Guild) -> None:
        await self._bot.admin.take_stock(guild.id, self._now, self._exists)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._bot.admin.note_deleted(channel.guild.id, channel.id, self._now)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self._bot.admin.note_deleted(thread.guild_id, thread.thread_id, self._now)

    @tasks.loop(hours=6)
    async def _sweep(self) -> None:
        """Discord sends no event for what happened while the bot was offline, so it looks for itself."""
        try:
            await self._bot.admin.take_stock(None, self._now, self._exists)
            if purged := await self._bot.admin.purge(self._now):
                _log.info("Purged %d tables whose channel or server was lost 30 days ago.", purged)
        except StoreError as error:
            _log.error("The purge must wait, as the database cannot be used: %s.", error)

    @property
    def _now(self) -> int:
        return int(self._bot.clock.now)

    def _exists(self, place: Place) -> bool:
        """A server in an outage is still ours, channels and all."""
        guild = self._bot.server(place.server)
        return guild is not None and (guild.unavailable or guild.get_channel(place.parent) is not None)


@handles(table_data.Forget)
async def _forget(interaction: Interaction, pressed: table_data.Forget) -> None:
    async def work(caller: Caller) -> Reply:
        refuse_if_late(interaction, pressed.asked)
        forgotten = await interaction.client.admin.forget(caller, lambda now: table_data.digest(now) == pressed.listed)
        await interaction.client.publisher.review(interaction.guild_id, erased=True)
        return table_data.forgotten(forgotten.characters, forgotten.unreadable_tables)

    await answer(interaction, work, in_place=True)


async def setup(bot: Gravesmith) -> None:
    await bot.add_cog(Privacy(bot))

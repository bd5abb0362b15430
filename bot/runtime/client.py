"""The Discord client, and how an interaction becomes a caller at a table."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib import import_module
from pathlib import Path
from typing import NoReturn, Self

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.app.admin import Admin
from bot.app.tables import Caller, Tables
from bot.app.worker import Worker
from bot.core.dice import DiceSource
from bot.core.refusal import Refusal
from bot.runtime.clock import DiscordClock
from bot.runtime.fair_dice import FairDice
from bot.runtime.publishing.publisher import Publisher
from bot.runtime.publishing.trackers import PERMISSIONS
from bot.runtime.replies import Replies, Uninvited
from bot.store.games import Games, Place
from bot.store.opening import open_database
from bot.store.published import Published
from bot.store.records import Records

_log = logging.getLogger(__name__)

COGS = (
    "cogs.table.dice",
    "cogs.actions.injury",
    "cogs.actions.saves",
    "cogs.actions.attacks",
    "cogs.actions.casting",
    "cogs.actions.spell_lists",
    "cogs.actions.powers",
    "cogs.actions.checks",
    "cogs.panel.play",
    "cogs.actions.pending",
    "cogs.actions.effects",
    "cogs.table.manual",
    "cogs.table.history",
    "cogs.character.characters",
    "cogs.fights.npcs",
    "cogs.fights.combat",
    "cogs.possessions.crafting",
    "cogs.possessions.enchanting",
    "cogs.possessions.treasure",
    "cogs.possessions.hoards",
    "cogs.actions.odds",
    "cogs.table.gm",
    "cogs.shared.components",
    "cogs.table.privacy",
)
_COLD = "I cannot see this server's channels just now, so I cannot tell which table this is. Try again in a minute."


class _Tree(app_commands.CommandTree["Gravesmith"]):
    async def on_error(self, interaction: discord.Interaction["Gravesmith"], error: Exception, /) -> None:
        """Only what discord.py raises before or after a command's own work ends up here."""

        async def explain(_still_waiting: object) -> NoReturn:
            if isinstance(error, app_commands.TransformerError):
                raise Refusal("I cannot use one of those options. Pick it from the list that Discord offers.")
            if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
                raise Refusal("Discord has an old version of that command. Reload Discord and try again.")
            raise error

        if isinstance(error, app_commands.CommandInvokeError):
            _log.error("An answer could not be sent.", exc_info=error)
        else:
            await self.client.replies.answer(interaction, explain)


class Gravesmith(commands.AutoShardedBot):
    def __init__(
        self,
        tables: Tables,
        games: Games,
        records: Records,
        published: Published,
        shard_count: int | None,
        rate_limit: int,
        edit_seconds: float,
    ) -> None:
        self.clock = clock = DiscordClock()
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            guild_ready_timeout=0.25,
            shard_count=shard_count,
            http_trace=clock.trace,
        )
        self.tables = tables
        self.admin = Admin(self.tables, records)
        self.replies = Replies(clock, rate_limit)
        self.publisher = Publisher(self, clock, games, records, published, edit_seconds)
        self._syncing: asyncio.Task[None] | None = None
        self._of_past_sessions: dict[int, discord.Guild] = {}

    @classmethod
    @asynccontextmanager
    async def on_database(
        cls,
        path: Path,
        dice: DiceSource | None = None,
        shard_count: int | None = None,
        *,
        worker: Worker | None = None,
        rate_limit: int = 0,
        edit_seconds: float = 0,
    ) -> AsyncIterator[Self]:
        """A `worker` that is handed in is left running."""
        async with open_database(path) as database:
            games, records = Games(database), Records(database)
            await games.prepare()
            await records.prepare()
            with closing(Worker()) as own_worker:
                tables = Tables(games, records, dice or FairDice(), worker or own_worker)
                bot = cls(tables, games, records, Published(database), shard_count, rate_limit, edit_seconds)
                try:
                    yield bot
                finally:
                    await bot.publisher.stop()

    @property
    def invite(self) -> str:
        assert self.application_id
        return discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS)

    async def setup_hook(self) -> None:
        for name in COGS:
            await import_module(name).setup(self)  # `load_extension` would run the module afresh for every bot.
        _log.info("Invite me with %s", self.invite)
        # Discord may ask for an hour's wait. Meanwhile it still has the commands of the last start.
        self._syncing = asyncio.create_task(self._sync())

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        self._of_past_sessions |= {guild.id: guild for guild in self.guilds if guild.shard_id == shard_id}
        await super().before_identify_hook(shard_id, initial=initial)

    def server(self, server_id: int) -> discord.Guild | None:
        """discord.py keeps a server that was left between sessions. Each session builds anew those that it lists."""
        guild = self.get_guild(server_id)
        return None if guild is self._of_past_sessions.get(server_id) else guild

    async def on_ready(self) -> None:
        _log.info("Ready as %s, in %d servers.", self.user, len(self.guilds))
        await self.publisher.review()

    async def _sync(self) -> None:
        try:
            _log.info("Synced %d commands.", len(await self.tree.sync()))
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            _log.error("The commands could not be synced, so Discord keeps those it had until my next start: %s", error)


def caller_of(
    interaction: discord.Interaction[Gravesmith],
    elsewhere: app_commands.AppCommandChannel | app_commands.AppCommandThread | None = None,
) -> Caller:
    """Who is asking and at which table: the interaction's own channel, or one that they named."""
    member, channel = interaction.user, elsewhere or interaction.channel
    if interaction.guild_id is None or channel is None or not isinstance(member, discord.Member):
        raise Refusal("I play in a server's channels, not in direct messages.")
    guild = interaction.client.get_guild(interaction.guild_id)
    if guild is None and interaction.client.is_ready():
        raise Uninvited(interaction.client.invite)
    if guild is None or guild.unavailable:
        raise Refusal(_COLD)

    channel_id = parent_id = channel.id
    if isinstance(channel, discord.Thread | app_commands.AppCommandThread):
        parent_id = channel.parent_id
        parent = guild.get_channel(parent_id)
        if parent is None:
            raise Refusal(_COLD)
        # A thread plays at its channel's table, but each forum post is a table of its own.
        channel_id = channel.id if isinstance(parent, discord.ForumChannel) else parent_id

    # Not from the cache, which is wrong about a channel that the bot cannot see.
    permissions = elsewhere.permissions if elsewhere else interaction.permissions
    return Caller(
        Place(guild.id, channel_id, parent_id),
        member.id,
        frozenset(role.id for role in member.roles),
        permissions.administrator or permissions.manage_guild or permissions.manage_channels,
        interaction.id,
        int(interaction.created_at.timestamp()),
        manages_server=interaction.permissions.manage_guild or member.guild_permissions.manage_channels,
    )

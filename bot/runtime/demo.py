"""`gravesmith demo`: the real cogs and a real database behind simcord's page, on loopback only."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.core.dice import DiceSource
from bot.runtime.client import Gravesmith

_PARTY: dict[str, list[dict[str, Any]]] = {
    "Player 1": [{"name": "Brannoc", "fort": 6, "max_hp": 30, "levels": "fighter 4", "armor": 5, "gold": "900"}],
    "Player 2": [
        {"name": "Ilse", "fort": 5, "max_hp": 24, "levels": "cleric 4", "heal_skill": 8, "gold": "120"},
        {"name": "Pike", "fort": 2, "max_hp": 17, "levels": "rogue 4", "init": 4},
    ],
}
_WELCOME = """
Gravesmith's demo is at {url}

You are the GM; the page can also show it as either player. Type these into its message box:

  /damage       target: Brannoc   amount: 2d6+25
  /npc add      monster: Goblin   count: 3          and then  /combat start
  /craft quote  item: Full plate  bonus: 12

Nothing here reaches Discord. Ctrl+C stops the demo and deletes its database.
"""
_SECOND_CHANNEL = "A second, empty channel is at {url}\nTry /gm restore or /gm link there."


@asynccontextmanager
async def seated_demo(database: Path, dice: DiceSource | None = None) -> AsyncIterator[Callable[[int, int], Any]]:
    """Yields a way to open the page of the first or second channel, on a port."""
    async with (
        Gravesmith.on_database(database, dice, shard_count=1) as bot,
        simcord.run(bot, shard_count=1, settle_timeout=30, check_errors=False) as env,
    ):
        env.backend.bot_user.name = "Gravesmith"
        guild = env.create_guild("Gravesmith demo")
        channels = [guild.create_text_channel(name) for name in ("the-table", "second-table")]
        role = guild.create_role("GM", permissions=discord.Permissions(manage_channels=True))
        members = [guild.add_member(env.create_user("GM"), roles=[role])]
        for player, characters in _PARTY.items():
            members.append(guild.add_member(env.create_user(player)))
            for character in characters:
                await members[-1].slash(channels[0], "character create", **character)
        await members[0].slash(channels[0], "party")
        yield lambda channel, port: env.preview(channels[channel], viewers=members, layout="channel", port=port)


async def serve_demo(port: int) -> None:
    with TemporaryDirectory(prefix="gravesmith-demo-") as folder:
        async with seated_demo(Path(folder, "demo.db")) as page_of:
            # simcord shows one channel at a time, so ending the first page opens the second.
            for channel, greeting in enumerate((_WELCOME, _SECOND_CHANNEL)):
                async with page_of(channel, port) as page:
                    print(greeting.format(url=page.url), flush=True)
                    await page.wait_closed()

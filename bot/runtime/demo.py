"""`gravesmith demo`: the real cogs and a real database behind simcord's page, on loopback only."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord

from bot.core.dice import DiceSource
from bot.runtime.client import Gravesmith
from bot.runtime.demo_page import keep_waiting, let_forecasts_run_on, like_discord
from bot.runtime.demo_typing import Typist
from bot.views.reply import card

PARTY = {
    "Player 1": {"Brannoc": ("dwarf", "fighter 6"), "Wren": ("human", "sorcerer 6")},
    "Player 2": {"Ilse": ("human", "cleric 5"), "Pike": ("halfling", "rogue 5")},
}
TOUR = {
    "The death save: Pike has 3 hp left": ["/damage target:Pike amount:4"],
    "One-check crafting": ["/craft quote item:Longsword character:Brannoc"],
    "Your own character, and more fights": ["/help"],
}
_WELCOME = """
Gravesmith's demo is at {url}

Four adventurers face a troll, and one of them is up. Press Attack or Cast, then Next turn: the fight needs no typing.
You are the GM, who can play anyone; the page can also show it as either player.

For the house rules, paste these into its message box, one at a time:

{tour}

Nothing here reaches Discord. Ctrl+C stops the demo and deletes its database.
"""
_SETTLE_SECONDS = 5  # simcord waits out any timer that is due this soon, such as the idle worker's.
_SECOND_CHANNEL = "A second, empty channel is at {url}\nTry /help there, or /gm restore or /gm link."


@asynccontextmanager
async def seated_demo(database: Path, dice: DiceSource | None = None) -> AsyncIterator[Callable[[int, int], Any]]:
    """Yields a way to open the page of the first or second channel, on a port."""
    async with (
        Gravesmith.on_database(database, dice, shard_count=1) as bot,
        simcord.run(bot, shard_count=1, settle_timeout=_SETTLE_SECONDS, check_errors=False) as env,
    ):
        keep_waiting(env)
        let_forecasts_run_on(env, bot.tables)
        env.backend.bot_user.name = "Gravesmith"
        guild = env.create_guild("Gravesmith demo")
        channels = [guild.create_text_channel(name) for name in ("the-table", "second-table")]
        role = guild.create_role("GM", permissions=discord.Permissions(manage_channels=True))
        members = [guild.add_member(env.create_user("GM"), roles=[role])]
        for player, characters in PARTY.items():
            members.append(guild.add_member(env.create_user(player)))
            for name, (race, levels) in characters.items():
                proposal = await members[-1].slash(channels[0], "character build", name=name, levels=levels, race=race)
                assert proposal.response
                await members[-1].click(proposal.response, label=f"Make {name}")
        gm = partial(members[0].slash, channels[0])
        await gm("gm override", character="Pike", hp=3)
        await gm("combat start")
        await gm("npc add", monster="Troll")  # It joins late, so that a player is up whatever the dice say.
        await bot.get_partial_messageable(channels[0].id).send(embed=_tour_card())
        await gm("combat show")
        viewers = [Typist(env, member, bot) for member in members]
        yield lambda at, port: like_discord(env.preview(channels[at], viewers=viewers, layout="channel", port=port))


def _tour_card() -> discord.Embed:
    text = "Press **Attack** or **Cast** below, then **Next turn**. The fight needs no typing. Or paste one of these."
    embed = card("A troll attacks", text)
    for heading, lines in TOUR.items():
        embed.add_field(name=heading, value="\n".join(f"`{line}`" for line in lines), inline=False)
    return embed.set_footer(
        text="“Viewing as” makes you the GM or a player. If Enter only offers options, press the arrow."
    )


async def serve_demo(port: int) -> None:
    tour = "\n".join(f"  {line}" for lines in TOUR.values() for line in lines)
    with TemporaryDirectory(prefix="gravesmith-demo-") as folder:
        async with seated_demo(Path(folder, "demo.db")) as page_of:
            # simcord shows one channel at a time, so ending the first page opens the second.
            for channel, greeting in enumerate((_WELCOME, _SECOND_CHANNEL)):
                async with page_of(channel, port) as page:
                    print(greeting.format(url=page.url, tour=tour), flush=True)
                    await page.wait_closed()

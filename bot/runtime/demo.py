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
from bot.runtime.demo_page import like_discord
from bot.runtime.demo_typing import Typist
from bot.views.reply import card

PARTY: dict[str, list[dict[str, Any]]] = {
    "Player 1": [
        {"name": "Brannoc", "fort": 7, "max_hp": 49, "levels": "fighter 6", "ref": 3, "will": 2, "ac": "18/11/17"}
        | {"abilities": "Str 16, Dex 12, Con 14", "armor": 5, "gold": "900"},
        {"name": "Grok", "fort": 7, "max_hp": 62, "levels": "barbarian 7", "ref": 4, "will": 2, "ac": "16/12/14"}
        | {"abilities": "Str 18, Dex 14, Con 14", "defenses": "DR 1/—; uncanny dodge"},
    ],
    "Player 2": [
        {"name": "Ilse", "fort": 5, "max_hp": 31, "levels": "cleric 5", "ref": 1, "will": 7, "ac": "17/10/17"}
        | {"abilities": "Str 12, Dex 10, Con 12, Wis 16", "skills": "Heal +8", "gold": "120"},
        {"name": "Pike", "fort": 2, "max_hp": 21, "levels": "rogue 5", "ref": 8, "will": 1, "ac": "17/14/13"}
        | {"abilities": "Str 10, Dex 18, Con 12", "defenses": "evasion; uncanny dodge", "init": 4},
    ],
}
WEAPONS = {
    "Brannoc": "+1 flaming longsword +11/+6 (1d8+6/19-20 plus 1d6 fire)",
    "Grok": "Greataxe +12/+7 (1d12+6/x3)",
    "Ilse": "Heavy mace +4 (1d8+1)",
    "Pike": "Rapier +7 (1d6/18-20) or shortbow +7 ranged (1d6/x3)",
}
TOUR = {
    "The death save: Pike has 3 hp left": ["/damage target:Pike amount:4"],
    "A fight": ["/combat start", "/attack target:Troll character:Grok"],
    "Crafting": ["/craft quote item:Longsword character:Brannoc bonus:6"],
    "Your own character, and the rest": ["/help"],
}
_WELCOME = """
Gravesmith's demo is at {url}

You are the GM; the page can also show it as either player. Type or paste these into its message box, one at a time:

{tour}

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
        for player, characters in PARTY.items():
            members.append(guild.add_member(env.create_user(player)))
            for character in characters:
                await members[-1].slash(channels[0], "character create", **character)
                name = character["name"]
                await members[-1].slash(channels[0], "weapon add", character=name, line=WEAPONS[name])
        await members[0].slash(channels[0], "npc add", monster="Troll")
        await members[0].slash(channels[0], "damage", target="Pike", amount="18", source="Troll")
        await members[0].slash(channels[0], "party")
        await bot.get_partial_messageable(channels[0].id).send(embed=_tour_card())
        viewers = [Typist(env, member, bot) for member in members]
        yield lambda at, port: like_discord(env.preview(channels[at], viewers=viewers, layout="channel", port=port))


def _tour_card() -> discord.Embed:
    embed = card("Try these", "Type or paste one into the box below. **Viewing as** makes you the GM or a player.")
    for heading, lines in TOUR.items():
        embed.add_field(name=heading, value="\n".join(f"`{line}`" for line in lines), inline=False)
    return embed.set_footer(text="If Enter only offers options, press the arrow.")


async def serve_demo(port: int) -> None:
    tour = "\n".join(f"  {line}" for lines in TOUR.values() for line in lines)
    with TemporaryDirectory(prefix="gravesmith-demo-") as folder:
        async with seated_demo(Path(folder, "demo.db")) as page_of:
            # simcord shows one channel at a time, so ending the first page opens the second.
            for channel, greeting in enumerate((_WELCOME, _SECOND_CHANNEL)):
                async with page_of(channel, port) as page:
                    print(greeting.format(url=page.url, tour=tour), flush=True)
                    await page.wait_closed()

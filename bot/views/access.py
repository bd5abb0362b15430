"""Who runs a table and where it is played: the list, and the cards that change it."""

from collections.abc import Collection, Sequence

import discord

from bot.views.refusal import confirmation
from bot.views.reply import Press, Reply, card, notice
from bot.views.text import BETWEEN, fitted, plural

_FIELD = 1_000
_MANAGERS = "Anyone with Manage Server or Manage Channels"


def add_fields(
    embed: discord.Embed, home: int, links: Sequence[int], gms: Collection[int], guild: discord.Guild | None
) -> None:
    """An appointment is stored as a bare id, so the server has to say which are roles."""
    managers = f"{_MANAGERS} in {'one of these channels' if links else 'this channel'}"
    appointed = [_mention(appointee, guild) for appointee in sorted(gms)]
    embed.add_field(name="GMs", value=fitted([*appointed, managers], _FIELD), inline=False)
    linked = [f"<#{channel}>, linked" for channel in links] or ["No channel is linked to it."]
    embed.add_field(name="Channels", value=fitted([f"<#{home}>, the table's own", *linked], _FIELD), inline=False)


def appointed(appointee: int, guild: discord.Guild | None) -> Reply:
    return notice("GM appointed", f"{_mention(appointee, guild)} can now run this table.")


def dismissed(appointee: int, guild: discord.Guild | None) -> Reply:
    text = f"{_mention(appointee, guild)} is no longer appointed at this table. `/gm table` lists its GMs."
    return notice("GM dismissed", text)


def linked(channel: int, home: int) -> Reply:
    text = f"<#{channel}> now plays at the table of <#{home}>. Whoever manages either channel is a GM of that table."
    return Reply([card("🔗 Linked", text)], also_in=[home])


def unlinked(channel: int, home: int) -> Reply:
    text = f"<#{channel}> has its own table again, with its own GMs. The table of <#{home}> is untouched."
    return Reply([card("Unlinked", text)], also_in=[home])


def wipe_question(home: int, characters: int | None, asked: int, *, only_appointed: bool) -> Reply:
    """`characters` is None at a table that cannot be read."""
    lost = "its characters" if characters is None else plural(characters, "character")
    text = (
        f"This deletes the table of <#{home}>: {lost}, the settings, log, graveyard, GMs and links. "
        "**It cannot be undone**, and the table is told. `/gm export` saves a copy first, without the GMs and links."
    )
    if only_appointed:
        text += (
            f"{BETWEEN}⚠️ **You will no longer be a GM**: your appointment goes too. You cannot `/gm restore` until "
            "someone with Manage Server or Manage Channels appoints you again. A restore needs no wipe first."
        )
    return confirmation("Wipe this table?", text, "Wipe the table", Press.WIPE, asked, home)


def wiped(user: int, home: int, others: Sequence[int]) -> Reply:
    text = (
        f"<@{user}> wiped the table of <#{home}>. Its characters, settings, log, graveyard, GM appointments and "
        "links are deleted."
    )
    receipt = card("Table wiped", "Everything at this table is deleted.")
    return Reply([card("🧹 Table wiped", text)], receipt=receipt, also_in=others)


def _mention(appointee: int, guild: discord.Guild | None) -> str:
    role = guild.get_role(appointee) if guild else None
    if role is None:
        return f"<@{appointee}>"
    return "Everyone" if role.is_default() else role.mention

"""Who runs a table and where it is played: the list, and the cards that change it."""

from collections.abc import Collection, Sequence

import discord

from bot.views.reply import Reply, card, notice
from bot.views.text import fitted

_FIELD = 1_000
_MESSAGE_SIZE, _MOST_FIELDS = 5_900, 25
_NO_GM = "None yet. The first member with Manage Server or Manage Channels who acts as one becomes the GM."


def add_fields(
    embed: discord.Embed,
    home: int,
    links: Sequence[int],
    gms: Collection[int],
    guild: discord.Guild | None,
    *,
    briefly: bool,
) -> None:
    """An appointment is stored as a bare id, so the server has to say which are roles."""
    appointed = [_mention(appointee, guild) for appointee in sorted(gms)]
    embed.add_field(name="GMs", value=fitted(appointed or [_NO_GM], _FIELD), inline=False)
    if links or not briefly:
        linked = [f"<#{channel}>, linked" for channel in links] or ["No channel is linked to it."]
        embed.add_field(name="Channels", value=fitted([f"<#{home}>, the table's own", *linked], _FIELD), inline=False)


def add_seating(reply: Reply, user: int) -> None:
    """A private answer is not echoed in the channel, which would tell players that the GM is hiding something."""
    heading, text = "🎩 This table had no GM", f"<@{user}> is now its GM. To step down, `/gm dismiss` yourself."
    size = sum(map(len, reply.embeds)) + len(heading + text)
    if reply.embeds and len(reply.embeds[-1].fields) < _MOST_FIELDS and size <= _MESSAGE_SIZE:
        reply.embeds[-1].add_field(name=heading, value=text, inline=False)
    else:
        reply.aside = reply.aside or card(heading, text)


def appointed(appointee: int, guild: discord.Guild | None) -> Reply:
    return notice("GM appointed", f"{_mention(appointee, guild)} can now run this table.")


def dismissed(appointee: int, guild: discord.Guild | None) -> Reply:
    text = f"{_mention(appointee, guild)} is no longer appointed at this table. `/gm table` lists its GMs."
    return notice("GM dismissed", text)


def linked(channel: int, home: int) -> Reply:
    text = f"<#{channel}> now plays at the table of <#{home}>. Its GMs run it here too."
    return Reply([card("🔗 Linked", text)], also_in=[home])


def unlinked(channel: int, home: int) -> Reply:
    text = f"<#{channel}> has its own table again, with its own GMs. The table of <#{home}> is untouched."
    return Reply([card("Unlinked", text)], also_in=[home])


def _mention(appointee: int, guild: discord.Guild | None) -> str:
    role = guild.get_role(appointee) if guild else None
    if role is None:
        return f"<@{appointee}>"
    return "Everyone" if role.is_default() else role.mention

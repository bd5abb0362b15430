"""The button that starts a quoted job."""

import discord

from bot.core.limits import Snowflake
from bot.views.components import Button, Id
from bot.views.reply import Reply
from bot.views.text import clipped


class StartQuoted(Id, frozen=True, tag="quote"):
    stamp: Snowflake  # Of the log entry that holds the quote.


def offer(reply: Reply, stamp: int, crafter: str, *, rushed: bool = False, taking_ten: bool = False) -> Reply:
    if ways := ["rushed"] * rushed + ["taking 10"] * taking_ten:
        reply.embeds[0].set_footer(text=f"The button starts it {' and '.join(ways)}.")
    reply.buttons.append(Button(f"Start for {clipped(crafter, 30)}", StartQuoted(stamp), discord.ButtonStyle.primary))
    return reply

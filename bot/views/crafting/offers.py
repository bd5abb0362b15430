"""The button that starts a quoted job."""

import discord

from bot.core.limits import Snowflake
from bot.views.components import Button, Id
from bot.views.reply import Reply
from bot.views.text import clipped


class StartQuoted(Id, frozen=True, tag="quote"):
    stamp: Snowflake  # Of the log entry that holds the quote.


def offer(reply: Reply, stamp: int, crafter: str) -> Reply:
    reply.buttons.append(Button(f"Start for {clipped(crafter, 30)}", StartQuoted(stamp), discord.ButtonStyle.primary))
    return reply

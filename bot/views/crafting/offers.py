"""The button that starts a quoted job.

An id has no room for an item's name, so the options are written in the card's footer, and read back from there.
"""

import json
import re
from collections.abc import Mapping
from typing import Any, ClassVar

import discord

from bot.core.refusal import Refusal
from bot.views.components import Button, Id
from bot.views.reply import Reply
from bot.views.text import clipped

_OPTION = re.compile(r' (\w+):("(?:[^"\\]|\\.)*"|-?\d+|true|false)')
# A gap that no tidied text holds, so that a name cannot be taken for a mention or a link.
_GAP = "\u200b"
_LINKING = re.compile(r"(?<=@)|(?<=:)(?=//)")


class StartQuoted(Id, frozen=True, tag="craft"):
    stamp: int
    fingerprint: int
    command: ClassVar[str] = "/craft start"


class StartEnchanting(StartQuoted, frozen=True, tag="enchant"):
    command: ClassVar[str] = "/enchant start"


def offer(reply: Reply, start: StartQuoted, crafter: str, options: Mapping[str, object]) -> Reply:
    written = " ".join(f"{name}:{json.dumps(value, ensure_ascii=False)}" for name, value in options.items())
    reply.embeds[0].set_footer(text=f"The button runs {start.command} {_LINKING.sub(_GAP, written)}")
    label = f"Start for {clipped(crafter, 30)}"
    reply.buttons.append(Button(label, start, discord.ButtonStyle.primary))
    return reply


def options_on(message: discord.Message | None) -> dict[str, Any]:
    footer = message.embeds[0].footer.text if message and message.embeds else None
    options = {name: json.loads(value) for name, value in _OPTION.findall((footer or "").replace(_GAP, ""))}
    if "item" not in options:
        raise Refusal("That quote's card has been removed, so I cannot tell what it was for. Ask for a new one.")
    return options

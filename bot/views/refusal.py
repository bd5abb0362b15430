"""Refusals and confirmations: always private."""

import discord

from bot.core.refusal import Refusal, SaveWaiting
from bot.views.components import MOST_BUTTONS, Button, Id
from bot.views.injury import status
from bot.views.reply import Reply, card
from bot.views.text import clipped, plain
from bot.views.visibility import Scene

_COLOUR = 0x99AAB5


class Cancel(Id, frozen=True, tag="cancel"):
    pass


def refused(message: str) -> Reply:
    return Reply([card("", f"🚫 {clipped(plain(message), 3_000)}", _COLOUR)], private=True)


def refused_at(scene: Scene, refusal: Refusal) -> Reply:
    reply = refused(str(refusal))
    if isinstance(refusal, SaveWaiting):
        reply.buttons = status.save_buttons(scene.among(refusal.character_ids))[:MOST_BUTTONS]
    return reply


def confirmation(title: str, text: str, label: str, confirmed: Id) -> Reply:
    buttons = [
        Button(label, confirmed, discord.ButtonStyle.danger),
        Button("Cancel", Cancel()),
    ]
    return Reply([card(title, text, _COLOUR)], buttons, private=True)

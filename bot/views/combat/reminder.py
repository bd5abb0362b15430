"""The ping for whoever is holding the table up. It is plain text, so it needs no Embed Links."""

from collections.abc import Sequence

import discord

from bot.views.actions.pending import AskForTheAc
from bot.views.combat import fight
from bot.views.combat.wait import Wait
from bot.views.components import MOST_BUTTONS, Button
from bot.views.injury import status
from bot.views.reply import Reply, card
from bot.views.text import bold, clipped, fitted
from bot.views.visibility import Scene

# With their mentions, this many leave room in one message for the lines.
MOST_WAITS = 20
_LINES_SIZE = 1_400


def reminder(scene: Scene, waits: Sequence[tuple[Wait, int]]) -> Reply:
    """Each wait comes with the time at which it began."""
    lines = [f"{_waiting_for(wait)}, since <t:{since}:R>." for wait, since in waits]
    buttons = {button.id: button for wait, _ in waits for button in _buttons(scene, wait)}
    return Reply(
        [card("⏰ The table is waiting", fitted(lines, _LINES_SIZE))],
        list(buttons.values())[:MOST_BUTTONS],
        list(dict.fromkeys(wait.member for wait, _ in waits if wait.member)),
    )


def _waiting_for(wait: Wait) -> str:
    if wait.character is None:
        return "For the fight to go on"
    return f"For {bold(wait.character.name)}'s {'AC' if wait.kind == 'ac' else wait.kind}"


def _buttons(scene: Scene, wait: Wait) -> list[Button]:
    if wait.kind == "turn" or wait.character is None:
        return fight.next_turn_button(scene)
    if wait.kind == "save":
        return status.save_buttons([wait.character], named=True)
    label = f"Give the AC: {clipped(wait.character.name, 30)}"
    return [Button(label, AskForTheAc(wait.stamp), discord.ButtonStyle.primary)]

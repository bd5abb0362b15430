"""What a GM is told, privately, when hidden NPCs' turns come."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.core import names
from bot.views.combat.figures import described
from bot.views.components import MOST_BUTTONS, Button, Id
from bot.views.injury import status
from bot.views.panel import ways_in
from bot.views.reply import Reply, card
from bot.views.text import GAP, clipped, fitted, plain
from bot.views.visibility import Scene, Seen

_COLOUR = 0x8E6FC7
_FIGURES_SIZE = 2_400
_MOST_REVEALS = 5
_STOPPED = "Players still see the last turn. An attack or **Reveal** begins this one in the open."
_AMBUSH = "The surprise round is open, and players see nobody up. An attack shows whoever makes it."
_GONE_BY = (
    "Players see the fight go on without them. The turn keeps until their next one: "
    "attack now, or **Reveal** to act next."
)


class Cue(NamedTuple):
    character: Seen
    stamp: int  # Of the action that brought the turn.
    ahead: bool  # The fight has stopped for it.
    ambush: bool  # It is in a surprise round that is held open.


class ShowHiddenTurns(Id, frozen=True, tag="unseen"):
    pass


class EndHiddenTurns(Id, frozen=True, tag="unseen-end"):
    up_to: int


class Reveal(Id, frozen=True, tag="reveal"):
    character: int


def prompt(scene: Scene, cues: Sequence[Cue]) -> Reply:
    """The card from which a GM plays them. `scene` must be the GM's."""
    order = scene.order
    assert order
    stopped = any(each.ahead for each in cues)
    standing = _GONE_BY if not stopped else _AMBUSH if any(each.ambush for each in cues) else _STOPPED
    hidden = [each.character for each in cues]
    places = {place.character.id: place for place in order.places}
    figures = fitted(described(scene.settings, [(each, places[each.id]) for each in hidden]), _FIGURES_SIZE)
    embed = card(_title(cues), "\n".join([figures, GAP, standing]), _COLOUR)
    end = Button("Next turn" if stopped else "Done", EndHiddenTurns(newest(cues)), discord.ButtonStyle.success)
    buttons = status.saves_before([*_ways_to_play(hidden)[: MOST_BUTTONS - 1], end], hidden)
    return Reply([embed], buttons, private=True)


def _ways_to_play(hidden: Sequence[Seen]) -> list[Button]:
    """Every button by which a GM acts for them."""
    reveals = [Button(f"Reveal: {clipped(each.name, 30)}", Reveal(each.id)) for each in hidden[:_MOST_REVEALS]]
    return [*ways_in.buttons(hidden[0], by_name=True), *reveals]


def newest(cues: Sequence[Cue]) -> int:
    return max(each.stamp for each in cues)


def open_button(cues: Sequence[Cue]) -> list[Button]:
    return [Button("Hidden turn", ShowHiddenTurns(), discord.ButtonStyle.primary)] * bool(cues)


def direct_message(cues: Sequence[Cue], channel: int) -> Reply:
    """It has no buttons, since none would work outside the server."""
    return Reply([], lead=f"{_title(cues)}, in <#{channel}>. Play it from `/gm screen` there.")


def receipt() -> discord.Embed:
    return card("", "🕵️ The hidden turn is dealt with.", _COLOUR)


def _title(cues: Sequence[Cue]) -> str:
    return f"🕵️ Hidden turn: {names.listed((plain(each.character.name) for each in cues), most=3)}"

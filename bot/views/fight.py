"""The turn order."""

import discord

from bot.core.refusal import Refusal
from bot.model.health import count_checks
from bot.rules.combat import turns
from bot.views import status
from bot.views.effects import effect_line
from bot.views.reply import MOST_BUTTONS, NEUTRAL, Button, Press, Reply, card, custom_id, paged
from bot.views.text import bold, clipped, fitted, plain, plural, whole
from bot.views.visibility import Scene
from bot.views.visibility.scene import Order, Place

_TRACKER_SIZE = 1_400


def tracker(order: Order) -> discord.Embed:
    """The order beside another card. If it is too long, it starts from whoever is up."""
    lines = [_line(place) for place in order.places]
    if len("\n".join(lines)) > _TRACKER_SIZE - 30:
        start = next((index for index, place in enumerate(order.places) if place.up), 0)
        lines = lines[start:] + lines[:start]
    return card(f"⚔️ Round {order.round}", fitted(_stuck(order) + lines, _TRACKER_SIZE))


def shown(scene: Scene, page: int = 0) -> Reply:
    order = scene.order
    if order is None:
        raise Refusal(turns.NO_FIGHT)
    lines = _stuck(order) + [_line(place) for place in order.places]
    up = f": {plain(order.acting.name)}'s turn" if order.acting else ""
    reply = paged(f"⚔️ Round {order.round}{up}", lines, NEUTRAL, (Press.FIGHT_PAGE, 0), page)
    reply.buttons[:0] = next_turn_button(scene)
    reply.buttons[:0] = status.save_buttons(scene.characters, named=True)[: MOST_BUTTONS - len(reply.buttons)]
    reply.pings = [order.acting.owner] if order.acting and order.acting.owner else []
    return reply


def next_turn_button(scene: Scene) -> list[Button]:
    if scene.turn is None:
        return []
    return [Button("Next turn", custom_id(Press.NEXT_TURN, scene.turn), discord.ButtonStyle.success)]


def _stuck(order: Order) -> list[str]:
    return [] if order.acting else ["Nobody is up: answer any waiting save, then go on to the next turn."]


def _line(place: Place) -> str:
    character, standing = place.character, place.character.status
    name = bold(character.name) if place.up else plain(character.name)
    parts = [f"{'▶️' if place.up else '▫️'} `{place.initiative:>2}` {name}", status.condition(standing)]
    if not character.dead:
        parts.append(", ".join(map(whole, status.figures(standing).split(", "))))
        parts += [f"owes {plural(count_checks(standing.owed), 'check')}"] * bool(standing.owed)
        parts += ["flat-footed"] * place.flat_footed
        if character.effects:
            parts.append(clipped("✨ " + ", ".join(map(effect_line, character.effects)), 150))
    return " · ".join(filter(None, parts))

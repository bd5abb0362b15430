"""The turn order."""

from itertools import takewhile

import discord

from bot.core.numbers import plural
from bot.core.refusal import Refusal
from bot.model.health import count_saves
from bot.rules.combat import initiative
from bot.views.combat.effects import in_a_line
from bot.views.components import MOST_BUTTONS, ROW, Button, Id, Page
from bot.views.injury import status
from bot.views.panel import ways_in as panel
from bot.views.reply import NEUTRAL, Reply, card, paged
from bot.views.text import bold, clipped, length, plain, since, whole
from bot.views.visibility import Scene, Seen
from bot.views.visibility.scene import Order, Place

_TRACKER_SIZE = 1_400


class FightPage(Page, frozen=True, tag="fight"):
    pass


class NextTurn(Id, frozen=True, tag="next"):
    turn: int


class StepIn(Id, frozen=True, tag="step"):
    character: int


class TakeReadied(Id, frozen=True, tag="readied"):
    character: int


def round_name(number: int) -> str:
    return f"Round {number}" if number else "Surprise round"


def order_card(order: Order) -> discord.Embed:
    """The order beside another card. If it is too long, it starts from whoever is up."""
    start = next((index for index, place in enumerate(order.places) if place.up), 0)
    heading, lines, marked = _heading(order), [], marked_places(order)
    room = _TRACKER_SIZE - 30 - len(heading[0])
    for place, above in marked[start:] + marked[:start]:
        lines.append(above + _line(place))
        room -= length(lines[-1])
        if room < 0:
            lines[-1] = f"…and {len(order.places) - len(lines) + 1} more"
            break
    else:
        lines = lines[len(lines) - start :] + lines[: len(lines) - start]
    return card(f"⚔️ {round_name(order.round)}", "\n".join(heading + lines))


def marked_places(order: Order) -> list[tuple[Place, str]]:
    """Each with any line to put above it. Where the order ends in three or more who are flat-footed, one says so."""
    count = sum(1 for _ in takewhile(lambda place: place.flat_footed and not place.up, reversed(order.places)))
    first = len(order.places) - count * (count > 2)
    ready, caught = order.places[:first], [place._replace(flat_footed=False) for place in order.places[first:]]
    line = f"*These {count} are flat-footed:*\n"
    return [(place, "") for place in ready] + [(place, line * (not n)) for n, place in enumerate(caught)]


def shown(scene: Scene, page: int = 0) -> Reply:
    order = scene.order
    if order is None:
        raise Refusal(initiative.NO_FIGHT)
    lines = _heading(order) + [above + _line(place) for place, above in marked_places(order)]
    up = f": {plain(order.acting.name)}'s turn" if order.acting else ""
    reply = paged(f"⚔️ {round_name(order.round)}{up}", lines, NEUTRAL, FightPage(0, page))
    reply.buttons[:0] = next_turn_button(scene, MOST_BUTTONS - ROW - len(reply.buttons))
    reply.buttons = status.saves_before(reply.buttons, scene.characters)
    reply.pings = [order.acting.owner] if order.acting and order.acting.owner else []
    return reply


def next_turn_button(scene: Scene, most_waiting: int = 5) -> list[Button]:
    """All of a turn's buttons: Readied and Step in, then Attack, Cast, Use and Check, then Next turn."""
    if scene.turn is None:
        return []
    ways_in = [("Readied", each, TakeReadied(each.id)) for each in scene.readied]
    stepping = [
        Button(f"{verb}: {clipped(each.name, 30)}", pressed, discord.ButtonStyle.primary)
        for verb, each, pressed in [*ways_in, *(("Step in", d, StepIn(d.id)) for d in scene.delaying)][:most_waiting]
    ]
    return [*stepping, *panel.buttons(scene.acting), next_turn(scene.turn)]


def next_turn(turn: int) -> Button:
    return Button("Next turn", NextTurn(turn), discord.ButtonStyle.success)


def _heading(order: Order) -> list[str]:
    if order.acting:
        return [f"This turn began {since(order.turn)}."]
    if order.round == 0:
        return ["Nobody is up yet. The GM goes on when the surprise has been sprung."]
    return ["Nobody is up: answer any waiting save, then go on to the next turn."]


def _line(place: Place) -> str:
    character = place.character
    effects = [in_a_line(character.each_effect())] * (character.has_effects and not character.dead)
    return " · ".join([standing(character, place, bolded=place.up), *effects])


def standing(character: Seen, place: Place | None, *, bolded: bool) -> str:
    """Their count, name and health, and whatever is unusual. To fit a phone's line, nobody is said to be healthy."""
    now, name = character.status, bold(character.name) if bolded else plain(character.name)
    parts = [whole(state)] if (state := status.condition(now)) != status.HEALTHY else []
    if not character.dead:
        parts += [", ".join(map(whole, figures.split(", ")))] if (figures := status.figures(now)) else []
        parts += [f"owes {plural(count_saves(now.owed), 'check')}"] * bool(now.owed)
        if place:
            parts += ["flat-footed"] * place.flat_footed + ["delaying"] * place.delaying + ["readied"] * place.readied
    if place:
        name = f"{'▶️' if place.up else '▫️'} `{' ↳' if place.sharing else f'{place.initiative:>2}'}` {name}"
    return " · ".join([name, *parts, *["hidden"] * character.hidden, *["away"] * character.away])

"""The turn order."""

import discord

from bot.model.health import count_checks
from bot.model.table import Slot, Table
from bot.rules.action import status_of
from bot.rules.combat import turns
from bot.views import status
from bot.views.reply import MOST_BUTTONS, NEUTRAL, Button, Press, Reply, card, custom_id, paged
from bot.views.sheet import effect_names
from bot.views.text import bold, clipped, fitted, plain, plural

_TRACKER_SIZE = 1_400


def tracker(table: Table) -> discord.Embed:
    """The order beside another card. If it is too long, it starts from whoever is up."""
    fight = turns.current(table)
    lines = [_line(table, slot) for slot in fight.present]
    if len("\n".join(lines)) > _TRACKER_SIZE - 30:
        start = next((index for index, slot in enumerate(fight.present) if slot.id == fight.acting), 0)
        lines = lines[start:] + lines[:start]
    return card(f"⚔️ Round {fight.round}", fitted(_stuck(table) + lines, _TRACKER_SIZE))


def shown(table: Table, page: int = 0) -> Reply:
    fight = turns.current(table)
    lines = _stuck(table) + [_line(table, slot) for slot in fight.present]
    up = f": {plain(table.acting.name)}'s turn" if table.acting else ""
    reply = paged(f"⚔️ Round {fight.round}{up}", lines, NEUTRAL, (Press.FIGHT_PAGE, 0), page)
    reply.buttons[:0] = next_turn_button(table)
    reply.buttons[:0] = status.save_buttons(table, table.characters, named=True)[: MOST_BUTTONS - len(reply.buttons)]
    reply.pings = [table.acting.owner] if table.acting and table.acting.owner else []
    return reply


def next_turn_button(table: Table) -> list[Button]:
    if table.fight is None:
        return []
    return [Button("Next turn", custom_id(Press.NEXT_TURN, table.fight.turn), discord.ButtonStyle.success)]


def _stuck(table: Table) -> list[str]:
    return [] if table.acting else ["Nobody is up: answer any waiting save, then go on to the next turn."]


def _line(table: Table, slot: Slot) -> str:
    character = table.character(slot.character)
    assert character
    standing, hidden = status_of(table, character), table.hides(character)
    up = character is table.acting
    parts = [f"{'▶️' if up else '▫️'} `{slot.count:>2}` {bold(character.name) if up else plain(character.name)}"]
    parts.append(status.condition(standing))
    if not character.dead:
        parts += [status.figures(standing)] * (not hidden)
        parts += [f"owes {plural(count_checks(standing.owed), 'check')}"] * bool(standing.owed)
        parts += ["flat-footed"] * slot.flat_footed
        if character.effects:
            parts.append(clipped("✨ " + ", ".join(effect_names(table, character, hidden=hidden)), 150))
    return " · ".join(parts)

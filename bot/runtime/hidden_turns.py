"""The hidden turns that wait for a GM, as a GM sees them."""

from bot.model.table import Table
from bot.rules.combat import hidden_turns
from bot.views.combat.hidden_turn import Cue, prompt
from bot.views.reply import Reply
from bot.views.visibility import Scene


def cues_at(table: Table) -> list[Cue]:
    fight, entries = table.fight, hidden_turns.unplayed(table)
    if not (fight and entries):
        return []
    seen = {each.id: each for each in Scene(table, reveal=True).among({entry.character for entry in entries})}
    return [
        Cue(
            seen[each.character],
            each.unplayed,
            hidden_turns.is_ahead(fight, each),
            hidden_turns.is_an_ambush(fight, each),
        )
        for each in entries
    ]


def prompt_at(table: Table) -> Reply | None:
    cues = cues_at(table)
    return prompt(Scene(table, reveal=True), cues) if cues else None

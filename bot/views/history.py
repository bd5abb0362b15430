"""The log and the graveyard."""

from collections.abc import Sequence

from bot.model import events as ev
from bot.model.character import Character
from bot.model.health import Condition
from bot.model.table import Grave, Table
from bot.views import status
from bot.views.reply import Press, Reply, card, notice, page_buttons, paged
from bot.views.story import Story
from bot.views.text import BETWEEN, GAP, bold, fitted, plain

ENTRIES_PER_PAGE = 7
_ENTRY_SIZE = 480
_MARKS = {ev.Mark.DONE: "", ev.Mark.UNDONE: " · **later undone**", ev.Mark.UNDO: " · ↩️ **undo**, taking back:"}


def log(table: Table, entries: Sequence[tuple[ev.Entry, int | None]], character: Character | None, page: int) -> Reply:
    """`entries` holds one more than a page if there is another page."""
    title = f"📜 Log: {plain(character.name)}" if character else "📜 Log"
    story = Story(hide_npcs=table.settings.hide_npc_stats, brief=True)
    blocks = [_entry(story, entry, user, character) for entry, user in entries[:ENTRIES_PER_PAGE]]
    embed = card(title, BETWEEN.join(blocks) or "Nothing has happened yet.")
    embed.set_footer(text=f"Page {page + 1}, newest first")
    turn = (Press.LOG_PAGE, character.id if character else 0)
    return Reply([embed], page_buttons(turn, page, more=len(entries) > ENTRIES_PER_PAGE))


def graveyard(table: Table, page: int = 0) -> Reply:
    if not table.graves:
        return notice("🪦 The graveyard", "Nobody lies here yet.")
    story = Story(hide_npcs=table.settings.hide_npc_stats)
    # Player characters come first, so that a season of goblins does not bury them.
    newest_first = table.graves[::-1]
    graves = sorted(newest_first, key=lambda grave: grave.death.who.npc)
    lines = [_grave(story, grave) for grave in graves]
    return paged("🪦 The graveyard", lines, status.COLOURS[Condition.DEAD], (Press.GRAVES_PAGE, 0), page, 1_800)


def _entry(story: Story, entry: ev.Entry, user: int | None, character: Character | None) -> str:
    events = [event for event in entry.events if character is None or _concerns(event, character)]
    heading = f"<t:{entry.time}:f>" + (f" · <@{user}>" if user else "") + _MARKS[entry.mark]
    lines = story.lines(events)
    if len("\n".join(lines)) > _ENTRY_SIZE - 30:
        # Deaths and where everyone ended up outlast the single rolls.
        deaths: list[ev.Event] = [event for event in events if isinstance(event, ev.Died)]
        rest = [event for event in events if not isinstance(event, ev.Died | ev.Saved | ev.DiceRolled)]
        lines = story.lines([*deaths, *rest[:200]]) or lines
    return f"{heading}\n{fitted(lines, _ENTRY_SIZE)}"


def _concerns(event: ev.Event, character: Character) -> bool:
    healer = event.healer if isinstance(event, ev.FirstAid) else None
    return not isinstance(event, ev.Personal) or character.id in (event.who.id, healer and healer.id)


def _grave(story: Story, grave: Grave) -> str:
    death = grave.death
    heading = f"{bold(death.who.name)} · day {death.day}" + " · NPC" * death.who.npc + " · ✨ revived" * grave.revived
    return "\n".join([heading, *story.cause_of_death(death), GAP])

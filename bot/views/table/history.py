"""The log and the graveyard."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.model.events import Entry, Event, Mark, of_kind
from bot.model.events.base import Personal
from bot.model.events.injury import Died, FirstAid, Saved
from bot.model.events.roster import TakenBack
from bot.model.events.table import DiceRolled
from bot.model.health import InjuryState
from bot.model.who import Who
from bot.rules.character.partial_undo import retold
from bot.views import story
from bot.views.components import Page
from bot.views.injury import status
from bot.views.injury.injury_story import cause_of_death
from bot.views.reply import Reply, card, notice, page_buttons, paged
from bot.views.text import BETWEEN, GAP, bold, clipped, fitted, plain
from bot.views.visibility import Scene

ENTRIES_PER_PAGE = 7
_ENTRY_SIZE, _MOST_EVENTS = 480, 200
_MARKS = {Mark.DONE: "", Mark.UNDONE: " · **later undone**", Mark.UNDO: " · ↩️ **undo**, taking back:"}


class LogPage(Page, frozen=True, tag="log"):
    pass


class GravesPage(Page, frozen=True, tag="graves"):
    pass


def log(scene: Scene, newest_first: Iterator[tuple[Entry, int | None]], character: Who | None, page: int) -> Reply:
    """`newest_first` starts from the first page, since what was taken back is known only from later entries."""
    title = f"📜 Log: {plain(character.name)}" if character else "📜 Log"
    entries = islice(_with_who_is_undone(newest_first), page * ENTRIES_PER_PAGE, None)
    blocks = [_entry(scene, *each, character) for each in islice(entries, ENTRIES_PER_PAGE)]
    embed = card(title, BETWEEN.join(blocks) or "Nothing has happened yet.")
    embed.set_footer(text=f"Page {page + 1}, newest first")
    shown = LogPage(character.id if character else 0, page)
    return Reply([embed], page_buttons(shown, more=next(entries, None) is not None))


def graveyard(scene: Scene, page: int = 0) -> Reply:
    if not scene.graves:
        return notice("🪦 The graveyard", "Nobody lies here yet.")
    # Player characters come first, so that a season of goblins does not bury them.
    newest_first = scene.graves[::-1]
    graves = sorted(newest_first, key=lambda grave: grave[0].who.npc)
    lines = [_grave(death, revived=revived) for death, revived in graves]
    return paged("🪦 The graveyard", lines, status.COLOURS[InjuryState.DEAD], GravesPage(0, page), 1_800)


def _with_who_is_undone(
    newest_first: Iterator[tuple[Entry, int | None]],
) -> Iterator[tuple[Entry, int | None, set[int]]]:
    """Adds to each entry whom it was later undone for. Such an undo repeats the entry's events, so they match."""
    sought: dict[int, list[Sequence[Event]]] = {}
    for entry, user in newest_first:
        undone = set()
        if entry.mark is Mark.DONE and (undoing := of_kind(TakenBack, entry.events)):
            for each in undoing:
                sought.setdefault(each.who.id, []).append(retold(each.who.id, entry.events))
        elif entry.mark is Mark.DONE and any(sought.values()):
            for character in {each.who.id for each in of_kind(Personal, entry.events) if sought.get(each.who.id)}:
                told = retold(character, entry.events)
                if told == sought[character][-1][: len(told) or None]:
                    undone.add(character)
                    sought[character].pop()
        yield entry, user, undone


def _entry(scene: Scene, entry: Entry, user: int | None, undone: set[int], character: Who | None) -> str:
    events = [event for event in scene.events(entry.events) if character is None or _concerns(event, character)]
    heading = f"<t:{entry.time}:f>" + (f" · <@{user}>" if user else "") + _MARKS[entry.mark]
    subjects = {each.who.id: each.who.name for each in of_kind(Personal, events)}
    if named := [name for key, name in subjects.items() if key in undone]:
        heading += _MARKS[Mark.UNDONE] + f" for {clipped(plain(', '.join(named)), 40)}" * (len(named) < len(subjects))
    lines = story.lines(events[:_MOST_EVENTS], brief=True)
    if len(events) > _MOST_EVENTS or len("\n".join(lines)) > _ENTRY_SIZE - 30:
        # Deaths and where everyone ended up outlast the single rolls.
        deaths: list[Event] = [event for event in events if isinstance(event, Died)]
        rest = [event for event in events if not isinstance(event, Died | Saved | DiceRolled)]
        lines = story.lines([*deaths, *rest[:_MOST_EVENTS]], brief=True) or lines
    return f"{heading}\n{fitted(lines, _ENTRY_SIZE - 40 * bool(named))}"


def _concerns(event: Event, character: Who) -> bool:
    healer = event.healer if isinstance(event, FirstAid) else None
    return not isinstance(event, Personal) or character.id in (event.who.id, healer and healer.id)


def _grave(death: Died, *, revived: bool) -> str:
    heading = f"{bold(death.who.name)} · day {death.day}" + " · NPC" * death.who.npc + " · ✨ revived" * revived
    return "\n".join([heading, *cause_of_death(death), GAP])

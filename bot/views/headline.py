"""What a change comes to: the deed, what became of those it touched, and whose turn it is now.

An event needs nothing here, since its first line of the story stands for the deed. One that has a shorter way to say
its result gets a function in `deeds.DEEDS`.
"""

from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

from bot.core import names
from bot.model.events import Event, of_kind
from bot.model.events.base import Personal
from bot.model.events.combat import TurnBegan
from bot.model.events.injury import Died, Standing
from bot.model.events.table import DiceRolled, FightEnded, FightStarted, Postponed, Restored, SettingsChanged
from bot.model.health import InjuryState, worse
from bot.views import story
from bot.views.crafting.craft_headline import craft_headline
from bot.views.deeds import DEEDS
from bot.views.injury import status
from bot.views.reply import NEUTRAL
from bot.views.table.settings import title_of
from bot.views.telling import Said, named
from bot.views.text import clipped, dotted, first_sentence, plain, unbolded
from bot.views.treasure.treasure import treasure_headline

_LONGEST_DEED = 120


class Headline(NamedTuple):
    title: str  # The weightiest thing that happened.
    colour: int
    lead: str  # All of it, in one line.


def headline(events: Sequence[Event]) -> Headline:
    """The events are those that a `Scene` has let through."""
    deaths, fates, turn = _deaths(events), _fates(events), _turn(events)
    occasion = _occasion(events)
    deed = next(filter(None, (of(events) for of in DEEDS)), None)
    if not (deed or occasion or turn or (fates and len(_standings(events)) == len(events))):
        deed = _first_line(events)
    lingering = [] if deaths or fates else _lingering(events)
    weightiest = [*deaths, occasion, *fates, deed, *lingering, turn]
    title, colour = next(filter(None, weightiest), ("", NEUTRAL))
    if colour == NEUTRAL and not occasion and (standings := _standings(events).values()):
        colour = status.COLOURS[reduce(worse, (each.status.condition for each in standings))]
    in_order = filter(None, [deed, *deaths, *fates, *lingering, occasion, turn])
    return Headline(title, colour, dotted(text for text, _ in in_order))


def _standings(events: Sequence[Event]) -> dict[int, Standing]:
    return {event.who.id: event for event in of_kind(Standing, events)}


def _deaths(events: Sequence[Event]) -> list[Said]:
    if not (deaths := of_kind(Died, events)):
        return []
    fate = "destroyed" if all(each.destroyed for each in deaths) else "dead"
    dead = named([each.who for each in deaths], f"is {fate}", f"are {fate}")
    return [(f"💀 {dead}", status.COLOURS[InjuryState.DEAD])]


def _fates(events: Sequence[Event]) -> list[Said]:
    """Who must save, then who is newly down, the worst first."""
    buried = {each.who.id for each in of_kind(Died, events)}
    standings = [each for each in _standings(events).values() if each.who.id not in buried]
    due = [each.who for each in standings if each.status.due]
    waiting = [(f"⏳ {named(due)} must save", status.WAITING_COLOUR)] if due else []
    return waiting + _conditions([each for each in standings if not (each.status.due or each.as_before)], "")


def _lingering(events: Sequence[Event]) -> list[Said]:
    return _conditions([each for each in _standings(events).values() if each.as_before], "still ")


def _conditions(standings: Sequence[Standing], still: str) -> list[Said]:
    said = []
    for state in reversed(status.ICONS):
        whom = [each.who for each in standings if each.status.condition is state is not InjuryState.HEALTHY]
        if whom:
            said.append((f"{status.ICONS[state]} {named(whom, 'is', 'are')} {still}{state}", status.COLOURS[state]))
    return said[:2]


def _turn(events: Sequence[Event]) -> Said | None:
    if not (turns := of_kind(TurnBegan, events)):
        return None
    first = max(index for index, turn in enumerate(turns) if not turn.sharing)
    up, others = turns[first].who, len(turns) - first - 1
    return f"▶️ {plain(up.name)}'s turn" + f", with {others} more" * bool(others), NEUTRAL


def _occasion(events: Sequence[Event]) -> Said | None:
    """What concerns the whole table, or has a card of its own kind."""
    if special := craft_headline(events) or treasure_headline(events):
        return special
    for event in reversed(events):
        match event:
            case Postponed():
                return "⏳ Owed checks come first" if event.owed else "⏳ Saves come first", status.WAITING_COLOUR
            case FightEnded():
                return "🏁 The fight is over", NEUTRAL
            case SettingsChanged():
                changes = (f"{title_of(name)} is now {plain(value)}" for name, value in event.changes)
                return f"⚙️ {names.listed(changes, most=3)}", NEUTRAL
            case FightStarted() if event.surprise and not of_kind(TurnBegan, events):
                return "⚔️ Surprise!", NEUTRAL
            case Restored():
                return "📦 Table restored", NEUTRAL
    return None


def _first_line(events: Sequence[Event]) -> Said | None:
    """The first sentence of the first event that tells of more than dice, and who else had such an event."""
    for event in sorted(events, key=lambda event: isinstance(event, DiceRolled | Standing)):
        if lines := story.lines([event]):
            alike = [each.who for each in of_kind(Personal, events) if type(each) is type(event)]
            others = [each for each in alike if each.id != alike[0].id]
            line = clipped(unbolded(first_sentence(lines[0])), _LONGEST_DEED)
            return dotted([line, f"also {named(others)}"]) if others else line, NEUTRAL
    return None

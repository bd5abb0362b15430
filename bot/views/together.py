"""What befalls many alike, in one line, so that a card keeps to a phone's screen."""

from collections.abc import Sequence

from bot.core.names import listed
from bot.model.events import Event, of_kind
from bot.model.events.crafting import DaysLost, Helped, HelpOffered, StillStalled, TimeLeft, Worked
from bot.model.events.roster import Created
from bot.views.crafting import crafting_story
from bot.views.text import GAP, bold, plain, whole

_MOST_IN_A_LINE = 10


def lines(events: Sequence[Event]) -> dict[int, list[str]]:
    """By an event's `id`, what is told in place of its own lines."""
    told: dict[int, list[str]] = {}

    def join(alike: Sequence[Event], lines: list[str], at: int = 0) -> None:
        if 1 < len(alike) <= _MOST_IN_A_LINE:
            told.update({id(each): [] for each in alike} | {id(alike[at]): lines})

    created, lost = of_kind(Created, events), of_kind(DaysLost, events)
    join(created, [f"{listed(bold(each.who.name) for each in created)} come to the table."])
    losses = (f"{plain(each.who.name)}{whole(f' {each.days:,}')}" for each in lost)
    join(lost, [f"⌛ Days saved for crafting are lost: {listed(losses)}."])
    busy = {each.who.id for each in events if isinstance(each, Worked | Helped | HelpOffered | StillStalled)}
    idle: dict[str, list[TimeLeft]] = {}
    for each in of_kind(TimeLeft, events):
        if each.who.id not in busy and (left := "; ".join(crafting_story.time_left(each, brief=False))):
            idle.setdefault(left, []).append(each)
    for left, alike in idle.items():
        join(alike, [f"{listed(bold(each.who.name) for each in alike)}, each: {left}.", GAP], at=-1)
    return told

"""A request for leave to harm another player's character, as text."""

from collections.abc import Iterator, Sequence

from bot.core.names import listed
from bot.model.action import Reach
from bot.model.events.injury import LeaveAsked
from bot.views.panel import gist
from bot.views.telling import as_ranges, from_whom
from bot.views.text import bold, plain


def request(asked: Sequence[LeaveAsked]) -> Iterator[str]:
    """One action, asked of each of them alike."""
    action, source = asked[0].action, asked[0].source
    what = (plain(action.name) or "This") + from_whom(source) * (source != action.name)
    whom = listed(map(bold, as_ranges([each.who.name for each in asked])))
    if action.reach is Reach.DEAD:
        yield f"🤝 {what} would bring {whom} back, so it waits for a GM to allow it."
        return
    yield f"🤝 {what} may harm {whom}, so it waits for their player{'s' * (len(asked) > 1)} or a GM to allow it."
    yield from (f"↳ {each}" for each in gist.of_a_request(action))

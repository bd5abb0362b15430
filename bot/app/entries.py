"""What an action leaves in the log, which is kept for good and so is bounded."""

from collections.abc import Sequence

from bot.app.caller import Caller
from bot.core import limits
from bot.core.value import replace
from bot.model.events import Entry, Event, Mark
from bot.model.events.injury import Died, Standing
from bot.model.events.table import AndMore, DiceRolled
from bot.model.events.treasure import GoldMoved
from bot.store import documents
from bot.store.log import Logged, Row, row_of

_FIRST_EVENTS = 1_000


def row(caller: Caller, events: Sequence[Event], mark: Mark = Mark.DONE) -> Row:
    assert events, "every change tells what happened"
    if sum(map(_faces_in, events)) > limits.LOGGED_FACES:
        events = [replace(each, pools=()) if isinstance(each, DiceRolled) else each for each in events]
    if len(events) > _FIRST_EVENTS and len(documents.encoded(events)) > limits.ENTRY_BYTES:
        # The ledger must still add up, and the log must still say how everyone ended.
        lasting = (each for each in events[_FIRST_EVENTS:] if isinstance(each, GoldMoved | Died | Standing))
        events = [*events[:_FIRST_EVENTS], *lasting, AndMore()]
    return row_of(Logged(Entry(tuple(events), caller.time, mark), caller.user))


def _faces_in(event: Event) -> int:
    return sum(len(pool.kept) + len(pool.dropped) for pool in event.pools) if isinstance(event, DiceRolled) else 0

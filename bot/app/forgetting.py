"""One table and its undo records, as they would be without a member."""

from collections import defaultdict
from collections.abc import Collection
from functools import partial

from bot.app import forgetting_log
from bot.app.caller import Caller
from bot.app.tables import Tables
from bot.model.table import Table
from bot.model.table_data import Stake
from bot.rules.character import roster
from bot.rules.play import Play
from bot.store import documents
from bot.store.documents import Document
from bot.store.games import Stored, Undoable
from bot.store.records import Erasure


def stake_in(stored: Stored, user: int) -> Stake:
    table = stored.document.table or Table()
    characters = tuple(each.name for each in table.characters if each.owner == user)
    buried = (grave.death.who for grave in table.graves if grave.owner == user)
    graves = tuple(each.name for each in buried if table.character(each.id) is None)
    return Stake(stored.place.channel, characters, graves, is_gm=user in stored.gms)


async def erasure_of(caller: Caller, held: Stored, tables: Tables) -> tuple[Erasure, bool]:
    """With whether the table is damaged and still names them.

    Undo records are kept without the member, so that their leaving costs nobody else an undo.
    """
    their_id, now, table = b"%d" % caller.user, held.document, held.document.table
    known_as, typed = await tables.read_log(
        caller, held, partial(forgetting_log.traces, caller.user, table, held.history)
    )
    naming_them = (
        each async for each in tables.undoable(held) if their_id in each.before or typed.have_spread_to(each.before)
    )
    gone: dict[int, set[int]] = defaultdict(set)
    kept: dict[int, bytes | None] = {}

    def without_them(was: Document, history: int, handed_on: Collection[int] = ()) -> Document:
        assert was.table
        play = Play(was.table, tables.dice, caller.interaction)
        gone[history] |= roster.forget(play, caller.user, handed_on, known_as)
        return documents.of_table(typed.out_of(play.table) if typed.have_spread_to(was.text) else play.table, was)

    def rewritten(record: Undoable) -> bytes | None:
        was = documents.read(record.before)
        remaining = now.table.characters if now.table and record.history == held.history else ()
        return without_them(was, record.history, {each.id for each in remaining}).text if was.table else None

    if table:
        now = await tables.heavy(caller, partial(without_them, now, held.history))
        kept = {record.id: await tables.heavy(caller, partial(rewritten, record)) async for record in naming_them}
    # A damaged table's undo records stay whole, since they are the way back to a readable one.
    elif their_id in now.text or await anext(naming_them, None) is not None:
        return Erasure(held.place.channel, now.text), True
    entries = await tables.read_log(caller, held, partial(forgetting_log.edits, caller.user, gone, known_as, typed))
    return Erasure(held.place.channel, now.text, kept, entries), False

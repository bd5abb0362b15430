"""A purse's movements, read from the log entries that stand."""

import asyncio
from collections.abc import Sequence

from bot.core import limits
from bot.model.events import of_kind
from bot.model.events.goods import GoldMoved
from bot.store import documents
from bot.store.database import Database
from bot.store.games import Stored


class Ledgers:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def movements(self, stored: Stored, character: int) -> list[GoldMoved]:
        """Newest first. Hold the table meanwhile, or they may not be those of `stored`."""
        rows = await self._database.read(
            """SELECT events FROM log
               WHERE table_id = ? AND history = ? AND mark = 'done' AND instr(subjects, ?) AND instr(events, ?)
               ORDER BY id DESC LIMIT ?""",
            (stored.place.channel, stored.history, f",{character},", '"GoldMoved"', limits.LEDGER_ENTRIES),
        )
        return await asyncio.to_thread(_of_character, character, [events for (events,) in rows])


def _of_character(character: int, entries: Sequence[str]) -> list[GoldMoved]:
    movements = (moved for text in entries for moved in reversed(of_kind(GoldMoved, documents.events_in(text))))
    return [moved for moved in movements if moved.who.id == character]

"""A purse's movements, with the balance after each."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.model.events.goods import GoldMoved


@dataclass(frozen=True)
class Ledger:
    balance: int | None
    rows: list[tuple[GoldMoved, int]]  # Newest first.
    opening: int  # What the purse held before the oldest row.

    @property
    def xp(self) -> int:
        return sum(moved.xp for moved, _ in self.rows)


def ledger(balance: int | None, newest_first: Sequence[GoldMoved]) -> Ledger:
    """Counted back from the purse, so that it adds up even where the log begins late or an entry is taken out."""
    rows, running = [], balance or 0
    for moved in newest_first:
        rows.append((moved, running))
        running -= moved.amount
    return Ledger(balance, rows, running)

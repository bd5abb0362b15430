"""The tables in play, decoded. An entry counts only while its outline is the stored one, so none can be stale."""

from bot.store.packing import Packed

_MOST_TABLES = 256
_MOST_BYTES = 12_000_000  # Of documents: more than the largest table.


class TableCache:
    def __init__(self) -> None:
        self._least_recent_first: dict[int, Packed] = {}
        self._bytes = 0

    def get(self, table_id: int, outline: str) -> Packed | None:
        packed = self._least_recent_first.get(table_id)
        if packed is None or packed.outline != outline:
            return None
        self.put(table_id, packed)
        return packed

    def put(self, table_id: int, packed: Packed) -> None:
        self._drop(table_id)
        tables = self._least_recent_first
        while tables and (len(tables) >= _MOST_TABLES or self._bytes + packed.size > _MOST_BYTES):
            self._drop(next(iter(tables)))
        tables[table_id] = packed
        self._bytes += packed.size

    def _drop(self, table_id: int) -> None:
        if dropped := self._least_recent_first.pop(table_id, None):
            self._bytes -= dropped.size

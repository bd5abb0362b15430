"""The tables in play, decoded. An entry counts only while its text is the stored one, so none can be stale."""

from bot.store.documents import Document

_MOST_TABLES = 256
_MOST_BYTES = 12_000_000  # Of documents: more than the largest table.


class TableCache:
    def __init__(self) -> None:
        self._least_recent_first: dict[int, Document] = {}
        self._bytes = 0

    def get(self, table_id: int, text: bytes) -> Document | None:
        document = self._least_recent_first.get(table_id)
        if document is None or document.text != text:
            return None
        self.put(table_id, document)
        return document

    def put(self, table_id: int, document: Document) -> None:
        self._drop(table_id)
        tables = self._least_recent_first
        while tables and (len(tables) >= _MOST_TABLES or self._bytes + len(document.text) > _MOST_BYTES):
            self._drop(next(iter(tables)))
        tables[table_id] = document
        self._bytes += len(document.text)

    def _drop(self, table_id: int) -> None:
        if dropped := self._least_recent_first.pop(table_id, None):
            self._bytes -= len(dropped.text)

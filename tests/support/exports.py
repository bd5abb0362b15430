"""What an export would restore, decoded."""

from bot.store import archive, documents
from bot.store.log import logged_in


def restored(content, server):
    """The table and its log, oldest first."""
    text, rows = archive.restorable(content, server)
    return documents.read(text).table, [logged_in((events, time, mark, user)) for user, time, mark, _, events in rows]

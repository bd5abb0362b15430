"""From format 2 to format 3."""

from typing import Any

from bot.store import format_3_crafting

_Json = dict[str, Any]


def table(raw: _Json) -> None:
    format_3_crafting.table(raw)


def event(raw: _Json) -> None:
    """No key of an event has changed."""

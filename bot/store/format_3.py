"""From format 2 to format 3."""

from typing import Any

_Json = dict[str, Any]


def table(raw: _Json) -> None:
    """No key of a table has changed."""


def event(raw: _Json) -> None:
    """No key of an event has changed."""

"""The spells that someone can cast."""

from collections.abc import Iterator

from bot.model.character import Character
from bot.model.table import Table
from bot.rules.actions.option import Option


def options(_table: Table, _actor: Character) -> Iterator[Option]:
    yield from ()

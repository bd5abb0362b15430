"""Monsters' powers that are used."""

from collections.abc import Iterator

from bot.model.character import Character
from bot.model.table import Table
from bot.rules.actions.option import Option
from bot.srd import spell_like as listed_spells


def options(_table: Table, _actor: Character) -> Iterator[Option]:
    yield from ()


def spell_like(_table: Table, _actor: Character) -> Iterator[Option]:
    yield from ()


def casts_as(actor: Character) -> dict[str, int]:
    """The classes whose spells it casts by nature, with its level in each."""
    return listed_spells.casts_as(actor.monster)

"""A sheet tool's file, or a pasted sheet, as one record. A figure is read or named, never guessed."""

from bot.importers.sheets.files import read
from bot.importers.sheets.gaps import filled
from bot.importers.sheets.monster_parts import with_parts

__all__ = ["filled", "read", "with_parts"]

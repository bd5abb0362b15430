"""A pasted stat block, in the 3.5 SRD layout or the two later ones. A figure is read or named, never guessed."""

from bot.importers.statblock.attacks import attack_lines, stated_poison
from bot.importers.statblock.sheet import creature

__all__ = ["attack_lines", "creature", "stated_poison"]

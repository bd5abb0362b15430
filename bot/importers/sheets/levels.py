"""Levels from a sheet's classes, its total level and its hit dice, any of which may be missing or at odds."""

import re
from contextlib import suppress

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.importers.sheets import cells
from bot.importers.statblock.text import without_asides
from bot.model.character import Levels
from bot.parse.levels import levels
from bot.rules.character.record import Entry, Skip
from bot.srd.npc import POOL

_NO_STAMINA = "only the level is taken, since the hit dice are unknown, and it earns no Stamina"


def read(classes: str, level: str, hit_dice: str) -> tuple[Levels | None, list[Skip]]:
    """The file's own hit dice come first, since they count racial ones and classes that the SRD lacks."""
    total = cells.whole(level)
    by_class = _parsed(_with_levels(without_asides(classes), level, total)) or (None if total else _parsed(level))
    by_dice = _parsed(
        " ".join(f"{count}d{die}" for count, die in re.findall(POOL, hit_dice.lower()) if "/" not in count)
    )
    if by_dice and by_dice.level >= (total or 0):
        named = by_class and by_class.level == by_dice.level and replace(by_class, stamina_ranks=by_dice.stamina_ranks)
        return named or by_dice, []
    if by_class and by_class.stamina_ranks and total in (None, by_class.level):
        return by_class, []
    if total and 1 <= total <= limits.LEVEL:
        return levels(str(total)), [Skip(Entry.LEVELS, names.quoted(classes) if classes else "Levels", _NO_STAMINA)]
    written = f"{classes} {level * (total != 0)}".strip()
    return None, [Skip(Entry.LEVELS, "Levels", f"{names.quoted(written)} is not a clear level")] * bool(written)


def _with_levels(classes: str, level: str, total: int | None) -> str:
    """Sheets with a box for each put Fighter/Rogue in one and 5/2 in the other."""
    if not classes or re.search(r"[0-9]", classes):
        return classes
    each, counts = classes.split("/"), cells.total_of(level).split("/")
    if len(each) == len(counts) > 1:
        return " / ".join(f"{name} {count}" for name, count in zip(each, counts, strict=True))
    return f"{classes} {total}"


def _parsed(text: str) -> Levels | None:
    # Gestalt classes run side by side, so their levels do not add up.
    if not re.search(r"//|\||gestalt", text, re.IGNORECASE):
        with suppress(Refusal):
            return levels(text)
    return None

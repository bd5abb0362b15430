"""Habits of hand-made sheets that stat blocks lack, undone before the labels are read."""

import re
from collections.abc import Iterator

from bot.importers.statblock.labels import LABELS
from bot.importers.statblock.text import pattern
from bot.parse.levels import classes_among

_HP = f"(?:{LABELS['hp']})"
_REWRITES = [
    (pattern(old), new)
    for old, new in (
        (r"^[-+] |(?<!\w):[a-z_]+: ?|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff] ?", ""),
        (r"\[([^][]*)]", r"(\1)"),
        (r"(?<=[^:,;/&]) (?<!character )(?<!class )(?<!armor )(?<!armour )(?=(?:player|race|class|alignment):)", "; "),
        (r"^((?:name|class|race): [^:]+) (?=level:)", r"\1; "),
        (rf"(?:^|(?<=[,;] ))(-?\d+ ?/ ?\d+) ?(?:{LABELS['hp']})(?=[,;.]|$)", r"hp \1"),
        (
            rf"\b(?:hit dice|hd|{_HP}):? ?(\d+d\d[\dd +-]*?) ?[(=] ?(?:{_HP}:? ?)?(\d+)(?: ?{_HP})?(?:\)|$)",
            r"HD \1; hp \2",
        ),
    )
]
_LEVEL_THEN_CLASS = pattern(r"\b(?:(?:level|lvl?\.?) ?(\d+)|(\d+)(?:st|nd|rd|th)[ -]level)((?: [a-z-]+){1,4})")
_COMPANION = pattern(r"(?<=\n\n)[^\w\n]*(?:familiar|(?:animal )?companion|(?:special )?mount|cohort)\b.{0,30}(?:\n.+)+")
_COLUMNS = pattern(r"(?=.*\b(?:base|ranks?|mod|misc)\b)(?:(?:[a-z.]+ ){2,12}(total)|(?:\w+ )?total(?: [a-z.]+){2,12})")
_ROW = pattern(r"(\D+?):? ([+-]?\d+)(?: [+-]?\d+)* ([+-]?\d+)")


def without_companions(text: str) -> str:
    """A paragraph that is headed Familiar holds someone else's figures."""
    return _COMPANION.sub("", text)


def tidied(lines: list[str]) -> list[str]:
    for old, new in _REWRITES:
        lines = [old.sub(new, line) for line in lines]
    return [_LEVEL_THEN_CLASS.sub(_class_first, line) for line in _totals(lines)]


def _class_first(found: re.Match[str]) -> str:
    """Level 5 human rogue as human rogue 5."""
    turned = f"{found[3].strip()} {found[1] or found[2]}"
    return turned if classes_among(turned) else found[0]


def _totals(lines: list[str]) -> Iterator[str]:
    """Columns that were lined up with spaces, of which the first or the last is headed Total."""
    columns = None
    for line in lines:
        if columns and (row := _ROW.fullmatch(line)):
            yield f"{re.sub(r'(?i)^armou?r$', 'AC', row[1])}: {row[3 if columns[1] else 2]}"
        else:
            columns = _COLUMNS.fullmatch(line)
            yield line

"""A typed list of spells: magic missile x2, shield (2nd), empowered fireball."""

import re
from typing import NamedTuple

from bot.core import names
from bot.core.refusal import Refusal
from bot.parse import lists

_MOST_COPIES = 50
_COUNT = re.compile(
    r"^([0-9]+) ?[x×*]? |(?: ?[×*]| x|(?<=[a-z)])x) ?([0-9]+)$| ?\([x×]? ?([0-9]+) ?[x×]?\)| ([0-9]+)[x×]$"
)
_HEADING = re.compile(r"^(?:level [0-9]|[0-9](?:st|nd|rd|th)?(?:[ -]level)?|cantrips|orisons) ?[:-]+ ")
_BRACKET = re.compile(r" ?\(([^()]*)\)$")
_LEVEL = re.compile(r"\b([1-9])(?:st|nd|rd|th)(?:[ -]level)?(?: slot)?")
_AFTER_THE_NAME = re.compile(r"(?:greater|lesser|mass)(?: ?[x×*(].*)?")
_BEFORE_THE_NAME = re.compile(r"(?:empower|enlarg|extend|heighten|maximi[sz]|quicken|widen)ed|silent|still(?:ed)?")


class Entry(NamedTuple):
    text: str
    copies: int = 1
    slot_level: int | None = None
    words: tuple[str, ...] = ()  # What else stood in its bracket: a class, or domain.


def entries(text: str) -> list[Entry]:
    """The comma of Invisibility, greater parts nothing, and nor does that of empowered, maximized fireball."""
    joined: list[str] = []
    for piece in map(names.key, lists.pieces(text, "spells")):
        if joined and (_AFTER_THE_NAME.fullmatch(piece) or _BEFORE_THE_NAME.fullmatch(joined[-1].split()[-1])):
            joined[-1] += f" {piece}"
        else:
            joined.append(piece)
    return [_entry(_HEADING.sub("", each)) for each in joined]


def _entry(text: str) -> Entry:
    """Its count and its bracket may come in either order."""
    text, brackets, copies = re.sub(r" twice$", " x2", text), "", None
    for _ in range(3):
        if copies is None and (counted := _COUNT.search(text)):
            copies = int(next(filter(None, counted.groups()))[:4])
            text = (text[: counted.start()] + text[counted.end() :]).strip()
        elif (bracket := _BRACKET.search(text)) and not _AFTER_THE_NAME.fullmatch(bracket[1]):
            text, brackets = text[: bracket.start()], f"{brackets} {bracket[1]}"
    if copies is not None and not 0 < copies <= _MOST_COPIES:
        raise Refusal(f"The count of {names.quoted(text)} must be from 1 to {_MOST_COPIES}.")
    level = _LEVEL.search(brackets)
    words = re.findall(r"[^ ,]+", _LEVEL.sub("", brackets))
    return Entry(text, copies or 1, int(level[1]) if level else None, tuple(words))

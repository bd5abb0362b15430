"""What the readers of a line share: one spelling, brackets, and the way they give up."""

import re

from bot.core import names

FLAGS = re.IGNORECASE | re.ASCII
DICE = r"(?<![a-z0-9])\d{0,4}d\d{1,4}(?!\d)"
_SPELLING = names.DASHES | str.maketrans("×✕⁄[]＋（）", "xx/()+()", '†‡`"“”„«»')
_STARS = re.compile(r"\*+")
_MULTIPLYING_STAR = re.compile(r"[\d)] ?\* ?\d")


class Unreadable(Exception):
    """Why one attack cannot be read. Whoever catches it knows which attack that was."""


def normalized(text: str) -> str:
    text = names.tidy(text).translate(_SPELLING)
    # Stars are footnotes or bold type, but dropping the one in 1d8*2 would make a d82.
    if not _MULTIPLYING_STAR.search(text):
        text = _STARS.sub(" ", text)
    return " ".join(text.split()).strip("'‘’. ")


def masked(text: str) -> str:
    """The same length, with what is inside brackets blanked, so that a search sees only the outer level."""
    depth = 0
    outer = []
    for character in text:
        if character == ")":
            depth = max(depth - 1, 0)
        outer.append("_" if depth else character)
        depth += character == "("
    return "".join(outer)


def is_balanced(text: str) -> bool:
    depth = 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return False
    return depth == 0


def split_outside_brackets(separator: re.Pattern[str], text: str) -> list[tuple[str, str]]:
    """Each piece with the separator before it, in lower case. The first has none."""
    pieces = []
    start, before = 0, ""
    for found in separator.finditer(masked(text)):
        pieces.append((before, text[start : found.start()].strip()))
        start, before = found.end(), found[0].strip().lower()
    return [*pieces, (before, text[start:].strip())]


def within(number: int, lowest: int, highest: int, what: str) -> int:
    if not lowest <= number <= highest:
        raise Unreadable(f"{what} must be from {lowest} to {highest:,}")
    return number

"""A typed list of feats, skills or gear."""

import re

from bot.core import names
from bot.core.refusal import Refusal

_LONGEST = 2_000
_BREAK = re.compile(r"[;\r\n，、]|,(?![^()]*\))")


def pieces(text: str, what: str) -> list[str]:
    """A comma inside brackets does not part it, and "none" is the empty list."""
    if len(text) > _LONGEST:
        raise Refusal(f"That list of {what} is over {_LONGEST:,} characters.")
    found = (names.tidy(each).removesuffix(".").removeprefix("and ") for each in _BREAK.split(text))
    return [] if names.key(text) == "none" else [each for each in found if names.key(each)]

"""What a row of a shipped table gives, in the words that /effect add reads."""

from functools import lru_cache

from bot.core.value import replace
from bot.parse.modifiers import Changes, changes

NOTHING = Changes()


@lru_cache(maxsize=1_024)
def granted(text: str, source: str, only: str = "") -> Changes:
    if not text:
        return NOTHING
    read = changes(text)
    return replace(read, modifiers=tuple(replace(m, source=source, only=only or m.only) for m in read.modifiers))

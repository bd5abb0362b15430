"""Small pieces of card text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.core.names import tidy

# An empty line that no renderer folds away.
GAP = "\u200b"
_DISCORD_EPOCH_MS = 1_420_070_400_000
BETWEEN = f"\n{GAP}\n"
_MARKUP = re.compile(r"[\\*_~|`\[\]<>#]|^[-+]|(?<=^\d)\.")
# No backslash stops a mention or an automatic link, but an invisible gap does.
_BREAKS = re.compile(r"(?<=@)|(?<=:)(?=//)|(?<=\w\.)(?=[a-zA-Z]{2})")


@lru_cache(maxsize=512)
def plain(text: str) -> str:
    """Users' text, shown as typed: no markdown, links or mentions."""
    return _BREAKS.sub("\u200b", _MARKUP.sub(r"\\\g<0>", tidy(text)))


def bold(text: str) -> str:
    return f"**{plain(text)}**"


def unbolded(line: str) -> str:
    """An asterisk in a name is escaped, and stays."""
    return re.sub(r"(\\.)|\*\*", lambda found: found[1] or "", line)


def first_sentence(text: str) -> str:
    """Without its full stop. One within a bold name ends nothing."""
    line = text.partition("\n")[0]
    stops = (found.start() for found in re.finditer(r"\*\*(?:\\.|[^*\\])+\*\*|(\.(?= [A-Z]|$))", line) if found[1])
    return line[: next(stops, len(line))]


def whole(figure: str) -> str:
    """Never broken across lines."""
    return figure.replace(" ", "\u00a0")


def dotted(parts: Iterable[str]) -> str:
    """A line may break after a dot, but never before one."""
    return "\u00a0· ".join(parts)


def since(stamp: int) -> str:
    """When an action was, as a time that each reader's Discord keeps current."""
    return f"<t:{((stamp >> 22) + _DISCORD_EPOCH_MS) // 1_000}:R>"


def clipped(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip("\\") + "…"


def bar(part: int, total: int) -> str:
    """Empty only at nothing and full only at everything."""
    filled = 0 if part <= 0 else 10 if part >= total else min(9, max(1, round(10 * part / total)))
    return "▰" * filled + "▱" * (10 - filled)


def percent(chance: float, *, certain: bool) -> str:
    if certain:
        return "100%"
    if 0 < chance < 0.0005:
        return "\\<0.1%"
    return "\\>99.9%" if chance >= 0.9995 else f"{chance * 100:.1f}".removesuffix(".0") + "%"


def length(line: str) -> int:
    """With its line end. An emoji is counted twice, as UTF-16 has it: Discord does not say how it counts."""
    return len(line.encode("utf-16")) // 2  # The byte order mark stands for the line end.


def pages(lines: Sequence[str], size: int) -> list[list[str]]:
    if length("\n".join(lines)) <= size:
        return [list(lines)]
    book: list[list[str]] = [[]]
    used = 0
    for line in (clipped(line, size - 1) for line in lines):
        if used + length(line) > size and book[-1]:
            book.append([])
            used = 0
        book[-1].append(line)
        used += length(line)
    return book


def fitted(lines: Sequence[str], size: int) -> str:
    """As many whole lines as fit, and a count of the rest."""
    first, *rest = pages(lines, size - 25)
    left_out = sum(map(len, rest))
    return "\n".join([*first, f"…and {left_out:,} more"] if left_out else first)

"""Which line of a stat block is the creature's name."""

import re
from string import capwords

from bot.core import limits
from bot.importers.statblock.text import TYPE_LINE, asides_blanked, label, pattern
from bot.parse.levels import classes_among

_NUMBERS = pattern(label(r"hit dice|(?:initiative|init|hd|hp|ac):? ?[+-]? ?\d"))
_CR = rf"\(?{label('cr')}:? ?(?:\d[\d/]*(?![\d/])|-)"
# "A CR 5 monster of mine" is talk, not a title.
_TITLE = pattern(_CR + r"(?-i:(?! [a-z]))")
_END_OF_NAME = pattern(rf"{_CR}|size(?:/| and )type|xp:? \d|{_NUMBERS.pattern}")
_ALIGNMENT = pattern(
    r"(?:^| )(?:(?:always|usually|often) )?(?:(?-i:[LNC][GNE]|N)|(?:lawful|neutral|chaotic) (?:good|neutral|evil))$"
)
_NEVER_A_NAME = pattern(r"(?:source|xp|alignment|senses|(?:fe)?male)\b|https?:")
_CLASS_LINE = pattern(r"[a-z] \d{1,2}$")


def creature_name(lines: list[str]) -> str:
    """The line that carries the CR, or else the nearest above the size and type that is not a description."""
    last = next((at for at, line in enumerate(lines) if _NUMBERS.search(line)), len(lines))
    head = [_NUMBERS.split(line, maxsplit=1)[0] for line in lines[: last + 1]]
    type_at = max((at for at, line in enumerate(head) if TYPE_LINE.search(asides_blanked(line))), default=len(head))
    above = [_cut(line) for line in head[:type_at]]
    beside = [_before_type(line) for line in head[type_at : type_at + 1]]
    titles = [name for name, line in zip(above + beside, head, strict=False) if name and _TITLE.search(line)]
    plausible = [name for name in above if _is_name(name)]
    classless = [name for name in plausible if not _CLASS_LINE.search(name)]
    found = titles[-1:] or classless[-1:] or plausible[:1] or [name for name in beside if _is_name(name)]
    return _tidied(found[0]) if found else ""


def _cut(line: str) -> str:
    name = _END_OF_NAME.split(line, maxsplit=1)[0]
    if len(name) > limits.NAME_LENGTH:  # A description has run into it.
        name = re.split(r"[.!?] |-{3,}", name.rstrip(" -"))[-1]
    return re.sub(r"^(?:\d+[.)] |name: ?)", "", name.strip(" ,-="), flags=re.IGNORECASE)


def _before_type(line: str) -> str:
    line = _END_OF_NAME.split(line, maxsplit=1)[0]
    types = list(TYPE_LINE.finditer(asides_blanked(line)))
    return _cut(_ALIGNMENT.sub("", line[: types[-1].start()].strip()) if types else line)


def _is_name(text: str) -> bool:
    is_sentence = text.endswith((".", "!", "?", ":")) and (len(text.split()) > 3 or text[0].islower())
    is_heading = text.lower().strip(":") in ("type", "size", "stats", "statistics", "stat block", "spoiler", "code")
    has_letters = any(character.isalpha() for character in text)
    fits = len(text) <= limits.NAME_LENGTH
    return has_letters and fits and not (is_sentence or is_heading or _NEVER_A_NAME.match(text))


def _tidied(name: str) -> str:
    own, _, description = name.partition(", ")
    main, bracket, aside = (own if classes_among(description) else name).strip(" :").partition(" (")
    return ((capwords(main) if main.isupper() else main) + bracket + aside)[: limits.NAME_LENGTH]

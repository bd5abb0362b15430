"""A paste as plain text, and its labelled fields. Line breaks prove nothing, since pastes lose and gain them."""

import html
import re

from bot.core import names
from bot.importers.statblock.markup import unmarked

_TYPES = (
    "aberration|animal|construct|dragon|elemental|fey|giant|monstrous humanoid|humanoid|magical beast|ooze|"
    "outsider|plant|undead|vermin"
)
SIZES = r"fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal"
HP = r"\d{1,3}(?:,\d{3})+|\d+"
LONGEST = 20_000


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


def label(word: str) -> str:
    """A label, even where a lost line break has glued it to the word before."""
    return rf"(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))(?:{word})"


def heading(words: str) -> str:
    """A label that is also an everyday word, so it needs its capital or its colon."""
    return label(rf"(?-i:(?=[A-Z]))(?:{words})(?-i:(?![a-z])):?|(?:{words}):")


TYPE_LINE = pattern(rf"(?P<size>{SIZES})(?:-sized?|\+)? (?P<type>{_TYPES})(?-i:(?![a-z]))")
DICE_THEN_HP = pattern(rf"(?<!\d)(?P<dice>(?:\d+/)?\d+ ?d\d[^()]{{0,80}}?) ?\((?P<hp>{HP}) ?hp\)")
HP_THEN_DICE = pattern(rf"{label('hp')}:? ?(?P<hp>{HP})(?: each)? ?\((?P<dice>[^()]{{1,100}})\)")
SECOND_SET = pattern(label("base statistics|when not raging"))
# What follows these is a second set of numbers, or prose that may quote some.
_END_OF_FIGURES = pattern(f"{SECOND_SET.pattern}|{label('(?-i:TACTICS|Tactics|SPECIAL ABILITIES)|challenge rating')}")
_NEXT_FIELD = pattern(
    heading(
        r"speed|spd|armor class|base at(?:tac)?k|bab|grp|full attacks?|space|face|special (?:attacks?|actions|"
        r"qualities|abilities)|saves|abilities|skills|feats|environment|climate|organi[sz]ation|challenge rating|"
        r"treasure|alignment|advancement|languages|sq|(?:combat |other )?gear|possessions|a(?:tk|ttack) options|"
        r"offen[cs]e|tactics|statistics|ecology|"
        r"(?:(?-i:[A-Z][a-z]+) )?(?:spell-like abilities|spells (?:known|prepared))"
    )
    + r"|(?-i:Str) \d+,? Dex|-{3,}"
)


def plain_lines(block: str) -> list[str]:
    unhyphenated = re.sub(r"(?<=[a-z])-[ \r]*\n *(?=[a-z])", "", unmarked(block[:LONGEST]))
    return [line for line in map(_plain, unhyphenated.splitlines()) if line]


def _plain(line: str) -> str:
    """Tabs, table rules, links and emphasis from a web page or a wiki all become plain text."""
    line = re.sub(r"&#?\w{2,7};", lambda entity: html.unescape(entity[0]), line)
    line = line.translate(names.DASHES).replace("½", "1/2").replace("¼", "1/4")
    line = re.sub(r"\[([^][]*)]\([^()]*\)", r"\1", line)
    return names.tidy(re.sub(r"[|#]", " ", re.sub(r"[*_`]|^\s*[>•]", "", line)))


def hit_points(text: str) -> re.Match[str] | None:
    return DICE_THEN_HP.search(text) or HP_THEN_DICE.search(text)


def first_figures(text: str) -> str:
    numbers = hit_points(text)
    return up_to_the_prose(text, numbers.end() if numbers else 0)


def up_to_the_prose(text: str, start: int) -> str:
    end = _END_OF_FIGURES.search(text, start)
    return text[: end.start()] if end else text


def without_asides(text: str) -> str:
    return " ".join(asides_blanked(text).split())


def asides_blanked(text: str) -> str:
    """The same length, so that a place in one is a place in the other."""
    for _ in range(2):
        text = re.sub(r"\([^()]*\)", lambda aside: " " * len(aside[0]), text)
    return text


def field(text: str, name: re.Pattern[str]) -> str:
    """From the first such label to the next label of any kind."""
    outside = asides_blanked(text)
    if not (start := name.search(outside)):
        return ""
    end = _NEXT_FIELD.search(outside, start.end())
    return text[start.end() : end.start() if end else None].strip(" :;,")

"""The skills of a text sheet or a stat block, each with its total, its ranks or both."""

import re
from collections.abc import Iterable, Iterator

from bot.importers.sheets import lists, parts
from bot.importers.sheets.transcript import SkillRow
from bot.importers.statblock.text import SECOND_SET, pattern
from bot.parse.attacks.text import is_balanced
from bot.parse.skills import one_field_each

_NAME = r"([a-z][^:+=\d]*?)(?:[ :=]| -(?= ))*?"
_ONE_FIGURE = pattern(rf"{_NAME}[ :=]*([+-]? ?\d{{1,3}}(?:\.5)?)( ranks?)?(?: ?[(\[](.*)[)\]])?[*†.]*")
_RANKS_THEN_TOTAL = pattern(rf"{_NAME}(\d\d?(?:\.5)?)(?: ranks?)? ?(?:/ ?([+-]\d+)|[(\[]([+-]\d+)[)\]])")
_BONUS_FIRST = pattern(r"([+-]\d{1,3}) ([a-z][a-z ()]*)")
_ANY_FIGURES = pattern(rf"{_NAME}([+-]?\d.*)")
_A_SENSE = pattern(r"vision|sense$|sight|scent|telepathy")
_WITH_FIELDS = "knowledge|know|kn|perform|profession|craft"
_FIELD_AFTER_A_MARK = pattern(rf"\b({_WITH_FIELDS})(?::|,(?=[a-z ]+:)) ?([a-z][a-z ]{{1,30}}?)(?=:? ?[+-]?\d)")
_LOST_COMMA = re.compile(r"([+-]\d\d?) (?=[A-Z][A-Za-z]+[^,;+\d]*[ :][+-]\d)")
_LONGEST = 150


def read(lines: list[str], more_lists: Iterable[str]) -> Iterator[SkillRow]:
    """From the lists headed Skills, Senses or Ranks, and from any line that holds skills and nothing else."""
    lines = [_FIELD_AFTER_A_MARK.sub(r"\1 (\2)", line) for line in _without_second_set(lines)]
    listed = _entries([*lists.headed(lines, "skills|senses", _is_a_skill), *more_lists])
    as_ranks = _entries(lists.headed(lines, r"(?:skill )?ranks|skills \(ranks\)", _is_a_skill))
    for entries in (_entries([line]) for line in lines if len(line) <= _LONGEST and is_balanced(line)):
        if all(map(_is_a_skill, entries)):
            listed += entries
    for entry in dict.fromkeys([*listed, *as_ranks]):
        if row := _row(entry[:_LONGEST], is_ranks=entry in as_ranks):
            yield row


def _without_second_set(lines: list[str]) -> list[str]:
    """Under "When not raging" a block lists skills again, and its other figures are read from the first set."""
    end = next((at for at, line in enumerate(lines) if SECOND_SET.match(line)), len(lines))
    has_skills = any(line.lower().startswith("skills") for line in lines[:end])
    return lines[:end] if has_skills else lines


def _entries(texts: Iterable[str]) -> list[str]:
    return lists.entries(one_field_each(_LOST_COMMA.sub(r"\1, ", text)) for text in texts)


def _is_a_skill(entry: str) -> bool:
    """Whether it is one of the SRD's, with figures in whatever form."""
    found = _ANY_FIGURES.fullmatch(entry[:_LONGEST])
    return bool(found and parts.is_a_skill(found[1]))


def _row(entry: str, *, is_ranks: bool) -> SkillRow | None:
    if found := _BONUS_FIRST.fullmatch(entry):
        return SkillRow(found[2], found[1])
    if found := _RANKS_THEN_TOTAL.fullmatch(entry):
        return SkillRow(found[1], found[3] or found[4], ranks=found[2])
    if found := _ONE_FIGURE.fullmatch(entry):
        name, figure, says_ranks, aside = found.groups("")
        if _A_SENSE.search(name):
            return None
        if figure[0].isdigit() and aside.isdigit():
            return SkillRow(name, f"{figure} ({aside})")  # Either may be the total, so it is named as unclear.
        if (is_ranks and figure[0].isdigit()) or says_ranks:
            return SkillRow(name, "", ranks=figure)
        return SkillRow(name, figure, ranks=lists.first(r"(\d+(?:\.5)?) ranks?\b", aside))
    # Other figures are handed on, to be read as a sum such as 5+3=8 or else named as unclear.
    found = _ANY_FIGURES.fullmatch(entry)
    return SkillRow(found[1], found[2]) if found and ("=" in entry or _is_a_skill(entry)) else None

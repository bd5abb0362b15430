"""Finding the lists in a text sheet or a stat block: what follows Skills, Feats or Gear, and its entries."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise

from bot.importers.sheets import tidying
from bot.importers.statblock.text import asides_blanked, pattern, plain_lines

GEAR = r"(?:combat |other )?gear|possessions|equipment|inventory|(?:magic )?items|armou?r worn|carrying|carried"
_HEADINGS = (
    rf"{GEAR}|skills|feats|traits|languages|sq|special|spells|tactics|statistics|ecology|offen[cs]e|defen[cs]e|melee|"
    r"ranged|base atk|environment|organi[sz]ation|treasure|racial modifiers|hero lab|notes|attacks?|abilities|domains?"
)
_BEGINS_SOMETHING_ELSE = pattern(
    rf"(?:{_HEADINGS})\b(?!,)|[a-z][a-z /-]{{0,30}}:|[-=]{{3}}|"
    r".*\bspells (?:known|prepared)|(?:hp|ac|fort|init|bab|saves)\b|(?:str|speed|xp|gold) [+-]?\d|aura "
)
# A paste may have lost its line breaks, so these end a list even with no mark before them.
_NEVER_IN_A_LIST = (
    r"skills|feats|possessions|(?:combat |other )?gear|languages|sq|environment|organi[sz]ation|ecology|climate|"
    r"special (?:abilities|qualities)|challenge rating|racial modifiers|advancement|defen[cs]e|aura|(?:ac|hp):? \d+"
)
_NEXT_LABEL = pattern(
    rf"[;.] (?:(?:{_HEADINGS})\b|[a-z ]{{2,20}}:(?! ?[+-]?\d))|(?<!,) (?-i:(?=[A-Z]))(?:{_NEVER_IN_A_LIST})\b"
)
_LABELLED_LINE = pattern(r"[^\w|]{0,9}[a-z][a-z ]{1,20}\W{0,4}:[^\w|]{0,9}\w")
_LIST_IN_A_CELL = pattern(rf"\W{{0,9}}(skills|feats|{GEAR})\W{{0,9}}\|(?=[^|]*[\d,])([^|]*)\|?\s*")
_RUN_TOGETHER = 300  # A line this long is several.
_COLUMN_HEADINGS = pattern(r"(?:(?:cost|price|weight|wt|qty|location)\.? ?)+")


def lines_of(text: str) -> list[str]:
    """Plain lines, with the blank ones that end a list. A table's rows are left to `labelled`."""
    kept = []
    for place, row in enumerate(tidying.own_text(text).splitlines()):
        is_the_title = place == 0 and not row.startswith("|")
        if cells := _LIST_IN_A_CELL.fullmatch(row):
            kept.append(f"{cells[1]}: {cells[2]}")
        elif is_the_title or _LABELLED_LINE.match(row):
            kept.append(re.sub(r" ?\| ?", ", ", row))
        elif row.count("|") < 2:
            kept.append(row)
    return list(tidying.totals_only([re.sub(r"^[-+] ", "", "".join(plain_lines(row))) for row in kept]))


def headed(lines: list[str], label: str, is_entry: Callable[[str], object] = lambda _: False) -> Iterator[str]:
    """Each list with such a label, as one text. `is_entry` knows the lines that only look like the next heading."""
    heading = pattern(rf"(?<!\S)(?<!skills and )(?:{label})(?! and feats)(?: ?\([^()]{{0,100}}\))?(?::|$| (?=[\w+]))")
    width = _wrapped_at(lines)
    for place, line in enumerate(lines):
        for found in islice(filter(_is_a_heading, heading.finditer(line)), 3):
            text = _continued(line, found.end(), lines[place + 1 : place + 100], is_entry, width)
            end = _NEXT_LABEL.search(asides_blanked(text))
            yield text[: end.start() if end else None].strip(" ,")


def _is_a_heading(found: re.Match[str]) -> bool:
    """Inside a line the word may be prose, or the end of another heading such as Planned Feats."""
    if not found.start():
        return True
    follows_a_field = found.string[found.start() - 2] in ";.)0123456789"
    is_run_in = len(found.string) > _RUN_TOGETHER and re.match(f"(?i){_NEVER_IN_A_LIST}", found[0])
    return bool((follows_a_field or is_run_in) and (found[0][0].isupper() or found[0].endswith(":")))


def _wrapped_at(lines: list[str]) -> int | None:
    """The width of the column that the text was copied from, if many lines nearly fill it."""
    width = max(map(len, lines), default=0)
    return width if width >= 30 and sum(len(each) > width - 10 for each in lines) >= 6 else None


def _continued(line: str, start: int, below: list[str], is_entry: Callable[[str], object], width: int | None) -> str:
    """A list runs on from its heading and may wrap, or else it has one entry to a line beneath the heading."""
    text = line[start:].strip()
    text = "" if _COLUMN_HEADINGS.fullmatch(text) else text
    is_beneath = not text
    for last, following in pairwise([line, *below]):
        if (text and not following) or (_BEGINS_SOMETHING_ELSE.match(following) and not is_entry(following)):
            break
        is_unfinished = text.endswith(",") or text.count("(") > text.count(")") or following[:1] in "(+-"
        had_no_room = width and len(f"{last} {following.partition(' ')[0]}") > width
        looks_finished = re.search(r"(?:\.|[^, ] ?[+-]\d+)$", text[-10:])
        may_have_wrapped = not looks_finished and (had_no_room or (len(line) > 30 and ", " in following))
        if not (is_beneath or is_unfinished or may_have_wrapped):
            break
        text += f", {following}" if is_beneath else f" {following}"
    return text


def entries(lists: Iterable[str]) -> list[str]:
    """A comma inside brackets or inside a number parts nothing."""
    found = (each for text in lists for each in re.split(r"(?:;|,(?![0-9]{3}))(?![^()]*\))", text[:4_000]))
    return [each for each in (each.strip(" .").removeprefix("and ") for each in found) if each]


def first(wanted: str, text: str) -> str:
    """The pattern's first group where it first matches, or nothing."""
    found = re.search(wanted, text, re.IGNORECASE)
    return found[1] if found else ""

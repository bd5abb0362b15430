"""The spells that a text sheet or a stat block lists as known or prepared."""

import re
from collections.abc import Iterator

from bot.core import names
from bot.importers.sheets import lists, parts
from bot.importers.statblock.text import asides_blanked, pattern, without_asides
from bot.parse.levels import class_named
from bot.rules.character.record import ListedSpell
from bot.srd import spells

_SORT = r"known|prepared|memori[sz]ed"
_HEADING = pattern(
    rf"(?:typical )?(?:(?!{_SORT})(?P<caster>[a-z]+) (?:- )?)?"
    rf"(?:(?:spells )?(?P<sort>{_SORT})(?: spells)?|spell ?book|spells)\b"
)
_LEVEL = pattern(
    r"(?:^|(?<=[;:.] ))(?:level (\d)|(\d)(?:st|nd|rd|th)?(?:[ -]level)?|cantrips|orisons)"
    r" ?(?:\([^()]*\))? ?[:-] ?(?=[a-z])"
)
_DOMAIN_MARK = re.compile(r" ?[(\[]D[)\]]|(?<=[a-z)])D\b")


def read(lines: list[str]) -> Iterator[ListedSpell]:
    """A list begins at its heading, and lasts while each line begins with a spell level."""
    caster, prepared, in_a_list = "", False, False
    for line in lines:
        # A heading may also end a line, as in "Brother Tam's cleric spells prepared:".
        heading = _HEADING.match(line) or _HEADING.fullmatch(" ".join(line.rstrip(":").split()[-3:]))
        if heading:
            caster = class_named(heading["caster"] or "") or ""
            sort = heading["sort"] or ("prepared" if " per day" in line.lower() else "known")
            prepared, in_a_list = sort.lower() != "known", True
            rest = without_asides(line[heading.end() :]) if heading.string is line else ""
            if rest.startswith(":") and not _LEVEL.search(line):
                yield from _among(line[asides_blanked(line).index(":") + 1 :], caster, None, prepared=prepared)
        elif line and not _LEVEL.match(line):
            in_a_list = False
        if in_a_list:
            yield from by_level(line, caster, prepared=prepared)


def by_level(line: str, caster: str, *, prepared: bool) -> list[ListedSpell]:
    """As in 2nd (4/day)—silence (DC 15), status (2). One line may hold several levels."""
    marks = list(_LEVEL.finditer(line))[:10]
    return [
        spell
        for mark, end in zip(marks, [*(each.start() for each in marks[1:]), None], strict=False)
        for spell in _among(line[mark.end() : end], caster, int(mark[1] or mark[2] or 0), prepared=prepared)
    ]


def _among(text: str, caster: str, level: int | None, *, prepared: bool) -> Iterator[ListedSpell]:
    listed = lists.entries([text])
    while listed:
        entry = listed.pop(0)
        if listed and names.key(without_asides(listed[0])) in ("lesser", "greater", "mass"):
            entry += f", {listed.pop(0)}"
        unmarked, marks = _DOMAIN_MARK.subn("", entry, count=1)
        count = lists.first(r"[(\[]x?(\d\d?)[,)\]]", entry) or lists.first(r" [x×](\d\d?)$", entry)
        name = re.sub(r" [x×]\d+$", "", without_asides(unmarked)).strip(" .")
        is_prose = len(name.split()) > 5 or ":" in name or re.match(r"(?i)all\b", name)
        if spells.exact(name) or not is_prose:
            yield ListedSpell(name, caster, level, parts.copies(count or "1") * prepared, special=bool(marks))

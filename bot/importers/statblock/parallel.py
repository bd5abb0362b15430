"""Labels in one list and their figures in another, as in Fort/Ref/Will +5/+2/+1, reworded as pairs."""

import re
from itertools import groupby

from bot.importers.statblock.labels import FIGURE, LABEL, LABELS, SAVES, START, name_of
from bot.importers.statblock.text import asides_blanked, pattern

# These name a figure only in company, as in F/R/W or HP (current/max).
_IN_A_LIST = {"Fort": "for|f", "Ref": "r", "Will": "wil|w", "touch": "t", "AC": "normal|regular|full|standard"}
_IN_A_LIST |= {"hp": "max(?:imum)?", "Current": "cur(?:r|rent)?(?: hp)?", "Speed": "speed|spd", "BAB": "bab"}
_IN_A_LIST |= {"Grapple": "grapple|grp", "CMB": "cmb", "CMD": "cmd"}
_IN_A_LIST |= {"Wounds": "wounds|damage(?: taken)?|dmg", "Nonlethal": "non-?lethal|subdual", "Temp": "temp(?:orary)?"}
_ORDER = ["Init", "AC", *LABELS, *_IN_A_LIST]  # A stat block's, which its reader expects.
_GAPS = (r" ?[/|\\] ?", r"(?:,? and | & |, ?)", "; ?", " - ", " ")


def _listed(item: str, gaps: tuple[str, ...]) -> str:
    return "|".join(rf"{item}(?:{gap}{item}){{1,11}}" for gap in gaps)


_ONE_LABEL = rf"(?:{LABEL}|(?:{'|'.join(_IN_A_LIST.values())})(?![a-z]))\.?"
_ONE_FIGURE = rf"(?:{FIGURE}(?![a-z])(?: ?\([+-]?\d[^()]{{0,60}}\))?|-(?![ \d+]\d))"
_FIGURES = rf"(?P<figures>{_listed(_ONE_FIGURE, _GAPS)}|{_ONE_FIGURE})"
# In "31 hp, AC 17" the first label has had its figure.
_LABELS = (
    rf"(?:(?:{SAVES}|{LABEL}):? ?(?=[(\[]))?[(\[]?(?P<labels>{_listed(_ONE_LABEL, _GAPS[:1])}|"
    rf"(?<!\d )(?:{_listed(_ONE_LABEL, (*_GAPS[1:], '-'))}))(?: (?:{SAVES}))?[)\]]?"
)
_LABELS_FIRST = pattern(rf"{START}(?:(?:{SAVES}) )?{_LABELS} ?[:=]? ?{_FIGURES}")
_FIGURES_FIRST = pattern(
    rf"(?:^|(?<=[,;] ))(?:(?:{SAVES}|abilities|stats|{LABEL}):? ?)?{_FIGURES} ?{_LABELS}(?= ?(?:[,;.]|$))"
)
_UNLABELLED = pattern(
    rf"{START}(?:(?:{SAVES}):? |(?=f:? ?{FIGURE}[,;/ ]+r:? ?{FIGURE}[,;/ ]+w))"
    rf"(?:f:? ?)?({FIGURE})[,;/ ]+(?:r:? ?)?({FIGURE})[,;/ ]+(?:w:? ?)?({FIGURE})(?=[,;.]|$)"
)
_KIN = rf"(?:{'|'.join(LABELS[each] for each in ('touch', 'flat-footed', 'Ref', 'Will'))}|t)"
_PARTLY_IN_BRACKETS = pattern(
    rf"{START}({LABELS['AC']}|{LABELS['Fort']}) ?[(\[]({_KIN}(?: ?[/,] ?{_KIN})?)[)\]] ?[:=]? ?"
    rf"({FIGURE}) ?[(\[]({FIGURE}(?: ?[/,] ?{FIGURE})?)[)\]]"
)
_is_labels = pattern(rf"(?:{_LABELS}|{LABEL}):?").fullmatch
_is_figures = pattern(_FIGURES).fullmatch


def unstacked(lines: list[str]) -> list[str]:
    """Figures on the line below their labels join them. Where a figure comes first, they may be above instead."""
    joined: list[str] = []
    for _, group in groupby(lines, lambda line: bool(_is_labels(line) or _is_figures(line))):
        run = list(group)
        for line in run:
            if _is_figures(line) and _is_labels(run[0]):
                joined[-1] += f" {line}"
            else:
                joined.append(line)
    return joined


def in_pairs(line: str) -> str:
    line = _PARTLY_IN_BRACKETS.sub(lambda it: f"{it[1]}/{it[2]} {it[3]}/{it[4]}".replace(",", "/"), line)
    line = _FIGURES_FIRST.sub(_zipped, _LABELS_FIRST.sub(_zipped, line))
    return _UNLABELLED.sub(r"Fort \1, Ref \2, Will \3", line)


def _zipped(found: re.Match[str]) -> str:
    written = [each.rstrip(".") for each in re.findall(rf"(?i)\b{_ONE_LABEL}", found["labels"])]
    labels = [name_of(each) or name_of(each, _IN_A_LIST) for each in written]
    figures = re.findall(_ONE_FIGURE, found["figures"].replace(" - ", "/"))
    if len(set(labels)) < max(2, len(labels)) or "(" in asides_blanked(found.string)[: found.start()]:
        return found[0]
    if len(labels) == len(figures):
        pairs = sorted(zip(labels, figures, strict=True), key=lambda pair: _ORDER.index(pair[0]))
        return ", ".join(f"{label} {figure}" for label, figure in pairs)
    # The counts differ, so the last label must not take the first figure.
    is_a_list = len(figures) > 1 or re.search(_GAPS[0], found["labels"])
    return f"{'/'.join(labels)} unclear {'/'.join(figures)}" if is_a_list else found[0]

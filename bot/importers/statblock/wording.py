"""The many ways to put a figure with its label, reworded as one: Fort +5."""

import re

from bot.core.armory.table import arm_named
from bot.importers.statblock import parallel
from bot.importers.statblock.labels import ABILITY, BONUSES, FIGURE, LABEL, LABELS, SAVES, START, name_of
from bot.importers.statblock.text import asides_blanked, pattern

_OTHER_AC = rf"(?:{LABELS['touch']}|{LABELS['flat-footed']}|t)"
_AC_PAIR = rf"(?:{_OTHER_AC}:? ?{FIGURE}|{FIGURE} {_OTHER_AC})"
_AC_PAIRS = rf"{_AC_PAIR}(?:[,;/ ]+{_AC_PAIR})?|{_OTHER_AC} ?/ ?{_OTHER_AC}:? \d+ ?/ ?\d+"
_HP = rf"{LABELS['hp']}:? ?"
_MAX = r"(?:max(?:imum|\.)?|total)"
_TEMPORARY = r"(?:temp(?:orary|\.)?(?: hp| hit points)?|thp)(?![a-z])"
_REWRITES = [
    (pattern(old), new)
    for old, new in (
        (r"^base sav.*", ""),  # These are not the totals.
        # A space where it was lost, as in Fort+5Ref+2, and a semicolon for a bullet or a dash between figures.
        (rf"(?<=\d)(?={LABEL}:? ?[+-]\d)", " "),
        (rf" [·•◦♦] |(?<=[\d)]) - (?={LABEL}:? [+-]?\d)", "; "),
        (rf"(?<=[\d)]) - (?=\d+ (?:hp|ac)\b)|(?<=\d hp) - (?={LABEL}:? [+-]?\d)", "; "),
        # Temporary hit points are no part of the maximum.
        (rf"{START}({_HP})\d+ ?\((\d+) ?\+ ?\d+ {_TEMPORARY}\)", r"\1\2"),
        (rf"{START}({_HP})(\d+ ?\((?:incl\w*\.?|with|of which) \+?\d+ {_TEMPORARY})", r"\1unclear \2"),
        (rf"(?<=\d)( ?hp)? ?(?:\+|plus|,|and) ?\d+ {_TEMPORARY}", r"\1"),
        # Hit points beside their maximum, which is the one that a sheet keeps.
        (rf"{START}{_HP}-?\d+(?: current| left)?[ ,/]*\((?:{_MAX}:?|(?:out )?of) ?(\d+)\)", r"hp \1"),
        (rf"{START}{_HP}-?\d+(?: current| left)?[ ,/]+(?:{_MAX}:?|(?:out )?of) ?(\d+)", r"hp \1"),
        (rf"{START}{_HP}-?\d+(?: current| left)?[ ,/]+\(?(\d+) {_MAX}(?:\)|(?=[,;.]|$))", r"hp \1"),
        (rf"{START}{_HP}\({_MAX}\):? ?-?\d+ ?\((\d+)\)", r"hp \1"),
        (rf"{START}{_HP}\(current\):? ?(\d+) ?\(-?\d+\)", r"hp \1"),
        (rf"(?:^|(?<=[,;] ))-?\d+ (?:out )?of (\d+) ?{LABELS['hp']}(?![a-z])", r"hp \1"),
        # The heading of "Str (mod): 16 (+3)".
        (rf"\b({ABILITY}) ?\(mod(?:ifier)?\)(?=:? ?\d+ ?\([+-]?\d+\))", r"\1"),
        # Touch and flat-footed AC come out of their brackets, and T after an AC is touch.
        (rf"(?:^|(?<=[,;] ))(\d+ {LABELS['AC']}) ?[(\[]({_AC_PAIRS})[)\]]", r"\1, \2"),
        (rf"(?<=[\d)]) ?[(\[]({_AC_PAIRS})[)\]]", r", \1"),
        (rf"(?<=\d) (\([+-][^()]{{1,200}})[;,] ({_AC_PAIR}[,;] {_AC_PAIR})\)", r" \1), \2"),
        (rf"(\b{LABELS['AC']}:? ?\d[^;]{{0,30}}?(?:,|\d) )t(?=:? ?\d|,|$)", r"\1touch"),
        # A modifier before its score, as in Str +3 (16).
        (rf"{START}((?:{ABILITY}):? )([+-]\d+) ?\((\d+)\)", r"\1\3 (\2)"),
        (rf"^([^=]*[+-] ?\d+) ({ABILITY})(?= ?=)", r"\1 (\2)"),  # The working of 10 + 3 Dex = 13.
    )
]
_AC_THEN_KIND = pattern(rf"\bac ({_OTHER_AC}:? ?\d)")
_LEADING = pattern(rf"(?:^|[,;:] )({LABEL}):? ?[+-]?\d")
_DASHED = pattern(rf"{START}({LABEL}|level|gold|name|class)( - |-|- )(?=([+-]?)\d|(?<= )\w)")
_SAVE_WITH_A_PLUS = pattern(r"(?:fort|ref|will)\w*:? ?\+")
_LABELLED = pattern(rf"{START}({LABEL})\.?(?: ?\(({LABEL}|total|max|maximum)\))?(?: ?[:=]| ?\.{{2,}})? ?(?=[+-]? ?\d)")

_PAIR = pattern(rf"({FIGURE}) ?({LABEL})(?! ?:)|{LABEL}:? ?{FIGURE}")
_RUN = pattern(rf"(?:^|(?<=[ ,])(?<!\d,))(?={FIGURE} ?{LABEL})[^,;]+")
_HEADING = pattern(
    rf"(?:.*[,;] )?(?:{SAVES}|{LABEL}|abilit[a-z ]+|attributes|stats|defen[cs]es?|combat|vitals)|.*,.*\d"
)
_A_MODIFIER = pattern(rf"[+-]\d+ (?:to )?(?:hp|hit points|ac|{ABILITY})\b")
_BONUSES = r"[+-]\d+(?:/[+-]\d+){0,7}(?: (?:melee|ranged))?"
_NAME_IN_BRACKETS = pattern(
    rf"(^|^(?:melee|ranged) |\b(?:attacks?|atk|weapons?|melee|ranged): |(?<=\))(?:,? (?:or|and)|;) )({_BONUSES}) ?"
    r"\(([^()]{1,100})\)"
)
_BONUS_IN_BRACKETS = pattern(rf"([a-z][a-z ]{{1,40}}) \(({_BONUSES})(?: to hit)?[,;] (?=\d*d\d)")


def reworded(lines: list[str]) -> list[str]:
    lines = parallel.unstacked(lines)
    for old, new in _REWRITES:
        lines = [old.sub(new, line) for line in lines]
    lines = [_BONUS_IN_BRACKETS.sub(_bonus_outside, _NAME_IN_BRACKETS.sub(_name_first, line)) for line in lines]
    lines = [_AC_THEN_KIND.sub(r"\1", parallel.in_pairs(line)) for line in _undashed(lines)]
    # A figure before its label is often a bonus from a feat, so it yields to one that follows its label.
    led = {name_of(each) for line in lines for each in _LEADING.findall(line)}
    return [_plainly(_turned(line, led)) for line in lines if line]


def _name_first(found: re.Match[str]) -> str:
    """+10 (1d8+5, longsword) as longsword +10 (1d8+5)."""
    pieces = re.split(r"[,;] ?", found[3])
    arms = [each for each in pieces if not re.search(r"(?i)d\d|plus |touch", each) and arm_named(each).listed]
    if len(arms) != 1 or len(pieces) == 1:
        return found[0]
    pieces.remove(arms[0])
    return f"{found[1]}{arms[0]} {found[2]} ({', '.join(pieces)})"


def _bonus_outside(found: re.Match[str]) -> str:
    """Longsword (+10, 1d8+5) likewise."""
    return f"{found[1]} {found[2]} (" if arm_named(found[1]).listed else found[0]


def _undashed(lines: list[str]) -> list[str]:
    """The dash of Will - 1 is no minus if the sheet writes Str - 16 too. It is one if the sheet writes Fort +5."""
    dashes = [each for line in lines for each in _DASHED.findall(line)]
    separating = {dash for label, dash, sign in dashes if sign or name_of(label) not in BONUSES}
    has_pluses = _SAVE_WITH_A_PLUS.search("\n".join(lines))

    def undashed(found: re.Match[str]) -> str:
        beside_a_plus = name_of(found[1]) in BONUSES and not found[3] and _SAVE_WITH_A_PLUS.search(found.string)
        if found[2] in separating and not beside_a_plus:
            return f"{found[1]}: "
        return found[0] if has_pluses or found[2] != " - " else f"{found[1]} unclear - "

    return [_DASHED.sub(undashed, line) for line in lines]


def _plainly(line: str) -> str:
    """Willpower (Wis) is Will, but AC (touch) is touch."""
    outside = asides_blanked(line)

    def named(found: re.Match[str]) -> str:
        aside = name_of(found[2] or "")
        name = aside if aside in ("touch", "flat-footed") else name_of(found[1])
        return found[0] if outside[found.start()] == " " else f"{name}{':' * (':' in found[0])} "

    return _LABELLED.sub(named, line)


def _turned(line: str, led: set[str]) -> str:
    """31 hp as hp 31, but not in prose, nor in a list of what rage or a cloak gives."""
    if not _RUN.search(line):
        return line
    line = re.sub(r"(?i)(?<=[\da-z]) / (?=[+-]?\d+ [a-z])", ", ", line)
    outside = asides_blanked(line)
    has_modifiers = _A_MODIFIER.search(outside)

    def turn(pair: re.Match[str]) -> str:
        return pair[0] if not pair[2] else "" if name_of(pair[2]) in led else f"{name_of(pair[2])} {pair[1]}"

    def turn_all(run: re.Match[str]) -> str:
        before = outside[max(0, run.start() - 200) : run.start()].strip()
        heading, colon, _ = before.partition(":")
        opens = re.search(rf"(?i)(?:^|[,;:]|\b(?:{SAVES}|abilities|stats))$", before)
        is_whole = not asides_blanked(_PAIR.sub("", run[0])).strip(" ./")
        if outside[run.start()] == " " or re.search(rf"(?i)\b{LABEL}$", before):
            return run[0]
        if is_whole and opens and not has_modifiers and (not colon or _HEADING.fullmatch(heading)):
            return _PAIR.sub(turn, re.sub(r"(?i)(?<=[a-z])/", ", ", run[0]))
        # In "+2 Ref -1 Will", Ref must not be read as -1. Tildes for the spaces keep any reader from doing so.
        return run[0].replace(" ", "~") if (is_whole or (opens and not colon)) and _LABELLED.search(run[0]) else run[0]

    return _RUN.sub(turn_all, line)

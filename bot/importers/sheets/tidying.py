"""Habits of hand-made sheets that stat blocks lack, undone before the labels are read."""

import re
from collections.abc import Iterator

from bot.importers.sheets import parts
from bot.importers.statblock.labels import ABILITY, LABEL, LABELS, name_of
from bot.importers.statblock.markup import unmarked
from bot.importers.statblock.text import LONGEST, pattern, plain_lines
from bot.parse.levels import class_named, classes_among

_HP = f"(?:{LABELS['hp']})"
_SUM = f"(?:{'|'.join(LABELS[each] for each in ('AC', 'touch', 'flat-footed', 'Init', 'Fort', 'Ref', 'Will'))})"
_PART = rf"(?:(?!{_SUM}\b)[a-z]+ ?:? ?[+-]?\d+[,;] )"
_INITIALS = "[,;/ ]+".join(rf"{each}:? ?(\d\d?)" for each in ("s", "d", "co?", "i", "w", "ch?"))
_REWRITES = [
    (pattern(old), new)
    for old, new in (
        # Bullets and emoji, and square brackets for round ones.
        (r"^[-+] |(?<!\w):[a-z_]+: ?|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff] ?", ""),
        (r"\[([^][]*)]", r"(\1)"),
        # "Melee attack:", and a bow that goes by its feat's name.
        (r"^(melee|ranged) (?:attacks?|weapons?):", r"\1:"),
        (r"^((?:rapid ?shot|manyshot):? [+-][\d/+-]+)(?= ?\()", r"\1 ranged"),
        # Boxes that share a line, as in "Name: Mira Race: Elf Level: 5", and "Class/Level: Rogue/5".
        (r"(?<=[^:,;/&]) (?<!character )(?<!class )(?<!armor )(?<!armour )(?=(?:player|race|class|alignment):)", "; "),
        (r"(?:^|(?<=; ))((?:name|class|race): [^:]+) (?=level:)", r"\1; "),
        (r"^(class ?/ ?level: [a-z]+) ?/ ?(\d+)$", r"\1 \2"),
        # S 16 D 14 C 12 I 10 W 8 Ch 13.
        (rf"(?:^|(?<=: )){_INITIALS}(?=[,;.]|$)", r"Str \1, Dex \2, Con \3, Int \4, Wis \5, Cha \6"),
        # The other bonus in "+11 (or +9/+9 with Rapid Shot), 1d8".
        (r"(?<=\d) \((?:or )?[+-]\d(?![^()]*\dd\d)[^()]{0,40}\)(?=,? \(?\d+d\d)", ""),
        # A total before or after its parts, as in "Ref: base +0, Dex +2, total +2".
        (rf"^({_SUM}):?;? total:? ([+-]?\d+)(?:[;,]? [a-z]+:? [+-]?\d+)*$", r"\1: \2"),
        (rf"^({_SUM}):? {_PART}+total:? ?([+-]?\d+)$", r"\1: \2"),
        # Hit points after their dice or before their label: "5d6+5 (31 hp)", "12/31 hp" and "HP: 5d6+5 = 31".
        (rf"(?:^|(?<=[,;] ))(\d+d\d[\dd +-]*?) ?\((\d+) ?{_HP}\)(?=[,;.]|$)", r"HD \1; hp \2"),
        (rf"(?:^|(?<=[,;] ))(-?\d+ ?/ ?\d+) ?(?:{LABELS['hp']})(?=[,;.]|$)", r"hp \1"),
        (
            rf"\b(?:hit dice|hd|{_HP}):? ?(\d+d\d[\dd +-]*?) ?[(=] ?(?:{_HP}:? ?)?(\d+)(?: ?{_HP})?(?:\)|$)",
            r"HD \1; hp \2",
        ),
    )
]
_LEVEL_THEN_CLASS = pattern(r"\b(?:(?:level|lvl?\.?) ?(\d+)|(\d+)(?:st|nd|rd|th)[ -]level)((?: [a-z-]+){1,4})")
_FOLLOWER = r"(?:familiar|(?:animal )?companion|(?:special )?mount|cohort|summons?|(?:war)?(?:horse|pony))\b"
# A paragraph that is headed so, or the rest of one if hit points soon follow the heading.
_COMPANION = pattern(
    rf"(?:(?<=\n\n)[^\w\n]*{_FOLLOWER}.{{0,30}}|(?<=\n)[^\w\n]*{_FOLLOWER}[^\w\n]*(?=(?:\n.+){{1,3}}\n\W*{_HP}\W+\d))"
    r"(?:\n.+)+"
)
_INTRODUCED = pattern(rf"\W*(?:{_FOLLOWER}(?: ?[:(-]|$)|[a-z ,]{{1,40}}\({_FOLLOWER}\))")
_FOR_A_WHILE = pattern(
    r"\W*(?:(?:when|while|in|during|at) )?(?:(?:rage|wild ?shape)(?!$)|raging|wild ?shaped|polymorphed|enlarged|buffed|"
    r"next level|(?:defensive )?stance|"
    r"(?!normal|natural|base|true|human|own)(?:[a-z]+ ){1,2}form)(?: ?\([^()]{1,40}\))? ?(?::|$)"
)
_NATURAL_ATTACK = pattern(r"(?:\w+: )?(?:\d )?(?:bite|claw|talon|hoof|hoove|gore|slam|sting)s?:? [+-]\d")
_OTHER_FIGURE = pattern(r"(?:hd|hit dice|speed|bab|base att\w+|grapple|size|name)\b")
_STATED = pattern(rf"(?<![a-z])({LABEL}) ?:? ?[+-]?\d")
_WORKED_OUT = pattern(rf"{_SUM}:?[^=:;]+=[^=:;]+")
_IN_A_SUM = pattern(rf"(?<=\d) ({ABILITY})(?= ?[+-] ?\d)")
_COLUMNS = pattern(r"(?=.*\b(?:base|ranks?|mod|misc)\b)(?:(?:[a-z.]+ ){2,12}(total)|(?:\w+ )?total(?: [a-z.]+){2,12})")
_ROW = pattern(r"(\D+?):? ([+-]?\d+)(?: [+-]?\d+)* ([+-]?\d+)")
_KEYED_SKILL = pattern(rf"(?:\(cc\) ?)?([a-z][a-z ()&]{{2,50}}?)( ?\d)?[¤§†]* (?:{ABILITY}) ([+-]?\d{{1,3}}) = .*")
_CLASS_THEN_LEVEL = pattern(r"\b([a-z]+) (?:level|lvl\.?) (?=\d+$)")
_NEXT_BOX = re.compile(r"(?<=[^\s:,;|*]) {3,}(?=\**[A-Z][A-Za-z ]{1,20}:)")
_NUMBERING = pattern(r"(?m)^ *\d\d?[.)] +(?=[\w+*])")
_CSV_ROW = pattern(rf"(?m)^({LABEL}|name|class|level|race|alignment|gold|xp|bab),(?=[\w+-][^,\n]*$)")
_NESTED = pattern(r"(?m)^(hp|ac):\n +(?:max|total):")


def own_text(text: str) -> str:
    """The sheet without its markup or anyone else's figures, and with a mark between boxes that only spaces part."""
    text = _NESTED.sub(r"\1:", _CSV_ROW.sub(r"\1: ", unmarked(text[:LONGEST])))
    return without_companions(_NEXT_BOX.sub("; ", _NUMBERING.sub("", text)))


def without_companions(text: str) -> str:
    """What is headed Familiar holds someone else's figures, and what is headed Raging holds them only for a while."""
    kept: list[str] = []
    stated: set[str] = set()
    theirs: set[str] = set()
    in_their_block = is_a_section = False
    for line in _COMPANION.sub("", text).split("\n"):
        plain = "".join(plain_lines(line))
        labels = {name_of(each) for each in _STATED.findall(plain)}
        is_for_a_while = _FOR_A_WHILE.match(plain) and (labels or not plain.partition(":")[2])
        if kept and (is_for_a_while or _INTRODUCED.match(plain)):
            in_their_block, is_dropped = True, bool(labels)
            is_a_section = not labels and "Fort" in stated  # A bare heading, after the owner's own figures.
            theirs = set()
        else:
            # Their block goes on with a figure that the owner has already, or one that it still lacks, or a bite.
            is_new_to_them = (labels and labels.isdisjoint(theirs)) or _OTHER_FIGURE.match(plain)
            is_next_figure = (is_a_section and labels) or ((is_a_section or theirs) and is_new_to_them)
            goes_on = labels & stated or is_next_figure or _NATURAL_ATTACK.match(plain)
            in_their_block = is_dropped = in_their_block and bool(goes_on)
            theirs |= labels if is_dropped else set()
        if not is_dropped:
            kept.append(line)
            stated |= labels | {name_of(each) for each in re.findall(rf"(?i)\b{LABEL}(?=[/)])|(?<=/){LABEL}", plain)}
    return "\n".join(kept)


def tidied(lines: list[str]) -> list[str]:
    for old, new in _REWRITES:
        lines = [old.sub(new, line) for line in lines]
    lines = [_CLASS_THEN_LEVEL.sub(lambda it: f"{it[1]} " if class_named(it[1]) else it[0], line) for line in lines]
    return [_LEVEL_THEN_CLASS.sub(_class_first, _working_aside(line)) for line in totals_only(lines)]


def _working_aside(line: str) -> str:
    """The Dex of AC: 10 + 1 Dex + 4 armor = 15 is no score."""
    return _IN_A_SUM.sub(r" (\1)", line) if _WORKED_OUT.fullmatch(line) else line


def _class_first(found: re.Match[str]) -> str:
    """Level 5 human rogue as human rogue 5."""
    turned = f"{found[3].strip()} {found[1] or found[2]}"
    return turned if classes_among(turned) else found[0]


def totals_only(lines: list[str]) -> Iterator[str]:
    """Rows that were lined up with spaces: under a first or last column headed Total, or as in Hide Dex 7 = 3 + 4."""
    columns = None
    for line in lines:
        if (keyed := _KEYED_SKILL.fullmatch(line)) and parts.is_a_skill(keyed[1]):
            yield f"{keyed[1]}: {int(keyed[3]):+}" * (not keyed[2])  # A generator's Craft 1 and Craft 2 are blanks.
        elif columns and (row := _ROW.fullmatch(line)):
            label, total = re.sub(r"(?i)^armou?r$", "AC", row[1]), row[3 if columns[1] else 2]
            ranks_come_first = columns[1] and re.match(r"(?i)skills? (?:name )?ranks? ", columns[0])
            yield f"{label}: {total}" + f" ({row[2]} ranks)" * bool(ranks_come_first)
        else:
            columns = _COLUMNS.fullmatch(line)
            yield line

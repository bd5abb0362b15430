"""A text sheet that someone made by hand: labels beside their figures, or above them in a table."""

import re
from collections import defaultdict
from itertools import groupby, pairwise

from bot.core import kinds, names
from bot.importers.sheets import attack_lines, cells, lists, text_coins, tidying
from bot.importers.sheets.transcript import WOUNDS_LEFT_OUT, AttackRow, SkillRow, Transcript
from bot.importers.statblock.labels import LABELS, START
from bot.importers.statblock.text import LONGEST, asides_blanked, pattern, plain_lines, without_asides
from bot.importers.statblock.wording import reworded
from bot.parse.figures import ABILITY_NAMES
from bot.parse.levels import classes_among
from bot.rules.stats import worn

_FIGURES = {name.lower().replace("-", "_"): words for name, words in LABELS.items()} | {
    "level": r"(?:character |total )?(?:level|lvl?\.?)",
    "hit_dice": r"hit ?dic?e|hd",
    "reduction": r"dr|damage reduction",
    "gold": r"(?:current |remaining )?(?:gold(?! [0-9]+ (?:silver|copper))|money)|"
    r"cash|wealth|coins?|purse|funds|currency|(?<![0-9] )gp",
}
_WORDS = {
    "name": r"(?:character |char )?name|character",
    "classes": r"class(?:es)?(?:(?: and | ?[/&] ?)levels?)?|levels",
    "defenses": r"defen[cs]es|defensive abilities",
    "immune": r"immun(?:e|ity|ities)",
    "resist": r"resist(?:ances?)?",
    "features": r"feats|(?:class )?features|(?:class|special|racial) (?:qualities|abilities|traits)|special|sq",
    "other": r"player(?: name)?|race|alignment|deity|gender",
}
_LABELS = _FIGURES | _WORDS
_LABEL = pattern("|".join(f"(?P<{field}>{words})" for field, words in _LABELS.items()))
_IN_A_LINE = pattern(
    rf"{START}(?:({'|'.join(_FIGURES.values())}) ?[:=]? ?(?=[+-]? ?[0-9]|-(?![a-z]))|"
    rf"({'|'.join(_WORDS.values())}) ?[:=] ?|[a-z][a-z ]{{0,20}}: ?(?=[+0-9-])|(?:speed|bab) (?=[+0-9]))"
)
_ENERGY = "|".join(kinds.ENERGY)
_A_DEFENCE = pattern(
    rf"immun(?:e|ity to|ities) |resist(?:ances?)? (?:to )?(?:{_ENERGY}) [0-9]|(?:{_ENERGY}) (?:resistance|immunity)|"
    r"(?:[0-9]+%|light|moderate|heavy) fortification"
)
# Where a lasting defence comes from. Any other bracket may be a condition, and keeps it from being applied.
_ITS_SOURCE = pattern(r" \((?:[a-z]+ )?(?:armou?r|ring|periapt|amulet|cloak|belt|item|race|racial|class|barbarian)\)")
_CLASS_THEN_LEVEL = pattern(r"(?m)^[a-z -]* ([a-z]+), level [0-9]")
_MULTICLASS = pattern(
    r"(?:\(|, |- |\b(?:human|elf|dwarf|gnome|halfling|orc) )"
    r"([a-z]+ [0-9]{1,2}(?: ?/ ?[a-z]+(?: [a-z]+){0,3} [0-9]{1,2})+)\)?$"
)
# Not the comma of 1,200, nor one that another bare number follows: "5, 2" must stay unclear.
_END_OF_A_FIGURE = re.compile(r";|,(?![0-9]| [+-]?[0-9]+(?![0-9]| ?[a-zA-Z]))")
_TOTAL_COLUMN = r"total(?: bonus)?|score|skill mod(?:ifier)?|value"
_HURT = pattern(
    r"\b(?:wounds|damage taken|non-?lethal(?: damage)?|temp(?:orary)? (?:hp|hit points))(?:/hp)?: ?[1-9]|"
    r"\bhp/wounds|[1-9][0-9]* temp\b"
)


def transcript(text: str) -> Transcript:
    sheet = _Sheet()
    prose = []
    for is_table, lines in groupby(tidying.own_text(text).splitlines(), _is_a_row):
        if is_table:
            prose += sheet.table([_row(line) for line in lines if re.search(r"[^\s|:+=-]", line)])
        else:
            prose += plain_lines("\n".join(lines))
    prose = reworded(text_coins.with_one_purse(tidying.tidied(prose)))
    for line in attack_lines.one_to_a_line(prose):
        sheet.line(line)
    title = _title(text)
    classes = sheet.one("classes") or _classes_in(title, prose[:4])
    three = without_asides(sheet.one("ac")).split("/")
    ac, *others = three if len(three) == 3 else [sheet.one("ac"), "", ""]
    return Transcript(
        source="text",
        name=re.sub(r'^"([^"]+)"$', r"\1", sheet.one("name")) or _name_in(title),
        classes=classes,
        level=sheet.one("level"),
        hit_dice=sheet.one("hit_dice"),
        max_hp=sheet.one("hp"),
        fort=sheet.one("fort"),
        ref=sheet.one("ref"),
        will=sheet.one("will"),
        init=sheet.one("init"),
        ac=ac,
        touch=sheet.one("touch") or others[0],
        flat_footed=sheet.one("flat_footed") or others[1],
        abilities=[(ability, sheet.one(ability)) for ability in dict.fromkeys(ABILITY_NAMES.values())],
        reduction=sheet.one("reduction"),
        defenses=[*sheet.found["defenses"], *(f"{w} {each}" for w in ("immune", "resist") for each in sheet.found[w])],
        features=[each.strip() for listed in sheet.found["features"] for each in re.split("[,;]", listed)],
        attacks=sheet.attacks,
        skills=sheet.skills,
        size=sheet.boxes.get("size", ""),
        race=sheet.boxes.get("race", ""),
        alignment=sheet.boxes.get("alignment", ""),
        xp=sheet.boxes.get("xp") or lists.first(r"(?m)^(?:xp|experience) ([0-9][0-9,]*)(?:$| ?/)", "\n".join(prose)),
        base_attack=sheet.boxes.get("base attack bonus") or sheet.boxes.get("bab", ""),
        grapple=sheet.boxes.get("grapple modifier") or sheet.boxes.get("grapple", ""),
        feats=sheet.feats,
        gold=sheet.one("gold") or text_coins.loose_coins(prose),
        notes=[WOUNDS_LEFT_OUT] * bool(_HURT.search(text[:LONGEST])),
    )


def _is_a_row(line: str) -> bool:
    """Fort | Ref | Will: +5 | +2 | +1 is a line, whose bars only part its labels."""
    return ("|" in line or "\t" in line.strip()) and not re.match(r"[^\d:]+\|[^\d:|]+: ?[+-]?\d+ ?\| ?[+-]?\d", line)


def _row(line: str) -> list[str]:
    return ["".join(plain_lines(each)) for each in re.split(r"[|\t]", line.strip().removeprefix("|").removesuffix("|"))]


def _field(label: str) -> str:
    found = _LABEL.fullmatch(without_asides(label).strip(" :"))
    return found.lastgroup or "" if found else ""


def _column(head: list[str], words: str) -> int | None:
    """The first column holds the names of the rows."""
    return next((at for at, each in enumerate(head) if at and re.fullmatch(words, each)), None)


def _are_labels_over(labels: list[str], figures: list[str]) -> bool:
    if len(labels) != len(figures) or _field(figures[0]) or any(re.search("[0-9]", each) for each in labels):
        return False
    return _column([*map(names.key, labels)], attack_lines.COLUMNS[1]) is None and any(map(_field, labels))


def _unkeyed(label: str) -> str:
    """Heal (Wis) as Heal."""
    return re.sub(r"(?i) ?\((?:str|dex|con|int|wis|cha)\b[^()]*\)|:$", "", label)


def _run_together(row: list[str]) -> str:
    """A label with several figures after it does not say which is the total, so they stay together."""
    pieces = [f"{_unkeyed(row[0])}{':' * bool(_field(row[0]))}"]
    for before, each in pairwise(filter(None, row)):
        pieces.append(f"; {each}" if each[0].isalpha() and not _field(before) else f" {each}")
    return "".join(pieces)


def _title(text: str) -> str:
    """The first line with a word in it, unless that is a post's opening sentence."""
    lines = (line for line in plain_lines(text.replace("|", ", ")) if re.search(r"\w", line))
    is_talk = pattern(r"(?:[^\s0-9]+ ){5,}[^\s0-9]*[.!?:]").fullmatch
    return next((line for line in lines if not is_talk(line)), "").strip(" ,-=")


def _classes_in(title: str, opening: list[str]) -> str:
    if known := _titled_classes(opening):
        are_gestalt = any(re.search("(?i)//|gestalt", line) and classes_among(line) for line in opening)
        return (" // " if are_gestalt else " / ").join(f"{name} {level}" for name, level in known)
    for listed in filter(None, map(_MULTICLASS.search, (title, *opening))):
        if classes_among(listed[1]):  # One that is known vouches for those of other books.
            return listed[1]
    return "".join(_CLASS_THEN_LEVEL.findall("\n".join(opening))[:1])


def _titled_classes(lines: list[str]) -> list[tuple[str, int]]:
    """Only from a line in which every number is a known class's, since part of a list would be too low a level."""
    found = []
    for line in lines:
        title = line[: next((each.start() for each in _IN_A_LINE.finditer(line) if each[1]), None)]
        for part in (without_asides(title), title, re.split(r";|, [0-9,]+ ?xp", title, flags=re.IGNORECASE)[0]):
            if (classes := classes_among(part)) and len(classes) == len(re.findall(r"[0-9]+", part)):
                found.append(classes)
                break
    return found[0] if found and all(each == found[0] for each in found) else []


def _name_in(title: str) -> str:
    """Brannoc, or the Brannoc of "Brannoc, dwarf fighter 5". Orc Barbarian 6 is no name."""
    name = re.split(r", | [-·•] | \((?=[^)]*[0-9])", title, maxsplit=1)[0]
    is_no_name = re.search(
        r"[0-9:]|\bsheet\b|[.!?]$|^(?:stats|statistics|stat ?block|spoiler|crunch)$", name, re.IGNORECASE
    ) or _field(name)
    return "" if is_no_name or len(name.split()) > 6 else name


class _Sheet:
    def __init__(self) -> None:
        self.found: defaultdict[str, list[str]] = defaultdict(list)
        self.attacks: list[AttackRow | str] = []
        self.skills: list[SkillRow] = []
        self.feats: list[str] = []
        self.boxes: dict[str, str] = {}  # What stands under each label of a table.

    def one(self, field: str) -> str:
        """The field's text. Where the sheet gives two figures it is "5 or 7", which is later named as unclear."""
        distinct = {
            cells.total_of(each).removesuffix("/-").lstrip("+"): each for each in reversed(self.found[field]) if each
        }
        return " or ".join(reversed(distinct.values()))[:300]

    def table(self, rows: list[list[str]]) -> list[str]:
        """Returns the rows that are best read as ordinary lines."""
        self._parts(rows)
        if len(rows) > 1 and _are_labels_over(*rows[:2]):
            pairs = []
            while len(rows) > 1 and _are_labels_over(*rows[:2]):
                pairs += [f"{label.rstrip(':')}: {figure}" for label, figure in zip(*rows[:2], strict=True)]
                rows = rows[2:]
            return pairs + self.table(rows)
        head = [names.key(without_asides(each)) for each in rows[0]] if rows else []
        columns = [_column(head, words) for words in attack_lines.COLUMNS]
        if None not in columns[:2]:
            for row in rows[1:]:
                bonus, damage, critical, form = ("" if at is None else "".join(row[at : at + 1]) for at in columns)
                self.attacks.append(AttackRow(row[0], bonus, damage, critical, form))
            return []
        if total := _column(head, _TOTAL_COLUMN):
            return [f"{_unkeyed(row[0])}: {''.join(row[total : total + 1])}" for row in rows[1:]]
        return [_run_together(row) for row in rows]

    def _parts(self, rows: list[list[str]]) -> None:
        head = [names.key(without_asides(each)) for each in rows[0]] if rows else []
        if head[:1] in (["feat"], ["feats"]):
            self.feats += (row[0] for row in rows[1:])
        elif head[:1] in (["skill"], ["skills"], ["skill name"]):
            columns = _column(head, _TOTAL_COLUMN), _column(head, "ranks?|points invested")
            for row in rows[1:]:
                total, ranks = ("" if at is None else "".join(row[at : at + 1]) for at in columns)
                self.skills.append(SkillRow(_unkeyed(row[0]), total, ranks))
        elif len(rows) > 1 and len(head) == len(rows[1]) > 1 and not any(re.search("[0-9]", each) for each in head):
            is_a_pair = len(head) == 2 and not _are_labels_over(*rows[:2])
            pairs = [row for row in rows if len(row) == 2] if is_a_pair else zip(head, rows[1], strict=True)
            self.boxes |= {names.key(label).rstrip(":"): figure for label, figure in pairs}

    def line(self, line: str) -> None:
        line = re.sub(r" ?\((\w+)\)(?=:)", lambda short: "" if _field(short[1]) else short[0], line)
        if attack := attack_lines.attack_in(line):
            self.attacks.append(attack)
            return
        if (item := re.match(r"([^:]{1,60}) ?:", line)) and worn.armor_named(item[1]):
            return  # Its AC and its hit points are the armour's own.
        line = _ITS_SOURCE.sub("", line) if _A_DEFENCE.match(line) or re.match(r"(?i)dr\b", line) else line
        labels = list(_IN_A_LINE.finditer(asides_blanked(line)))
        if ":" not in line.replace("SR:", ""):
            self.found["defenses" if _A_DEFENCE.match(line) else "features"].append(line)
        for label, following in zip(labels, [*labels[1:], None], strict=False):
            rest = line[label.end() : following.start() if following else None]
            field = _field(label[1] or label[2] or "")
            if field in _FIGURES and field not in ("gold", "reduction"):
                end = _END_OF_A_FIGURE.search(asides_blanked(rest))
                rest = rest[: end.start()] if end else rest
            elif field == "reduction":
                rest = re.split(r";(?! ?[0-9])", rest, maxsplit=1)[0]
            if field == "ac" and rest.startswith("+"):
                continue  # A bonus to it.
            self.found[field].append(rest.strip(" ,;/"))

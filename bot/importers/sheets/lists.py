"""The parts that a text sheet or a stat block labels: race, alignment, base attack, skills, feats, gear and spells."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.core import limits, names
from bot.importers.sheets import parts, tidying
from bot.importers.sheets.transcript import GearRow, SkillRow, Transcript
from bot.importers.statblock.markup import unmarked
from bot.importers.statblock.text import LONGEST, SIZES, asides_blanked, pattern, plain_lines, without_asides
from bot.model.stats import Stat
from bot.parse.class_options import DOMAINS
from bot.parse.levels import class_named, classes_among
from bot.rules.character.record import ListedSpell
from bot.rules.stats import feats
from bot.srd import spells

_AT_A_LABEL = r"(?:^|(?<=[;.,] ))"
_AFTER_A_BOX = r"\b(?:alignment|race|level): \S+ "
_XP = rf"(?m)(?:{_AT_A_LABEL}|{_AFTER_A_BOX})(?:xp|exp|experience)(?: points)?: ?(\d[\d,]*\d|\d)(?![\w.]\w)"
_GEAR = r"(?:combat |other )?gear|possessions|equipment|inventory|(?:magic )?items|armou?r worn"
_HEADINGS = (
    rf"{_GEAR}|skills|feats|traits|languages|sq|special|spells|tactics|statistics|ecology|offen[cs]e|defen[cs]e|melee|"
    r"ranged|base atk|environment|organi[sz]ation|treasure|racial modifiers|hero lab|notes|attacks?|abilities|domains?"
)
_HEADING = pattern(
    rf"(?:{_HEADINGS})\b|[a-z][a-z /-]{{0,30}}:|[-=]{{3}}|"
    r".*\bspells (?:known|prepared)|(?:str|hp|ac|fort|init|bab|speed) [+-]?\d|aura "
)
_NEXT_LABEL = pattern(rf"[;.] (?:(?:{_HEADINGS})\b|[a-z ]{{2,20}}:)")
_IN_A_SPELLBOOK = pattern(r"(?<=spellbook) (?:containing|with) .*")
_SECOND_HALF = pattern(
    r"composite|(?:light|heavy)(?: steel| wooden)?|hand|short|bastard|dwarven|silk|hempen|trail|belt|crossbow|lesser|"
    r"greater|wooden|silver|masterwork|hooded|bullseye|tower|\+\d"
)
_ALIGNMENT = r"(?-i:[LNC][GNE]|N)"
_RACES = r"half[ -]?(?:elf|orc)|human|dwarf|elf|gnome|halfling"
_SKILL = pattern(r"([a-z][^:+=\d]*?)[ :=]*([+-]? ?\d{1,3}(?:\.5)?)( ranks?)?(?: ?[(\[](.*)[)\]])?[*†.]*")
_WORKED_OUT = pattern(r"([a-z][^:+=\d]*?)[ :]*([+-]?\d[^=]*=[^=]*\d[^=]*)")  # Hide 5+3=8, or Hide 8 = 5 + 3.
_BONUS_FIRST = pattern(r"([+-]\d{1,3}) ([a-z][a-z ()]*)")
_SPELL_LIST = pattern(
    r"(?:typical )?(?:([a-z]+) (?:- )?)?(?:(?:spells )?(known|prepared|memori[sz]ed)|(spell ?book|spells))\b"
)
_SPELL_LEVEL = pattern(
    r"(?:^|(?<=[;:.] ))(?:level (\d)|(\d)(?:st|nd|rd|th)?(?:[ -]level)?|cantrips|orisons)"
    r" ?(?:\([^()]*\))? ?[:-] ?(?=[a-z])"
)


def added_to(sheet: Transcript, text: str) -> Transcript:
    """With whatever of these the text labels. Rows of skills that the sheet has already come first."""
    rows = tidying.without_companions(unmarked(text[:LONGEST])).splitlines()
    lines = [re.sub(r"^[-+] ", "", "".join(plain_lines(row))) for row in rows if row.count("|") < 2]
    whole, opening = "\n".join(lines), "\n".join([each for each in lines if each][:4])
    both = [each.partition("; ") for each in _lists(lines, "skills and feats")]
    skills = [*_lists(lines, "skills|senses"), *(each[0] for each in both)]
    base_attack, grapple = _base_attack(whole)
    return replace(
        sheet,
        race=sheet.race or _labelled(whole, "race") or _race_among_classes(opening),
        size=sheet.size or _labelled(whole, "size") or _first(rf"\b({SIZES})(?:-size)? humanoid", opening),
        alignment=sheet.alignment
        or _labelled(whole, "alignment")
        or _first(rf"(?m)(?:^|; )(?-i:AL):? ({_ALIGNMENT})\b", whole.replace(" AL:", "; AL:"))
        or _first(rf"(?m)^({_ALIGNMENT}) (?:{SIZES})\b", whole),
        # A stat block's bare XP is what beating them is worth.
        xp=sheet.xp
        or _first(
            _XP,
            whole,
        ),
        base_attack=sheet.base_attack or base_attack,
        grapple=sheet.grapple or grapple,
        domains=_domains(whole),
        features=[
            *sheet.features,
            *re.findall(r"(?i)(?:favou?red enem|combat style|(?:barred|prohibited) sch)[^;\n)]*", whole),
        ],
        skills=[*sheet.skills, *_skills(skills, lines)],
        feats=[*sheet.feats, *_entries([*_lists(lines, "feats"), *(each[2] for each in both)])],
        gear=list(_gear(lines)),
        spells=list(_spells(lines)),
    )


def _first(wanted: str, text: str) -> str:
    found = re.search(wanted, text, re.IGNORECASE)
    return found[1] if found else ""


def _labelled(text: str, label: str) -> str:
    return _first(rf"\b{label}: ?([^,;\n:]{{1,50}}?)(?=[,;\n]|$| \w+:)", text)


def _race_among_classes(opening: str) -> str:
    """The word before the first class, or after the sex. Any word before it may make it another race."""
    found = re.findall(
        rf"(?im)(?:^|[,:(] ?|male |male (?:old|young|venerable) |level \d\d? )({_RACES}) ([^\n;]*)", opening
    )
    return next((race for race, rest in found if class_named(re.split(r"[\W\d]", rest)[0]) or classes_among(rest)), "")


def _base_attack(text: str) -> tuple[str, str]:
    label = r"\b(?:base at(?:tac)?k(?: bonus)?|bab)"
    if pair := re.search(rf"(?i){label} ?/ ?(?:grapple|grp):? ?([+-]?\d+) ?/ ?([+-]?\d+)?", text):
        return pair[1], pair[2] or ""
    return _first(rf"(?m){_AT_A_LABEL}{label}:? ?\+?(\d+)\b(?! ?[+=])", text), _first(
        rf"(?m){_AT_A_LABEL}(?:grapple|grp):? ?([+-]?\d+)\b(?! ?[+=])", text
    )


def _domains(text: str) -> list[str]:
    listed = without_asides(_first(r"\bdomains?(?::| (?=(?-i:[A-Z])[a-z]+(?:,| and)))([^\n]{1,1000})", text))
    return [word for word in re.findall("[a-z]+", re.split("[.;]", listed.lower())[0])[:5] if word in DOMAINS]


def _lists(lines: list[str], label: str) -> Iterator[str]:
    """What follows each such label: in its line and those that it wraps onto, or one to a line beneath it."""
    heading = pattern(rf"(?:^|(?<=[;.] ))(?:{label})(?! and feats)(?: ?\([^()]*\))?(?::|$| (?=[\w+]))")
    for place, line in enumerate(lines):
        for found in list(heading.finditer(line))[:3]:
            if found.start() and not (found[0][0].isupper() or found[0].endswith(":")):
                continue
            text = line[found.end() :].strip()
            beneath = not text
            for following in lines[place + 1 : place + 100]:
                is_a_skill = beneath and _SKILL.fullmatch(following) and "skills" in label
                if (text and not following) or (
                    _HEADING.match(following) and not (is_a_skill or _is_a_feat(following))
                ):
                    break
                is_open = text.endswith(",") or text.count("(") > text.count(")") or following[:1] in "(+-"
                if not (beneath or is_open or (len(line) > 30 and not text.endswith(".") and "," in following)):
                    break
                text += f", {following}" if beneath else f" {following}"
            end = _NEXT_LABEL.search(asides_blanked(text))
            yield text[: end.start() if end else None].strip(" ,")


def _is_a_feat(line: str) -> bool:
    """Weapon Focus: longsword is no heading."""
    return line.partition(":")[0].title() in feats.listed()


def _entries(lists: Iterable[str]) -> list[str]:
    found = (each for text in lists for each in re.split(r"(?:;|,(?![0-9]{3}))(?![^()]*\))", text[:4_000]))
    return [each for each in (each.strip(" .").removeprefix("and ") for each in found) if each]


def _gear(lines: list[str]) -> Iterator[GearRow]:
    """Some names have a comma in them: longbow, composite."""
    listed = _entries(_IN_A_SPELLBOOK.sub("", each) for each in _lists(lines, _GEAR))[: limits.ITEMS + 1]
    while listed:
        name = listed.pop(0)
        if listed and _SECOND_HALF.fullmatch(without_asides(listed[0]).strip()):
            name += f", {listed.pop(0)}"
        yield GearRow(name)


def _skills(lists: list[str], lines: list[str]) -> Iterator[SkillRow]:
    """From a list, or from a line that holds one skill and nothing else."""
    alone = [each for each in lines if (found := _SKILL.fullmatch(each[:150])) and parts.skill(found[1])]
    as_ranks = [f"{each} ranks" for each in _entries(_lists(lines, "(?:skill )?ranks"))]
    for entry in dict.fromkeys([*_entries(lists), *alone, *as_ranks]):
        if turned := _BONUS_FIRST.fullmatch(entry):
            yield SkillRow(turned[2], turned[1])
        if worked := _WORKED_OUT.fullmatch(entry[:150]):
            yield SkillRow(worked[1], worked[2])
        if not (found := _SKILL.fullmatch(entry[:150])) or re.search(
            r"(?i)vision|sense$|sight|scent|telepathy", found[1]
        ):
            continue
        name, figure, is_ranks, aside = found[1], found[2], found[3], found[4] or ""
        if re.fullmatch(r"[+-]\d+", aside) and figure[0].isdigit():
            total, ranks = aside, figure
        elif is_ranks or f"{entry} ranks" in as_ranks:
            total, ranks = "", figure
        else:
            total, ranks = figure, _first(r"(\d+(?:\.5)?) ranks?\b", aside)
        # The totals of Heal and Craft have a reader of their own.
        is_read = (skill := parts.skill(name)) and skill.stat in (Stat.HEAL, Stat.CRAFT)
        if ranks or not (is_read or names.key(name).startswith("craft")):
            yield SkillRow(name, "" if is_read else total, ranks)


def _spells(lines: list[str]) -> Iterator[ListedSpell]:
    caster, prepared, is_open = "", False, False
    for line in lines:
        heading = _SPELL_LIST.match(line) or _SPELL_LIST.fullmatch(" ".join(line.rstrip(":").split()[-3:]))
        if heading and not re.match(r"(?i) per day", line[heading.end() :]):
            caster = class_named(heading[1] or "") or ""
            prepared, is_open = bool(heading[2]) and heading[2].lower() != "known", True
            rest = without_asides(line[heading.end() :]) if heading.string is line else ""
            if rest.startswith(":") and not _SPELL_LEVEL.search(line):
                yield from _spells_among(line[asides_blanked(line).index(":") + 1 :], caster, None, prepared=prepared)
        elif not _SPELL_LEVEL.match(line):
            is_open &= not line
        if is_open:
            yield from spells_of_a_level(line, caster, prepared=prepared)


def spells_of_a_level(line: str, caster: str, *, prepared: bool) -> list[ListedSpell]:
    """As in 2nd (4/day)—silence (DC 15), status (2). One line may hold several levels."""
    marks = list(_SPELL_LEVEL.finditer(line))[:10]
    return [
        spell
        for mark, end in zip(marks, [*(each.start() for each in marks[1:]), None], strict=False)
        for spell in _spells_among(line[mark.end() : end], caster, int(mark[1] or mark[2] or 0), prepared=prepared)
    ]


def _spells_among(text: str, caster: str, level: int | None, *, prepared: bool) -> Iterator[ListedSpell]:
    listed = _entries([text])
    while listed:
        entry = listed.pop(0)
        if listed and names.key(without_asides(listed[0])) in ("lesser", "greater", "mass"):
            entry += f", {listed.pop(0)}"
        mark = re.search(r" ?[(\[]D[)\]]|(?<=[a-z)])D\b", entry)
        count = _first(r"[(\[]x?(\d\d?)[,)\]]", entry) or _first(r" [x×](\d\d?)$", entry)
        name = re.sub(r" [x×]\d+$", "", without_asides(entry.replace(mark[0], "") if mark else entry)).strip(" .")
        if spells.exact(name) or (len(name.split()) <= 5 and ":" not in name):
            yield ListedSpell(name, caster, level, parts.copies(count or "1") * prepared, bool(mark))

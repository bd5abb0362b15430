"""The parts that a text sheet or a stat block labels: race, alignment, base attack, skills, feats, gear and spells."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from bot.core import limits, names
from bot.importers.sheets import parts, tidying
from bot.importers.sheets.transcript import GearRow, SkillRow, Transcript
from bot.importers.statblock.figures import stated_base_attack
from bot.importers.statblock.text import SIZES, asides_blanked, pattern, plain_lines, without_asides
from bot.model.stats import Stat
from bot.parse.class_options import DOMAINS, SPECIALISTS
from bot.parse.levels import class_named, classes_among
from bot.rules.character import gear
from bot.rules.character.record import ListedSpell
from bot.rules.stats import feats, worn
from bot.srd import spells

_AT_A_LABEL = r"(?:^|(?<=[;.,] ))"
_AFTER_A_BOX = r"\b(?:alignment|race|level): \S+ "
_XP = rf"(?m)(?:{_AT_A_LABEL}|{_AFTER_A_BOX})(?:xp|exp|experience)(?: points)?: ?(\d[\d,]*\d|\d)(?![\w.]\w)"
_GEAR = r"(?:combat |other )?gear|possessions|equipment|inventory|(?:magic )?items|armou?r worn|carrying|carried"
_A_LIST_WITH_BARS = pattern(rf"\W*(?:skills|feats|{_GEAR})\W*:\W*\w")
_A_LIST_IN_A_CELL = pattern(rf"\W*(skills|feats|{_GEAR})\W*\|([^|]*[\d,][^|]*)\|?\s*")
_NO_COMMA = re.compile(r"(?<=[+-]\d) (?=[A-Z][a-z]+[^,;+\d]* [+-]\d)|(?<=[+-]\d\d) (?=[A-Z][a-z]+[^,;+\d]* [+-]\d)")
_COLUMN_HEADINGS = pattern(r"(?:(?:cost|price|weight|wt|qty|location)\.? ?)+")
_COST_AND_WEIGHT = pattern(r"(?: [\d,.]{1,9} ?[pgsc]p)? (?:[\d.]{1,6} ?lbs?\.?|-+)$")
_HEADINGS = (
    rf"{_GEAR}|skills|feats|traits|languages|sq|special|spells|tactics|statistics|ecology|offen[cs]e|defen[cs]e|melee|"
    r"ranged|base atk|environment|organi[sz]ation|treasure|racial modifiers|hero lab|notes|attacks?|abilities|domains?"
)
_HEADING = pattern(
    rf"(?:{_HEADINGS})\b|[a-z][a-z /-]{{0,30}}:|[-=]{{3}}|"
    r".*\bspells (?:known|prepared)|(?:str|hp|ac|fort|init|bab|speed) [+-]?\d|aura "
)
_NEXT_LABEL = pattern(rf"[;.] (?:(?:{_HEADINGS})\b|[a-z ]{{2,20}}:)")
_NO_GEAR = pattern(r"^combat gear(?: plus| and|,) |(?<=spellbook) (?:containing|with) .*")
_SECOND_HALF = pattern(
    r"composite|(?:light|heavy)(?: steel| wooden)?|hand|short|bastard|dwarven|silk|hempen|trail|belt|crossbow|lesser|"
    r"greater|wooden|silver|masterwork|hooded|bullseye|tower|hemp|\+\d|"
    r"\d+ ?(?:ft\.?|feet|'|days?)"
)
_ALIGNMENT = r"(?-i:[LNC][GNE]|N)"
_RACES = r"half[ -]?(?:elf|orc)|human|dwarf|elf|gnome|halfling"
_SKILL = pattern(r"([a-z][^:+=\d]*?)[ :=]*([+-]? ?\d{1,3}(?:\.5)?)( ranks?)?(?: ?[(\[](.*)[)\]])?[*†.]*")
_WORKED_OUT = pattern(r"([a-z][^:+=\d]*?)[ :]*([+-]?\d[^=]*=[^=]*\d[^=]*)")  # Hide 5+3=8, or Hide 8 = 5 + 3.
_RANKS_THEN_TOTAL = pattern(r"([a-z][^:+=\d]*?)[ :=]*(\d\d?(?:\.5)?)(?: ranks?)? ?(?:/ ?([+-]\d+)|[(\[]([+-]\d+)[)\]])")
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
    lines = _lines(text)
    whole, opening = "\n".join(lines), "\n".join([each for each in lines if each][:4])
    both = [each.partition("; ") for each in _lists(lines, "skills and feats")]
    skills = [*_lists(lines, "skills|senses"), *(each[0] for each in both)]
    base_attack, grapple = stated_base_attack(whole)
    return replace(
        sheet,
        race=sheet.race or _labelled(whole, "race") or _race_among_classes(opening),
        size=sheet.size or _labelled(whole, "size") or _first(rf"\b({SIZES})(?:-size)? humanoid", opening),
        alignment=sheet.alignment
        or _labelled(whole, "alignment")
        or _first(rf"(?m)(?:^|; )(?-i:AL):? ({_ALIGNMENT})\b", whole.replace(" AL:", "; AL:"))
        or _first(rf"(?m)^({_ALIGNMENT}) (?:{SIZES})\b", whole)
        or _alignment_beside_classes(opening),
        # A stat block's bare XP is what beating them is worth.
        xp=sheet.xp or _first(_XP, whole),
        base_attack=sheet.base_attack or base_attack,
        grapple=sheet.grapple or grapple,
        domains=_domains(whole),
        features=[
            *sheet.features,
            *re.findall(r"(?i)(?:favou?red enem|combat style|(?:barred|prohibited) sch)[^;\n)]*", whole),
            *re.findall(rf"(?i)\b(?:{'|'.join(SPECIALISTS)})(?= ?\d)", opening),
        ],
        skills=[*sheet.skills, *_skills(skills, lines)],
        feats=[*sheet.feats, *_entries([*_lists(lines, "feats"), *(each[2] for each in both)])],
        gear=list(_gear(lines)),
        spells=list(_spells(lines)),
    )


def _lines(text: str) -> list[str]:
    """Without a table's rows, which have their own reader. In any other line a bar parts things as a comma does."""
    kept = []
    for place, row in enumerate(tidying.own_text(text).splitlines()):
        if cells := _A_LIST_IN_A_CELL.fullmatch(row):
            kept.append(f"{cells[1]}: {cells[2]}")
        elif "|" not in row or _A_LIST_WITH_BARS.match(row) or (place == 0 and not row.startswith("|")):
            kept.append(re.sub(r" ?\| ?", ", ", row))
        elif row.count("|") == 1:
            kept.append(row)
    return list(tidying.totals_only([re.sub(r"^[-+] ", "", "".join(plain_lines(row))) for row in kept]))


def _first(wanted: str, text: str) -> str:
    found = re.search(wanted, text, re.IGNORECASE)
    return found[1] if found else ""


def _labelled(text: str, label: str) -> str:
    return _first(rf"\b{label}: ?([^,;\n:]{{1,50}}?)(?=[,;\n]|$| \w+:)", text)


def _race_among_classes(opening: str) -> str:
    """The word before the first class, or after the sex. Any word before it may make it another race."""
    found = re.findall(
        rf"(?im)(?:^|[,:(] ?| - |male |male (?:old|young|venerable) |level \d\d? |\b{_ALIGNMENT} )"
        rf"(?:lightfoot |hill |rock |high )?({_RACES}),? ([^\n;]*)",
        opening,
    )
    return next((race for race, rest in found if class_named(re.split(r"[\W\d]", rest)[0]) or classes_among(rest)), "")


def _alignment_beside_classes(opening: str) -> str:
    """As in Dwarf Fighter 4, LG. A lone N may be an initial, so it counts only between marks."""
    wanted = (
        r"(?<![\w'-])((?-i:[LNC][GE]|[LCT]N)|(?:lawful|chaotic|neutral|true) (?:good|evil|neutral)|"
        r"(?<=[,;] )N(?=[,;]|$))(?![\w'-])"
    )
    described = (line for line in opening.splitlines() if any(map(class_named, re.findall(r"[A-Za-z]{3,}", line))))
    return next(filter(None, (_first(wanted, line) for line in described)), "")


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
            text = "" if _COLUMN_HEADINGS.fullmatch(text) else text
            beneath = not text
            for following in lines[place + 1 : place + 100]:
                is_a_skill = beneath and "skills" in label and (_SKILL.fullmatch(following) or _named_skill(following))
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
    """Weapon Focus: longsword is no heading, and nor is Human: Dodge."""
    return ":" in line and any(each.name in feats.listed() for each in parts.feats_in(line))


def _named_skill(entry: str) -> re.Match[str] | None:
    """The name of one of the SRD's skills, and the figures after it in whatever form."""
    found = re.fullmatch(r"([A-Za-z][^:+=\d]*?)[ :=]*([+-]?\d.*)", entry[:150])
    return found if found and parts.skill(found[1]) else None


def _entries(lists: Iterable[str]) -> list[str]:
    found = (each for text in lists for each in re.split(r"(?:;|,(?![0-9]{3}))(?![^()]*\))", text[:4_000]))
    return [each for each in (each.strip(" .").removeprefix("and ") for each in found) if each]


def _gear(lines: list[str]) -> Iterator[GearRow]:
    """Some names have a comma in them: longbow, composite."""
    listed = _entries(_NO_GEAR.sub("", each) for each in _lists(lines, _GEAR))[: limits.ITEMS + 1]
    armor = (_first(r"^(?:armou?r|shield): ([^,;:(]{1,60})(?:\(.*)?$", line).strip() for line in lines)
    listed += (each for each in armor if worn.armor_named(each) and each.lower() not in "\n".join(listed).lower())
    while listed:
        name = listed.pop(0)
        if listed and _SECOND_HALF.fullmatch(without_asides(listed[0]).strip()):
            name += f", {listed.pop(0)}"
        yield from map(GearRow, gear.apart(_COST_AND_WEIGHT.sub("", name[:300])))


def _skills(lists: list[str], lines: list[str]) -> Iterator[SkillRow]:
    """From a list, or from a line that holds one skill and nothing else."""
    alone = [each for each in lines if (found := _SKILL.fullmatch(each[:150])) and parts.skill(found[1])]
    as_ranks = [f"{each} ranks" for each in _entries(_lists(lines, "(?:skill )?ranks"))]
    for entry in dict.fromkeys([*_entries(_NO_COMMA.sub(", ", each) for each in lists), *alone, *as_ranks]):
        if not (row := _skill_row(entry[:150], is_ranks=f"{entry} ranks" in as_ranks)):
            continue
        # The totals of Heal and Craft are read by `belongings.skills`.
        skill = parts.skill(row.name)
        if (skill and skill.stat is Stat.HEAL) or names.key(row.name).startswith("craft"):
            yield from [row._replace(total="")] * bool(skill and row.ranks)
        else:
            yield row


def _skill_row(entry: str, *, is_ranks: bool) -> SkillRow | None:
    if turned := _BONUS_FIRST.fullmatch(entry):
        return SkillRow(turned[2], turned[1])
    if both := _RANKS_THEN_TOTAL.fullmatch(entry):
        return SkillRow(both[1], both[3] or both[4], both[2])
    if found := _SKILL.fullmatch(entry):
        name, figure, aside = found[1], found[2], found[4] or ""
        if re.search(r"(?i)vision|sense$|sight|scent|telepathy", name):
            return None
        if is_ranks or found[3]:
            return SkillRow(name, "", figure)
        return SkillRow(name, figure, _first(r"(\d+(?:\.5)?) ranks?\b", aside))
    # Whatever else follows a skill's name is handed on, to be read as a sum or named as unclear.
    found = _WORKED_OUT.fullmatch(entry) or _named_skill(entry)
    return SkillRow(found[1], found[2]) if found else None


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
        if spells.exact(name) or (len(name.split()) <= 5 and ":" not in name and not re.match(r"(?i)all\b", name)):
            yield ListedSpell(name, caster, level, parts.copies(count or "1") * prepared, bool(mark))

"""What a text sheet and a stat block write alike: race, alignment, base attack, skills, feats, gear and spells."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.core import limits
from bot.importers.sheets import lists, parts, text_skills, text_spells
from bot.importers.sheets.lists import first
from bot.importers.sheets.transcript import GearRow, Transcript
from bot.importers.statblock.figures import stated_base_attack
from bot.importers.statblock.text import SIZES, asides_blanked, pattern, without_asides
from bot.parse.class_options import DOMAINS, SPECIALISTS
from bot.parse.levels import class_named, classes_among
from bot.rules.character import gear
from bot.rules.stats import feats, worn
from bot.srd import prices

# It needs its colon, since a stat block's bare XP is what beating them is worth.
_XP = (
    r"(?m)(?:^|(?<=[;.,] )|\b(?:alignment|race|level): \S+ )"
    r"(?:xp|exp|experience)(?: points)?: ?(\d+(?:[,.' ]\d{3})*)(?![\w.]\w)"
)
_ALIGNMENT = r"(?-i:[LNC][GNE]|N)"
# A lone N may be an initial, so it counts only between marks.
_ALIGNMENT_IN_A_TITLE = (
    r"(?<![\w'-])((?-i:[LNC][GE]|[LCT]N)|(?:lawful|chaotic|neutral|true) (?:good|evil|neutral)|(?<=[,;] )N(?=[,;]|$))"
    r"(?![\w'-])"
)
# Any other word before it may make it another race, as in wood elf.
_RACE_THEN_MORE = pattern(
    rf"(?m)(?:^|[,:(] ?| - |male (?:old |young |venerable )?|level (?:\d\d? )?|\b{_ALIGNMENT} )"
    r"(?:lightfoot |hill |rock |high )?(half[ -]?(?:elf|orc)|human|dwarf|dwarven|elf|elven|gnome|halfling),? ([^\n;]*)"
)
_CLASS_OPTION = pattern(r"(?:favou?red enem|combat style|(?:barred|prohibited) sch)[^;\n)]*")
_SPECIALIST = pattern(rf"\b(?:{'|'.join(SPECIALISTS)})(?= ?\d)")
_NO_GEAR = pattern(r"^combat gear(?: plus| and|,) |(?<=spellbook) (?:containing|with) .*")
_COST_AND_WEIGHT = pattern(r"(?: [\d,.]{1,9} ?[pgsc]p)? (?:[\d.]{1,6} ?lbs?\.?|-+)$")
# What follows the comma in names such as "longbow, composite".
_SECOND_HALF = pattern(
    r"composite|(?:light|heavy)(?: steel| wooden)?|hand|short|bastard|dwarven|silk|hemp(?:en)?|trail|belt|crossbow|"
    r"lesser|greater|wooden|silver|masterwork|hooded|bullseye|tower|\+\d|\d+ ?(?:ft\.?|feet|'|days?)"
)


def added_to(sheet: Transcript, text: str) -> Transcript:
    """What the sheet has already, from a table, comes first."""
    lines = lists.lines_of(text)
    whole, opening = "\n".join(lines), "\n".join([each for each in lines if each][:4])
    skills_then_feats = [each.partition("; ") for each in lists.headed(lines, "skills and feats")]
    feat_lists = [*lists.headed(lines, "feats", _is_a_feat), *(each[2] for each in skills_then_feats)]
    base_attack, grapple = stated_base_attack(whole)
    return replace(
        sheet,
        race=sheet.race or _labelled(whole, "race") or _race_before_a_class(opening),
        size=sheet.size or _labelled(whole, "size") or first(rf"\b({SIZES})(?:-size)? humanoid", opening),
        alignment=sheet.alignment or _alignment(whole, opening),
        xp=sheet.xp or first(_XP, whole) or first(r"(?m)[,;] (\d[\d,]*) xp$", opening),
        base_attack=sheet.base_attack or base_attack,
        grapple=sheet.grapple or grapple,
        domains=_domains(whole) or _domains_among(first(r"\bcleric \d\d? \(([^()]*)\)", opening)),
        features=[*sheet.features, *_CLASS_OPTION.findall(whole), *_SPECIALIST.findall(opening)],
        skills=[*sheet.skills, *text_skills.read(lines, (each[0] for each in skills_then_feats))],
        feats=[*sheet.feats, *lists.entries(feat_lists)],
        gear=list(_gear(lines)),
        spells=list(text_spells.read(lines)),
    )


def _labelled(text: str, label: str) -> str:
    return first(rf"\b{label}: ?([^,;\n:]{{1,50}}?)(?=[,;\n]|$| \w+:)", text)


def _race_before_a_class(opening: str) -> str:
    found = _RACE_THEN_MORE.findall(opening)
    return next((race for race, rest in found if class_named(re.split(r"[\W\d]", rest)[0]) or classes_among(rest)), "")


def _alignment(whole: str, opening: str) -> str:
    """By its label, before a stat block's size, or in the title: beside the classes or on a line of its own."""
    titles = (
        line
        for line in opening.splitlines()
        if re.fullmatch(_ALIGNMENT_IN_A_TITLE, line, re.IGNORECASE) or any(map(class_named, re.split(r"[\W\d]", line)))
    )
    return (
        _labelled(asides_blanked(whole), "alignment")
        or first(r"(?m)^alignment (?!channel)([a-z ]{1,40})(?:\(.*)?$", whole)
        or first(rf"(?m)(?:^|; | (?=AL:))(?-i:AL):? ({_ALIGNMENT})\b", whole)
        or first(rf"(?<!\S)({_ALIGNMENT}) (?:{SIZES})\b", whole)
        or first(f"(?m){_ALIGNMENT_IN_A_TITLE}", "\n".join(titles))
    )


def _domains(text: str) -> list[str]:
    listed = without_asides(first(r"\bdomains?(?::| (?=(?-i:[A-Z])[a-z]+(?:,| and)))([^\n]{1,1000})", text))
    return _domains_among(re.split("[.;]", listed)[0])


def _domains_among(text: str) -> list[str]:
    return [word for word in re.findall("[a-z]+", text.lower())[:5] if word in DOMAINS]


def _is_a_feat(line: str) -> bool:
    """Weapon Focus: longsword is no heading, and nor is Human: Dodge."""
    return ":" in line and any(each.name in feats.listed() for each in parts.feats_in(line))


def _is_an_item(line: str) -> bool:
    """As in "Chainmail: AC +5", whose name would otherwise be taken for the next heading."""
    name, colon, _ = line.partition(":")
    is_a_label = name.lower() in ("armor", "armour", "shield", "gold")
    return bool(colon and not is_a_label and (worn.armor_named(name) or prices.listed(name)))


def _gear(lines: list[str]) -> Iterator[GearRow]:
    lines = [line.partition(":")[0] if _is_an_item(line[:100]) else line for line in lines]
    listed = lists.entries(_NO_GEAR.sub("", each) for each in lists.headed(lines, lists.GEAR))[: limits.ITEMS + 1]
    for armor in re.findall(r"(?im)^(?:armou?r|shield): ([^,;:(\n]{1,60}?)(?: ?\(.*)?$", "\n".join(lines))[:2]:
        if worn.armor_named(armor) and armor.lower() not in "".join(listed).lower():
            listed.append(armor)
    for sort, spells in re.findall(r"(?im)^(potion|scroll|wand)s: (.{1,1000})", "\n".join(lines))[:3]:
        named = (each if sort.lower() in each.lower() else f"{sort} of {each}" for each in lists.entries([spells]))
        listed += (each for each in named if not each.lower().endswith(" of none"))
    while listed:
        name = listed.pop(0)
        if listed and _SECOND_HALF.fullmatch(without_asides(listed[0])):
            name += f", {listed.pop(0)}"
        yield from map(GearRow, gear.apart(_COST_AND_WEIGHT.sub("", name[:300])))

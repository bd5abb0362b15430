"""What a text seems to state and no reader took, so that the card never calls it missing from the file."""

from collections.abc import Iterator

from bot.core import names
from bot.importers.statblock.labels import LABEL, LABELS
from bot.importers.statblock.text import asides_blanked, pattern
from bot.model.stats import ABILITIES
from bot.parse.levels import HIT_DIE
from bot.rules.character.record import Entry, Record, Skip

# A box for it, or a second line such as Tiefling Warlock 4.
_ANOTHER_CLASS = rf"(?<!r )\bclass:|\A.*\n(?!{LABEL}|age|speed)(?:[a-z-]+ ){{1,4}}\d\d?(?: \(.*\))?$"
_TOUCH = r"(?<![+-]\d )(?<![+-]\d\d )(?<!ranged )(?<!melee )touch(?! attack| of)|tch"  # Not an attack's.
_THREE_ACS = r"\bac:? \d+ ?[(/]\d+[/,]"
_SAVES = "saves|saving throws|f/r/w"


def _by_a_figure(words: str) -> str:
    return rf"(?<![a-z])(?:{words})(?![a-z])[^\d.]{{0,30}}\.*\s?[+-]?\d|\d[^a-z\n]{{0,3}}(?:{words})(?![a-z])"


def _as_a_score(words: str) -> str:
    """Neither the +2 Dex of a sum nor a cloak of Charisma +2 is a score."""
    by_itself = r"(?<![a-z])(?<!of )(?<!giant )(?<![+-]\d )(?<![+-] \d )"
    label_first = rf"{by_itself}(?:{words})(?![a-z])[^\d.]{{0,30}}\.*\s?[+-]?\d"
    return rf"{label_first}|(?<![\d+-])(?<![+-] )\d+[^a-z\n]{{0,3}}(?:{words})(?![a-z])"


_SIGNS = {
    (Entry.LEVELS, "Levels"): _by_a_figure(f"levels?|lvl?|hd|hit dice|{'|'.join(HIT_DIE)}") + f"|{_ANOTHER_CLASS}",
    (Entry.MAX_HP, "Hit points"): _by_a_figure(f"{LABELS['hp']}|hits|wounds|vitality"),
    (Entry.FORT, "Fortitude"): _by_a_figure(f"{LABELS['Fort']}|{_SAVES}"),
    (Entry.REF, "Reflex"): _by_a_figure(f"{LABELS['Ref']}|{_SAVES}"),
    (Entry.WILL, "Will"): _by_a_figure(f"{LABELS['Will']}|wil|{_SAVES}"),
    (Entry.INIT, "Initiative"): _by_a_figure(f"{LABELS['Init']}|ini"),
    (Entry.AC, "AC"): _by_a_figure(f"{LABELS['AC']}|armou?r:|defen[cs]e:"),
    (Entry.AC, "Touch AC"): f"{_by_a_figure(_TOUCH)}|{_THREE_ACS}",
    (Entry.AC, "Flat-footed AC"): f"{_by_a_figure(LABELS['flat-footed'])}|{_THREE_ACS}",
    (Entry.DEFENSES, "Defenses"): (
        r"\b(?:dr|sr|damage reduction|spell resistance|fast healing|regeneration)\W{1,3}[1-9]|"
        r"\b(?:evasion|uncanny dodge|die ?hard|immun(?:e|ity|ities))\b|"
        r"\bresist\w*\W+(?:to )?(?:acid|cold|elec|fire|sonic)|\b(?:acid|cold|electricity|fire|sonic) resistance"
    ),
    (Entry.HEAL, "Heal"): r"\bheal\b(?: ?\(wis\))?[^a-z\d,\n]{0,9}\d|\+\d+ heal\b",
    (Entry.CRAFT, "Craft"): r"\bcraft\b[^\d,;\n]{0,45}\d",
    (Entry.GOLD, "Gold"): _by_a_figure("[pg]p|gold|money|wealth|coins?") + r"|\d ?[sc]p\b",
    (Entry.WEAPONS, "Attacks"): r"[+-] ?\d[^;\n]{0,40}\dd\d|\dd\d[^;\n]{0,30}to hit|^(?:weapons?|attacks?):.*",
    (Entry.SKILLS, "Skills"): r"^skills:?\s[a-z].{0,80}?[a-z)]:? [+-]?\d",
    (Entry.FEATS, "Feats"): r"^feats:? (?!none|-)[a-z]",
} | {(Entry.ABILITIES, each.title()): _as_a_score(LABELS[each.title()]) for each in ABILITIES}
_ROUND_BRACKETS = str.maketrans("[]", "()")
_UNLABELLED_SCORES = pattern(r"\b\d\d?(?:[ ,/]+\d\d?){5}\b")


def unread(record: Record, lines: list[str]) -> Iterator[Skip]:
    text = "\n".join(lines)
    named = {each.entry for each in record.skipped}
    places: dict[tuple[Entry, str], list[str]] = {}
    for (entry, what), sign in _SIGNS.items():
        if entry in named or _has(record, entry, what):
            continue
        if entry is Entry.ABILITIES:
            found = pattern(sign).search(asides_blanked(text.translate(_ROUND_BRACKETS)))
            found = found or _UNLABELLED_SCORES.search(text)
        else:
            found = pattern(f"(?m){sign}").search(text)
        if found:
            start = max(text.rfind("\n", 0, found.start()) + 1, text.rfind(" ", 0, max(0, found.start() - 15)) + 1)
            end = text.find("\n", found.end())
            places.setdefault((entry, text[start : end if end > 0 else None]), []).append(what)
    for (entry, place), whats in places.items():
        yield Skip(entry, ", ".join(whats), f"I could not read {names.quoted(place)}")


def _has(record: Record, entry: Entry, what: str) -> bool:
    if entry is Entry.ABILITIES:
        return what.lower() in dict(record.abilities)
    if entry is Entry.AC and what != "AC":
        return not record.ac or (record.ac.touch if what == "Touch AC" else record.ac.flat_footed) is not None
    if entry is Entry.SKILLS and (record.gives(Entry.HEAL) or record.gives(Entry.CRAFT)):
        return True
    return record.gives(entry)

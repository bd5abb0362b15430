"""What follows the attack bonus: damage, critical figures, riders and remarks."""

import re

from bot.core import kinds, limits, names
from bot.core.armory import table
from bot.core.armory.properties import any_of
from bot.core.value import replace
from bot.model.stats import SAVES
from bot.model.weapon import DamageDice, SaveForHalf
from bot.parse.attacks import parts
from bot.parse.attacks.stated import Stated
from bot.parse.attacks.text import DICE, FLAGS, Unreadable, masked, split_outside_brackets, within
from bot.parse.kind_words import spellings_of

_CRIT = r"(?:\bcrit(?:ical)?:? ?)?"
_THREAT = re.compile(
    rf"(?:/ ?)?{_CRIT}(?<![\w+-])(\d\d?) ?- ?20(?![\dd])|(?:/ ?|\bcrit(?:ical)?:? ?)(20)(?![\dd-])"
    r"|(?!^)(?<![\w+-])(?<![+-] )(?<!dc )(20)(?= ?/ ?x|x)",
    FLAGS,
)
# 1d8+3x2 is left alone: it may as well mean doubled damage.
_MULTIPLIER = re.compile(rf"(?:/ ?)?{_CRIT}(?<!\w)x ?(\d\d?)\b|/ ?(\d\d?)x\b", FLAGS)
# The word after its figures, or the threat range in brackets before the multiplier: x3 crit, (19-20)x2.
_CRIT_AFTER = re.compile(r"(?<=x\d|20) crit(?:ical)?s?(?=$|[,;)])", FLAGS)
_BRACKETED_THREAT = re.compile(r"\((1\d ?- ?20|20)\) ?(?=x ?\d)", FLAGS)
_SAVE = re.compile(
    r"\b(?:(fort|ref|will)(?:itude|lex)?\.? (?:save )?(?:dc ?)?(\d{1,3})"
    r"|dc ?(\d{1,3}) (fort|ref|will)(?:itude|lex)?\.?(?: save)?),? (?:for )?half\b",
    FLAGS,
)
_FORM = "|".join(parts.FORM_WORDS)
_BETWEEN_FORMS = re.compile(rf"\b({_FORM})(?: and | or |, | ?[/&] ?)(?=(?:{_FORM})\b)", FLAGS)
_JOINT = re.compile(rf"(?<!\S)(?:plus|and)(?!\S)|[,;&]|\+(?= ?{DICE})|(?<=[a-z] )\+", FLAGS)
_DRAINED_LEVELS = re.compile(r"\benergy drain \((\d{1,2}|\dd\d)(?: negative)?(?: levels?)?(?:, dc ?\d{1,3})?\)", FLAGS)
_SUMMED_BONUS = re.compile(rf"({DICE}) ?\+ ?(\d{{1,4}}) ?\+ ?(\d{{1,4}})(?=$| ?[,+]| plus )", FLAGS)
_FEET = r"\d{1,2}0 ?(?:ft\b\.?|feet|')"
_RANGE_INCREMENT = re.compile(
    rf"(?:[,;] ?| ?/ ?| (?=range))(?:range(?: inc\w*\.?)?:? ?)?{_FEET}(?=$|[,;)])|(?<=[\dbps]) {_FEET}$", FLAGS
)
_AMMUNITION = re.compile(r"[,;] ?\d{1,3} (?:arrows|bolts|bullets)(?=$|[,;)])", FLAGS)
_NO_DAMAGE = ("0", "-", "none", "no damage")
_QUALITIES = spellings_of(*kinds.QUALITIES)
# After "plus" these name something more that the hit does: "plus holy", "plus splash".
_ALSO_RIDERS = {*spellings_of(*kinds.FORMS, *kinds.ALIGNMENTS, "area")} - {*kinds.FORMS, *kinds.QUALITIES, "blunt"}
_REMARK = any_of([*_QUALITIES, "thrown", "two handed", "one handed", "nonlethal", "non lethal", "subdual", "lethal"])
# Dice that only sometimes apply, or not to the target's hit points there and then.
_CONDITIONAL = any_of(
    [
        *("on", "vs", "versus", "against", "if", "when", "per", "bleed", "burn", "vicious", "vile", "bane"),
        *("holy", "unholy", "axiomatic", "anarchic", "nonlethal", "subdual", "skirmish"),
    ]
)
_LABEL = re.compile(r"(?:strikes \d{1,2}d\d{1,2} times|[a-z][a-z'’ -]+(?:dc ?\d{1,3})?(?:\(_*\))?)", FLAGS)


def read_effects(text: str, stated: Stated) -> None:
    text = _RANGE_INCREMENT.sub("", _AMMUNITION.sub("", text.lower()))
    text = _BRACKETED_THREAT.sub(r"\1/", _CRIT_AFTER.sub("", text))
    text = _DRAINED_LEVELS.sub(r"\1 negative levels", _unwrapped(text))
    text = _BETWEEN_FORMS.sub(r"\1 ", text)
    text, save = _taken(_SAVE, text, "save")
    if save:
        stat = next(stat for stat in SAVES if stat in save)
        stated.save = SaveForHalf(stat, int(next(filter(str.isdigit, save))))
    text, threat = _taken(_THREAT, text, "threat range")
    if threat:
        stated.threat = within(int(threat[0]), 2, 20, "a threat range")
    bare_multiplier = not threat and re.search(r"(?<!crit)(?<!critical)(?<![/:]) x ?\d", masked(text))
    if bare_multiplier and table.arm_named(stated.name).natural:
        raise Unreadable("its × may be a count or a multiplier. Write “2 claws”, or 1d6/x3")
    text, multiplier = _taken(_MULTIPLIER, text, "multiplier")
    if multiplier:
        stated.multiplier = within(int(multiplier[0]), 2, 10, "a multiplier")
    text = _SUMMED_BONUS.sub(lambda found: f"{found[1]}+{int(found[2]) + int(found[3])}", text)
    for joint, term in split_outside_brackets(_JOINT, text):
        if term:
            read_term(term, stated, added=joint not in ("", ",", ";"))
        elif joint in ("plus", "+"):
            raise Unreadable(f"nothing follows “{joint}”")
    if stated.save and stated.bonuses and (stated.riders or len(stated.parts) > 1):
        raise Unreadable("it is not clear what the save halves")


def _unwrapped(text: str) -> str:
    """Opens the damage's brackets, and any straight after them. A rider keeps its own: "poison (DC 14)"."""
    opened = []
    while (text := text.lstrip(", ")).startswith("("):
        end = masked(text).index(")")
        opened.append(text[1:end].strip())
        text = text[end + 1 :]
    if opened and text and not re.match(r"plus |and |[+/\d]|x ?\d|crit", text) and _remarks_only(text) is None:
        raise Unreadable(f"{names.quoted(text)} follows its damage")
    if opened and re.match(r"\d", text) and not (_THREAT.match(text) or re.match(DICE, text)):
        raise Unreadable(f"{names.quoted(text)} follows its damage")
    # Brackets that hold only critical figures, as in "1d8+3 (19-20/x2)".
    return re.sub(r"\(((?:crit\w{0,4} )?(?:\d\d-20|x\d)[/ x\d]{0,6})\)", r", \1", ", ".join([*opened, text]))


def _remarks_only(text: str) -> str | None:
    """The forms named, if the text is nothing but forms and remarks."""
    kind = parts.kind_named(" ".join(_REMARK.sub(" ", text).replace(",", " ").split()))
    return kind if kind == "" or kinds.forms_of(kind or "") else None


def _taken(pattern: re.Pattern[str], text: str, what: str) -> tuple[str, list[str]]:
    """The text without the pattern's one match, and that match's groups."""
    found = list(pattern.finditer(masked(text)))
    if not found:
        return text, []
    if len(found) > 1:
        raise Unreadable(f"it has more than one {what}")
    return f"{text[: found[0].start()]}, {text[found[0].end() :]}", [group for group in found[0].groups() if group]


def read_term(term: str, stated: Stated, *, added: bool) -> None:
    """One thing that a hit does. It is `added` if it follows "plus" or "and"."""
    term = re.sub(r"^(?:damage|dmg):? ?(?=d?\d)", "", term)
    if term in _NO_DAMAGE and not stated.parts:
        stated.harmless = True
    elif term == "touch":
        stated.touch = True
    elif opening := parts.amount(term):
        _read_damage(term, *opening, stated, added=added)
    elif added and term in _ALSO_RIDERS:
        _add_rider(term, stated)
    elif (forms := _remarks_only(term)) is not None:
        _read_remarks(term, stated)
        if forms and (not stated.parts or stated.parts[0].kind):
            raise Unreadable(f"it is not clear what is {forms}")
        if forms:
            stated.parts[0] = replace(stated.parts[0], kind=forms)
    elif not added and stated.parts and parts.kind_named(term):
        raise Unreadable(f"{names.quoted(term)} must stand straight after its dice")
    elif _LABEL.fullmatch(masked(term)) and not re.search(r"\b(?:or|melee|ranged|crit|half)\b", masked(term)):
        _add_rider(term, stated)
    else:
        raise Unreadable(f"{names.quoted(term)} is not damage, a critical figure or a rider")


def _read_damage(term: str, part: DamageDice, words: str, stated: Stated, *, added: bool) -> None:
    first = not (stated.parts or stated.harmless or added)
    if first:
        _read_remarks(words, stated)
        words = " ".join(_REMARK.sub(" ", words).split())
    kind = parts.kind_named(words)
    if kind is None and not first and _CONDITIONAL.search(words) and re.fullmatch(r"[a-z .-]+", words):
        _add_rider(term, stated)
    elif kind is None:
        raise Unreadable(f"{names.quoted(words)} is not a kind of damage")
    elif not (first or kind or (added and part.count)):
        raise Unreadable(f"it is not clear what {names.quoted(term)} is")
    elif part == DamageDice():
        raise Unreadable(f"{names.quoted(term)} does nothing")
    else:
        stated.parts.append(replace(part, kind=kind))


def _read_remarks(text: str, stated: Stated) -> None:
    for found in _REMARK.findall(text):
        match remark := found.replace("-", " "):
            case "thrown":
                stated.thrown = True
            case "two handed" | "one handed":
                stated.two_handed = remark == "two handed"
            case "nonlethal" | "non lethal" | "subdual" | "lethal":
                stated.nonlethal = remark != "lethal"
            case _:
                stated.qualities.append(_QUALITIES[remark])


def _add_rider(term: str, stated: Stated) -> None:
    if len(term) > limits.LABEL_LENGTH:
        raise Unreadable(f"{names.quoted(term)} has more than {limits.LABEL_LENGTH} characters")
    stated.riders.append(re.sub(r"\bdc(?= ?\d)", "DC", term))

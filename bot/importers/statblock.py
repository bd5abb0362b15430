"""A pasted stat block, in the 3.5 SRD layout or the two later ones. A figure is read or named, never guessed."""

import re
from string import capwords

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.importers.npc import POOL, npc_sheet, within
from bot.model.character import Character
from bot.model.defenses import Defenses, Reduction
from bot.parse.levels import HIT_DIE

_RACIAL_DIE = {"dragon": 12, "undead": 12, "construct": 10, "magical beast": 10, "ooze": 10, "fey": 6}
_TYPES = (
    "aberration|animal|construct|dragon|elemental|fey|giant|monstrous humanoid|humanoid|magical beast|ooze|"
    "outsider|plant|undead|vermin"
)
_SIZES = r"fine|diminutive|tiny|small|medium(?:-sized?)?|large|huge|gargantuan|colossal\+?"
_HP = r"\d{1,3}(?:,\d{3})+|\d+"
_SIGNED = r"([+-]? ?\d+)(?![\d.]\d)"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


def _label(word: str) -> str:
    """A label, even where a lost line break has glued it to the word before."""
    return rf"(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))(?:{word})"


_TYPE_LINE = _pattern(rf"(?:{_SIZES}) ({_TYPES})(?-i:(?![a-z]))")
_DICE_THEN_HP = _pattern(rf"(?<!\d)(?P<dice>(?:\d+/)?\d+ ?d\d[^()]{{0,80}}?) ?\((?P<hp>{_HP}) ?hp\)")
_HP_THEN_DICE = _pattern(rf"{_label('hp')}:? ?(?P<hp>{_HP})(?: each)? ?\((?P<dice>[^()]{{1,100}})\)")
_HIT_DICE_LABEL = _pattern(_label("hit dice|hd") + r":? ?(?=\d)")
_FORT = _pattern(_label("fortitude|fort") + r":? ?([+-] ?\d+|\d+(?=[,;]? ?ref))")
_INIT = _pattern(_label("initiative|init") + r":? ?" + _SIGNED)
_QUALITIES = "adamantine|bludgeoning|chaotic|cold iron|epic|evil|good|lawful|magic|piercing|silver|slashing"
_DR_LABEL = _label("damage reduction|dr") + r"(?![a-z])"
_DR = _pattern(
    _DR_LABEL + rf":? ?(?:(\d+)(?: ?/ ?((?:{_QUALITIES})(?: (?:and|or) (?:{_QUALITIES})){{0,5}}|-|\+?\w+|))?)?"
)
_BRACKETED_DR = _pattern(rf"({_DR_LABEL}:?) ?\((\d[^()]*)\)")
_SPECIAL_QUALITIES = _pattern(_label("special qualities") + rf"(.*?)(?:{_label('saves')}|$)")
_OFFENCE = _pattern(_label(r"offen[cs]e|speed:? ?\d|spd:? ?\d|(?-i:Melee|Ranged|Spells?|Str) "))
_SAVES_LINE = _pattern(_FORT.pattern + r"\W{0,4}ref")
_CLASS_LEVEL = _pattern(rf"(?<![a-z])({'|'.join(HIT_DIE)}) (\d{{1,3}})(?!\d)")
_SECOND_SET = _pattern(_label("base statistics|when not raging"))
# What follows these is a second set of numbers, or prose that may quote some.
_END_OF_FIGURES = _pattern(
    f"{_SECOND_SET.pattern}|{_label('(?-i:TACTICS|Tactics|SPECIAL ABILITIES)|challenge rating')}"
)
_END_OF_NAME = _pattern(rf"(?:\(?{_label('cr')} ?\d|size/type|xp \d|hit dice|{_label('initiative|init')}(?![a-z]))")
_ALIGNMENT = re.compile(r"\s(?:[LNC][GNE]|N)$")


def creature(block: str, name: str = "") -> Character:
    unhyphenated = re.sub(r"(?<=[a-z])-[ \r]*\n *(?=[a-z])", "", block)
    lines = [line for line in map(_plain, unhyphenated.splitlines()) if line]
    text = " ".join(lines)
    figures = _figures(text)
    _refuse_several(text, figures)

    hit_points = _DICE_THEN_HP.search(figures) or _HP_THEN_DICE.search(figures)
    stated = _without_asides(figures)
    fort, init, kind = _SAVES_LINE.search(stated) or _FORT.search(stated), _INIT.search(stated), _kind(figures)
    name = name.strip() or _name(lines)
    if not (hit_points and fort and init and kind and name):
        wanted = {
            "a name": name,
            "the size and type (Large giant)": kind,
            "hit points with their hit dice": hit_points,
            "the initiative": init,
            "the Fortitude save": fort,
        }
        missing = names.listed(what for what, found in wanted.items() if not found)
        raise Refusal(f"I cannot find {missing} in that stat block. Paste all of it, or use /character create.")

    classes = _CLASS_LEVEL.findall(_without_asides(figures[: hit_points.start()]))
    sheet = npc_sheet(
        name.replace(",", ""),
        kind,
        _with_sizes(hit_points["dice"], kind, {name.lower(): int(level) for name, level in classes}),
        within("hit points", hit_points["hp"], 1, limits.HIT_POINTS),
        within("Fortitude", fort[1], -limits.BONUS, limits.BONUS),
        within("initiative", init[1], -limits.BONUS, limits.BONUS),
    )
    amount, words = _damage_reduction(figures, hit_points)
    bypass = tuple(tuple(each.split(" and ")) for each in words.split(" or ") if each.strip("-"))
    return replace(sheet, defenses=Defenses(reductions=(Reduction(amount, bypass),) * bool(amount)))


def _plain(line: str) -> str:
    """Tabs, table rules, links and emphasis from a web page or a wiki all become plain text."""
    line = line.translate(names.DASHES).replace("½", "1/2").replace("¼", "1/4")
    line = re.sub(r"\[([^][]*)]\([^()]*\)", r"\1", line)
    return names.tidy(re.sub(r"[|#]", " ", re.sub(r"[*_]", "", line)))


def _without_asides(text: str) -> str:
    return " ".join(re.sub(r"\([^()]*\)", " ", text).split())


def _figures(text: str) -> str:
    numbers = _DICE_THEN_HP.search(text) or _HP_THEN_DICE.search(text)
    end = _END_OF_FIGURES.search(text, numbers.end() if numbers else 0)
    return text[: end.start()] if end else text


def _damage_reduction(figures: str, hit_points: re.Match[str]) -> tuple[int, str]:
    """Only from where the layout lists defences, since spells and attacks quote others' DR."""
    defences = figures[hit_points.end() :]
    if hit_points.re is _HP_THEN_DICE:
        defences = _OFFENCE.split(defences, maxsplit=1)[0]
    elif qualities := _SPECIAL_QUALITIES.search(defences):
        defences = qualities[1]
    mentions = _DR.findall(_without_asides(_BRACKETED_DR.sub(r"\1 \2", defences)))
    for amount, bypass in mentions:
        if amount:
            return within("damage reduction", amount, 0, limits.BONUS), bypass.lower()[:100]
    if mentions:
        raise Refusal("I cannot read that block's damage reduction. Write it like DR 5/magic.")
    return 0, ""


def _refuse_several(text: str, figures: str) -> None:
    first_set = _SECOND_SET.split(text, maxsplit=1)[0]
    hit_points = len(_DICE_THEN_HP.findall(first_set)) + len(_HP_THEN_DICE.findall(first_set))
    sets = max(hit_points, len(_SAVES_LINE.findall(_without_asides(figures))))
    if sets > 1:
        raise Refusal(f"That holds {sets} creatures, side by side or one after another. Paste one at a time.")


def _kind(figures: str) -> str:
    """The last size and type before the numbers begin, since a name such as Large Animal Spirit may come first."""
    numbers = _HIT_DICE_LABEL.search(figures) or _HP_THEN_DICE.search(figures)
    heading = _without_asides(figures[: numbers.start()] if numbers else figures)
    kinds = _TYPE_LINE.findall(heading) or _TYPE_LINE.findall(figures)[:1]
    return str(kinds[-1]).lower() if kinds else ""


def _name(lines: list[str]) -> str:
    if not lines:
        return ""
    name = _END_OF_NAME.split(lines[0], maxsplit=1)[0]
    if types := list(_TYPE_LINE.finditer(re.sub(r"\([^()]*\)", lambda match: " " * len(match[0]), name))):
        starts_the_next_line = len(lines) > 1 and _TYPE_LINE.search(lines[1][:60])
        name = name if starts_the_next_line else _ALIGNMENT.sub("", f" {name[: types[-1].start()].strip()}")
    name = name.strip(" ,:-")
    return (capwords(name) if name.isupper() else name)[: limits.NAME_LENGTH]


def _with_sizes(hit_dice: str, kind: str, classes: dict[str, int]) -> str:
    """A bare count, as in 7 HD, becomes the dice of the class levels and, for the rest, of the creature's type."""
    total = re.search(r"(\d+/\d+|\d+) ?HD", hit_dice, re.IGNORECASE | re.ASCII)
    if total is None or re.search(POOL, hit_dice, re.IGNORECASE | re.ASCII):
        return hit_dice
    racial_die = _RACIAL_DIE.get(kind, 8)
    if "/" in total[1]:
        return f"{total[1]}d{racial_die}"
    racial = within("hit dice", total[1], 1, limits.LEVEL) - sum(classes.values())
    if racial < 0:
        raise Refusal(f"That block has more class levels than its {total[1]} HD. Correct one of the two.")
    pools = [(racial, racial_die), *((level, HIT_DIE[name]) for name, level in classes.items())]
    return " ".join(f"{count}d{die}" for count, die in pools if count)

"""A pasted stat block, in the 3.5 SRD layout or the two later ones. A figure is read or named, never guessed."""

import re

from bot.rules import limits, names
from bot.rules.character import Character, Levels
from bot.rules.refusal import Refusal
from bot.rules.stamina import RANKS_PER_HIT_DIE

_RACIAL_DIE = {"dragon": 12, "undead": 12, "construct": 10, "magical beast": 10, "ooze": 10, "fey": 6}
_TYPES = (
    "aberration|animal|construct|dragon|elemental|fey|giant|monstrous humanoid|humanoid|magical beast|ooze|"
    "outsider|plant|undead|vermin"
)
_SIZES = r"fine|diminutive|tiny|small|medium(?:-sized?)?|large|huge|gargantuan|colossal\+?"
_HP = r"\d{1,3}(?:,\d{3})+|\d+"
_POOL = r"(\d+/\d+|\d+) ?d(\d+)"
_SIGNED = r"([+-]? ?\d+)(?![\d.]\d)"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


def _label(word: str) -> str:
    """A label, even where a lost line break has glued it to the word before."""
    return rf"(?:(?<![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))(?:{word})"


_TYPE_LINE = _pattern(rf"(?:{_SIZES}) ({_TYPES})(?-i:(?![a-z]))")
_DICE_THEN_HP = _pattern(rf"(?P<dice>(?:\d+/)?\d+ ?d\d[^()]{{0,80}}?) ?\((?P<hp>{_HP}) ?hp\)")
_HP_THEN_DICE = _pattern(rf"{_label('hp')}:? ?(?P<hp>{_HP})(?: each)? ?\((?P<dice>[^()]{{1,100}})\)")
_HIT_DICE_LABEL = _pattern(_label("hit dice|hd") + r":? ?(?=\d)")
_FORT = _pattern(_label("fortitude|fort") + r":? ?([+-] ?\d+|\d+(?=[,;]? ?ref))")
_INIT = _pattern(_label("initiative|init") + r":? ?" + _SIGNED)
_QUALITIES = "adamantine|bludgeoning|chaotic|cold iron|epic|evil|good|lawful|magic|piercing|silver|slashing"
_DR = _pattern(
    _label("damage reduction|dr")
    + rf":? ?(\d+) ?/ ?((?:{_QUALITIES})(?: (?:and|or) (?:{_QUALITIES})){{0,5}}|-|\+?\w+|)"
)
# What follows these is a second set of numbers, or prose that may quote some.
_END_OF_FIGURES = _pattern(_label(r"base statistics|(?-i:TACTICS|Tactics|SPECIAL ABILITIES)|challenge rating"))
_END_OF_NAME = _pattern(rf"(?:\(?{_label('cr')} ?\d|size/type|xp \d|hit dice|{_label('init')})")
_ALIGNMENT = re.compile(r"\s(?:[LNC][GNE]|N)$")


def creature(block: str, name: str = "") -> Character:
    lines = [line for line in map(_plain, block.splitlines()) if line]
    text = " ".join(lines)
    figures = _figures(text)
    _refuse_several(text)

    hit_points = _DICE_THEN_HP.search(figures) or _HP_THEN_DICE.search(figures)
    fort, init, kind = _FORT.search(figures), _INIT.search(figures), _kind(figures)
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

    dr = _DR.search(figures)
    return npc_sheet(
        name.replace(",", ""),
        kind,
        hit_points["dice"],
        _within("hit points", hit_points["hp"], 1, limits.HIT_POINTS),
        _within("Fortitude", fort[1], -limits.BONUS, limits.BONUS),
        _within("initiative", init[1], -limits.BONUS, limits.BONUS),
        (_within("damage reduction", dr[1], 0, limits.BONUS), dr[2].lower()[:100]) if dr else (0, ""),
    )


def npc_sheet(name: str, kind: str, hit_dice: str, hp: int, fort: int, init: int, dr: tuple[int, str]) -> Character:
    return Character(
        0,
        names.character_name(name),
        fort,
        hp,
        _levels(hit_dice, kind),
        init,
        dr=dr[0],
        dr_bypass=dr[1],
        unliving=kind in ("undead", "construct"),
        npc=True,
    )


def _plain(line: str) -> str:
    """Tabs, table rules and emphasis from a web page or a wiki all become plain spacing."""
    line = line.translate(names.DASHES).replace("½", "1/2").replace("¼", "1/4")
    return names.tidy(re.sub(r"[|#]", " ", line.replace("*", "")))


def _figures(text: str) -> str:
    numbers = _DICE_THEN_HP.search(text) or _HP_THEN_DICE.search(text)
    end = _END_OF_FIGURES.search(text, numbers.end() if numbers else 0)
    return text[: end.start()] if end else text


def _refuse_several(text: str) -> None:
    first_set = re.split(r"(?i)base statistics", text, maxsplit=1)[0]
    sets = len(_DICE_THEN_HP.findall(text)) + len(_HP_THEN_DICE.findall(first_set))
    if sets > 1:
        raise Refusal(f"That holds {sets} creatures, side by side or one after another. Paste one at a time.")


def _kind(figures: str) -> str:
    """The last size and type before the numbers begin, since a name such as Large Animal Spirit may come first."""
    numbers = _HIT_DICE_LABEL.search(figures) or _HP_THEN_DICE.search(figures)
    heading = re.sub(r"\([^()]*\)", " ", figures[: numbers.start()] if numbers else figures)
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
    return (name.title() if name.isupper() else name)[: limits.NAME_LENGTH]


def _levels(hit_dice: str, kind: str) -> Levels:
    pools = [(count, int(die)) for count, die in re.findall(_POOL, hit_dice, re.IGNORECASE | re.ASCII)]
    if not pools and (total := re.search(r"(\d+/\d+|\d+) ?HD", hit_dice, re.IGNORECASE | re.ASCII)):
        pools = [(total[1], _RACIAL_DIE.get(kind, 8))]
    if not pools or any(die not in RANKS_PER_HIT_DIE for _, die in pools):
        raise Refusal(f"I cannot read the hit dice in {names.quoted(hit_dice)}. They look like 4d8+11 or 4 HD.")
    # A fraction of a hit die is still one level, and too little for any Stamina.
    whole = [(_within("hit dice", count, 1, limits.LEVEL), die) for count, die in pools if "/" not in count]
    level = _within("hit dice", str(max(1, sum(count for count, _ in whole))), 1, limits.LEVEL)
    text = " / ".join(f"{count}{' ' * ('/' in count)}d{die}" for count, die in pools)
    return Levels(text[:100], level, sum(count * RANKS_PER_HIT_DIE[die] for count, die in whole))


def _within(what: str, digits: str, low: int, high: int) -> int:
    digits = digits.replace(",", "").replace(" ", "")
    if len(digits) > 9 or not low <= int(digits) <= high:
        raise Refusal(f"That block's {what} is {names.quoted(digits)}, outside the range {low:,} to {high:,}.")
    return int(digits)

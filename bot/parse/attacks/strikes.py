"""One attack of a line: a title, its bonuses, and what a hit does."""

import re

from bot.core import limits
from bot.core.armory import table
from bot.model.weapon import Attack
from bot.parse.attacks import effects, titles
from bot.parse.attacks.stated import Stated, completed
from bot.parse.attacks.text import DICE, FLAGS, Unreadable, is_balanced, masked, within

_HIGHEST_USUAL_ENHANCEMENT = 5
_BONUSES = r"(?P<bonuses>(?:(?<![\d/+])\+ ?|(?<!\S)-)\d{1,4}(?: ?/ ?[+-]? ?\d{1,4}(?!d?\d))*+)(?!d?\d)"
_RANGE = r"(?P<range>(?:[ ,]{0,2}(?:melee|ranged|thrown|incorporeal|touch|to hit|attack|each|apiece)\b){0,4})"
_BEFORE_DAMAGE = r"(?: ?[,;:/]| -(?= ))? ?(?:for )?"
_FIGURES = re.compile(rf"{_BONUSES}{_RANGE}{_BEFORE_DAMAGE}(?=$|\(|d?\d|damage|dmg)", FLAGS)
_BONUS_FIRST = re.compile(rf"{_BONUSES}{_RANGE} (?:with )?", FLAGS)
_BONUS_ON_EACH_SIDE = re.compile(r"(\+(\d\d?)(?:/\+\d\d?){0,3}) ([a-z][a-z ]{1,40}) \+([1-5])(?=,? \(?\d*d\d)", FLAGS)
_CLEAR_GAP = 3
_DAMAGE = re.compile(rf"(?!^){DICE}", FLAGS)
_SWARM = re.compile(r"\bswarms? (?=\(\d)", FLAGS)


def _figures(text: str) -> re.Match[str] | None:
    """The last bonus before the damage: any before it belong to the name."""
    damage = _DAMAGE.search(text)
    found = [each for each in _FIGURES.finditer(masked(text)) if not damage or each.start() < damage.start()]
    return found[-1] if found else None


def has_bonus(text: str) -> bool:
    return _figures(text) is not None


def has_figures(text: str) -> bool:
    return has_bonus(text) or bool(re.search(DICE, text, FLAGS) or _SWARM.search(text))


def read_strike(text: str, *, ranged: bool | None, alone: bool, printed: bool) -> Attack:
    """`ranged` is what its heading said. A `printed` stat block always says so when damage is nonlethal."""
    if text in ("and", "or"):
        raise Unreadable("nothing follows it")
    if text.endswith("))") and is_balanced(text[:-1]):
        text = text[:-1]
    if not is_balanced(text):
        raise Unreadable("its brackets do not match")
    stated = Stated(nonlethal=False if printed else None)
    title, rest = _title_and_effects(text if printed else _enhancement_first(text), stated)
    titles.read_title(title or ("Attack" if alone else ""), stated)
    effects.read_effects(rest, stated)
    arm = table.arm_named(stated.name)
    if stated.thrown and stated.ranged is False:
        raise Unreadable("it is both melee and thrown")
    if stated.ranged is None and not arm.projectile:
        stated.ranged = ranged
    if not (stated.bonuses or stated.save or "swarm" in arm.words):
        raise Unreadable("it has no attack bonus")
    may_do_no_damage = stated.harmless or stated.touch or arm.touch or (stated.riders and not arm.kind)
    if not stated.parts and not (stated.bonuses and may_do_no_damage):
        raise Unreadable("it has no damage")
    return completed(stated)


def _enhancement_first(text: str) -> str:
    """In "+9 longsword +1, 1d8+4" the first figure is the attack bonus, since no +9 sword hits at +1."""
    found = _BONUS_ON_EACH_SIDE.match(text)
    if not found or (gap := int(found[2]) - int(found[4])) <= 0:
        return text
    if gap < _CLEAR_GAP and found[1] == f"+{found[2]}":
        raise Unreadable(f"it is not clear whether {found[1]} or +{found[4]} is the attack bonus. Add melee or ranged")
    return f"+{found[4]} {found[3]} {found[1]}{text[found.end() :]}"


def _title_and_effects(text: str, stated: Stated) -> tuple[str, str]:
    if figures := _figures(text):
        _read_figures(figures, stated)
        return text[: figures.start()].strip(), text[figures.end() :]
    damage = _DAMAGE.search(text)
    swarm = _SWARM.search(text)
    start = damage.start() if damage else swarm.end() if swarm else len(text)
    if masked(text)[start : start + 1] == "_":
        start = masked(text).rindex("(", 0, start)
    title = text[:start]
    if figures := _BONUS_FIRST.match(title):
        _read_figures(figures, stated)
        title = re.sub(r"(?i),? (?:damage|dmg|for):? ?$", "", title[figures.end() :])
        could_enhance = len(stated.bonuses) == 1 and 1 <= stated.bonuses[0] <= _HIGHEST_USUAL_ENHANCEMENT
        if could_enhance and not (figures["range"] or title.startswith("+")):
            raise Unreadable(f"{figures['bonuses']} may be its enhancement. Put the attack bonus after the name")
    return title.strip(), text[start:]


def _read_figures(figures: re.Match[str], stated: Stated) -> None:
    bonuses: list[int] = []
    for written in figures["bonuses"].replace(" ", "").split("/"):
        if written.isdigit() and int(written) != bonuses[-1] - 5:
            raise Unreadable(f"{written} needs a sign to be an attack bonus")
        bonuses.append(within(int(written), -200, 200, "an attack bonus"))
    within(len(bonuses), 1, limits.ITERATIVES, "the number of bonuses")
    stated.bonuses = tuple(bonuses)
    titles.read_range(figures["range"].lower(), stated)
    if "incorporeal" in figures["range"].lower():
        stated.qualities.append("magic")

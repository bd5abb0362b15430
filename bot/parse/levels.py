"""Levels as people write them: fighter 5 / rogue 2, Ftr5/Rog2, 5d10+2d6 or 7."""

import re
from typing import NamedTuple

from bot.core import limits
from bot.core.names import bracketed, did_you_mean, key, quoted
from bot.core.refusal import Refusal
from bot.model.character import RANKS_PER_HIT_DIE, ClassFigures, Levels
from bot.parse import class_options, keyboards
from bot.parse.class_options import SPECIALISTS

_CLASSES = {
    "barbarian": (12, "bbn brb barb"),
    "bard": (6, "brd"),
    "cleric": (8, "clr cle cler"),
    "druid": (8, "drd dru"),
    "fighter": (10, "ftr fgt fig"),
    "monk": (8, "mnk mon"),
    "paladin": (10, "pal pld"),
    "ranger": (8, "rgr rng rngr ran"),
    "rogue": (6, "rog rge"),
    "sorcerer": (4, "sor sorc src sorceror sorceress"),
    "wizard": (4, "wiz wzd abjurer conjurer diviner enchanter evoker illusionist necromancer transmuter"),
    "adept": (6, "adp ade"),
    "aristocrat": (8, "ari aris"),
    "commoner": (4, "com cmr"),
    "expert": (6, "exp"),
    "warrior": (8, "war"),
    "arcane archer": (8, ""),
    "arcane trickster": (4, ""),
    "archmage": (4, ""),
    "assassin": (6, "asn"),
    "blackguard": (10, "blk"),
    "dragon disciple": (12, ""),
    "duelist": (10, "duellist"),
    "dwarven defender": (12, ""),
    "eldritch knight": (6, "ek"),
    "hierophant": (8, ""),
    "horizon walker": (8, ""),
    "loremaster": (4, "lor"),
    "mystic theurge": (4, "mt"),
    "shadowdancer": (8, "shd"),
    "thaumaturgist": (4, ""),
    "psion": (4, "egoist kineticist nomad seer shaper telepath"),
    "psychic warrior": (8, "psywar psw"),
    "soulknife": (10, ""),
    "wilder": (6, ""),
    "cerebremancer": (4, ""),
    "elocater": (6, ""),
    "psionic fist": (6, ""),
    "slayer": (8, ""),
    "metamind": (4, ""),
    "psion uncarnate": (4, ""),
    "pyrokineticist": (8, ""),
    "thrallherd": (4, ""),
    "war mind": (10, ""),
}
HIT_DIE = {name: die for name, (die, _) in _CLASSES.items()}
# With no spaces, since war mind is also written warmind, and soulknife as soul knife.
_SPELLINGS = {
    short: name for name, (_, shorts) in _CLASSES.items() for short in (name.replace(" ", ""), *shorts.split())
}
_FORMS = "Write levels like fighter 5 / rogue 2, Ftr5/Rog2, 5d10+2d6 or 7."

_NOISE = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|(?<![a-z])(?:levels?|lvl|lv|hd)(?![a-z])|[.:()\"']")
_HIT_DICE = r"(?P<count>\d+) ?d ?(?P<die>\d+)(?: ?[+-] ?\d+(?! ?(?!plus |and )[\da-z]))?"
_NAME = r"[a-z]+(?:[ -](?!(?:and|plus)\b|d\d)[a-z]+){0,3}"
# While the classes are read, each bracket of options is replaced by one character from Unicode's private range.
_BRACKET = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_SUBTYPE = re.compile(r"(?:humanoid|outsider)s? ?[(\[]([a-z]+)[)\]]")  # A favoured enemy's.
_FIRST_MARK = 0xE000
_MARK = "[\ue000-\ue0ff]"
_CLASS_FIRST = rf"(?P<name>{_NAME})(?: {_MARK})?[ -]*(?P<level>\d+)(?!\d| ?d\d)"
_LEVEL_FIRST = rf"(?P<level_first>\d+)[ -]*(?P<name_last>{_NAME})"
_PART = re.compile(rf"(?:[ /,;+&|]|and |plus )*(?:{_HIT_DICE}|{_CLASS_FIRST}|{_LEVEL_FIRST})(?: {_MARK})?", re.ASCII)

_MOST_PARTS = 30


class _Part(NamedTuple):
    written: str
    level: int
    die: int
    name: str = ""
    options: tuple[str, ...] = ()
    unlisted: ClassFigures | None = None


def levels(typed: str) -> Levels:
    typed = keyboards.plain(typed)
    if len(typed) > 200 or re.search(r"\d\.\d", typed) or keyboards.has_odd_numbers(typed):
        raise Refusal(f"Levels are whole numbers, in at most 200 characters. {_FORMS}")
    brackets: dict[str, str] = {}

    def set_aside(found: re.Match[str]) -> str:
        if not re.search("[a-z]{3}", _NOISE.sub("", found[1])) or classes_among(found[1]):
            return found[0]
        if not re.search("[a-z]", found.string[: found.start()]):
            return found[0]
        brackets[mark := chr(_FIRST_MARK + len(brackets))] = found[1]
        return f" {mark} "

    text = " ".join(_NOISE.sub(" ", _BRACKET.sub(set_aside, _SUBTYPE.sub(r"\1", key(typed)))).split()).strip(" /,;")
    if re.fullmatch(r"[0-9]+", text):
        return Levels("1st level" if int(text) == 1 else f"level {int(text)}", _in_range(int(text)), 0)
    parts, position = [], 0
    while position < len(text) and (match := _PART.match(text, position)):
        parts.append(_part(match, ", ".join(said for mark, said in brackets.items() if mark in match[0])))
        position = match.end()
    if position < len(text) or not parts:
        rest = "".join(f"({brackets[each]})" if each in brackets else each for each in text[position:])
        raise Refusal(f"I cannot read the levels at {quoted(rest)}. {_FORMS}")
    options = tuple((part.name, option) for part in parts for option in part.options)
    if max(len(parts), len(options)) > _MOST_PARTS:
        raise Refusal(f"Levels hold at most {_MOST_PARTS} classes, and as many options.")
    return Levels(
        " / ".join(part.written for part in parts)[:100],
        _in_range(sum(part.level for part in parts)),
        sum(part.level * RANKS_PER_HIT_DIE[part.die] for part in parts),
        tuple((part.name, part.level) for part in parts if part.name),
        options,
        tuple(part.unlisted for part in parts if part.unlisted),
    )


def class_written(name: str, level: int, options: tuple[str, ...]) -> str:
    """Like "cleric 5 (Fire, Sun)"."""
    return bracketed(f"{name} {level}", ", ".join(each.title() if name == "cleric" else each for each in options))


def class_named(typed: str) -> str | None:
    return _SPELLINGS.get(re.sub("[ .-]", "", key(typed)))


def classes_among(text: str) -> list[tuple[str, int]]:
    """The known classes, with their levels, in a line such as Female human cleric of Pelor 5/Ftr2."""
    found = []
    for run, level in re.findall(r"((?:\b[a-z]{1,20} ){0,4}\b[a-z]{1,20}) ?(\d\d?)(?!,?\d|d\d)", key(text)):
        words = run.partition(" of ")[0].split()
        if name := _SPELLINGS.get("".join(words[-2:])) or _SPELLINGS.get(words[-1]):
            found.append((name, int(level)))
    return found


def _part(match: re.Match[str], bracket: str) -> _Part:
    if match["die"]:
        count, die = _in_range(int(match["count"])), int(match["die"])
        if die not in RANKS_PER_HIT_DIE:
            raise Refusal(f"A hit die is a d4, d6, d8, d10 or d12, not a d{die}.")
        return _Part(f"{count}d{die}", count, die)
    spelling = match["name"] or match["name_last"]
    count = _in_range(int(match["level"] or match["level_first"]))
    if name := class_named(spelling):
        options = class_options.options(name, f"{spelling}, {bracket}" if spelling in SPECIALISTS else bracket)
        return _Part(class_written(name, count, options), count, HIT_DIE[name], name, options)
    if figures := class_options.unlisted(spelling, bracket):
        return _Part(f"{spelling} {count}", count, figures.hit_die, spelling, unlisted=figures)
    raise Refusal(
        f"I do not know the class {quoted(spelling)}.{did_you_mean(spelling, list(_CLASSES))} "
        f"For one from another book give its figures, as in {spelling[:30]} {count} (d8, average attack, good Fort), "
        "or just its hit dice, as in fighter 5 / 3d8."
    )


def _in_range(level: int) -> int:
    if not 1 <= level <= limits.LEVEL:
        raise Refusal(f"Levels run from 1 to {limits.LEVEL}.")
    return level

"""The skills and the coins of a text sheet, which stand in lists among much else."""

import re

from bot.importers.sheets.transcript import SkillRow
from bot.importers.statblock.text import pattern, without_asides

_SKILL = r"heal(?: ?\(wis\))?|craft(?: ?[(\[][^()\]]{1,40}[)\]]| ?[:,/-]? ?[a-z]{3,20})?(?: ?\(int\))?"
_SKILL_FIRST = pattern(
    rf"(?:^|[,;:] ?|skills |(?<=[\d)]) )({_SKILL})(?: ?[:=]| -(?= \+))? ?"
    r"(?:\d+ ?(?:ranks? )?\((\+\d+)\)|([+-]? ?\d+(?: ?[+=] ?[+-]?\d+)*)(?= ?(?:[,;.(\[]|$)| (?!ranks?\b)(?-i:[A-Z])))"
)
_BONUS_FIRST = pattern(rf"(?:[,;:] )([+-]\d+) ({_SKILL})(?=[,;.]|$)")
_COIN = r"(?:[pgsc]p|platinum|gold|silver|copper)(?: pieces| coins)?\b"
_AMOUNT = r"\d+(?:[,.]\d+)*"
_SUM = pattern(rf"(?:{_AMOUNT} ?{_COIN} ?)+")
_BY_COIN = pattern(rf"({_COIN}) ?[:=]? ?({_AMOUNT})(?: ?([pgsc]p)\b(?! ?[:=]? ?\d))?")
_COIN_BOXES = pattern(rf"(?m)(?:^|(?<=[,;:] ))(?:{_BY_COIN.pattern}(?:[,;]?\s|$)){{2,4}}(?!{_COIN})")
_HOLDS_COINS = pattern(r"(?:other )?(?:gear|possessions|equipment|inventory|items|loot)\b|.*\b(?:hp|ac):? \d")


def skills(lines: list[str]) -> list[SkillRow]:
    """A count of ranks is not a bonus."""
    found = []
    for line in (each for each in lines if not re.match(r"(?i)[^:\d]*\branks\b[^:\d]*:", each)):
        found += [SkillRow(skill, total or bonus) for skill, total, bonus in _SKILL_FIRST.findall(line)]
        if re.match(r"(?i)skills:? [+-]", line):
            found += [SkillRow(skill, bonus) for bonus, skill in _BONUS_FIRST.findall(line)]
    return found


def with_one_purse(lines: list[str]) -> list[str]:
    """GP: 88, SP: 5 as Money: 88 gp 5 sp. With no gold beside it, SP or PP may be points."""

    def purse(boxes: re.Match[str]) -> str:
        coins = " ".join(f"{amount} {(unit or box)[0]}p" for box, amount, unit in _BY_COIN.findall(boxes[0]))
        return f"\nMoney: {coins}\n" if "gp" in coins.lower() else boxes[0]

    return [line for line in _COIN_BOXES.sub(purse, "\n".join(lines)).splitlines() if line]


def coins_among(gear: str) -> str:
    """Only if every sum in the list is loose coin, and none is what a gem or a pouch is worth."""
    listed = (each.strip(" .") for each in re.split(r", |,(?!\d{3})|; | and ", without_asides(gear)))
    priced = [each for each in listed if re.search(r"(?i)\d ?[pgsc]p\b", each) or _SUM.fullmatch(each)]
    return " ".join(priced) if all(map(_SUM.fullmatch, priced)) else ""


def loose_coins(lines: list[str]) -> str:
    """On a line of their own, among the gear, or beside the hit points. Anywhere else a sum may be a price."""
    held = [each for each in lines if _HOLDS_COINS.match(each) or _SUM.fullmatch(each.replace(", ", " ").rstrip("."))]
    return coins_among(", ".join(re.sub(r"^[A-Za-z ]+: ", "", each) for each in held))

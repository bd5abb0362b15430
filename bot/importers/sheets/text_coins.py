"""The coins of a text sheet, which stand among much else that has a price."""

import re

from bot.importers.statblock.text import pattern, without_asides

_COIN = r"(?:[pgsc]p|platinum|gold|silver|copper)(?: pieces| coins)?\b"
_AMOUNT = r"\d+(?:[,.]\d+)*"
_SUM = pattern(rf"(?:{_AMOUNT} ?{_COIN} ?)+")
_BY_COIN = pattern(rf"({_COIN}) ?[:=]? ?({_AMOUNT})(?: ?([pgsc]p)\b(?! ?[:=]? ?\d))?")
_COIN_BOXES = pattern(rf"(?m)(?:^|(?<=[,;:] ))(?:{_BY_COIN.pattern}(?:[,;]?\s|$)){{2,4}}(?!{_COIN})")
_HOLDS_COINS = pattern(r"(?:other )?(?:gear|possessions|equipment|inventory|items|loot|treasure)\b|.*\b(?:hp|ac):? \d")


def with_one_purse(lines: list[str]) -> list[str]:
    """GP: 88, SP: 5 as Money: 88 gp 5 sp. With no gold beside it, SP or PP may be points."""

    def purse(boxes: re.Match[str]) -> str:
        coins = " ".join(f"{amount} {(unit or box)[0]}p" for box, amount, unit in _BY_COIN.findall(boxes[0]))
        return f"\nMoney: {coins}\n" if "gp" in coins.lower() else boxes[0]

    return [line for line in _COIN_BOXES.sub(purse, "\n".join(lines)).splitlines() if line]


def coins_among(gear: str) -> str:
    """The loose coin in a list of gear. None is taken if another sum may be coin too, as in "pouch with 30 gp"."""
    listed = (each.strip(" .") for each in re.split(r", |,(?!\d{3})|; | and ", without_asides(gear)))
    listed = (each for each in listed if not re.search(r"(?i)\b(?:worth|valued at)\b", each))
    priced = [each for each in listed if re.search(r"(?i)\d ?[pgsc]p\b", each) or _SUM.fullmatch(each)]
    return " ".join(priced) if all(map(_SUM.fullmatch, priced)) else ""


def loose_coins(lines: list[str]) -> str:
    """On a line of their own, among the gear, or beside the hit points. Anywhere else a sum may be a price."""
    held = [each for each in lines if _HOLDS_COINS.match(each) or _SUM.fullmatch(each.replace(", ", " ").rstrip("."))]
    return coins_among(", ".join(re.sub(r"^[A-Za-z ]+: ", "", each) for each in held))


def in_a_box(box: str) -> str:
    """A box for money may have a label for each coin, or gems beside the coins."""
    lines = with_one_purse([box])
    if len(lines) == 1 and lines[0].startswith("Money: "):
        return lines[0].removeprefix("Money: ")
    return coins_among(box) or box

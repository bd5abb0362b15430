"""One box of a sheet as a number. A box with two readings has none."""

import re

from bot.core import names
from bot.importers.statblock.text import without_asides

_LONGEST = 1_000
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9})(?:\.0)?(?: ?hp|st|nd|rd|th)?")
_ONLY_AGAINST = re.compile(r"(?<=[0-9]),? [+-][0-9]+ (?:vs|versus|against)\b.*")
_WITH_AN_ITEM = re.compile(
    r"([+-]?[0-9]{1,3}) ?\(([+-]?[0-9]{1,3}) (?:with|w/) ?"
    r"(?:belt|gloves|gauntlets|amulet|headband|periapt|cloak|ring|items?)\)"
)


def cell(value: object) -> str:
    """Tools write the same box as a text in one file and as a number in the next."""
    is_scalar = isinstance(value, str | int | float) and not isinstance(value, bool)
    return names.tidy(str(value)[:_LONGEST]) if is_scalar else ""


def is_empty(text: str) -> bool:
    return names.key(text).strip(" -?*") in ("", "none", "n/a", "na")


def total_of(text: str) -> str:
    """Without its working or remarks: the 90 of 90=72(HD)+18(Con), and the +6 of 4+2=+6 or +6 (+8 vs poison)."""
    plain = _ONLY_AGAINST.sub("", without_asides(_as_worn(text)))
    sides = [side.strip(" *.,;") for side in plain.split("=")]
    totals = [side for side in sides if re.fullmatch(r"[+-]? ?[0-9]+(?: ?/ ?[+-]?[0-9]+)*", side)]
    agree = len({each.replace(" ", "").lstrip("+") for each in totals}) == 1
    return sides[0] if len(sides) == 1 else totals[0] if agree else text


def whole(text: str) -> int | None:
    # 40 (52) does not say which of the two is the usual one.
    if "=" not in text and re.search(r"\( ?[+-]?[0-9]+ ?\)", names.key(text)):
        return None
    figures = [_WHOLE.fullmatch(each.strip()) for each in total_of(text).split("/")]
    values = {int(found[1] + found[2].replace(",", "")) if found else None for found in figures}
    return values.pop() if len(values) == 1 else None


def score(text: str) -> int | None:
    """An ability score, which may have its own modifier beside it."""
    text = re.sub(r" ?\([^()]*[a-z][^()]*\)", "", _as_worn(text))
    if pair := re.fullmatch(r"([0-9]{1,3}) ?(?:[(\[/] ?|(?=[+-])|(?<= )(?=0$))([+-]?[0-9]{1,3}) ?[)\]]?", text):
        return int(pair[1]) if int(pair[2]) == int(pair[1]) // 2 - 5 else None
    return None if text.startswith(("+", "-")) else whole(text)


def _as_worn(text: str) -> str:
    """The 14 of "10 (14 with belt)", since a sheet's figures are taken to count its gear."""
    found = _WITH_AN_ITEM.fullmatch(names.key(text))
    return found[2] if found and int(found[2]) > int(found[1]) else names.key(text)

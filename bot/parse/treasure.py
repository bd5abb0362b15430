"""Counts, sums and reasons as people type them into /gold and /item."""

import re

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.parse import keyboards, money

_NUMBER = r"([1-9]\d{0,2}(?:,\d{3})|[1-9]\d{0,5})"
# A number before one of these describes the item: a 100 gp ruby, 50 ft of rope, a 2 handed sword.
_MEASURES = "[pgsc]p|gold|silver|copper|platinum|ft|foot|feet|lbs?|pounds?|oz|hand(?:ed)?|bladed|inch|day|charges?"
_COUNT_BEFORE = re.compile(rf"{_NUMBER}(?: ?[x×*] |× ?| (?!(?:{_MEASURES})\b))(?=\S)", re.IGNORECASE)
_COUNT_AFTER = re.compile(rf"(?<=\S)(?: \(?[x*]| ?\(?×) ?{_NUMBER}\)?$", re.IGNORECASE)


def counted(text: str) -> tuple[str, int | None]:
    """The name and the count in "3 daggers" or "Dagger ×3"."""
    text = names.tidy(text[:300])
    plain = keyboards.plain(text)
    if before := _COUNT_BEFORE.match(plain):
        return text[before.end() :], int(before[1].replace(",", ""))
    if after := _COUNT_AFTER.search(plain):
        return text[: after.start()], int(after[1].replace(",", ""))
    return text, None


def income(text: str) -> int:
    return _unsigned(text, "+", "/gold pay takes gold away")


def outlay(text: str) -> int | None:
    """None for all that they have."""
    return None if names.key(text) in ("all", "everything") else _unsigned(text, "-", "/gold gain adds gold")


def reason(text: str | None) -> str:
    text = names.tidy(text or "")
    if len(text) > limits.REASON_LENGTH:
        raise Refusal(f"The reason has {len(text)} characters; the limit is {limits.REASON_LENGTH}.")
    return text if names.key(text) else ""


def _unsigned(text: str, sign: str, other_way: str) -> int:
    text = keyboards.plain(names.tidy(text)).removeprefix(sign)
    if text.startswith(("+", "-")):
        raise Refusal(f"Give the amount without its sign. {other_way}.")
    return money.price(text)

"""Prices and purses as people type them. A bare number is gold."""

import re
from fractions import Fraction

from bot.core import limits, money
from bot.core.names import key, quoted
from bot.core.refusal import Refusal
from bot.parse import keyboards

_METALS = {"pp": "platinum plat", "gp": "gold g", "sp": "silver s", "cp": "copper c"}
_COINS = {word: coin for coin, words in _METALS.items() for word in (coin, *words.split())}
_AMOUNT = r"(\.?\d(?:[\d.,]*\d)?)( ?(?:[kк]|thousand)(?=[gscp]p?\b|[^a-zа-я\d]|$))?"
_PART = re.compile(rf"{_AMOUNT} ?([a-z]*)\.?(?: (?:pieces?|coins?))?(?:,? and |, ?| |)", re.ASCII)
_FORMS = "Write it like 15, 1,500 gp, 2.5 gp or 1 gp 5 sp."
_UNTRACKED = ("none", "off", "untracked")


def price(typed: str) -> int:
    text = _text(typed)
    parts, position = [], 0
    while position < len(text) and (match := _PART.match(text, position)):
        parts.append((_number(match[1]) * (1_000 if match[2] else 1), match[3]))
        position = match.end()
    if position < len(text) or not parts:
        raise Refusal(f"I cannot read the money at {quoted(text[position:])}. {_FORMS}")
    if len(parts) > 1 and not all(coin for _, coin in parts):
        raise Refusal(f"{quoted(typed)} has several numbers, so each needs its coin. {_FORMS}")
    coins = [_coin(coin) for _, coin in parts]
    if len(set(coins)) < len(coins):
        raise Refusal(f"{quoted(typed)} names one coin twice. {_FORMS}")
    copper = sum(number * money.COPPER_PER[coin] for (number, _), coin in zip(parts, coins, strict=True))
    if copper != int(copper):
        raise Refusal(f"{quoted(typed)} is not a whole number of copper pieces. Round it.")
    return _within_limit(int(copper))


def purse(typed: str, current: int | None) -> int | None:
    """A new amount, a change such as +50 or -3 sp, or "none" to stop tracking."""
    text = _text(typed)
    if text in _UNTRACKED:
        return None
    if not text.startswith(("+", "-")):
        return price(text)
    change = price(text[1:]) * (-1 if text[0] == "-" else 1)
    if (current or 0) + change < 0:
        raise Refusal(f"There is only {money.written(current or 0)} in that purse, not {money.written(-change)}.")
    return _within_limit((current or 0) + change)


def _text(typed: str) -> str:
    if len(typed) > 100:
        raise Refusal(f"Money takes at most 100 characters. {_FORMS}")
    if any(character.isnumeric() and not character.isdecimal() for character in typed):
        raise Refusal(f"Fractions and raised digits cannot be read as money. {_FORMS}")
    return key(keyboards.plain(typed)).strip("\"' ")


def _coin(word: str) -> str:
    if word and word not in _COINS:
        raise Refusal(f"I do not know the coin {quoted(word)}. Use pp, gp, sp or cp.")
    return _COINS.get(word, "gp")


def _number(text: str) -> Fraction:
    if re.fullmatch(r"[1-9]\d{0,2}(\.\d{3})+", text):
        raise Refusal(f"The point in {quoted(text)} could mark thousands or a fraction. Write 1500 or 1.5.")
    if not re.fullmatch(r"([1-9]\d{0,2}(,\d{3})+|\d*)(\.\d+)?", text):
        raise Refusal(f"The marks in {quoted(text)} could mean thousands or a fraction. Write 1,500 or 1.5.")
    return Fraction(text.replace(",", ""))


def _within_limit(copper: int) -> int:
    if copper > limits.COPPER:
        raise Refusal(f"That is past the limit of {money.written(limits.COPPER)}.")
    return copper

"""Digits, signs and dice letters from other keyboards, in their plain forms."""

import re
import unicodedata

from bot.core.names import DASHES

_SIGNS = str.maketrans("、،٬؛。٫٪➕➖➗✕✖⨯∗∕〜【】", ",,,;..%+-÷×××*/~[]") | DASHES
# Each is also a word or part of one, so it counts only against a number. After dice, к might mean keep.
_DIE_LETTER = re.compile(r"(?<!\w)([0-9]*)[кдвδ](?=[0-9%])", re.IGNORECASE)
_TIMES_LETTER = re.compile(r"(?<![^\W\d])х(?= ?[0-9(])", re.IGNORECASE)
_JAPANESE_MINUS = re.compile(r"(?<![^\W\d])[ーｰ](?= ?[0-9(d])", re.IGNORECASE)


def plain(text: str) -> str:
    """One character for each, so that a place in the result is the same place in what was typed."""
    if text.isascii():
        return text
    text = "".join(map(_plain_character, text)).translate(_SIGNS)
    text = _JAPANESE_MINUS.sub("-", _TIMES_LETTER.sub("x", text))
    return _DIE_LETTER.sub(r"\1d", text)


def has_odd_numbers(text: str) -> bool:
    """Fractions and raised or circled digits, which would run into their neighbours if made plain: 1² is not 12."""
    return any(unicodedata.category(character) == "No" for character in text)


def _plain_character(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if unicodedata.decomposition(character).startswith(("<wide>", "<narrow>", "<small>", "<font>")):
        return unicodedata.normalize("NFKC", character)[0]
    return character

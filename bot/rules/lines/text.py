"""Splitting a line at its separators, but never inside brackets or quotes."""

import re

from bot.core import names
from bot.core.dice import Expression
from bot.core.refusal import Refusal
from bot.parse.dice import amounts

_OPENS, _CLOSES = "([{", ")]}"
_DEEPEST = 8


def pieces(text: str, joint: str, most: int = 0) -> list[str]:
    """`joint` is the separator's pattern. With `most`, the last piece is all the rest."""
    found: list[str] = []
    depth, start, quoted = 0, 0, False
    for mark in re.finditer(rf'[][(){{}}"]|({joint})', text, re.IGNORECASE):
        if mark[0] == '"':
            quoted = not quoted
        elif quoted:
            continue
        elif mark[1] is None:
            depth += (mark[0] in _OPENS) - (mark[0] in _CLOSES)
            if not 0 <= depth <= _DEEPEST:
                break
        elif not depth and not (most and len(found) == most - 1):
            found.append(text[start : mark.start()].strip())
            start = mark.end()
    if depth or quoted:
        raise Refusal(f"The brackets or quotes of {names.quoted(text)} do not pair up, or go over {_DEEPEST} deep.")
    return [*found, text[start:].strip()]


def clauses(text: str) -> list[str]:
    return [each for each in pieces(inside(text) or text, ";") if each]


def inside(text: str) -> str | None:
    """What one pair of brackets around the whole of it holds."""
    if not (text.startswith("(") and text.endswith(")")):
        return None
    depth = 0
    for mark in re.sub(r'"[^"]*"', "", text[:-1]):
        depth += (mark == "(") - (mark == ")")
        if not depth:
            return None
    return text[1:-1].strip()


def listed(text: str) -> list[str]:
    return [each for each in pieces(text, ",") if each]


def whole(pattern: str, text: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, text, re.IGNORECASE | re.ASCII)


def amount(text: str) -> Expression:
    first, *others = amounts(text)
    if others:
        raise Refusal(f"{names.quoted(text)} is several amounts. Join the parts of one with +.")
    return first


def number(text: str, most: int, least: int = 0) -> int:
    if len(text) > 12 or not least <= int(text) <= most:
        raise Refusal(f"{names.quoted(text)} is outside the range {least:,} to {most:,}.")
    return int(text)

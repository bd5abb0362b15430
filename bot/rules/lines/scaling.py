"""Figures that grow with the level, worked out before a line is read."""

import ast
import operator
import re
from collections.abc import Callable

from bot.core import names
from bot.core.refusal import Refusal

Figures = Callable[[str], int]

_WORDS = {"two": 2, "three": 3, "four": 4, "five": 5}
_PER_LEVEL = re.compile(
    r"(?<![\dd])(?P<count>\d{1,4})(?P<what>d\d+(?: [a-z]+){0,2}?| [a-z.]+)?"
    r"(?: ?/ ?| per )(?:(?P<each>[1-9]\d?|two|three|four|five) )?"
    r"(?:caster )?levels?(?:(?P<between>[^;:,/\[\]]*?),? ?(?P<open>\()?max(?:imum)?\.? ?\+?(?P<most>\d{1,4})(?:d\d+)?"
    r"(?(open)\)))?",
    re.IGNORECASE | re.ASCII,
)
_SUM = re.compile(r"\{([^{}]*)\}")
_BOUND = re.compile(r",? (min|max) (-?\d{1,6})")
_OPERATORS = {ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.floordiv}


def worked_out(line: str, figure: Figures) -> str:
    def per_level(found: re.Match[str]) -> str:
        each = (found["each"] or "1").lower()
        times = figure("level") // (_WORDS.get(each) or int(each))
        count = int(found["count"]) * max(times, bool(found["what"]))  # There is always one die, or one round.
        return f"{min(count, int(found['most'] or count))}{found['what'] or ''}{found['between'] or ''}"

    line = _PER_LEVEL.sub(per_level, _SUM.sub(lambda found: str(_value(found[1], figure)), line))
    return line.replace("+-", "-").replace("--", "+")


def _value(text: str, figure: Figures) -> int:
    """A sum with bounds, as in `2 + level/6 max 5`, or steps by level, as in `1:10 7:20 11:30`."""
    if re.fullmatch(r"\d{1,3}:-?\d{1,6}( \d{1,3}:-?\d{1,6})*", text):
        steps = [tuple(map(int, step.split(":"))) for step in text.split()]
        return next((value for least, value in reversed(steps) if least <= figure("level")), steps[0][1])
    try:
        value = _of(ast.parse(_BOUND.sub("", text)[:100].strip().lower(), mode="eval").body, figure)
    except (SyntaxError, ValueError, KeyError, ZeroDivisionError):
        raise Refusal(f"I cannot work out {names.quoted(text)}. Write it like {{2 + level/6 max 5}}.") from None
    for bound, limit in _BOUND.findall(text):
        value = (max if bound == "min" else min)(value, int(limit))
    return value


def _of(node: ast.expr, figure: Figures) -> int:
    match node:
        case ast.Constant(value=int(value)):
            return value
        case ast.Name():
            return figure(node.id)
        case ast.BinOp():
            return int(_OPERATORS[type(node.op)](_of(node.left, figure), _of(node.right, figure)))
    raise ValueError

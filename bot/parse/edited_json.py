"""JSON that someone may have edited by hand."""

import json
import re

from bot.core.names import quoted
from bot.core.refusal import Refusal

# By the character before the place where reading stopped, and the text from there on.
_SLIPS = (
    (r",[\]}]|.,\s*[\]}]", "has a comma after the last item of a list. Remove it"),
    (r"[,{\[],", "has a comma too many. Remove it"),
    (r".(?://|/\*|#)", "has a comment, which JSON does not allow. Remove it"),
    (r".['‘’“”]", 'has the wrong kind of quotation mark. Use a straight ", as in the rest of the file'),
    (r".(?:True|False|None|TRUE|FALSE)\b", "must spell true, false and null so, in small letters"),
    (r"[:\[,]\+|0\d|\d\.", "has a number with a plus, a leading 0 or a bare point. Write it plainly, like 5"),
    (r'[\]}"\w]["{\[]', "lacks a comma or a colon. Add it"),
    (r"[{,:\[][A-Za-z_]+\W", "has a word without its quotation marks. Add them"),
)


def read(content: bytes, first_line: int = 1) -> object:
    try:
        return json.loads(content, object_pairs_hook=_without_repeats, parse_float=_whole_if_it_is)
    except json.JSONDecodeError as error:
        raise Refusal(cause(error, first_line)) from error
    except (ValueError, RecursionError) as error:
        raise Refusal("It is cut off, or is not JSON text.") from error


def cause(error: json.JSONDecodeError, first_line: int = 1) -> str:
    where = f"line {error.lineno + first_line - 1}, column {error.colno}"
    around = (error.doc[: error.pos].rstrip()[-1:] or " ") + error.doc[error.pos : error.pos + 100]
    if not error.msg.startswith("Unterminated"):
        for pattern, slip in _SLIPS:
            if re.match(pattern, around):
                return f"At {where}, it {slip}."
    return f"It is cut off or damaged at {where}."


def _whole_if_it_is(text: str) -> int | float:
    """Past 2**53 a tool that writes floats has rounded the number, which would make an id someone else's."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        repeated = next(key for index, key in enumerate(keys) if key == keys[index + 1])
        raise Refusal(f"It gives {quoted(repeated)} twice in one place.")
    return fields

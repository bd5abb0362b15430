"""Why a value in a file was not taken, for someone who edited it by hand."""

import re

_KINDS = {
    "int": "a whole number",
    "float": "a number with a fraction",
    "str": "text in quotation marks",
    "bool": "true or false",
    "array": "a list in [ ]",
    "object": "a group in { }",
}
_REWRITES = (
    (r"Expected `int` >= (\S+)", r"must be \1 or more"),
    (r"Expected `int` <= (\S+)", r"must be \1 or less"),
    (r"Expected `(?:str|array)` of length <= (\d+)", r"must have a length of \1 or less"),
    (r"Expected `(?:str|array)` of length >= (\d+)", r"must have a length of \1 or more"),
    (r"Expected `(\w+)[^`]*`, got `(\w+)`", r"must be `\1`, not `\2`"),
    (r"Object contains unknown field `(.*)`", r"has “\1”, which I do not know"),
    (r"Object missing required field `(.*)`", r"lacks “\1”"),
    (r"Invalid (?:enum )?value (.*)", r"cannot be \1"),
)


def explained(error: Exception) -> str:
    """From msgspec's message, which may quote text that cannot be sent as it is."""
    message = str(error).encode(errors="backslashreplace").decode()
    cause, _, path = message.partition(" - at `$.")
    for old, new in _REWRITES:
        if found := re.fullmatch(old, cause):
            said = re.sub(r"`(\w+)`", lambda kind: _KINDS.get(kind[1], kind[1]), found.expand(new))
            return f"{f'The value at {path[:200]}'.rstrip('`') if path else 'It'} {said[:200]}."
    return f"A value is wrong: {message.replace('`', '')[:300]}."

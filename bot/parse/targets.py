"""Who a command means: one name, or a list of names, ranges such as Goblin 1-6, and `party`."""

import re
from operator import attrgetter

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.table import Table
from bot.parse import keyboards

_RANGE = re.compile(r"(.*?[^\d ]) ?(\d{1,4}) ?(?:-|~|to) ?(?:\1 ?)?(\d{1,4})", re.ASCII)


def one(table: Table, text: str) -> Character:
    text = _as_meant(table, text)
    return names.find(text, table.characters, attrgetter("name"), "character here", "/party lists them.")


def several(table: Table, text: str) -> list[Character]:
    """Each character once, in the order first named."""
    meant = ",".join(_as_meant(table, piece) for piece in names.key(text).split(","))
    pieces = [piece.strip() for piece in meant.split(",") if piece.strip()]
    if not pieces:
        raise Refusal("Nobody is named. Give names with commas between, a range like Goblin 1-6, or party.")
    if len(pieces) > limits.CHARACTERS:
        raise Refusal(f"That is past the limit of {limits.CHARACTERS} names.")
    found = {character.id: character for piece in dict.fromkeys(pieces) for character in _group(table, piece)}
    return list(found.values())


def _as_meant(table: Table, text: str) -> str:
    """Another keyboard's digits and commas are made plain, unless a name here is written with them."""
    plain = keyboards.plain(text)
    if plain == text:
        return text
    wanted = names.key(text).strip("\"' ")
    return text if any(names.key(each.name).startswith(wanted) for each in table.characters) else plain


def _group(table: Table, piece: str) -> list[Character]:
    if piece == "party":
        if not table.party:
            raise Refusal("The party has nobody living and present. /party shows who is here.")
        return table.party
    span = _RANGE.fullmatch(piece) if len(piece) <= 2 * limits.NAME_LENGTH else None
    if span is None or any(names.key(each.name) == piece for each in table.characters):
        return [one(table, piece)]
    first, last = sorted((int(span[2]), int(span[3])))
    numbered = re.compile(re.escape(span[1]) + r"(?: ?(\d+))?", re.ASCII)
    matches = ((numbered.fullmatch(keyboards.plain(names.key(each.name))), each) for each in table.characters)
    # Gaps are passed over: the fallen may have been cleared away. The first of a kind may have no number.
    members = [each for match, each in matches if match and first <= int(match[1] or 1) <= last]
    if not members:
        raise Refusal(f"Nobody here is in the range {names.quoted(piece)}. Use the whole name, as in Goblin 1-6.")
    return members

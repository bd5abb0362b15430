"""Characters from text written for other readers.

The readers' patterns take a fifth of a start and 4 MB, so each is imported by whichever process first needs it.
"""

from collections.abc import Mapping

from bot.core import limits
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.rules.character.record import Record


def refuse_if_oversized(size: int) -> None:
    if size > limits.SHEET_BYTES:
        raise Refusal(f"That file is over {limits.SHEET_BYTES // 10**6} MB. Export one character, with no pictures.")


def read_sheet(content: bytes, name: str | None = None, which: str | None = None) -> Record:
    from bot.importers import sheets

    return sheets.read(content, name, which)


def with_gaps_filled(record: Record, typed: Mapping[str, str]) -> Record:
    from bot.importers import sheets

    return sheets.filled(record, typed)


def read_stat_block(block: str, name: str) -> Character:
    from bot.importers import sheets, statblock

    return sheets.with_parts(statblock.creature(block, name), block)

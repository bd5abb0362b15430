"""What someone types into the form for a sheet's missing figures."""

from collections.abc import Mapping

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.importers.sheets.cells import cell, whole
from bot.rules.character.record import Entry, Record


def filled(record: Record, typed: Mapping[str, str]) -> Record:
    if Entry.MAX_HP in typed:
        record = replace(record, max_hp=_figure("Hit points", typed[Entry.MAX_HP], 1, limits.HIT_POINTS))
    if Entry.FORT in typed:
        record = replace(record, fort=_figure("Fortitude", typed[Entry.FORT], -limits.BONUS, limits.BONUS))
    return replace(record, skipped=tuple(each for each in record.skipped if each.entry not in typed))


def _figure(what: str, text: str, low: int, high: int) -> int:
    figure = whole(cell(text))
    if figure is None or not low <= figure <= high:
        raise Refusal(
            f"{what} must be a whole number from {low:,} to {high:,}, not {names.quoted(text)}. Press the button again."
        )
    return figure

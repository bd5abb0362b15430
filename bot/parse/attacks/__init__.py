"""Attack lines, as players and stat blocks write them. What has two readings is never given either."""

from collections.abc import Collection

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.model.weapon import Poison, Weapon
from bot.parse.attacks.arsenal import Routine, gathered
from bot.parse.attacks.routines import Failure, read_line
from bot.parse.attacks.stated import borne

__all__ = ["from_stat_block", "weapons"]

_EXAMPLE = "Write it like this: Longsword +11/+6 (1d8+4/19–20), or 2 claws +9 (1d6+6) and bite +4 (1d6+3)."


def weapons(line: str) -> tuple[Weapon, ...]:
    """One weapon for each alternative, or a refusal if any part of the line cannot be read."""
    reading = read_line(line, printed=False)
    if reading.failures:
        text, why, _ = reading.failures[0]
        raise Refusal(f"Cannot read {names.quoted(text)}: {why}. {_EXAMPLE}")
    if not reading.routines:
        raise Refusal(f"The line has no attack in it. {_EXAMPLE}")
    if len(reading.routines) > limits.WEAPONS:
        raise Refusal(f"The line has {len(reading.routines)} weapons; the limit is {limits.WEAPONS}.")
    return gathered(reading.routines, own_wording=True)


def from_stat_block(
    single: str,
    full: str,
    *,
    natural_qualities: Collection[str] = (),
    poison: Poison | None = None,
    drain: int | None = None,
) -> tuple[tuple[Weapon, ...], list[Failure]]:
    """The weapons of an Attack and a Full Attack line, and each thing left out. Never refuses.

    Melee and Ranged lines go in `full`, with their headings, on a line each.
    """
    skipped: list[Failure] = []

    def routines_of(line: str) -> list[Routine]:
        reading = read_line(line, printed=True)
        skipped.extend(reading.failures)
        return [tuple(borne(strike, natural_qualities, poison, drain) for strike in each) for each in reading.routines]

    attacks, routines = routines_of(single), routines_of(full)
    # With no Full Attack line, or with several attacks joined, the Attack line holds routines itself.
    singles = [each[0] for each in attacks if routines and len(each) == 1 and len(each[0].bonuses) <= 1]
    found = gathered(routines + [each for each in attacks if len(each) > 1 or each[0] not in singles], singles)
    skipped += [Failure(each.name, f"the limit is {limits.WEAPONS} weapons") for each in found[limits.WEAPONS :]]
    return found[: limits.WEAPONS], list(dict.fromkeys(skipped))

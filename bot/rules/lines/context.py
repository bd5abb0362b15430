"""The caster's figures and the spell's own terms, which every part of a line is read with. It is passed as `at`."""

from typing import NamedTuple

from bot.core import names
from bot.rules.lines.durations import Duration


class Context(NamedTuple):
    name: str
    level: int = 1
    dc: int = 0
    descriptors: tuple[str, ...] = ()
    penetration: int = 0  # Added to the level against spell resistance.
    lasts: Duration | None = None  # For an effect that gives no duration of its own.
    area: bool = False
    resistible: bool = False  # By spell resistance.
    instantaneous: bool = False  # What it leaves is beyond dispelling.
    elsewhere: bool = False  # It is a wall, a cloud or the like, though its caster keeps its time.

    @property
    def is_a_spell(self) -> bool:
        return "spell" in self.descriptors

    @property
    def needs_concentration(self) -> bool:
        return self.lasts is not None and self.lasts.sustained is not None


def spell_key(action_name: str) -> str:
    """The descriptor by which a spell knows its own effects: Resist energy (fire) is resist energy."""
    return names.key(action_name.partition(" (")[0])

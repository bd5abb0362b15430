"""The d20s of an attack: the player's own faces first, in the order that they were rolled, and then the bot's."""

from collections.abc import Sequence

from bot.core import names
from bot.core.refusal import Refusal
from bot.model.die import Die
from bot.model.volley import Swing
from bot.rules.action import Play
from bot.rules.modifiers import Total


class Rolls:
    def __init__(self, play: Play, faces: Sequence[int]) -> None:
        self._play = play
        self.faces = list(faces)

    def die(self, total: Total) -> Die:
        return self._play.die(total, self.faces.pop(0) if self.faces else None)

    def drop_unneeded(self, later: Sequence[Swing]) -> int:
        """A player may have confirmed a threat that came to nothing. That shows as a face too many for the rest."""
        return self.faces.pop(0) if len(self.faces) > _most_used(self.faces, later) else 0


def refuse_if_too_many(faces: Sequence[int], swings: Sequence[Swing]) -> None:
    """Judged without the target, whose AC may be secret."""
    if unused := faces[_most_used(faces, swings) :]:
        rolled = sum(bool(swing.strike.bonuses) for swing in swings)
        raise Refusal(
            f"That leaves {names.listed(map(str, unused))} unused: this is {rolled} attack roll{'s' * (rolled != 1)}, "
            "and only a threat has a confirmation. For a full attack, set full."
        )


def _most_used(faces: Sequence[int], later: Sequence[Swing]) -> int:
    """How many of the faces these swings take if every threat is followed by its confirmation."""
    used = 0
    for swing in later:
        if swing.strike.bonuses and swing.die is None and used < len(faces):
            used += 2 if faces[used] >= swing.strike.threat else 1
    return used

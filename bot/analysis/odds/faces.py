"""A small piece of play, run once for every way that its dice can fall."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from bot.analysis.odds.budget import Budget
from bot.core.refusal import Refusal
from bot.model.table import Table
from bot.rules.play import Play

_Result = TypeVar("_Result")
_MOST_WAYS = 3_000
_STEPS_IN_A_PLAY = 4


class _Wanted(Exception):
    """One more die, with so many sides."""


class _Faces:
    def __init__(self, faces: tuple[int, ...]) -> None:
        self._left = list(reversed(faces))

    def roll(self, sides: int) -> int:
        if not self._left:
            raise _Wanted(sides)
        return self._left.pop()


def inexact(why: str) -> Refusal:
    return Refusal(f"I cannot give exact odds for that: {why}.")


def every_way(
    table: Table, work: Callable[[Play], _Result], budget: Budget, percent: int = 0
) -> Iterator[tuple[float, _Result]]:
    """With `percent`, all that matters of a d% is whether it comes to more than that."""
    paths: list[tuple[float, tuple[int, ...]]] = [(1.0, ())]
    for chance, faces in paths:
        budget.spend(_STEPS_IN_A_PLAY)
        try:
            result = work(Play(table, _Faces(faces), stamp=1))
        except _Wanted as wanted:
            [sides] = wanted.args
            if percent and sides == 100:
                shares = {1: percent / 100, 100: 1 - percent / 100}
            else:
                shares = dict.fromkeys(range(1, sides + 1), 1 / sides)
            paths += [(chance * share, (*faces, face)) for face, share in shares.items() if share > 0]
            if len(paths) > _MOST_WAYS:
                raise inexact("too many separate rolls bear on one another") from None
        else:
            yield chance, result

"""One thing that a table is waiting for, and the member who can answer it."""

from typing import Literal, NamedTuple

from bot.views.visibility import Seen


class Wait(NamedTuple):
    kind: Literal["save", "ac", "turn"]
    stamp: int
    character: Seen | None  # None for a turn with nobody up.
    member: int | None
    excused: bool = False  # Someone else has to answer first.

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.character.id if self.character else 0}:{self.stamp}"

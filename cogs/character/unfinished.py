"""Imports that wait for a missing figure or an answer. They are held in memory only, so a restart forgets them."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

from bot.app.tables import Caller
from bot.core.refusal import Refusal
from bot.rules.character.record import Entry, Record
from bot.runtime.client import Gravesmith

MINUTES = 15
MOST = 100


@dataclass(frozen=True)
class Unfinished:
    record: Record
    lacking: tuple[Entry, ...]
    owner: int | None
    npc: bool
    stamp: int
    time: int
    same_as: int | None = None


class HeldImports:
    """Each member's latest. When it is full the oldest makes room."""

    def __init__(self) -> None:
        self._by_member: dict[int, Unfinished] = {}

    def put(self, user: int, job: Unfinished) -> None:
        self.drop(user)
        self._by_member[user] = job
        if len(self._by_member) > MOST:
            del self._by_member[next(iter(self._by_member))]

    def get(self, caller: Caller, stamp: int) -> Unfinished:
        job = self._by_member.get(caller.user)
        if job is None or job.stamp != stamp or caller.time - job.time > MINUTES * 60:
            raise Refusal(
                f"I no longer hold that sheet: it is saved already, {MINUTES} minutes have passed, "
                "or I have restarted. Import it again."
            )
        return job

    def drop(self, user: int) -> None:
        self._by_member.pop(user, None)


_HELD: WeakKeyDictionary[Gravesmith, HeldImports] = WeakKeyDictionary()


def held_by(bot: Gravesmith) -> HeldImports:
    return _HELD.setdefault(bot, HeldImports())

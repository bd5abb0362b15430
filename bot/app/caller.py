"""Who is asking, and where."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.app.permissions import Member, Seat
from bot.store.games import Place, Stored


async def _always() -> None:
    """For a caller who has no deadline."""


class Caller(NamedTuple):
    place: Place
    user: int
    roles: frozenset[int]
    manages: bool
    interaction: int
    time: int
    # Awaited just before every write. It raises if Discord has already shown the command as failed.
    still_waiting: Callable[[], Awaitable[None]] = _always
    manages_server: bool = False  # By their roles, as opposed to what one channel grants.


def member(caller: Caller, stored: Stored) -> Member:
    return member_among(caller, stored.gms)


def member_among(caller: Caller, gms: frozenset[int]) -> Member:
    appointed = caller.user in gms or not gms.isdisjoint(caller.roles)
    return Member(caller.user, caller.manages or appointed)


def seated(caller: Caller, stored: Stored) -> Seat:
    return Seat(caller.user, member(caller, stored).is_gm, stored.table)

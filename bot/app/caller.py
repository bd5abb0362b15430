"""Who is asking, and where."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.app.permissions import Member, Permissions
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
    claims_the_seat: bool = False  # As a manager, should the table have no GM.


def member(caller: Caller, stored: Stored) -> Member:
    return member_among(caller, stored.gms)


def member_among(caller: Caller, gms: frozenset[int]) -> Member:
    appointed = caller.user in gms or not gms.isdisjoint(caller.roles)
    vacant = caller.manages and not gms
    return Member(caller.user, appointed or (vacant and caller.claims_the_seat), may_take_the_seat=vacant)


def permissions_at(caller: Caller, stored: Stored) -> Permissions:
    asker = member(caller, stored)
    return Permissions(caller.user, asker.is_gm, stored.table, may_take_the_seat=asker.may_take_the_seat)

"""Gaining gold, spending it and handing it over."""

from collections.abc import Sequence

from bot.core import money
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.events.goods import MovedBy
from bot.rules.action import Play, refuse_if_waiting
from bot.rules.goods import purse


def shares(amount: int, heads: int) -> list[int]:
    """Even, with the spare coppers going one each to the first."""
    each, spare = divmod(amount, heads)
    return [each + (place < spare) for place in range(heads)]


def gain(play: Play, receivers: Sequence[Character], amount: int, reason: str = "") -> None:
    _refuse_unless_enough_to_share(amount, len(receivers))
    refuse_if_waiting(receivers)
    for receiver, share in zip(receivers, shares(amount, len(receivers)), strict=True):
        purse.refuse_unless_room(receiver, share)
        play.put(purse.move(play, receiver, share, MovedBy.GAIN, reason))


def pay(play: Play, payer: Character, amount: int | None, receivers: Sequence[Character], reason: str = "") -> None:
    """No amount is the whole purse. A payer among the receivers keeps their own share."""
    if payer.gold is None:
        raise Refusal(f"{payer.name}'s gold is not tracked, so there is nothing to pay from. /gold gain starts it.")
    amount = payer.gold if amount is None else amount
    if amount > payer.gold:
        raise Refusal(
            f"{payer.name} has {money.written(payer.gold)}, which is {money.written(amount - payer.gold)} "
            f"short of {money.written(amount)}."
        )
    _refuse_unless_enough_to_share(amount, len(receivers))
    refuse_if_waiting({each.id: each for each in (payer, *receivers)}.values())
    if not receivers:
        play.put(purse.move(play, payer, -amount, MovedBy.LOSS, reason))
        return
    if all(each.id == payer.id for each in receivers):
        raise Refusal(f"{payer.name} has that gold already. Name someone else, or leave out to.")
    for receiver, share in zip(receivers, shares(amount, len(receivers)), strict=True):
        if receiver.id == payer.id:
            continue
        # A refusal would tell a player how full an NPC's purse is, and what is stored has room to spare.
        if not receiver.npc:
            purse.refuse_unless_room(receiver, share)
        payer = play.put(purse.move(play, payer, -share, MovedBy.TRANSFER, reason, other=receiver))
        play.put(purse.move(play, receiver, share, MovedBy.TRANSFER, reason, other=payer))


def _refuse_unless_enough_to_share(amount: int, heads: int) -> None:
    if not amount:
        raise Refusal("That comes to no gold at all. The least is 1 cp.")
    if amount < heads:
        raise Refusal(f"{money.written(amount)} cannot be split among {heads}. Name fewer.")

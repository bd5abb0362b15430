"""Gaining and paying gold, and its ledger. Only `move` writes a character's `gold`, so the ledger misses nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.core import limits, money
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.crafting import JobFunded
from bot.model.events.treasure import GoldMoved, MovedBy
from bot.model.job import Stall
from bot.rules.play import Play, refuse_if_waiting
from bot.rules.treasure import stash


def move(
    play: Play,
    character: Character,
    amount: int,
    cause: MovedBy,
    reason: str = "",
    *,
    other: Character | None = None,
    xp: int = 0,
    tracked: bool = True,
) -> Character:
    """The character afterwards, for the caller to put on the table. `tracked` is whether the purse is kept then."""
    balance = (character.gold or 0) + amount
    assert balance >= 0 and (tracked or not balance), "the caller checks that it can be paid"
    after = replace(character, gold=balance if tracked else None)
    moved = GoldMoved(who(character), cause=cause, amount=amount, balance=after.gold, day=play.table.day, xp=xp)
    play.emit(
        replace(moved, reason=reason, other=who(other) if other else None, opened=tracked and character.gold is None)
    )
    return with_jobs_funded(play, after) if amount > 0 or (not tracked and character.gold is not None) else after


def set_to(play: Play, character: Character, gold: int | None, cause: MovedBy) -> Character:
    """None stops tracking the purse."""
    if gold == character.gold:
        return character
    return move(play, character, (gold or 0) - (character.gold or 0), cause, tracked=gold is not None)


def with_jobs_funded(play: Play, character: Character) -> Character:
    """Jobs that stalled for gold go on, as far down the queue as the purse reaches. Each pays as work begins."""
    if not any(job.stall is Stall.GOLD for job in character.jobs):
        return character
    jobs, promised = [], 0
    for job in character.jobs:
        if job.stall is Stall.GOLD and (character.gold is None or promised + job.unpaid <= character.gold):
            promised += job.unpaid
            job = replace(job, stall=None)
            play.emit(JobFunded(who(character), job.plan.label, job.unpaid))
        jobs.append(job)
    return replace(character, jobs=tuple(jobs))


def refuse_unless_room(character: Character, amount: int) -> None:
    if (character.gold or 0) + amount > limits.COPPER:
        raise Refusal(f"That would take {character.name}'s purse past the limit of {money.written(limits.COPPER)}.")


def refuse_unless_affordable(payer: Character, amount: int) -> None:
    if payer.gold is None:
        raise Refusal(f"{payer.name}'s gold is not tracked, so there is nothing to pay from. /gold gain starts it.")
    if amount > payer.gold:
        raise Refusal(
            f"{payer.name} has {money.written(payer.gold)}, which is {money.written(amount - payer.gold)} "
            f"short of {money.written(amount)}."
        )


def shares(amount: int, heads: int) -> list[int]:
    """Even, with the spare coppers going one each to the first."""
    each, spare = divmod(amount, heads)
    return [each + (place < spare) for place in range(heads)]


def gain(play: Play, receivers: Sequence[Character], amount: int, reason: str = "") -> None:
    _refuse_unless_enough_to_share(amount, len(receivers))
    refuse_if_waiting(receivers)
    for receiver, share in zip(receivers, shares(amount, len(receivers)), strict=True):
        refuse_unless_room(receiver, share)
        stash.put(play, move(play, receiver, share, MovedBy.GAIN, reason))


def pay(play: Play, payer: Character, amount: int | None, receivers: Sequence[Character], reason: str = "") -> None:
    """No amount is the whole purse. A payer among the receivers keeps their own share."""
    amount = (payer.gold or 0) if amount is None else amount
    refuse_unless_affordable(payer, amount)
    _refuse_unless_enough_to_share(amount, len(receivers))
    refuse_if_waiting({each.id: each for each in (payer, *receivers)}.values())
    if not receivers:
        stash.put(play, move(play, payer, -amount, MovedBy.LOSS, reason))
        return
    if all(each.id == payer.id for each in receivers):
        raise Refusal(f"{payer.name} has that gold already. Name someone else, or leave out to.")
    for receiver, share in zip(receivers, shares(amount, len(receivers)), strict=True):
        if receiver.id == payer.id:
            continue
        # A refusal would tell a player how full an NPC's purse is, and what is stored has room to spare.
        if not receiver.npc:
            refuse_unless_room(receiver, share)
        payer = stash.put(play, move(play, payer, -share, MovedBy.TRANSFER, reason, other=receiver))
        stash.put(play, move(play, receiver, share, MovedBy.TRANSFER, reason, other=payer))


def _refuse_unless_enough_to_share(amount: int, heads: int) -> None:
    if not amount:
        raise Refusal("That comes to no gold at all. The least is 1 cp.")
    if amount < heads:
        raise Refusal(f"{money.written(amount)} cannot be split among {heads}. Name fewer.")


@dataclass(frozen=True)
class Ledger:
    balance: int | None
    rows: list[tuple[GoldMoved, int]]  # Newest first.
    opening: int  # What the purse held before the oldest row.

    @property
    def xp(self) -> int:
        return sum(moved.xp for moved, _ in self.rows)


def ledger(balance: int | None, newest_first: Sequence[GoldMoved]) -> Ledger:
    """Counted back from the purse, so that it adds up even where the log begins late or an entry is taken out."""
    rows, running = [], balance or 0
    for moved in newest_first:
        rows.append((moved, running))
        running -= moved.amount
    return Ledger(balance, rows, running)

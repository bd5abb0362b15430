"""The one way that gold moves. Nothing else writes a character's `gold`, so the ledger misses nothing."""

from bot.core import limits, money
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.crafting import JobFunded
from bot.model.events.goods import GoldMoved, MovedBy
from bot.model.job import Stall
from bot.rules.action import Play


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

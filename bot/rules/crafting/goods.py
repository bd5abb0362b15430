"""What crafting takes from a purse, and what it puts on the shelf."""

from bot.core import limits
from bot.core.value import replace
from bot.model.character import Character
from bot.model.job import Job, Made


def pay(character: Character, job: Job) -> tuple[Character, Job] | None:
    """Buy what the job lacks, or None if the purse is short. Untracked gold is only tallied."""
    if character.gold is not None:
        if character.gold < job.unpaid:
            return None
        character = replace(character, gold=character.gold - job.unpaid)
        if job.awaits_a_copy:
            job = replace(job, refundable=job.unpaid)
    return character, replace(job, unpaid=0, cost=job.cost + job.unpaid)


def spent(before: Character, after: Character) -> int:
    return (before.gold or 0) - (after.gold or 0)


def with_made(character: Character, item: str, count: int) -> Character:
    earlier = sum(made.count for made in character.made if made.item == item)
    made = (*(each for each in character.made if each.item != item), Made(item, earlier + count))
    return replace(character, made=made[-limits.FINISHED_ITEMS :])

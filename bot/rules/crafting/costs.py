"""What crafting takes from a purse, and the finished items that it gives."""

from bot.core import limits
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.treasure import MovedBy
from bot.model.item import Item
from bot.model.job import Job, Made
from bot.rules.character import experience
from bot.rules.play import Play
from bot.rules.treasure import inventory, purse


def supplied(job: Job, gold: int | None) -> Job | None:
    """The job with what it lacks bought, or None if the gold is short. Untracked gold is only tallied."""
    if gold is not None:
        if gold < job.unpaid:
            return None
        if job.awaits_a_copy:
            job = replace(job, refundable=job.unpaid)
    return replace(job, unpaid=0, cost=job.cost + job.unpaid)


def charge(play: Play, character: Character, job: Job, amount: int, xp: int = 0, *, ruined: bool = False) -> Character:
    """Negative figures are a refund. The ledger keeps XP even where it keeps no gold."""
    character, tracked = experience.spend_xp(character, xp), character.gold is not None
    if not (xp or (tracked and amount)):
        return character
    if ruined:
        reason = f"Replacing ruined materials for {job.plan.label}"
    elif amount < 0 or xp < 0:
        reason = f"Refund on {job.plan.label}"
    else:
        reason = f"{'Enchanting' if job.plan.magic else 'Materials for'} {job.plan.label}"
    if (magic := job.plan.magic) and magic.bought and amount > 0:
        reason += ", with the masterwork item"
    return purse.move(play, character, -amount if tracked else 0, MovedBy.CRAFTING, reason, xp=xp, tracked=tracked)


def add_finished(play: Play, character: Character, stack: Item) -> Character:
    """Finished work is theirs to keep, and is remembered for /craft list whatever becomes of it."""
    earlier = sum(made.count for made in character.made if made.item == stack.item)
    made = (*(each for each in character.made if each.item != stack.item), Made(stack.item, earlier + stack.count))
    character = replace(character, made=made[-limits.FINISHED_ITEMS :])
    return inventory.move(play, character, stack, MovedBy.CRAFTING, gained=True)

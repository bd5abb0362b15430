"""A character's queue of crafting jobs: starting, abandoning, resuming and reordering."""

from collections.abc import Sequence

from bot.core import limits, money
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.crafting import JobChanged, JobStarted
from bot.model.events.treasure import MovedBy
from bot.model.item import Item
from bot.model.job import MASTERWORK_SUFFIX, Helper, Job, Plan, Stall
from bot.rules.crafting import checks, costs, helping
from bot.rules.play import Play, refuse_if_dead, refuse_if_waiting
from bot.rules.treasure import inventory


def start(
    play: Play,
    character: Character,
    plan: Plan,
    bonus: int | None,
    *,
    take_ten: bool,
    retry: bool,
    helper: Helper | None = None,
) -> None:
    _refuse_unless_room(character, plan)
    checks.refuse_unless_ten_allowed(play.settings, wanted=take_ten)
    character, bonus_set = checks.with_bonus(character, plan.trade, bonus)
    bonus = checks.remembered_bonus(character, plan.trade)
    if bonus is None:
        plan = replace(plan, notes=(*plan.notes, "No bonus is known for this trade, so it counts as +0."))
    job = Job(
        id=play.new_id(hidden=character.hidden),
        plan=plan,
        bonus=bonus or 0,
        take_ten=take_ten,
        retry=retry,
        helper=helper,
    )
    masterwork = plan.item.endswith(MASTERWORK_SUFFIX)
    eased = {"rush": plan.rushed, "masterwork": masterwork, "take_ten": take_ten}
    _refuse_unless_possible(play, character, job, [f"leave out {option}" for option, used in eased.items() if used])
    _enqueue(play, character, job)
    if bonus_set:
        play.emit(bonus_set)
    helping.announce(play, job)


def start_enchanting(play: Play, character: Character, plan: Plan) -> None:
    assert plan.magic
    _refuse_unless_room(character, plan)
    magic, job = plan.magic, Job(id=play.new_id(hidden=character.hidden), plan=plan, bonus=0)
    if magic.made_from and magic.from_queue:
        job = replace(job, awaited=magic.made_from.count, stall=Stall.ITEM)
    elif magic.made_from and not magic.bought:
        # While the job holds it, it cannot be sold, given away or enchanted twice.
        character = inventory.move(play, character, magic.made_from, MovedBy.CRAFTING, gained=False)
    _enqueue(play, character, job, magic.xp)


def still_to_make(jobs: Sequence[Job]) -> list[Item]:
    """What these jobs will finish, less what their enchantments wait for. A count below 0 is a shortfall."""
    stacks = [job.plan.product(job.plan.quantity - job.copies_made) for job in jobs if not job.plan.repair]
    for job in jobs:
        if job.awaited and job.plan.magic and job.plan.magic.made_from:
            stacks.append(replace(job.plan.magic.made_from, count=-job.awaited))
    return list(inventory.stacked(stacks))


def abandon(play: Play, character: Character, job: Job) -> None:
    refuse_if_waiting([character])
    magic = job.plan.magic
    refund = 0 if character.gold is None else job.refundable
    gold = None if character.gold is None else character.gold + refund
    character = replace(character, jobs=tuple(each for each in character.jobs if each.id != job.id))
    if lacking := [stack for stack in still_to_make(character.jobs) if stack.count < 0]:
        raise Refusal(f"An enchantment in the queue is waiting for this job's {lacking[0].item}. Abandon that first.")
    # The masterwork part comes after the item, so giving it up leaves an ordinary one.
    kept = job.plan.ordinary_item if job.stage_index else None
    if kept:
        character = costs.add_finished(play, character, kept)
    elif magic and magic.made_from and (job.begun or not magic.bought) and job.awaited < magic.made_from.count:
        kept = replace(magic.made_from, count=magic.made_from.count - job.awaited)
        character = inventory.move(play, character, kept, MovedBy.CRAFTING, gained=True)
    change = JobChanged(who(character), job, "abandoned", refund=refund, gold=gold, kept=kept.label if kept else "")
    play.emit(replace(change, tracks_xp=character.xp is not None))
    play.put(costs.charge(play, character, job, -refund, -magic.xp if magic and not job.begun else 0))


def resume(play: Play, character: Character, job: Job, bonus: int | None, take_ten: bool | None) -> None:
    refuse_if_dead(character)
    refuse_if_waiting([character])
    checks.refuse_unless_ten_allowed(play.settings, wanted=bool(take_ten))
    unchanged = bonus is None and take_ten is None
    if job.plan.magic and not unchanged:
        raise Refusal(f"{job.plan.item} is enchanted without a check, so it has no bonus and does not take 10.")
    if job.awaited:
        raise Refusal(f"{job.plan.item} waits for another job to make the item, and will then go on by itself.")
    # A job that new gold has freed can still be paid for now, instead of on its next day.
    stalled = job.stall is not None or (unchanged and job.unpaid > 0)
    if unchanged and not stalled:
        raise Refusal(f"{job.plan.item} is not stalled. It goes on with /craft work or the GM's /downtime.")
    after, bonus_set = checks.with_bonus(character, job.plan.trade, bonus)
    take_ten = job.take_ten if take_ten is None else take_ten
    job = replace(job, stall=None, bonus=job.bonus if bonus is None else bonus, take_ten=take_ten)
    taking_ten = checks.takes_ten(play, job)
    _refuse_unless_possible(play, after, job, ["roll with take_ten:False"] if taking_ten else [])
    # A job that is under way buys its next copy when that begins.
    if stalled:
        after, job = _pay_or_refuse(play, after, job)
    play.put(replace(after, jobs=tuple(job if each.id == job.id else each for each in after.jobs)))
    change = JobChanged(who(after), job, "resumed" if stalled else "adjusted", taking_ten=taking_ten)
    play.emit(replace(change, paid=(character.gold or 0) - (after.gold or 0), gold=after.gold))
    if bonus_set:
        play.emit(bonus_set)


def move(play: Play, character: Character, job: Job, position: int) -> None:
    refuse_if_waiting([character])
    queue = [each for each in character.jobs if each.id != job.id]
    queue.insert(position - 1, job)
    play.put(replace(character, jobs=tuple(queue)))
    was = character.jobs.index(job) + 1
    play.emit(JobChanged(who(character), job, "moved", min(position, len(queue)), moved_from=was))


def _refuse_unless_possible(play: Play, character: Character, job: Job, cures: list[str]) -> None:
    aid = helping.best_aid(play, job, helping.helper_of(play, job))
    best, dcs = checks.best_total(play, character, job) + aid, job.dcs_left
    if dcs and best < max(dcs):
        how = "Taking 10 gives" if checks.takes_ten(play, job) else "Even a 20 gives"
        raise Refusal(
            f"{how} {character.name} only {best}{' with aid' if aid else ''} against DC {max(dcs)}, "
            f"so {job.plan.label} could never be finished. {', or '.join(['Give a higher bonus', *cures])}."
        )


def _refuse_unless_room(character: Character, plan: Plan) -> None:
    if character.summoned:
        raise Refusal(f"{character.name} was summoned, and will not stay long enough to make anything.")
    refuse_if_dead(character)
    refuse_if_waiting([character])
    if len(character.jobs) >= limits.JOBS:
        raise Refusal(f"{character.name} is at the limit of {limits.JOBS} open jobs. Finish or abandon one.")
    if not plan.repair:
        inventory.refuse_if_full(character)


def _enqueue(play: Play, character: Character, job: Job, xp: int = 0) -> None:
    character, job = _pay_or_refuse(play, character, replace(job, unpaid=job.plan.materials), xp)
    play.put(replace(character, jobs=(*character.jobs, job)))
    play.emit(JobStarted(who(character), job, len(character.jobs) + 1, character.gold, character.xp is not None))


def _pay_or_refuse(play: Play, character: Character, job: Job, xp: int = 0) -> tuple[Character, Job]:
    if supplied := costs.supplied(job, character.gold):
        return costs.charge(play, character, job, job.unpaid, xp, ruined=job.begun), supplied
    raise Refusal(
        f"The materials cost {money.written(job.unpaid)} and {character.name} has "
        f"{money.written(character.gold or 0)}. Add gold with /gold gain."
    )

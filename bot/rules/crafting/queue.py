"""A character's queue of crafting jobs: starting, abandoning, resuming and reordering."""

from bot.core import limits, money
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.crafting import JobChanged, JobStarted
from bot.model.job import Job, Plan
from bot.rules.action import Play, refuse_if_dead, refuse_if_waiting
from bot.rules.crafting import checks, goods


def start(play: Play, character: Character, plan: Plan, bonus: int | None, *, take_ten: bool, retry: bool) -> None:
    refuse_if_dead(character)
    refuse_if_waiting([character])
    checks.refuse_unless_ten_allowed(play.settings, wanted=take_ten)
    if len(character.jobs) >= limits.JOBS:
        raise Refusal(f"{character.name} is at the limit of {limits.JOBS} open jobs. Finish or abandon one.")
    character, bonus_set = checks.with_bonus(character, plan.trade, bonus)
    bonus = checks.remembered_bonus(character, plan.trade)
    if bonus is None:
        plan = replace(plan, notes=(*plan.notes, "No bonus is known for this trade, so it counts as +0."))
    job = Job(id=play.new_id(), plan=plan, bonus=bonus or 0, take_ten=take_ten, retry=retry, unpaid=plan.materials)
    eased = {"rush": plan.rushed, "masterwork": len(plan.stages) > 1, "take_ten": take_ten}
    _refuse_unless_possible(play, character, job, [f"leave out {option}" for option, used in eased.items() if used])
    character, job = _pay_or_refuse(character, job)
    play.put(replace(character, jobs=(*character.jobs, job)))
    play.emit(JobStarted(who(character), job, len(character.jobs) + 1, character.gold))
    if bonus_set:
        play.emit(bonus_set)


def abandon(play: Play, character: Character, job: Job) -> None:
    refuse_if_waiting([character])
    refund = 0 if character.gold is None else job.refundable
    gold = None if character.gold is None else character.gold + refund
    # The masterwork part comes after the item, so giving it up leaves an ordinary one.
    kept = job.plan.ordinary_item if job.stage_index else ""
    if kept:
        character = goods.with_made(character, kept, 1)
    play.put(replace(character, gold=gold, jobs=tuple(each for each in character.jobs if each.id != job.id)))
    play.emit(JobChanged(who(character), job, "abandoned", refund=refund, gold=gold, kept=kept))


def resume(play: Play, character: Character, job: Job, bonus: int | None, take_ten: bool | None) -> None:
    refuse_if_dead(character)
    refuse_if_waiting([character])
    checks.refuse_unless_ten_allowed(play.settings, wanted=bool(take_ten))
    stalled = job.stall is not None
    if not stalled and bonus is None and take_ten is None:
        raise Refusal(f"{job.plan.item} is not stalled. It goes on with /craft work or the GM's /downtime.")
    after, bonus_set = checks.with_bonus(character, job.plan.trade, bonus)
    take_ten = job.take_ten if take_ten is None else take_ten
    job = replace(job, stall=None, bonus=checks.bonus_for(after, job), take_ten=take_ten)
    taking_ten = checks.takes_ten(play, job)
    _refuse_unless_possible(play, after, job, ["roll with take_ten:False"] * taking_ten)
    # A job that is under way buys its next copy when that begins.
    if stalled:
        after, job = _pay_or_refuse(after, job)
    play.put(replace(after, jobs=tuple(job if each.id == job.id else each for each in after.jobs)))
    change = JobChanged(who(after), job, "resumed" if stalled else "adjusted", taking_ten=taking_ten)
    play.emit(replace(change, paid=goods.spent(character, after), gold=after.gold))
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
    best, dcs = checks.best_total(play, character, job), job.dcs_left
    if dcs and best < max(dcs):
        how = "Taking 10 gives" if checks.takes_ten(play, job) else "Even a 20 gives"
        raise Refusal(
            f"{how} {character.name} only {best} against DC {max(dcs)}, so {job.plan.label} could never be finished. "
            f"{', or '.join(['Give a higher bonus', *cures])}."
        )


def _pay_or_refuse(character: Character, job: Job) -> tuple[Character, Job]:
    if paid := goods.pay(character, job):
        return paid
    raise Refusal(
        f"The materials cost {money.written(job.unpaid)} and {character.name} has "
        f"{money.written(character.gold or 0)}. Add gold with /character edit."
    )

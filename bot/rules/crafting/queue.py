"""A character's queue of crafting jobs: starting, abandoning, resuming and reordering."""

from bot.core import limits, money
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.crafting import JobChanged, JobStarted
from bot.model.job import Job, Plan
from bot.model.settings import Settings
from bot.model.stats import Stat
from bot.rules.action import Play, refuse_if_dead, refuse_if_waiting


def remembered_bonus(character: Character, trade: str) -> int | None:
    return dict(character.craft_bonuses).get(trade)


def takes_ten(play: Play, job: Job) -> bool:
    return job.take_ten and play.settings.take_ten


def refuse_unless_ten_allowed(settings: Settings, *, wanted: bool) -> None:
    if wanted and not settings.take_ten:
        raise Refusal("This table does not allow taking 10. Leave out take_ten.")


def best_total(play: Play, character: Character, job: Job) -> int:
    return (10 if takes_ten(play, job) else 20) + play.total(character, Stat.CRAFT, job.bonus).value


def pay(character: Character, job: Job) -> tuple[Character, Job] | None:
    """Buy what the job lacks, or None if the purse is short. Untracked gold is only tallied."""
    if character.gold is not None:
        if character.gold < job.unpaid:
            return None
        character = replace(character, gold=character.gold - job.unpaid)
    return character, replace(job, unpaid=0, cost=job.cost + job.unpaid)


def start(play: Play, character: Character, plan: Plan, bonus: int | None, *, take_ten: bool, retry: bool) -> None:
    refuse_if_dead(character)
    refuse_if_waiting([character])
    if len(character.jobs) >= limits.JOBS:
        raise Refusal(f"{character.name} is at the limit of {limits.JOBS} open jobs. Finish or abandon one.")
    character = _remember(character, plan.trade, bonus)
    bonus = remembered_bonus(character, plan.trade)
    if bonus is None:
        plan = replace(plan, notes=(*plan.notes, "No bonus is known for this trade, so it counts as +0."))
    job = Job(id=play.new_id(), plan=plan, bonus=bonus or 0, take_ten=take_ten, retry=retry, unpaid=plan.materials)
    _refuse_unless_possible(play, character, job, wants_ten=take_ten)
    character, job = _pay_or_refuse(character, job)
    job = replace(job, refundable=0 if character.gold is None else job.cost)
    play.put(replace(character, jobs=(*character.jobs, job)))
    play.emit(JobStarted(who(character), job, len(character.jobs) + 1, character.gold))


def abandon(play: Play, character: Character, job: Job) -> None:
    refuse_if_waiting([character])
    refund = 0 if character.gold is None else job.refundable
    gold = None if character.gold is None else character.gold + refund
    play.put(replace(character, gold=gold, jobs=tuple(each for each in character.jobs if each is not job)))
    play.emit(JobChanged(who(character), job, "abandoned", refund=refund))


def resume(play: Play, character: Character, job: Job, bonus: int | None, take_ten: bool | None) -> None:
    refuse_if_dead(character)
    refuse_if_waiting([character])
    if job.stall is None and bonus is None and take_ten is None:
        raise Refusal(f"{job.plan.item} is not stalled. It goes on with /craft work or the GM's /downtime.")
    character = _remember(character, job.plan.trade, bonus)
    job = replace(
        job,
        stall=None,
        bonus=job.bonus if bonus is None else bonus,
        take_ten=job.take_ten if take_ten is None else take_ten,
    )
    _refuse_unless_possible(play, character, job, wants_ten=bool(take_ten))
    character, job = _pay_or_refuse(character, job)
    play.put(replace(character, jobs=tuple(job if each.id == job.id else each for each in character.jobs)))
    play.emit(JobChanged(who(character), job, "resumed"))


def move(play: Play, character: Character, job: Job, position: int) -> None:
    refuse_if_waiting([character])
    queue = [each for each in character.jobs if each is not job]
    queue.insert(position - 1, job)
    play.put(replace(character, jobs=tuple(queue)))
    play.emit(JobChanged(who(character), job, "moved", min(position, len(queue))))


def _remember(character: Character, trade: str, bonus: int | None) -> Character:
    if bonus is None:
        return character
    others = [known for known in character.craft_bonuses if known[0] != trade]
    return replace(character, craft_bonuses=(*others, (trade, bonus))[-limits.TRADES :])


def _refuse_unless_possible(play: Play, character: Character, job: Job, *, wants_ten: bool) -> None:
    refuse_unless_ten_allowed(play.settings, wanted=wants_ten)
    best, dc = best_total(play, character, job), max(stage.dc for stage in job.plan.stages)
    if best < dc:
        how = "Taking 10 gives" if takes_ten(play, job) else "Even a 20 gives"
        raise Refusal(
            f"{how} {character.name} only {best} against DC {dc}, so {job.plan.item} could never be finished. "
            "Give a higher bonus, or do without rush, masterwork or take_ten."
        )


def _pay_or_refuse(character: Character, job: Job) -> tuple[Character, Job]:
    if paid := pay(character, job):
        return paid
    raise Refusal(
        f"The materials cost {money.written(job.unpaid)} and {character.name} has "
        f"{money.written(character.gold or 0)}. Add gold with /character edit."
    )

"""A crafting job as text, for every card that shows one."""

from collections.abc import Sequence

from bot.core.numbers import plural
from bot.model.job import Job, Plan, Stall
from bot.views.amounts import gold
from bot.views.text import bar, bold, plain, whole
from bot.views.visibility.masks import SecretEnchantment


def dcs(plan: Plan) -> str:
    return ", then ".join(str(stage.dc) for stage in plan.stages)


def unit(plan: Plan) -> str:
    return "batch" if plan.product(1).count > 1 else "copy"


def has_unknown_cost(plan: Plan) -> bool:
    """Nothing is charged for it, which is not to say that it is free."""
    return plan.unpriced and not plan.materials


def has_secret_days(job: Job) -> bool:
    return isinstance(job.plan.magic, SecretEnchantment)


def days_done(job: Job) -> str:
    if has_secret_days(job):
        return "unfinished"
    return whole(f"{job.days_done} / {plural(job.plan.days, 'day')}")


def progress(job: Job) -> str:
    if has_secret_days(job):
        return "It is not finished yet."
    plan = job.plan
    parts = [days_done(job), whole(f"{plan.days - job.days_done} left")]
    parts += [whole(f"{unit(plan)} {job.copies_made + 1} of {plan.quantity}")] * (plan.quantity > 1)
    parts += ["on the masterwork part"] * bool(job.stage_index)
    return f"{bar(job.days_done, plan.days)} {', '.join(parts)}"


def method(job: Job, *, taking_ten: bool) -> str:
    if job.plan.magic:
        return "none, as it is enchanting"
    after_failure = "retries a failure" if job.retry else "stops at a failure"
    way = whole("taking 10") if taking_ten else "rolling"
    return f"{job.bonus:+}{whole(' ')}{plain(job.plan.trade)}, {way}, {after_failure}"


def stalled(job: Job, *, secret: bool = False) -> list[str]:
    """Why, and what would restart it. The cause would give away something of a secret purse or bonus."""
    match job.stall:
        case Stall.FAILED:
            cost = f" for {gold(job.unpaid)}" if job.unpaid else ""
            return [f"⏸️ Stopped after a failure. /craft resume starts over{cost}."]
        case Stall.ITEM:
            return ["⏸️ Waiting for another job to make the item. It then goes on by itself."]
        case Stall.GOLD | Stall.TOO_HARD if secret:
            return ["⏸️ Stalled. /craft list tells the GM why, and /craft resume restarts it."]
        case Stall.GOLD:
            return [f"⏸️ Stalled: materials cost {gold(job.unpaid)}. It goes on by itself once that is in the purse."]
        case Stall.TOO_HARD:
            cures = "a higher `bonus`" + ", `take_ten:False`" * job.take_ten
            return [
                f"⏸️ Stalled, and cannot go on while {whole(f'DC {job.stage.dc}')} is out of reach. "
                f"/craft resume restarts it, given {cures} or the end of a penalty."
            ]
    return []


def notes(plan: Plan) -> list[str]:
    return [f"ℹ️ {plain(note)}" for note in plan.notes]


def shortfall(plan: Plan, purse: int | None) -> list[str]:
    """A warning, if the purse cannot pay for the whole order."""
    if purse is None or purse >= plan.materials * plan.quantity:
        return []
    affordable = purse // plan.materials * plan.per_day
    stalls = f"the work would stall after {whole(f'{affordable:,} of {plan.count:,}')}"
    short = gold(plan.materials * plan.quantity - purse)
    return [f"⚠️ A purse of {gold(purse)} is {short} short, so {stalls if affordable else 'it cannot start'}."]


def busy_helper(name: str) -> str:
    return f"⚠️ {bold(name)} has jobs of their own, which come first."


def in_hand(jobs: Sequence[Job]) -> Job:
    return next((job for job in jobs if not job.stall), jobs[0])

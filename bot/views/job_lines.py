"""A crafting job as text, for every card that shows one."""

from collections.abc import Sequence

from bot.core.money import written
from bot.model.job import Job, Plan, Stall
from bot.views.text import bar


def item(plan: Plan) -> str:
    count = plan.quantity * plan.per_day
    return plan.item + (f" ×{count}" if count > 1 else "")


def dcs(plan: Plan) -> str:
    return ", then ".join(str(stage.dc) for stage in plan.stages)


def progress(job: Job) -> str:
    plan = job.plan
    line = f"{bar(job.days_done, plan.days)} {job.days_done} / {plan.days} days, {plan.days - job.days_done} left"
    if plan.quantity > 1:
        line += f" · {'batch' if plan.per_day > 1 else 'copy'} {job.copies_made + 1} of {plan.quantity}"
    return line + (" · on the masterwork part" if job.stage_index else "")


def stalled(job: Job) -> list[str]:
    match job.stall:
        case Stall.GOLD:
            return [f"⏸️ Stalled: materials cost {written(job.unpaid)}. Add gold, then /craft resume."]
        case Stall.TOO_HARD:
            return [f"⏸️ Stalled: DC {job.stage.dc} is out of reach. /craft resume once that changes."]
        case Stall.FAILED:
            cost = f" for {written(job.unpaid)}" if job.unpaid else ""
            return [f"⏸️ Stopped after a failure. /craft resume starts over{cost}."]
    return []


def in_hand(jobs: Sequence[Job]) -> Job:
    return next((job for job in jobs if not job.stall), jobs[0])

"""Crafting jobs as text: progress, failures and finished pieces."""

from collections.abc import Iterator

from bot.core.money import written
from bot.model.events import CraftCheck, JobChanged, JobStarted, Worked
from bot.model.job import Job, Plan, Stall
from bot.views.dice import check_sum
from bot.views.text import bar, bold, plain, plural

_CHECKS_IN_A_SUMMARY = 3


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


def told(event: JobStarted | JobChanged | Worked, *, hidden: bool, terse: bool) -> Iterator[str]:
    name, job = bold(event.who.name), event.job
    what = bold(item(job.plan))
    if isinstance(event, Worked):
        yield from _worked(event, hidden=hidden, terse=terse)
    elif isinstance(event, JobStarted):
        yield f"⚒️ {name} {'starts' if event.position == 1 else 'queues'} {what} (job {job.id})."
    elif event.change == "abandoned":
        yield f"🗑️ {name} abandons {what}. " + (
            f"{written(event.refund)} comes back." if event.refund else "No gold comes back."
        ) * (not hidden)
    elif event.change == "moved":
        yield f"↕️ {name} moves {what} to place {event.position} in the queue."
    else:
        yield f"⚒️ {name} resumes {what}.\n{progress(job)}"


def _worked(worked: Worked, *, hidden: bool, terse: bool) -> Iterator[str]:
    name, job = bold(worked.who.name), worked.job
    what = bold(item(job.plan))
    # A job's lines are one block, so that a page never breaks inside it.
    lines = [f"⚒️ {name} works {plural(worked.days, 'day')} on {what}." if worked.days else f"⚒️ {name}: {what}"]
    if terse and job.finished:
        lines = []
    shown = () if terse and len(worked.checks) > _CHECKS_IN_A_SUMMARY else worked.checks
    lines += [_check(check, hidden=hidden) for check in shown]
    if worked.failures > sum(bool(check.days_lost) for check in shown):
        ruined = f" and {written(worked.ruined)} of materials ruined" if worked.ruined else ""
        summary = f"❌ {plural(worked.failures, 'failure')}: {plural(worked.days_lost, 'day')} lost{ruined}."
        lines.append(summary)
    if worked.failures and not (job.finished or job.stall or job.day >= job.stage.check_day or worked.copies):
        lines.append(f"The work starts over{', with the ruined materials replaced' if worked.ruined else ''}.")

    if job.finished:
        totals = f"{plural(job.days_spent, 'day')}, {plural(job.attempts, 'attempt')}, {written(job.cost)} in all"
        finish = f"✅ {name} finishes {what}: {totals}."
        yield "\n".join([finish, *lines] if terse else [*lines, finish])
        return
    if worked.copies:
        lines.append(f"✅ {worked.copies * job.plan.per_day} × {plain(job.plan.item)} finished.")
    yield "\n".join([*lines, progress(job), *stalled(job)])


def _check(check: CraftCheck, *, hidden: bool) -> str:
    roll = f"Craft **DC {check.dc}**" + ("" if hidden else f" · {check_sum(check.die)}")
    if not check.days_lost:
        return f"✅ {roll}, succeeds"
    by = "" if hidden else f" by {check.dc - check.die.total}"
    ruined = f", {written(check.ruined)} of materials ruined" if check.ruined else ""
    return f"❌ {roll}, fails{by}: {plural(check.days_lost, 'day')} lost{ruined}"

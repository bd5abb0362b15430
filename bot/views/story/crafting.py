"""Crafting, as text."""

from collections.abc import Iterator
from typing import assert_never

from bot.core.money import written
from bot.model.events.crafting import CraftCheck, CraftingEvent, JobChanged, JobStarted, TimeLeft, Worked
from bot.views.dice import check_sum
from bot.views.job_lines import item, progress, stalled
from bot.views.story.telling import Telling
from bot.views.text import bold, plain, plural
from bot.views.visibility.masks import SECRET_DIE, SecretWho

_CHECKS_IN_A_SUMMARY = 3


def told(event: CraftingEvent, telling: Telling) -> Iterator[str]:
    name = bold(event.who.name)
    match event:
        case JobStarted():
            verb = "starts" if event.position == 1 else "queues"
            yield f"⚒️ {name} {verb} {bold(item(event.job.plan))} (job {event.job.id})."
        case JobChanged():
            yield _changed(event)
        case Worked():
            yield from _worked(event, terse=telling.terse)
        case TimeLeft():
            left = [f"{plural(event.unused_days, 'day')} not needed"] * bool(event.unused_days)
            left += [f"{plural(event.saved_days, 'day')} saved for /craft work"] * bool(event.saved_days)
            left += [f"{written(event.gold)} in the purse"] if event.gold is not None else []
            yield from [f"{name}: {', '.join(left)}."] * bool(left)
        case _:
            assert_never(event)


def _changed(event: JobChanged) -> str:
    name, what = bold(event.who.name), bold(item(event.job.plan))
    if event.change == "abandoned":
        refund = f" {written(event.refund)} comes back." if event.refund else " No gold comes back."
        return f"🗑️ {name} abandons {what}." + ("" if isinstance(event.who, SecretWho) else refund)
    if event.change == "moved":
        return f"↕️ {name} moves {what} to place {event.position} in the queue."
    return f"⚒️ {name} resumes {what}.\n{progress(event.job)}"


def _worked(worked: Worked, *, terse: bool) -> Iterator[str]:
    name, job = bold(worked.who.name), worked.job
    what = bold(item(job.plan))
    # A job's lines are one block, so that a page never breaks inside it.
    lines = [f"⚒️ {name} works {plural(worked.days, 'day')} on {what}." if worked.days else f"⚒️ {name}: {what}"]
    if terse and job.finished:
        lines = []
    shown = () if terse and len(worked.checks) > _CHECKS_IN_A_SUMMARY else worked.checks
    lines += [_check(check) for check in shown]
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


def _check(check: CraftCheck) -> str:
    hidden = check.die is SECRET_DIE
    roll = f"Craft **DC {check.dc}**" + ("" if hidden else f" · {check_sum(check.die)}")
    if not check.days_lost:
        return f"✅ {roll}, succeeds"
    by = "" if hidden else f" by {check.dc - check.die.total}"
    ruined = f", {written(check.ruined)} of materials ruined" if check.ruined else ""
    return f"❌ {roll}, fails{by}: {plural(check.days_lost, 'day')} lost{ruined}"

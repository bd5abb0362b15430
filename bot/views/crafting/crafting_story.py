"""Crafting, as text."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from bot.core.names import listed
from bot.core.numbers import plural
from bot.model.events.crafting import (
    BonusSet,
    CraftCheck,
    CraftingEvent,
    DaysLost,
    Helped,
    HelpEnded,
    HelpOffered,
    JobChanged,
    JobFunded,
    JobQuoted,
    JobStarted,
    StillStalled,
    TakingTenChanged,
    TimeLeft,
    Worked,
)
from bot.model.job import Job
from bot.rules.crafting.helping import AID_BONUS, AID_DC
from bot.views.amounts import days, gold, label, xp
from bot.views.crafting.job_lines import busy_helper, has_secret_days, has_unknown_cost, method, progress, stalled, unit
from bot.views.dice import check_sum
from bot.views.telling import Telling
from bot.views.text import GAP, bold, plain, whole
from bot.views.visibility.masks import SECRET_DIE, SecretWho

_CHECKS_IN_A_SUMMARY = 3
_JOBS_TO_A_LINE = 8


def told(event: CraftingEvent, telling: Telling) -> Iterator[str]:
    name, secret = bold(event.who.name), isinstance(event.who, SecretWho)
    match event:
        case JobStarted():
            verb = "starts" if event.position == 1 else "queues"
            # The card has fields for the gold, and the log has only this line.
            purse = _purse(event.job.cost, event.gold) if telling.brief else []
            if (magic := event.job.plan.magic) and telling.brief and not secret:
                purse.append(f"It costs {xp(magic.xp)}.")
            yield " ".join([f"⚒️ {name} {verb} {_item(event.job)} {whole(f'(job {event.job.id})')}.", *purse])
        case JobQuoted():
            yield f"📜 {name} gets a quote" + f" for **{label(event.label)}**" * bool(event.label) + "."
        case JobChanged():
            yield "\n".join(_changed(event, secret=secret))
        case JobFunded():
            yield f"▶️ {name} can pay {gold(event.cost)} for **{label(event.label)}** now, so the work goes on."
        case HelpOffered():
            yield from _help_offered(event, brief=telling.brief, secret=secret)
        case Helped():
            yield _helped(event, terse=telling.terse)
        case HelpEnded():
            yield f"🤝 {name} no longer helps with **{label(event.label)}**."
        case BonusSet():
            yield from _bonus_set(event, secret=secret)
        case TakingTenChanged():
            way = "takes 10 again" if event.allowed else "now rolls instead of taking 10"
            yield from (f"⚒️ {name} {way} on {jobs}." for jobs in _named(event.jobs))
        case Worked():
            yield _worked(event, terse=telling.terse, secret=secret)
        case StillStalled():
            yield "\n".join([f"⚒️ {name} does no work on {_item(event.job)}.", *stalled(event.job, secret=secret)])
        case TimeLeft():
            if left := time_left(event, brief=telling.brief):
                yield f"{name}: {'; '.join(left)}."
            yield GAP  # It closes each crafter's block.
        case DaysLost():
            yield f"⌛ {name} loses {days(event.days)} saved for crafting."
        case _:
            assert_never(event)


def _item(job: Job) -> str:
    return f"**{label(job.plan.label)}**"


def _named(jobs: Sequence[str]) -> Iterator[str]:
    """The jobs' names, a few to a line so that no line outgrows a page."""
    for first in range(0, len(jobs), _JOBS_TO_A_LINE):
        yield listed(f"**{label(each)}**" for each in jobs[first : first + _JOBS_TO_A_LINE])


def _purse(paid: int, left: int | None) -> list[str]:
    if left is None:
        return []
    return [f"💰 {f'Pays {gold(paid)} for materials; ' if paid else ''}{gold(left)} in the purse."]


def _changed(event: JobChanged, *, secret: bool) -> Iterator[str]:
    name, job = bold(event.who.name), event.job
    if event.change == "moved":
        place = whole(f"place {event.position}")
        if event.moved_from == event.position:
            yield f"↕️ {name} already has {_item(job)} at {place} in the queue."
        else:
            yield f"↕️ {name} moves {_item(job)} to {place} in the queue."
        return
    if event.change == "abandoned":
        refund = f" {gold(event.refund)} comes back." if event.refund else " No gold comes back."
        yield f"🗑️ {name} abandons {_item(job)}." + ("" if secret else refund)
        if job.copies_made and not job.plan.repair:
            yield f"✅ Keeps the {job.copies_made * job.plan.per_day:,} already made."
        yield from _left_behind(event, secret=secret)
    else:
        yield f"⚒️ {name} {'resumes' if event.change == 'resumed' else 'goes on with'} {_item(job)}."
        if event.taking_ten is not None:
            yield f"Checks: {method(job, taking_ten=event.taking_ten)}."
        yield progress(job)
        if job.unpaid:
            yield f"The next {unit(job.plan)} costs {gold(job.unpaid)} when it begins."
    yield from _purse(event.paid, event.gold)


def _left_behind(event: JobChanged, *, secret: bool) -> Iterator[str]:
    job, magic = event.job, event.job.plan.magic
    if magic and not secret:
        cost = xp(magic.xp)
        if job.begun:
            yield f"The {cost} is lost."
        elif event.tracks_xp:
            yield f"⭐ No work was done, so the **{cost}** is given back."
        else:
            yield f"✍️ No work was done, so put back the **{cost}**."
    if event.kept and magic:
        yield f"✅ Keeps the {bold(event.kept)}, unchanged."
    elif event.kept:
        yield f"✅ Keeps the ordinary {bold(event.kept)}, without the masterwork part."
    elif job.stage_index and not job.plan.repair:
        yield "That material is of no use without the masterwork part, so the unfinished work is lost."


def _help_offered(event: HelpOffered, *, brief: bool, secret: bool) -> Iterator[str]:
    name, bonus = bold(event.who.name), "" if secret else f" at {event.bonus:+}"
    how = f": the same days, and a roll{bonus} against {whole(f'DC {AID_DC}')} for +{AID_BONUS} on each check"
    yield f"🤝 {name} helps{how * (not brief)}."
    if event.has_own_work and not brief:
        yield busy_helper(event.who.name)


def _helped(event: Helped, *, terse: bool) -> str:
    lines = [f"🤝 {bold(event.who.name)} gives {days(event.days)} to help with **{label(event.label)}**."]
    shown = () if terse and event.rolls > _CHECKS_IN_A_SUMMARY else event.dice
    for die in shown:
        result = f"gives +{AID_BONUS}" if die.total >= AID_DC else "gives nothing"
        lines.append(f"{whole(f'Aid **DC {AID_DC}** ·')} {whole(check_sum(die))}, {result}")
    if event.rolls > len(shown):
        lines.append(f"Aid gave +{AID_BONUS} on {event.successes:,} of {plural(event.rolls, 'check')}.")
    return "\n".join(lines)


def _bonus_set(event: BonusSet, *, secret: bool) -> Iterator[str]:
    whose = f"🔧 {bold(event.who.name)}'s {plain(event.trade)} bonus"
    was = "" if event.was is None else whole(f" (was {event.was:+})")
    yield f"{whose} is set." if secret else f"{whose} is now **{event.bonus:+}**{was}."
    yield from (f"It applies to {jobs}." for jobs in _named(event.jobs))
    if event.forgotten:
        yield f"The bonus for {plain(event.forgotten)} is forgotten, to make room."


def time_left(event: TimeLeft, *, brief: bool) -> list[str]:
    left = [f"{days(event.unconscious_days)} unconscious"] * bool(event.unconscious_days)
    left += [f"{days(event.unused_days)} with nothing to work on"] * bool(event.unused_days)
    if event.spent:
        rest = f"{days(event.saved_days)} saved" if event.saved_days else "none left"
        left.append(f"{whole(plural(event.spent, 'saved day'))} spent, {rest}")
    elif event.saved_days:
        more = f" ({whole(f'{event.gained:,} new')})" if 0 < event.gained < event.saved_days else ""
        left.append(f"{days(event.saved_days)} saved{more}" + " for /craft work until the next fight" * (not brief))
    return left + ([] if event.gold is None else [f"{gold(event.gold)} in the purse"])


def _worked(worked: Worked, *, terse: bool, secret: bool) -> str:
    """A job's lines are one block, so that a page never breaks inside it."""
    name, job = bold(worked.who.name), worked.job
    works = "works" if has_secret_days(job) else f"works {days(worked.days)}"
    opening = f"⚒️ {name} {works if worked.days else 'does no work'} on {_item(job)}."
    lines = list(_checks(worked, terse=terse))
    if worked.failures and not (job.finished or job.stall) and worked.checks and worked.checks[-1].days_lost:
        lines.append(f"The work starts over{', with the ruined materials replaced' * bool(worked.checks[-1].ruined)}.")
    if worked.days_alone:
        lines.append(f"🤝 The helper could not give {days(worked.days_alone)} of these.")
    if worked.paid:
        lines.append(f"💰 Pays {gold(worked.paid)} for materials.")

    handed_on = ["✨ The finished work goes straight on to be enchanted."] * bool(worked.to_enchant)
    if job.finished:
        finish = f"✅ {name} finishes {_item(job)}{_totals(job, secret=secret)}."
        return "\n".join(([finish, *lines] if terse else [opening, *lines, finish]) + handed_on)
    if worked.copies:
        done = "repaired" if job.plan.repair else "finished"
        lines.append(f"✅ {whole(f'{worked.copies * job.plan.per_day} × ')}{plain(job.plan.item)} {done}.")
    return "\n".join([opening, *lines, *handed_on, progress(job), *stalled(job, secret=secret)])


def _totals(job: Job, *, secret: bool) -> str:
    if has_secret_days(job):
        return ""
    attempts = [whole(plural(job.attempts, "attempt"))] * (not job.plan.magic)
    cost = [] if secret or has_unknown_cost(job.plan) else [gold(job.cost)]
    return f": {', '.join([days(job.days_spent), *attempts, *cost])} in all"


def _checks(worked: Worked, *, terse: bool) -> Iterator[str]:
    shown = () if terse and len(worked.checks) > _CHECKS_IN_A_SUMMARY else worked.checks
    if shown and worked.attempts > len(shown):
        yield f"The last {len(shown)} of {worked.attempts:,} checks:"
    yield from map(_check, shown)
    if worked.failures > sum(bool(check.days_lost) for check in shown):
        ruined = f" and {gold(worked.ruined)} of materials ruined" if worked.ruined else ""
        count = whole(plural(worked.failures, "failure")) + " in all" * bool(shown)
        yield f"❌ {count}: {days(worked.days_lost)} lost{ruined}."


def _check(check: CraftCheck) -> str:
    hidden = check.die is SECRET_DIE
    roll = whole(f"Craft **DC {check.dc}**") + ("" if hidden else f"{whole(' ·')} {whole(check_sum(check.die))}")
    roll += " with aid" * check.aided
    if not check.days_lost:
        return f"✅ {roll}, succeeds"
    by = "" if hidden else whole(f" by {check.dc - check.die.total}")
    ruined = f", {gold(check.ruined)} of materials ruined" if check.ruined else ""
    return f"❌ {roll}, fails{by}: {days(check.days_lost)} lost{ruined}"

"""The title and colour of a crafting card."""

from collections.abc import Sequence

from bot.core.names import listed
from bot.core.numbers import plural
from bot.model.events import Event, of_kind
from bot.model.events.crafting import HelpEnded, JobChanged, JobStarted, Worked
from bot.model.events.injury import Rested
from bot.model.events.table import DaysPassed
from bot.model.health import InjuryState
from bot.views.crafting.enchanting import MAGIC
from bot.views.injury import status
from bot.views.reply import CRAFT
from bot.views.text import plain

_NAMED_IN_A_TITLE = 2
_VERBS = {"moved": "moves", "abandoned": "abandons", "resumed": "resumes"}


def craft_headline(events: Sequence[Event]) -> tuple[str, int] | None:
    """None for a change that is not about crafting."""
    if (passed := of_kind(DaysPassed, events)) and not of_kind(Rested, events):
        return f"📅 Downtime: {plural(passed[-1].days, 'day')}", CRAFT
    if work := of_kind(Worked, events):
        return _of_work(work)
    if events and isinstance(first := events[0], JobStarted | JobChanged):
        plan = first.job.plan
        if isinstance(first, JobChanged):
            verb = _VERBS.get(first.change, "goes on with")
        else:
            verb = "starts" if first.position == 1 else "queues"
        stays = isinstance(first, JobChanged) and first.change == "moved" and first.moved_from == first.position
        deed = (
            f"{plain(plan.label)} stays where it is" if stays else f"{plain(first.who.name)} {verb} {plain(plan.label)}"
        )
        return (f"✨ {deed}", MAGIC) if plan.magic else (f"⚒️ {deed}", CRAFT)
    if events and isinstance(first := events[0], HelpEnded):
        return f"🤝 {plain(first.who.name)} no longer helps with {plain(first.label)}", CRAFT
    return None


def _of_work(work: Sequence[Worked]) -> tuple[str, int]:
    """It goes by how the days ended, so a failure that was made good does not colour the card."""
    stalled = any(each.job.stall for each in work)
    failed = any(each.checks and each.checks[-1].days_lost for each in work)
    if productive := [each for each in work if each.copies]:
        finished = all(each.job.finished for each in productive)
        made = listed((plain(_made(each, whole_order=finished)) for each in productive), most=_NAMED_IN_A_TITLE)
        title = f"✅ {'Finished' if finished else 'Made'}: {made}"
        return (f"{title}; a job is stalled", CRAFT) if stalled else (title, status.COLOURS[InjuryState.HEALTHY])
    if failed:
        return "⚒️ A setback", status.COLOURS[InjuryState.DYING]
    return "⏸️ A job is stalled" if stalled else "⚒️ Work goes on", CRAFT


def _made(worked: Worked, *, whole_order: bool) -> str:
    plan = worked.job.plan
    return (
        plan.label
        if whole_order or plan.count == 1
        else f"{plan.item}{' (repair)' * plan.repair} ×{worked.copies * plan.per_day}"
    )

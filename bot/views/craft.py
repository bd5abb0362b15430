"""Crafting cards: a job's terms, a quote, the queue and the table."""

from collections.abc import Sequence
from fractions import Fraction

import discord

from bot.core.money import written
from bot.model.character import Character
from bot.model.events.crafting import JobStarted
from bot.model.job import Plan
from bot.model.settings import Settings
from bot.rules.crafting import plans
from bot.rules.crafting.forecast import Forecast, Quote
from bot.rules.crafting.plans import Item, Order
from bot.views import job_lines
from bot.views.reply import CRAFT, Press, Reply, card, paged
from bot.views.text import bold, fitted, percent, plain, plural
from bot.views.visibility.masks import SecretWho


def add_job_fields(embed: discord.Embed, started: JobStarted) -> None:
    job = started.job
    _add_terms(embed, job.plan)
    if not isinstance(started.who, SecretWho):
        how = ", taking 10" if job.take_ten else ""
        embed.add_field(name="Bonus", value=f"{job.bonus:+} {plain(job.plan.trade)}{how}")
        paid = "tallied only: gold is not tracked" if started.gold is None else f"{written(started.gold)} left"
        embed.add_field(name="Gold", value=paid)
    check = f"The check comes at the end of day {job.stage.check_day}. Days come from /downtime or /craft work."
    embed.description = "\n".join([embed.description or "", job_lines.progress(job), check, *_notes(job.plan)])


def quote(terms: Quote, *, private: bool) -> Reply:
    plan, modifier, forecasts = terms.plan, terms.modifier, terms.forecasts
    lines = [f"Price {written(plan.price)}."]
    for stage, part in zip(plan.stages, ("", " on the masterwork part"), strict=False):
        ruined = f"; by 5 or more, also {written(stage.ruined)}" if stage.ruined else ""
        lines.append(f"A failure{part} costs {plural(stage.check_day, 'day')}{ruined}.")
    lines += _notes(plan)
    embed = card(f"⚒️ Quote: {plain(job_lines.item(plan))}", "", CRAFT)
    _add_terms(embed, plan)
    if modifier is None:
        lines.append("Add `bonus` to see the chances, and whether to rush or take 10.")
    else:
        lines.append(f"With **{modifier:+}** in {plain(plan.trade)}: {_advice(forecasts)}")
    for forecast in forecasts:
        embed.add_field(name=_way(forecast).capitalize(), value=_prospects(forecast), inline=False)
    embed.description = "\n".join(lines)
    return Reply([embed], private=private)


def queue(characters: Sequence[Character], shown_id: int, page: int) -> Reply:
    lines = []
    for character in characters:
        saved = f" · {plural(character.saved_days, 'day')} saved" if character.saved_days else ""
        lines.append(f"### {plain(character.name)}{saved}")
        for job in character.jobs:
            terms = f"job {job.id} · DC {job_lines.dcs(job.plan)}" + " · rushed" * job.plan.rushed
            heading = f"{bold(job_lines.item(job.plan))} · {terms}"
            lines.append("\n".join([heading, job_lines.progress(job), *job_lines.stalled(job)]))
        lines += ["No open jobs. `/craft start` begins one."] * (not character.jobs)
        if character.made:
            made = [f"✅ {plain(m.item)}{f' ×{m.count}' * (m.count > 1)}" for m in reversed(character.made)]
            lines.append(fitted(made, 1_500))
    lines = lines or ["Nobody is making anything. `/craft start` begins a job."]
    return paged("⚒️ At the bench", lines, CRAFT, (Press.JOBS_PAGE, shown_id), page, 3_000)


def table(settings: Settings) -> Reply:
    embed = card("⚒️ Crafting times and DCs", "One check per attempt. Materials cost a third of the price.", CRAFT)
    general = [f"DC 10 or less: **{plural(plans.general_days(10), 'day')}**, or a batch with `per_day`"]
    general += [f"DC {dc - 4}–{dc}: **{plans.general_days(dc)} days**" for dc in (15, 20, 25)]
    arms = [
        f"**{plural(days, 'day')}, DC {dc}**: {', '.join(categories)}"
        for categories, days, dc in plans.arms_table(settings)
    ]
    fields = {
        "General equipment and alchemy": [*general, "Each further 5 or part: **+1 day**"],
        "Arms and armour": [*arms, "**+1 day, +2 DC** per point of a composite bow's Strength rating"],
        "Rushing, failing, masterwork": [
            f"Rush: **+{plans.RUSH_DC} DC** for half the time, at least 1 day.",
            "Failure: half the time is lost. By 5 or more, half the materials too.",
            f"Masterwork: a second part, **{plans.general_days(plans.MASTERWORK_DC)} days, DC {plans.MASTERWORK_DC}**.",
        ],
    }
    for name, lines in fields.items():
        embed.add_field(name=name, value="\n".join(lines), inline=False)
    return Reply([embed])


def suggestion(settings: Settings, item: Item) -> str:
    """An item as autocomplete lists it."""
    if item.uncraftable:
        return f"{item.name} · not craftable"
    plan = plans.plan(settings, item, Order())
    return f"{item.name} · DC {job_lines.dcs(plan)}{' (suggested)' * item.dc_suggested} · {plural(plan.days, 'day')}"


def _notes(plan: Plan) -> list[str]:
    return [f"ℹ️ {plain(note)}" for note in plan.notes]


def _add_terms(embed: discord.Embed, plan: Plan) -> None:
    each = " each" if plan.quantity > 1 else ""
    embed.add_field(name="DC", value=job_lines.dcs(plan) + " (rushed)" * plan.rushed)
    embed.add_field(name="Time", value=plural(plan.days, "day") + each)
    embed.add_field(name="Materials", value=written(plan.materials) + each)


def _way(forecast: Forecast) -> str:
    pace = "rushed" if forecast.plan.rushed else "normal pace"
    return f"{pace}, {'taking 10' if forecast.take_ten else 'rolling'}"


def _prospects(forecast: Forecast) -> str:
    dc = f"DC {job_lines.dcs(forecast.plan)}"
    if forecast.days is None or forecast.cost is None:
        return f"{dc}: cannot pass"
    chances = ", then ".join(percent(float(chance), certain=chance == 1) for chance in forecast.chances)
    return f"{dc}: **{chances}** · expect **{_days(forecast.days)}**, {written(round(forecast.cost))}"


def _days(days: Fraction) -> str:
    return plural(int(days), "day") if days.denominator == 1 else f"{float(days):,.1f} days"


def _advice(forecasts: Sequence[Forecast]) -> str:
    possible = [forecast for forecast in forecasts if forecast.days is not None]
    if not possible:
        return "the check cannot pass, however it is made."
    fastest = min(possible, key=lambda forecast: (forecast.days, forecast.cost))
    cheapest = min(possible, key=lambda forecast: (forecast.cost, forecast.days))
    if fastest is cheapest:
        return f"best is **{_way(fastest)}**."
    return f"fastest is **{_way(fastest)}**; cheapest is **{_way(cheapest)}**."

"""Crafting cards: a job's terms, a quote, the queue and the table."""

from collections.abc import Sequence
from fractions import Fraction

import discord

from bot.core import limits
from bot.core.names import listed
from bot.core.numbers import ordinal, plural
from bot.model.character import Character
from bot.model.events.crafting import JobStarted
from bot.model.job import Job, Plan
from bot.model.settings import Settings
from bot.rules.crafting import helping, plans
from bot.rules.crafting.designs import Design
from bot.rules.crafting.forecast import Aid, Forecast, Quote
from bot.rules.crafting.orders import Order
from bot.rules.stats.stacking import Breakdown
from bot.views.amounts import coins, days, gold, label
from bot.views.components import Button, Id, Page
from bot.views.crafting import enchanting, job_lines
from bot.views.crafting.job_lines import unit
from bot.views.reply import CRAFT, Reply, card, paged
from bot.views.text import GAP, fitted, percent, plain, whole
from bot.views.visibility import Scene
from bot.views.visibility.masks import SecretWho


class JobsPage(Page, frozen=True, tag="jobs"):
    pass


class StopHelping(Id, frozen=True, tag="unhelp"):
    job: int
    helper: int


def add_job(reply: Reply, started: JobStarted) -> None:
    job = started.job
    if job.plan.magic:
        enchanting.add_job_fields(reply.embeds[0], started, job.plan.magic)
    else:
        _add_job_fields(reply.embeds[0], started)
    if job.helper:
        reply.buttons.append(Button("Stop helping", StopHelping(job.id, job.helper.id)))


def _add_job_fields(embed: discord.Embed, started: JobStarted) -> None:
    job, plan = started.job, started.job.plan
    opening, *about_the_bonus = (embed.description or "").split("\n")
    lines = [opening, job_lines.progress(job), _when_checked(job)]
    if not isinstance(started.who, SecretWho):
        _add_terms(embed, plan)
        how = f", {whole('taking 10')}" * job.take_ten + ", stops at a failure" * (not job.retry)
        embed.add_field(name="Bonus", value=f"{job.bonus:+} {plain(plan.trade)}{how}")
        left = "tallied only: gold is not tracked" if started.gold is None else f"{coins(started.gold)} left"
        embed.add_field(name="Gold", value=left)
    if started.gold is not None and plan.materials:
        later = f" for the first {unit(plan)}; each other is paid as it begins" * (plan.quantity > 1)
        lines += [f"💰 Pays {gold(job.cost)}{later}.", *job_lines.shortfall(plan, started.gold + job.cost)]
    embed.description = "\n".join([*lines, *job_lines.notes(plan), *about_the_bonus])


def quote(terms: Quote, offered: Forecast | Quote | None, *, private: bool) -> Reply:
    """`offered` is the way that the card's button would start it."""
    plan, modifier, forecasts = terms.plan, terms.modifier, terms.forecasts
    each = f" in all, {gold(plan.price)} a {unit(plan)}" * (plan.quantity > 1)
    lines = ["Price not known." if plan.unpriced else f"Price {gold(plan.price * plan.quantity)}{each}."]
    for stage, part in zip(plan.stages, ("", " on the masterwork part"), strict=False):
        ruined = f"; {whole('by 5')} or more, also {gold(stage.ruined)}" if stage.ruined else ""
        lines.append(f"A failure{part} costs {days(stage.check_day)}{ruined}.")
    lines += job_lines.notes(plan) + job_lines.shortfall(plan, terms.gold) + (_aid(terms.aid) if terms.aid else [])
    embed = card(f"⚒️ Quote: {plain(plan.label)}", "", CRAFT)
    _add_terms(embed, plan)
    if modifier is None:
        lines.append("Add `bonus` to see the chances, and whether to rush or take 10.")
    else:
        lines.append(f"With {_modifier(modifier)} in {plain(plan.trade)}: {_advice(terms)}")
    if (asked := terms.as_asked) and asked.days is None and any(other.days for other in forecasts):
        lines.append(f"⚠️ As you asked for it ({_way(asked)}), it cannot pass.")
    if offered:
        lines.append(f"The button starts it: **{_way(offered)}**.")
    hopeless = [each for each in forecasts if each.days is None or each.cost is None]
    for forecast in (each for each in forecasts if each not in hopeless):
        embed.add_field(name=_way(forecast).capitalize(), value=_prospects(forecast), inline=False)
    if hopeless:
        ways = (f"{_way(each).capitalize()}: {whole('DC ')}{job_lines.dcs(each.plan)}" for each in hopeless)
        embed.add_field(name="Cannot pass", value="\n".join(ways), inline=False)
    embed.description = "\n".join(lines)
    return Reply([embed], private=private)


def queue(scene: Scene, characters: Sequence[Character], shown_id: int, page: int) -> Reply:
    names, ten_allowed = {each.id: each.name for each in scene.characters}, scene.settings.take_ten
    lines = []
    for character in characters:
        lines.append("\n".join([f"### {plain(character.name)}", *_means(character)]))
        for place, job in enumerate(character.jobs, 1):
            helper = names.get(job.helper.id) if job.helper else None
            listing = _listed_job(job, place, helper, ten_allowed=ten_allowed)
            lines.append(f"{GAP}\n" * (place > 1) + listing)
        lines += ["No open jobs. `/craft start` begins one."] * (not character.jobs)
        if character.made:
            made = [f"✅ {label(m.item + f' ×{m.count}' * (m.count > 1))}" for m in reversed(character.made)]
            full = [f"Only the latest {len(made)} kinds are kept."] * (len(made) == limits.FINISHED_ITEMS)
            lines.append("\n".join([GAP, fitted(made, 1_500), *full]))
    lines = lines or ["No player character is making anything. `/craft start` begins a job."]
    return paged("⚒️ Crafting jobs", lines, CRAFT, JobsPage(shown_id, page), 3_000)


def table(settings: Settings) -> Reply:
    embed = card("⚒️ Crafting times and DCs", "One check per attempt. Materials cost a third of the price.", CRAFT)
    general = [f"DC 10 or less: **{plural(plans.general_days(10), 'day')}**, or a batch with `per_day`"]
    general += [f"DC {dc - 4}–{dc}: **{plans.general_days(dc)} days**" for dc in (15, 20, 25)]
    arms = [
        f"**{days(time)}, {whole(f'DC {dc}')}**: {', '.join(categories).replace('armor', 'armour')}"
        for categories, time, dc in plans.arms_table(settings)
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


def hint(settings: Settings, design: Design) -> str:
    """What autocomplete says beside an item's name."""
    item = design.item
    if item.uncraftable:
        return "not craftable"
    order = Order(str_rating=design.str_rating, masterwork=design.masterwork, material=design.material)
    plan = plans.plan(settings, item, order)
    return f"DC {job_lines.dcs(plan)}{' (suggested)' * item.dc_suggested} · {plural(plan.days, 'day')}"


def _when_checked(job: Job) -> str:
    item, *masterwork = job.plan.stages
    second = "".join(f", and the masterwork part's on {whole(f'day {item.days + s.check_day}')}" for s in masterwork)
    return (
        f"The check comes at the end of {whole(f'day {item.check_day}')}{second}. "
        "Days come from /downtime or /craft work."
    )


def _add_terms(embed: discord.Embed, plan: Plan) -> None:
    """DC, time and materials for the whole order, with one copy's in brackets."""
    time, materials = days(plan.days * plan.quantity), coins(plan.materials * plan.quantity)
    if plan.quantity > 1:
        time += f" ({days(plan.days)} a {unit(plan)})"
        materials += f" ({coins(plan.materials)} a {unit(plan)})"
    if job_lines.has_unknown_cost(plan):
        materials = "not known"
    embed.add_field(name="DC", value=job_lines.dcs(plan) + " (rushed)" * plan.rushed)
    embed.add_field(name="Time", value=time)
    embed.add_field(name="Materials", value=materials)


def _aid(aid: Aid) -> list[str]:
    chance = percent(aid.faces / 20, certain=aid.faces == 20)
    line = (
        f"🤝 {plain(aid.name)} spends the same days and rolls {aid.modifier:+} to aid: "
        f"{chance} for +{helping.AID_BONUS}, which the chances count."
    )
    return [line] + [job_lines.busy_helper(aid.name)] * aid.has_own_work


def _modifier(total: Breakdown) -> str:
    changes = [f"{share.amount:+} {plain(share.source)}" for share in total.changes]
    changes += [f"{total.wounds:+} wounds"] * bool(total.wounds)
    return f"**{total.value:+}**" + (f" ({listed([f'{total.base:+}', *changes], most=5)})" if changes else "")


def _means(character: Character) -> list[str]:
    means = [f"{days(character.saved_days)} saved until the next fight"] * bool(character.saved_days)
    means += [] if character.gold is None else [f"{gold(character.gold)} in the purse"]
    in_use = {job.plan.trade for job in character.jobs}
    others = [whole(f"{bonus:+} ") + plain(trade) for trade, bonus in character.craft_bonuses if trade not in in_use]
    bonuses = [f"{'Other bonuses' if in_use else 'Bonuses'}: {listed(others)}"] * bool(others)
    return ["; ".join(means)] * bool(means) + bonuses


def _listed_job(job: Job, place: int, helper: str | None, *, ten_allowed: bool) -> str:
    """Its place in the queue reads 1st or 2nd, so that it is not taken for the job's number."""
    method = job_lines.method(job, taking_ten=job.take_ten and ten_allowed)
    check = f"{whole('DC ')}{job_lines.dcs(job.plan)}{' (rushed)' * job.plan.rushed}: {method}"
    lines = [
        f"**{ordinal(place)}: {label(job.plan.label)}** {whole(f'(job {job.id})')}",
        "✨ Enchanting: no check" if job.plan.magic else check + (f", helped by {plain(helper)}" if helper else ""),
        job_lines.progress(job),
    ]
    return "\n".join([*lines, *job_lines.stalled(job)])


def _way(forecast: Forecast | Quote) -> str:
    pace = "rushed" if forecast.plan.rushed else "normal pace"
    return f"{pace}, {'taking 10' if forecast.take_ten else 'rolling'}"


def _prospects(forecast: Forecast) -> str:
    dc = f"DC {job_lines.dcs(forecast.plan)}"
    assert forecast.days is not None and forecast.cost is not None
    chances = ", then ".join(percent(float(chance), certain=chance == 1) for chance in forecast.chances)
    cost = "" if job_lines.has_unknown_cost(forecast.plan) else f", {gold(round(forecast.cost))}"
    return f"{dc}: **{chances}**{whole(' ·')} expect **{_days(forecast.days)}**{cost}"


def _days(expected: Fraction) -> str:
    return days(int(expected)) if expected.denominator == 1 else whole(f"{float(expected):,.1f} days")


def _advice(terms: Quote) -> str:
    fastest, cheapest = terms.fastest, terms.cheapest
    if fastest is None or cheapest is None:
        return "the check cannot pass, however it is made."
    if fastest is cheapest:
        return f"best is **{_way(fastest)}**."
    return f"fastest is **{_way(fastest)}**; cheapest is **{_way(cheapest)}**."

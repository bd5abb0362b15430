"""A magic item's terms, on its quote and as its job starts."""

import discord

from bot.core.money import written
from bot.core.names import listed
from bot.model.character import Character
from bot.model.events.crafting import JobStarted
from bot.model.job import Enchantment, Plan
from bot.rules.crafting.enchanting import ListedItem
from bot.views import job_lines
from bot.views.amounts import coins, days, gold, xp
from bot.views.reply import Reply, card
from bot.views.text import bold, plain, whole
from bot.views.visibility.masks import SecretWho

MAGIC = 0x8E6FD8


def quote(plan: Plan, enchanter: Character | None, *, private: bool) -> Reply:
    assert plan.magic
    lines = [f"Price {gold(plan.price)}. There is no check.", *_terms(plan, plan.magic)]
    if enchanter and plan.magic.bought and plan.magic.made_from:
        coming = plan.magic.made_from.item in (job.plan.item for job in enchanter.jobs if not job.plan.repair)
        lines += ["⚠️ One is still in their queue. Wait until it is finished, or this buys another."] * coming
    lines += job_lines.shortfall(plan, enchanter.gold if enchanter else None)
    embed = card(f"✨ Quote: {plain(plan.label)}", "\n".join(lines), MAGIC)
    _add_figures(embed, plan, plan.magic)
    return Reply([embed], private=private)


def add_job_fields(embed: discord.Embed, started: JobStarted, magic: Enchantment) -> None:
    job = started.job
    lines = [embed.description or "", job_lines.progress(job), "No check. Days come from /downtime or /craft work."]
    if not isinstance(started.who, SecretWho):
        if started.gold is None:
            lines.append(f"💰 It costs {gold(job.cost)}, tallied only: gold is not tracked.")
        else:
            lines.append(f"💰 Pays {gold(job.cost)}; {gold(started.gold)} left.")
        lines += [f"✍️ Strike off **{xp(magic.xp)}** now.", *_terms(job.plan, magic)]
        _add_figures(embed, job.plan, magic)
    embed.description = "\n".join(lines)


def suggestion(item: ListedItem) -> str:
    return f"{item.name} · {written(item.price)}"


def _terms(plan: Plan, magic: Enchantment) -> list[str]:
    lines = []
    if base := magic.made_from:
        bought = f"🛒 The gold includes {gold(base.price or 0)} to buy a {bold(base.item)}."
        lines.append(bought if magic.bought else f"🎒 It takes their own {bold(base.item)}.")
    return lines + job_lines.notes(plan)


def _add_figures(embed: discord.Embed, plan: Plan, magic: Enchantment) -> None:
    embed.add_field(name="Gold", value=coins(plan.materials))
    embed.add_field(name="XP", value=f"{magic.xp:,}")
    embed.add_field(name="Time", value=days(plan.days))
    embed.add_field(name="Needs (not enforced)", value=_needs(magic), inline=False)


def _needs(magic: Enchantment) -> str:
    feats, level = listed(map(plain, magic.feats)), magic.caster_level
    if level is None:
        for_the_feat = f", which takes {whole(f'caster level {magic.feat_level}')}" * bool(magic.feat_level)
        return f"{feats}{for_the_feat}. The item's own caster level is not known."
    if level < magic.feat_level:
        return f"{feats}, which takes {whole(f'caster level {magic.feat_level}')}. The item's own is {level}."
    return f"{feats}, and {whole(f'caster level {level}')}."

"""A magic item's terms, on its quote and as its job starts."""

import discord

from bot.core.names import listed
from bot.model.character import Character
from bot.model.events.crafting import JobStarted
from bot.model.job import Enchantment, Plan
from bot.views.amounts import coins, days, gold, label, xp
from bot.views.crafting import job_lines
from bot.views.reply import Reply, card
from bot.views.text import plain, whole
from bot.views.visibility.masks import SecretWho

MAGIC = 0x8E6FD8


def quote(plan: Plan, enchanter: Character | None, *, private: bool) -> Reply:
    assert plan.magic
    lines = [f"Price {gold(plan.price)}. There is no check.", *_terms(plan, plan.magic)]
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
        cost = f"**{xp(magic.xp)}**"
        lines += [f"⭐ Spends {cost}." if started.tracks_xp else f"✍️ Strike off {cost} now.", *_terms(job.plan, magic)]
        _add_needs(embed, magic)
    embed.description = "\n".join(lines)


def _terms(plan: Plan, magic: Enchantment) -> list[str]:
    lines = []
    if base := magic.made_from:
        what = f"**{label(base.label)}**"
        if magic.bought:
            lines.append(f"🛒 The gold includes {gold((base.price or 0) * base.count)} for the {what}.")
        elif magic.from_queue:
            lines.append(f"⚒️ It uses the {what} in their queue, and begins when that work is finished.")
        else:
            lines.append(f"🎒 It uses their own {what}.")
    return lines + job_lines.notes(plan)


def _add_figures(embed: discord.Embed, plan: Plan, magic: Enchantment) -> None:
    embed.add_field(name="Gold", value=coins(plan.materials))
    embed.add_field(name="XP", value=f"{magic.xp:,}")
    embed.add_field(name="Time", value=days(plan.days))
    _add_needs(embed, magic)


def _add_needs(embed: discord.Embed, magic: Enchantment) -> None:
    embed.add_field(name="Needs (not enforced)", value=_needs(magic), inline=False)


def _needs(magic: Enchantment) -> str:
    feats, level = listed(map(plain, magic.feats)), magic.caster_level
    if level is None:
        for_the_feat = f", which takes {whole(f'caster level {magic.feat_level}')}" * bool(magic.feat_level)
        return f"{feats}{for_the_feat}. The item's own caster level is not known."
    if level < magic.feat_level:
        return f"{feats}, which takes {whole(f'caster level {magic.feat_level}')}. The item's own is {level}."
    return f"{feats}, and {whole(f'caster level {level}')}."

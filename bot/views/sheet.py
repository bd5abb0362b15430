"""One character's sheet, and the whole party at a glance."""

import discord

from bot.core.money import written
from bot.model.character import Character, Levels
from bot.model.events import who
from bot.model.health import HitPoints, Ladder
from bot.model.job import Job
from bot.model.table import Table
from bot.rules.action import status_of
from bot.rules.combat import effects
from bot.rules.injury import damage
from bot.views import job_lines, status
from bot.views.reply import MOST_BUTTONS, NEUTRAL, Press, Reply, card, notice, paged
from bot.views.story import Story
from bot.views.text import clipped, fitted, plain, plural


def shown(table: Table, character: Character, *, reveal: bool) -> Reply:
    secret = table.hides(character)
    embed = sheet(table, character, hidden=secret and not reveal)
    return Reply([embed], status.save_buttons(table, [character]), private=secret and reveal)


def sheet(table: Table, character: Character, *, hidden: bool, compact: bool = False) -> discord.Embed:
    """A compact sheet shares its message with other cards, so it leaves out effects and work."""
    standing = status_of(table, character)
    embed = card(plain(character.name), _about(character, hidden=hidden), status.colour(standing))
    fields = {"Condition": status.condition(standing)}
    if not hidden:
        embed.description = f"{embed.description}\n{status.health_bar(standing)}"
        fields |= _figures(table, character)
    for name, value in fields.items():
        embed.add_field(name=name, value=value)
    if not hidden and character.levels == Levels() and not character.npc:
        embed.set_footer(text="No levels were given, so this is level 1. Set them with /character edit.")
    if compact:
        return embed

    wide = {"Next": status.ahead(standing, hidden=hidden), "Effects": effect_names(table, character, hidden=hidden)}
    if character.jobs and not hidden:
        job = _job_in_hand(character)
        queued = [f"{len(character.jobs) - 1} more in /craft list"] * (len(character.jobs) > 1)
        wide["Crafting"] = [plain(job_lines.item(job.plan)), job_lines.progress(job), *job_lines.stalled(job), *queued]
    for name, lines in wide.items():
        if lines:
            embed.add_field(name=name, value=fitted(lines, 1_000), inline=False)
    return embed


def party(table: Table, page: int = 0) -> Reply:
    if not table.characters:
        return notice("Nobody is here yet", "`/character create` makes the first character. `/help` shows the way.")
    ordered = sorted(table.characters, key=lambda each: (each.npc, each.dead or each.away))
    lines = [_at_a_glance(table, character) for character in ordered]
    reply = paged(f"The party · day {table.day}", lines, NEUTRAL, (Press.PARTY_PAGE, 0), page)
    reply.buttons[:0] = status.save_buttons(table, ordered, named=True)[: MOST_BUTTONS - len(reply.buttons)]
    return reply


def effect_names(table: Table, character: Character, *, hidden: bool) -> list[str]:
    story = Story(hide_npcs=hidden)
    return [story.effect(who(character), e, effects.rounds_left(e, table.fight)) for e in character.effects]


def _at_a_glance(table: Table, character: Character) -> str:
    hidden = table.hides(character)
    heading, *gauge = status.glance(character.name, status_of(table, character), hidden=hidden).splitlines()
    lines = [heading + " · NPC" * character.npc + " · away" * character.away, *gauge]
    if character.effects:
        lines.append(clipped("✨ " + ", ".join(effect_names(table, character, hidden=hidden)), 200))
    if character.jobs and not character.dead:
        job = _job_in_hand(character)
        state = "stalled" if job.stall else f"{job.days_done} / {job.plan.days} days"
        lines.append(f"⚒️ {plain(job_lines.item(job.plan))}, {state}")
    return "\n".join(lines)


def _job_in_hand(character: Character) -> Job:
    return next((job for job in character.jobs if not job.stall), character.jobs[0])


def _about(character: Character, *, hidden: bool) -> str:
    parts = [] if hidden else [plain(character.levels.text)]
    parts += ["NPC"] * character.npc + ["undead or construct"] * (character.unliving and not hidden)
    if character.owner:
        parts.append(f"played by <@{character.owner}>")
    return " · ".join(parts + ["away"] * character.away)


def _figures(table: Table, character: Character) -> dict[str, str]:
    fields = {}
    match status_of(table, character).gauge:
        case HitPoints(current, maximum, temporary, nonlethal):
            fields["Hit points"] = f"{current} / {maximum}"
            fields |= {name: str(n) for name, n in (("Temporary hp", temporary), ("Nonlethal", nonlethal)) if n}
        case Ladder(total, left, uses):
            fields["Damage"] = str(total)
            if table.settings.stamina:
                fields["Stamina"] = f"{left} / {uses}"
                fields["Stamina use"] = f"{plain(character.stamina_use)} ({plural(character.levels.ranks, 'rank')})"
    from_effects = sum(effect.fort for effect in character.effects)
    fields["Fortitude"] = f"{character.fort:+}" + (f" ({from_effects:+} from effects)" if from_effects else "")
    fields["Initiative"] = f"{character.init:+}"
    if character.heal_skill:
        fields["Heal"] = f"{character.heal_skill:+}"
    if reduction := damage.damage_reduction(table.settings, character):
        fields["DR"] = str(reduction) + (f"/{plain(character.dr_bypass)}" if character.dr_bypass else "")
    if character.armor:
        fields["Armor"] = f"{character.armor:+}"
    if character.gold is not None or not character.npc:
        fields["Gold"] = "not tracked" if character.gold is None else written(character.gold)
    if character.saved_days:
        fields["Days saved"] = str(character.saved_days)
    return fields

"""One character's sheet."""

from collections.abc import Sequence

import discord

from bot.core.money import written
from bot.core.numbers import plural
from bot.model.character import Character, Levels
from bot.model.health import HitPoints, Ladder, Status
from bot.model.settings import Settings
from bot.model.stats import Stat
from bot.rules.character import experience
from bot.rules.stats import abilities
from bot.views.character import pages, parts, sheet_figures
from bot.views.character.builder_ids import OpenBuilder
from bot.views.combat import effects
from bot.views.components import MOST_BUTTONS, MOST_OPTIONS, ROW, Button, Id, Menu, Option
from bot.views.crafting import job_lines
from bot.views.injury import status
from bot.views.reply import Reply, card, notice
from bot.views.text import clipped, fitted, plain
from bot.views.visibility import Scene, Seen


class OpenSheet(Id, frozen=True, tag="mine"):
    """Opens the presser's own sheet, or the one chosen from the menu."""


def nobody_yet() -> Reply:
    reply = notice(
        "You have no character here yet",
        "Building one takes a name and a class. `/play` then acts for them.",
        private=True,
    )
    reply.buttons = [Button("Build a character", OpenBuilder(), discord.ButtonStyle.primary)]
    return reply


def character_menu(prompt: str, control: Id, characters: Sequence[Character], shown: Character) -> list[Menu]:
    """A menu of their characters, or nothing if they have only one."""
    options = [Option(each.name, str(each.id), chosen=each.id == shown.id) for each in characters[:MOST_OPTIONS]]
    return [Menu(prompt, control, options)] * (len(options) > 1)


def shown(scene: Scene, character: Seen) -> Reply:
    reply = Reply([sheet(scene, character)], status.save_buttons([character]), private=scene.revealed)
    return with_pages(reply, character)


def with_pages(reply: Reply, character: Seen) -> Reply:
    if character.sheet:
        reply.buttons = [*reply.buttons, *pages.buttons(character.sheet)][: MOST_BUTTONS - ROW]
        reply.menus = parts.menus(character.sheet)
    return reply


def sheet(scene: Scene, character: Seen, *, compact: bool = False) -> discord.Embed:
    """A compact sheet shares its message with other cards, so it leaves out effects and work."""
    standing, own = character.status, character.sheet
    embed = card(plain(character.name), _about(character), status.colour(standing))
    fields = {"Condition": status.condition(standing)}
    if own:
        if "▱" in (bar := status.health_bar(standing)):  # A full one would say nothing.
            embed.description = f"{embed.description}\n{bar}"
        fields |= _figures(scene.settings, own, standing)
    for name, value in fields.items():
        embed.add_field(name=name, value=value)
    for name, value in sheet_figures.at_length(scene.settings, own).items() if own else ():
        embed.add_field(name=name, value=clipped(value, 500 if compact else 900), inline=False)
    for name, value in _earnings(own).items() if own else ():
        embed.add_field(name=name, value=value)
    if own and own.levels == Levels() and not own.npc:
        embed.set_footer(text="No levels were given, so this is level 1. Set them with /character edit.")
    if compact:
        return embed

    wide = {"Next": status.what_comes_next(standing)}
    if own and own.jobs:
        job = job_lines.in_hand(own.jobs)
        queued = [f"{len(own.jobs) - 1} more in /craft list"] * (len(own.jobs) > 1)
        wide["Crafting"] = [plain(job.plan.label), job_lines.progress(job), *job_lines.stalled(job), *queued]
    for name, lines in wide.items():
        if lines:
            embed.add_field(name=name, value=fitted(lines, 1_000), inline=False)
    effects.add_fields(embed, character.effects)
    return embed


def _about(character: Seen) -> str:
    own = character.sheet
    words = [plain(f"{own.race} {own.levels.text}"), *filter(None, [own.alignment])] if own else []
    words += ["NPC"] * character.npc + ["undead or construct"] * bool(own and own.unliving)
    words += ["hidden"] * character.hidden + ["summoned"] * bool(own and own.summoned)
    if character.owner:
        words.append(f"played by <@{character.owner}>")
    return " · ".join(words + ["away"] * character.away)


def _figures(settings: Settings, character: Character, standing: Status) -> dict[str, str]:
    fields = {}
    match standing.gauge:
        case HitPoints(current, maximum, temporary, nonlethal):
            fields["Hit points"] = f"{current} / {maximum}"
            worn = abilities.item_shift(character, Stat.CON) * character.levels.level
            if moved := maximum - (character.max_hp or 0) - worn:
                fields["Hit points"] += f" ({moved:+} from Constitution or negative levels)"
            fields |= {name: str(n) for name, n in (("Temporary hp", temporary), ("Nonlethal", nonlethal)) if n}
        case Ladder(total, left, uses):
            fields["Damage"] = str(total)
            if settings.stamina:
                fields["Stamina"] = f"{left} / {uses}"
                fields["Stamina use"] = (
                    f"{character.stamina_use.replace('_', ' ')} ({plural(character.levels.stamina_ranks, 'rank')})"
                )
    fields |= sheet_figures.statistics(settings, character)
    if character.armor:
        fields["Armor"] = f"{character.armor:+}"
    return fields


def _earnings(character: Character) -> dict[str, str]:
    fields = {}
    if character.xp is not None:
        coming = character.levels.level + 1
        needed = experience.needed_for(coming)
        fields["Experience"] = f"{character.xp:,} " + (
            "(can advance)" if experience.can_advance(character) else f"(level {coming} at {needed:,})"
        )
    elif character.built and not character.npc:
        fields["Experience"] = "not tracked"
    if character.gold is not None or not (character.npc or character.built):
        fields["Gold"] = "not tracked" if character.gold is None else written(character.gold)
    if character.saved_days:
        fields["Days saved"] = str(character.saved_days)
    return fields

"""The card for an undo."""

from collections.abc import Iterator, Sequence

import discord

from bot.core import names
from bot.core.limits import Snowflake
from bot.core.money import written
from bot.core.numbers import plural
from bot.model.character import Character
from bot.model.events import Entry, Event, of_kind
from bot.model.events.table import Restored
from bot.model.settings import Settings, shown
from bot.model.stats import Stat
from bot.views import story
from bot.views.character.sheet_figures import STATISTICS
from bot.views.combat import fight
from bot.views.combat.effects import in_a_line, stat_named
from bot.views.components import Button, Id
from bot.views.crafting import job_lines
from bot.views.injury import status
from bot.views.refusal import refused
from bot.views.reply import Reply, card, notice
from bot.views.text import bold, clipped, fitted, pages, plain
from bot.views.visibility import Scene, Seen

# Fields of a character that "As before" leaves out: they have a line of their own, or are only bookkeeping.
_TOLD_ABOVE = (
    "health", "effects", "gold", "xp", "saved_days", "jobs", "remainders", "stamp", "last_hit", "cause", "pending",
    "last_weapon", "last_attack", "acted", "power_attack", "dodging", "id", "quotes_taken",
)  # fmt: skip
_NAMES = {
    "max_hp": "maximum hit points", "abilities": "ability scores", "unliving": "whether they are living",
    "stamina_use": "when they spend Stamina", "owner": "their player", "active": "which character is active",
    "npc": "whether they are an NPC", "away": "whether they are away", "hidden": "whether they are hidden",
    "acts_with": "whose turn they share", "made": "items", "craft_bonuses": "Craft bonuses",
    "printed": "figures from their sheet", "magic": "spells",
}  # fmt: skip
_FIGURES = {**STATISTICS, Stat.AC: "AC"}


class UndoOwn(Id, frozen=True, tag="undo"):
    stamp: Snowflake


def offer(refusal: str, scene: Scene, own: Entry, stamp: int) -> Reply:
    reply = refused(refusal)
    reply.embeds[0].add_field(name="You can undo your own last change", value=_quoted(scene, own, 1_000))
    reply.buttons = [Button("Undo my last change", UndoOwn(stamp))]
    return reply


def with_receipt(reply: Reply) -> Reply:
    reply.receipt = card("↩️ Undone", "Your change is taken back.")
    return reply


def add_who_came_and_left(embed: discord.Embed, before: Scene, after: Scene) -> None:
    """For a restore over a table that had anyone at it."""
    pairs = _by_name(after.changed_since(before)) if before.characters else []
    for heading, seen in {
        "No longer here": [was for was, now in pairs if was and not now],
        "New here": [now for was, now in pairs if now and not was],
        "Now as in the file": [now for was, now in pairs if was and now],
    }.items():
        if seen:
            embed.add_field(
                name=heading, value=clipped(", ".join(plain(each.name) for each in seen), 300), inline=False
            )
    if before.characters and (changes := list(_of_the_table(before, after, again=""))):
        embed.add_field(name="Also changed", value=fitted(changes, 600), inline=False)


def still_damaged() -> Reply:
    return notice("↩️ Undone", "The table still cannot be read. `/undo` again goes further back.")


def undone(before: Scene, after: Scene, entry: Entry, user: int | None, since: Sequence[Event] = ()) -> Reply:
    """`entry` is the action that was taken back. What is listed under Now comes from the tables themselves."""
    whose = f"<@{user}>'s action" if user else "An action"
    embed = card("↩️ Undone", f"{whose} is taken back:\n{_quoted(after, entry, 1_800)}")
    if came_of_it := "\n".join(story.lines(after.events(since), brief=True)).splitlines():
        embed.add_field(name="So", value=fitted(came_of_it, 500), inline=False)
    changed = after.changed_since(before)
    if of_kind(Restored, entry.events):
        changed = _by_name(changed)
    now = [*_of_the_table(before, after), *(_of_a_character(was, each) for was, each in changed)]
    first = pages(now, 1_000)[0]
    if first:
        embed.add_field(name="Now", value="\n".join(first), inline=False)
    if rest := now[len(first) :]:
        embed.add_field(name="And", value=fitted(rest, 1_000), inline=False)
    present = [each for _, each in changed if each]
    buttons = status.saves_before(fight.next_turn_button(after), present, named=len(present) > 1)
    order = [fight.order_card(after.order)] if after.order and before.turn != after.turn else []
    return Reply([embed, *order], buttons, private=after.revealed)


def _quoted(scene: Scene, entry: Entry, room: int) -> str:
    lines = "\n".join(story.lines(scene.events(entry.events), brief=True)).splitlines()
    return fitted([f"> {line}" for line in lines], room)


def _by_name(pairs: Sequence[tuple[Seen | None, Seen | None]]) -> list[tuple[Seen | None, Seen | None]]:
    """Across a restore, one id may stand for two people, and one person may have two ids."""
    was, now = ({names.key(each.name): each for pair in pairs if (each := pair[side])} for side in (0, 1))
    return [(was.get(key), now.get(key)) for key in now | was]


def _of_the_table(before: Scene, after: Scene, again: str = " again") -> Iterator[str]:
    if before.day != after.day:
        yield f"📅 It is day {after.day}{again}, not day {before.day}."
    if before.stash != after.stash:
        yield f"💰 The stash has {written(after.stash.gold)} and {plural(len(after.stash.items), 'kind')} of item."
    for name in Settings.__struct_fields__:
        if getattr(before.settings, name) != getattr(after.settings, name):
            yield f"⚙️ {plain(name)} is {bold(shown(after.settings, name))}{again}."
    if before.turn is not None and after.turn is None:
        yield "🏁 No fight is on."


def _of_a_character(was: Seen | None, now: Seen | None) -> str:
    if now is None:
        return f"{bold(was.name if was else '')} is not at the table."
    lines = [status.glance(now.name, now.status)]
    if was is None:
        return f"{lines[0]}\nBack at the table."
    if [each.name for each in was.effects] != [each.name for each in now.effects]:
        lines.append(in_a_line(now.each_effect(), 200) or "✨ No effects")
    if was.sheet and now.sheet:
        lines += _of_a_sheet(was.sheet, now.sheet)
    if lines[1:] and was.status == now.status:  # Their health is no news.
        return "\n".join([f"{bold(now.name)} · {lines[1]}", *lines[2:]])
    return "\n".join(lines)


def _of_a_sheet(was: Character, now: Character) -> Iterator[str]:
    if was.gold != now.gold:
        yield "💰 " + ("Gold is not tracked" if now.gold is None else written(now.gold))
    if was.xp != now.xp:
        yield "⭐ " + ("XP is not tracked" if now.xp is None else f"{now.xp:,} XP")
    if was.saved_days != now.saved_days:
        yield f"📅 {plural(now.saved_days, 'day')} saved"
    if was.jobs != now.jobs:
        jobs = (f"{plain(job.plan.label)} ({job_lines.days_done(job)})" for job in now.jobs)
        yield clipped("⚒️ " + (", ".join(jobs) or "No open jobs"), 200)
    figures = sorted({each.stat for each in set(was.remainders) ^ set(now.remainders)})
    others = [_FIGURES.get(stat) or stat_named(stat) for stat in figures]
    others += [
        name
        for name in Character.__struct_fields__
        if name not in _TOLD_ABOVE and getattr(was, name) != getattr(now, name)
    ]
    others += ["ability loss"] * (was.health.losses != now.health.losses)
    if others:
        yield f"As before: {', '.join(dict.fromkeys(_NAMES.get(name, name.replace('_', ' ')) for name in others))}"

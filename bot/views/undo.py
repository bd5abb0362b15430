"""The card for an undo."""

from collections.abc import Iterator, Sequence

from bot.core.money import written
from bot.model.character import Character
from bot.model.events import Entry, Event
from bot.model.settings import Settings, shown
from bot.views import fight, status, story
from bot.views.effects import in_a_line
from bot.views.reply import Reply, card, notice
from bot.views.text import bold, clipped, fitted, pages, plain, plural
from bot.views.visibility import Scene, Seen

# Those with a line of their own, and the bot's own bookkeeping.
_TOLD_ABOVE = (
    "health", "effects", "gold", "saved_days", "jobs", "stamp", "last_hit", "cause", "unused", "unused_stamp",
    "volley", "last_weapon",
)  # fmt: skip
_NAMES = {"made": "items", "craft_bonuses": "Craft bonuses", "active": "active character"}


def still_damaged() -> Reply:
    return notice("↩️ Undone", "The table still cannot be read. `/undo` again goes further back.")


def undone(before: Scene, after: Scene, entry: Entry, user: int | None, since: Sequence[Event] = ()) -> Reply:
    """`entry` is the action that was taken back. What is listed under Now comes from the tables themselves."""
    taken_back = "\n".join(story.lines(after.events(entry.events), brief=True)).splitlines()
    whose = f"<@{user}>'s action" if user else "an action"
    embed = card("↩️ Undone", f"Taken back, {whose}:\n{fitted([f'> {line}' for line in taken_back], 1_800)}")
    if came_of_it := "\n".join(story.lines(after.events(since), brief=True)).splitlines():
        embed.add_field(name="So", value=fitted(came_of_it, 500), inline=False)
    changed = after.changed_since(before)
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


def _of_the_table(before: Scene, after: Scene) -> Iterator[str]:
    if before.day != after.day:
        yield f"📅 It is day {after.day} again, not day {before.day}."
    for name in Settings.__struct_fields__:
        if getattr(before.settings, name) != getattr(after.settings, name):
            yield f"⚙️ {plain(name)} is {bold(shown(after.settings, name))} again."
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
    return "\n".join(lines)


def _of_a_sheet(was: Character, now: Character) -> Iterator[str]:
    if was.gold != now.gold:
        yield "💰 " + ("Gold is not tracked" if now.gold is None else written(now.gold))
    if was.saved_days != now.saved_days:
        yield f"📅 {plural(now.saved_days, 'day')} saved"
    if was.jobs != now.jobs:
        jobs = (f"{plain(job.plan.label)} ({job.days_done} / {job.plan.days})" for job in now.jobs)
        yield clipped("⚒️ " + (", ".join(jobs) or "No open jobs"), 200)
    others = [
        name
        for name in Character.__struct_fields__
        if name not in _TOLD_ABOVE and getattr(was, name) != getattr(now, name)
    ]
    others += ["ability loss"] * (was.health.losses != now.health.losses)
    if others:
        yield f"As before: {plain(', '.join(_NAMES.get(name, name) for name in others))}"

"""The card for a change: its whole story, a card of its own for a death, and the buttons for what comes next."""

from collections.abc import Sequence
from functools import reduce
from typing import TypeVar

import discord

from bot.model import events as ev
from bot.model.character import Character
from bot.model.health import Condition, worse
from bot.model.table import Table
from bot.rules.action import Play, status_of
from bot.views import craft, fight, job_lines, manual, sheet, status
from bot.views.reply import CRAFT, MOST_BUTTONS, NEUTRAL, Button, Press, Reply, card, custom_id, paged
from bot.views.story import Story
from bot.views.text import bold, clipped, fitted, plain, plural

_E = TypeVar("_E")
# With the death card and a tracker or sheet beside it, a message stays under Discord's 6,000 characters.
_STORY_SIZE = 2_600
_DEATHS_SIZE = 700
_MOST_PINGS = 50


def announce(play: Play, user: int, *, private: bool) -> Reply:
    reply = told(play.table, play.events, play.stamp, reveal=private)
    reply.pings = () if private else _pings(play, user)
    return reply


def told(table: Table, events: Sequence[ev.Event], stamp: int, page: int = 0, *, reveal: bool = False) -> Reply:
    story = Story(hide_npcs=table.settings.hide_npc_stats and not reveal)
    title, colour = _headline(events)
    reply = paged(title, story.lines(events), colour, (Press.ENTRY_PAGE, stamp), page, _STORY_SIZE)
    reply.private = reveal
    subjects = _subjects(table, events)
    if not page:
        _add_detail(reply, table, events, subjects, story)
        reply.embeds += _deaths(_of(ev.Died, events), story)
    # An old card that is paged again must not get the button of a later turn.
    turning = table.fight is not None and table.fight.turn == stamp
    if table.fight and not page and (turning or _of(ev.Joined, events)):
        reply.embeds.append(fight.tracker(table))
    offers = status.save_buttons(table, subjects, named=len(subjects) > 1) + _unused_hits(subjects, stamp)
    turn = fight.next_turn_button(table) if turning else []
    reply.buttons = offers[: MOST_BUTTONS - len(turn) - len(reply.buttons)] + turn + reply.buttons
    return reply


def restored(play: Play) -> Reply:
    table = play.table
    reply = told(table, play.events, play.stamp)
    reply.embeds += [fight.tracker(table)] if table.fight else []
    reply.buttons = status.save_buttons(table, table.characters, named=True)[: MOST_BUTTONS - 1]
    reply.buttons += fight.next_turn_button(table)
    return reply


def undone(before: Table | None, after: Table | None, entry: ev.Entry) -> Reply:
    if after is None:
        return Reply([card("↩️ Undone", "The table still cannot be read. `/undo` again goes further back.")])
    before = before or Table()
    hide = before.settings.hide_npc_stats or after.settings.hide_npc_stats
    taken_back = "\n".join(Story(hide_npcs=hide, brief=True).lines(entry.events)).splitlines()
    changed = [each for each in after.characters if each != before.character(each.id)]
    glances = [status.glance(c.name, status_of(after, c), hidden=hide and c.npc) for c in changed]
    embed = card("↩️ Undone", f"Taken back:\n{fitted([f'> {line}' for line in taken_back], 1_800)}")
    if glances:
        embed.add_field(name="Now", value=fitted(glances, 1_000))
    reply = Reply([embed], status.save_buttons(after, changed, named=len(changed) > 1)[: MOST_BUTTONS - 1])
    if after.fight and (before.fight is None or before.fight.turn != after.fight.turn):
        reply.embeds.append(fight.tracker(after))
        reply.buttons += fight.next_turn_button(after)
    return reply


def _of(kind: type[_E], events: Sequence[ev.Event]) -> list[_E]:
    return [event for event in events if isinstance(event, kind)]


def _subjects(table: Table, events: Sequence[ev.Event]) -> list[Character]:
    ids = {event.who.id for event in _of(ev.Personal, events)}
    return [each for each in table.characters if each.id in ids]


def _headline(events: Sequence[ev.Event]) -> tuple[str, int]:
    for event in reversed(events):
        match event:
            case ev.Postponed():
                return "⏳ Owed checks come first", status.WAITING_COLOUR
            case ev.FightEnded():
                return "🏁 The fight is over", NEUTRAL
            case ev.SettingsChanged():
                return "⚙️ Settings changed", NEUTRAL
            case ev.Restored():
                return "📦 Table restored", NEUTRAL
            case ev.DaysPassed() if not _of(ev.Rested, events):
                return f"📅 Downtime: {plural(event.days, 'day')}", CRAFT
    standings = {event.who: event.status for event in _of(ev.Standing, events)}
    if turns := _of(ev.TurnBegan, events):
        up = turns[-1].who
        return f"▶️ {plain(up.name)}'s turn", status.colour(standings[up]) if up in standings else NEUTRAL
    if len(standings) == 1:
        [(who, standing)] = standings.items()
        if standing.due:
            return f"⏳ {plain(who.name)} must save", status.WAITING_COLOUR
        colour = status.colour(standing)
        if standing.condition is Condition.DEAD:
            return "", colour  # The death's own card follows, and has the headline.
        if standing.condition is not Condition.HEALTHY:
            return f"{status.ICONS[standing.condition]} {plain(who.name)} is {standing.condition}", colour
        return _occasion(events, plain(who.name)), colour
    if standings:
        worst = reduce(worse, (standing.condition for standing in standings.values()))
        return _occasion(events, plural(len(standings), "character")), status.COLOURS[worst]
    return _quiet_headline(events)


def _occasion(events: Sequence[ev.Event], whom: str) -> str:
    occasions = {
        ev.Struck: "💥 A blow to",
        ev.Healed: "💚 Healing for",
        ev.Rested: "🛏️ Rest for",
        ev.Overridden: "🪄 A ruling on",
    }
    return f"{next((occasions[type(e)] for e in events if type(e) in occasions), '🎲 Saves by')} {whom}"


def _quiet_headline(events: Sequence[ev.Event]) -> tuple[str, int]:
    if work := _of(ev.Worked, events):
        if finished := [each for each in work if each.job.finished]:
            return f"✅ Finished: {plain(job_lines.item(finished[-1].job.plan))}", status.COLOURS[Condition.HEALTHY]
        if any(each.failures or each.job.stall for each in work):
            return "⚒️ A setback at the bench", status.COLOURS[Condition.DYING]
        return "⚒️ Work goes on", CRAFT
    if isinstance(first := events[0], ev.JobStarted | ev.JobChanged):
        return f"⚒️ {plain(job_lines.item(first.job.plan))}", CRAFT
    return "", NEUTRAL


def _add_detail(
    reply: Reply, table: Table, events: Sequence[ev.Event], subjects: list[Character], story: Story
) -> None:
    first = events[0]
    if isinstance(first, ev.JobStarted):
        craft.add_job_fields(reply.embeds[0], first, hidden=story.hides(first.who))
    elif isinstance(first, ev.Created | ev.Edited) and subjects:
        shown = table.character(first.who.id) or subjects[0]
        reply.embeds.append(sheet.sheet(table, shown, hidden=story.hides(first.who), compact=True))
        if len(events) == 1 and isinstance(first, ev.Created):
            del reply.embeds[0]
    for change in _of(ev.SettingsChanged, events):
        reply.embeds.append(manual.settings_card(table.settings, change.group))


def _deaths(deaths: list[ev.Died], story: Story) -> list[discord.Embed]:
    if not deaths:
        return []
    colour = status.COLOURS[Condition.DEAD]
    if len(deaths) > 1:
        names = [f"🪦 {bold(death.who.name)}" for death in sorted(deaths, key=lambda death: death.who.npc)]
        return [card(f"💀 {len(deaths)} are dead", fitted(names, _DEATHS_SIZE), colour)]
    [death] = deaths
    fate = "is destroyed" if death.destroyed else "is dead"
    text = "\n".join([f"# 🪦 Day {death.day}", *story.cause_of_death(death)])
    return [card(f"💀 {plain(death.who.name)} {fate}", clipped(text, _DEATHS_SIZE), colour)]


def _unused_hits(subjects: list[Character], stamp: int) -> list[Button]:
    holders = [each for each in subjects if each.unused and each.unused_stamp == stamp]
    buttons = []
    for holder in holders:
        name = clipped(holder.name, 30)
        if not holder.dead:
            land = custom_id(Press.LAND, holder.id, stamp)
            buttons.append(Button(f"Land unused hits on {name}", land, discord.ButtonStyle.danger))
        whose = f" ({name})" if len(holders) > 1 else ""
        buttons.append(Button(f"Choose another target{whose}", custom_id(Press.REDIRECT, holder.id, stamp)))
    return buttons


def _pings(play: Play, user: int) -> list[int]:
    """Whoever has a save to answer, a turn to take or a finished piece to collect."""
    table, events = play.table, play.events
    makers = {event.who.id for event in _of(ev.Worked, events) if event.copies}
    called = [
        each for each in _subjects(table, events) if each.id in makers or (each.waiting and each.stamp == play.stamp)
    ]
    owners = [each.owner for each in called]
    if table.fight and table.acting and _of(ev.TurnBegan, events):
        gm = table.fight.gm if table.fight.gm != user else None
        owners.insert(0, table.acting.owner or gm)
    return [owner for owner in dict.fromkeys(owners) if owner][:_MOST_PINGS]

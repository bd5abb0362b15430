"""The card for a change: the result in a line, the whole story in one embed, and the buttons for what comes next."""

from collections.abc import Sequence

from bot.core.value import replace
from bot.model.events import Event, of_kind
from bot.model.events.attack import AcWanted, Attacked
from bot.model.events.base import Personal
from bot.model.events.combat import Joined, ReadyTaken, Revealed, SteppedIn, TurnBegan
from bot.model.events.crafting import HelpOffered, JobStarted, Worked
from bot.model.events.injury import Died, LeaveAsked
from bot.model.events.roster import Created, Edited
from bot.model.events.table import SettingsChanged
from bot.views import next_steps, story
from bot.views.actions import details, pending
from bot.views.character import active, assumed, sheet
from bot.views.combat import fight
from bot.views.components import MOST_BUTTONS, ROW, Button, Page
from bot.views.crafting import craft
from bot.views.headline import headline
from bot.views.injury import status
from bot.views.injury.injury_story import cause_of_death
from bot.views.reply import Reply, add_section, paged
from bot.views.table.settings import settings_card
from bot.views.telling import as_ranges
from bot.views.text import GAP, bold, clipped, fitted, since, unbolded
from bot.views.treasure import gear
from bot.views.treasure.treasure_story import without_bookkeeping
from bot.views.visibility import Scene, Seen

# With a death above it and the order or a sheet below, a message stays under Discord's 6,000 characters.
_STORY_SIZE = 2_600
_DEATHS_SIZE = 700
_NAMED_IN_A_TITLE = 3
_MOST_PINGS = 50
_REORDERINGS = (Joined, SteppedIn, Revealed, ReadyTaken)


class EntryPage(Page, frozen=True, tag="entry"):
    pass


def announce(scene: Scene, events: Sequence[Event], stamp: int, user: int) -> Reply:
    seen = without_bookkeeping(scene.events(events))
    subjects = _subjects(scene, seen)
    reply = _card(scene, seen, subjects, stamp, 0, newest=True)
    reply.pings = () if reply.private else _pings(scene, seen, subjects, stamp, user)
    return reply


def told(scene: Scene, events: Sequence[Event], stamp: int, page: int = 0) -> Reply:
    seen = without_bookkeeping(scene.events(events))
    return _card(scene, seen, _subjects(scene, seen), stamp, page, newest=False)


def _card(scene: Scene, events: Sequence[Event], subjects: list[Seen], stamp: int, page: int, *, newest: bool) -> Reply:
    title, colour, lead = headline(events)
    lines = story.lines(events)
    if lines and unbolded(lines[0]).removesuffix(".") == title:
        lines = lines[1 + (lines[1:2] == [GAP]) :]
    elif lines and unbolded(lines[0]).startswith(f"{title}\u00a0· "):
        lines[0] = "↳ " + lines[0].partition("\u00a0· ")[2]
    doubts, corrections = assumed.doubts(events, subjects)
    lines += doubts
    if waiting := [each.stamp for each in subjects if each.waiting]:
        lines.append(f"Waiting since {since(min(waiting))}.")
    reply = paged(title, lines, colour, EntryPage(stamp, page), _STORY_SIZE)
    reply.private = scene.revealed
    reply.lead = "" if reply.private else lead  # A private card brings no notification.
    turning = scene.turn == stamp
    if not page:
        _add_detail(reply, scene, events, subjects)
        [embed] = reply.embeds
        if deaths := of_kind(Died, events):
            epitaph = _epitaph(deaths, crowded=len(subjects) > 2)
            embed.description = "\n".join(filter(None, (epitaph, GAP, embed.description)))
        # A newcomer's sheet leaves no room for the order, and the story gives their place in it.
        reordered = any(isinstance(event, _REORDERINGS) for event in events) and not of_kind(Created, events[:1])
        if (turning or reordered) and scene.order:
            order = fight.order_card(scene.order)
            if reply.lead == title and title.startswith("▶️") and not embed.description:
                reply.embeds = [order]  # Only the turn has changed, and the line above the card says whose it is.
            else:
                add_section(embed, order)
    attackers = {event.who.id for event in of_kind(Attacked, events)}
    offers = status.save_buttons(subjects, named=len(subjects) - len(attackers) > 1)
    offers += pending.buttons(scene, subjects, stamp) + [Button("Details", details.Details(stamp))] * details.wanted(
        events
    )
    offers += corrections + gear.offers(events, subjects)
    offers += next_steps.buttons(scene, events, subjects) if newest else []
    reply.menus = pending.more_foes(scene, subjects, stamp)
    # An old card that is paged again must not get the button of a later turn.
    turn = fight.next_turn_button(scene) if turning or newest else []
    reply.buttons = (
        offers[: MOST_BUTTONS - ROW * len(reply.menus) - len(turn) - len(reply.buttons)] + turn + reply.buttons
    )
    return reply


def restored(scene: Scene, events: Sequence[Event], stamp: int) -> Reply:
    reply = told(scene, events, stamp)
    if scene.order and scene.turn != stamp:
        add_section(reply.embeds[0], fight.order_card(scene.order))
    reply.buttons = status.saves_before(fight.next_turn_button(scene), scene.characters)
    return reply


def _subjects(scene: Scene, events: Sequence[Event]) -> list[Seen]:
    return scene.among({event.who.id for event in of_kind(Personal, events)})


def _add_detail(reply: Reply, scene: Scene, events: Sequence[Event], subjects: list[Seen]) -> None:
    first = next(iter(events), None)
    if isinstance(first, JobStarted):
        craft.add_job(reply, first)
    elif isinstance(first, Created | Edited) and subjects:
        # A hidden namesake is renamed first, and is not whom the card is about.
        created = of_kind(Created, events)
        about = created[0] if created else of_kind(Edited, events)[-1]
        shown = next((each for each in subjects if each.id == about.who.id), subjects[0])
        figures = sheet.sheet(scene, shown, compact=True)
        if len(events) == 1 and isinstance(first, Created):
            reply.embeds = [figures]
        else:
            add_section(reply.embeds[0], figures)
        if created:
            active.offer_to_switch(reply, scene, shown)
    for change in of_kind(SettingsChanged, events):
        add_section(reply.embeds[0], settings_card(scene.settings, change.group))


def _epitaph(deaths: list[Died], *, crowded: bool) -> str:
    """The story has the last roll too, so it is repeated only for a player character, on a card with room."""
    heading = f"# 🪦 Day {deaths[0].day}"
    if len(deaths) == 1:
        death = replace(deaths[0], save=None) if crowded or deaths[0].who.npc else deaths[0]
        return clipped("\n".join([heading, *cause_of_death(death)]), _DEATHS_SIZE)
    if len(deaths) <= _NAMED_IN_A_TITLE:
        return heading
    dead = as_ranges([death.who.name for death in sorted(deaths, key=lambda death: death.who.npc)])
    return fitted([f"{heading}: {len(deaths)} are dead", *(f"💀 {bold(each)}" for each in dead)], _DEATHS_SIZE)


def _pings(scene: Scene, events: Sequence[Event], subjects: Sequence[Seen], stamp: int, user: int) -> list[int]:
    """Whoever has something to answer, a hand to lend, a turn to take or a finished piece to collect."""
    asked = AcWanted | HelpOffered | LeaveAsked
    wanted = {e.who.id for e in events if isinstance(e, asked) or (isinstance(e, Worked) and e.copies)}
    called = [each for each in subjects if each.id in wanted or (each.waiting and each.stamp == stamp)]
    owners = [each.owner for each in called]
    if of_kind(TurnBegan, events) and (order := scene.order) and order.acting:
        owners.insert(0, order.acting.owner or (order.gm if order.gm != user else None))
    return [owner for owner in dict.fromkeys(owners) if owner][:_MOST_PINGS]

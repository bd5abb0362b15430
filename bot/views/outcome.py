"""The card for a change: its whole story, a card of its own for a death, and the buttons for what comes next."""

from collections.abc import Sequence

import discord

from bot.model.events import Event, of_kind
from bot.model.events.attack import AcWanted, Attacked
from bot.model.events.base import Personal
from bot.model.events.combat import Joined, Revealed, SteppedIn, TurnBegan
from bot.model.events.crafting import HelpOffered, JobStarted, Worked
from bot.model.events.injury import Died, LeaveAsked
from bot.model.events.roster import Created, Edited
from bot.model.events.table import SettingsChanged
from bot.model.health import InjuryState
from bot.views import story
from bot.views.actions import pending
from bot.views.actions.details import Details
from bot.views.character import active, sheet
from bot.views.combat import fight
from bot.views.components import MOST_BUTTONS, ROW, Button, Page
from bot.views.crafting import craft
from bot.views.headline import headline
from bot.views.injury import status
from bot.views.injury.injury_story import cause_of_death
from bot.views.reply import Reply, card, paged
from bot.views.table.settings import settings_card
from bot.views.text import bold, clipped, fitted, plain, since
from bot.views.treasure.treasure_story import without_bookkeeping
from bot.views.visibility import Scene, Seen

# With the death card and a tracker or sheet beside it, a message stays under Discord's 6,000 characters.
_STORY_SIZE = 2_600
_DEATHS_SIZE = 700
_MOST_PINGS = 50
_REORDERINGS = (Joined, SteppedIn, Revealed)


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
    title, colour = headline(events)
    lines = story.lines(events)
    if waiting := [each.stamp for each in subjects if each.waiting]:
        lines.append(f"Waiting since {since(min(waiting))}.")
    reply = paged(title, lines, colour, EntryPage(stamp, page), _STORY_SIZE)
    reply.private = scene.revealed
    turning = scene.turn == stamp
    if not page:
        _add_detail(reply, scene, events, subjects)
        reply.embeds += _deaths(of_kind(Died, events))
        if (turning or any(isinstance(event, _REORDERINGS) for event in events)) and scene.order:
            reply.embeds.append(fight.order_card(scene.order))
    attackers = {event.who.id for event in of_kind(Attacked, events)}
    offers = status.save_buttons(subjects, named=len(subjects) - len(attackers) > 1)
    offers += pending.buttons(scene, subjects, stamp) + [Button("Details", Details(stamp))] * bool(attackers)
    reply.menus = pending.more_foes(scene, subjects, stamp)
    # An old card that is paged again must not get the button of a later turn.
    turn = fight.next_turn_button(scene) if turning or newest else []
    reply.buttons = (
        offers[: MOST_BUTTONS - ROW * len(reply.menus) - len(turn) - len(reply.buttons)] + turn + reply.buttons
    )
    return reply


def restored(scene: Scene, events: Sequence[Event], stamp: int) -> Reply:
    reply = told(scene, events, stamp)
    reply.embeds += [fight.order_card(scene.order)] if scene.order else []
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
        reply.embeds.append(sheet.sheet(scene, shown, compact=True))
        if created:
            active.offer_to_switch(reply, scene, shown)
        if len(events) == 1 and isinstance(first, Created):
            del reply.embeds[0]
    for change in of_kind(SettingsChanged, events):
        reply.embeds.append(settings_card(scene.settings, change.group))


def _deaths(deaths: list[Died]) -> list[discord.Embed]:
    if not deaths:
        return []
    colour = status.COLOURS[InjuryState.DEAD]
    if len(deaths) > 1:
        names = [f"🪦 {bold(death.who.name)}" for death in sorted(deaths, key=lambda death: death.who.npc)]
        return [card(f"💀 {len(deaths)} are dead", fitted(names, _DEATHS_SIZE), colour)]
    [death] = deaths
    fate = "is destroyed" if death.destroyed else "is dead"
    text = "\n".join([f"# 🪦 Day {death.day}", *cause_of_death(death)])
    return [card(f"💀 {plain(death.who.name)} {fate}", clipped(text, _DEATHS_SIZE), colour)]


def _pings(scene: Scene, events: Sequence[Event], subjects: Sequence[Seen], stamp: int, user: int) -> list[int]:
    """Whoever has something to answer, a hand to lend, a turn to take or a finished piece to collect."""
    asked = AcWanted | HelpOffered | LeaveAsked
    wanted = {e.who.id for e in events if isinstance(e, asked) or (isinstance(e, Worked) and e.copies)}
    called = [each for each in subjects if each.id in wanted or (each.waiting and each.stamp == stamp)]
    owners = [each.owner for each in called]
    if of_kind(TurnBegan, events) and (order := scene.order) and order.acting:
        owners.insert(0, order.acting.owner or (order.gm if order.gm != user else None))
    return [owner for owner in dict.fromkeys(owners) if owner][:_MOST_PINGS]

"""Events as lines of text, a file for each feature. Each match is exhaustive, so no event can go untold."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TypeGuard

from bot.core.value import replace
from bot.model.events import Event
from bot.model.events.attack import Armed, Attacked, AttackEvent, AttackRolled, Disarmed, SwingsLeft
from bot.model.events.base import Personal
from bot.model.events.combat import CombatEvent, Joined, TurnBegan
from bot.model.events.crafting import CraftingEvent
from bot.model.events.injury import InjuryEvent, Saved, Struck
from bot.model.events.powers import HurdleTried, PowerEvent, Spent, Used
from bot.model.events.roster import RosterEvent
from bot.model.events.table import DaysPassed, DiceRolled, Warned
from bot.model.events.treasure import TreasureEvent
from bot.model.stats import SaveKind
from bot.views import together
from bot.views.actions import attack_story, hits, power_story
from bot.views.character import roster_story
from bot.views.combat import combat_story, effects
from bot.views.crafting import crafting_story
from bot.views.injury import injury_story, saves, status
from bot.views.table import table_story
from bot.views.telling import Telling
from bot.views.text import GAP, bold
from bot.views.treasure import treasure_story

_OF_THE_ACTOR = Attacked | AttackRolled | SwingsLeft | Used | Spent | HurdleTried


def lines(events: Sequence[Event], *, brief: bool = False) -> list[str]:
    """The events are those that a `Scene` has let through."""
    telling = _telling(events, brief=brief)
    several = telling.several
    dice_room = max(40, 400 // max(1, sum(isinstance(event, DiceRolled) for event in events)))
    told: list[str] = []
    subject = None
    previous: Event | None = None
    band: list[Joined | TurnBegan] = []
    narrator = attack_story.Narrator(telling)
    actors = {event.who for event in events if isinstance(event, Attacked | Used)}
    crowded = not brief and len({event.who.id for event in events if isinstance(event, Struck)}) > 2
    events = sorted(events, key=_closing_rank)
    events = effects.condensed(events if brief else together.folded(events), brief=brief)
    first_half = next((event for event in events if _is_for_half(event)), None)
    joined = {} if brief else together.lines(events)
    for saver, run in groupby(events, lambda event: event.who if saves.is_for_injury(event) else None):
        if saver:
            told += [GAP] * (not several) + [f"{bold(saver.name)}:"] * (several and saver.id != subject)
            told += saves.run([event for event in run if isinstance(event, Saved)], events)
            subject = saver.id
            continue
        for event in run:
            if telling.one_save and event is first_half and isinstance(event, Saved):
                told += [status.named_check(event.check), GAP]
            band = [*band, event] if isinstance(event, Joined | TurnBegan) and event.sharing else []
            if id(event) in joined:
                told += joined[id(event)]
            elif band[1:]:
                told[-1] = combat_story.sharing(band)
            elif isinstance(event, AttackEvent) and not isinstance(event, Armed | Disarmed):
                narrator.tell(event, told)
            elif isinstance(event, Struck) and isinstance(previous, AttackRolled) and narrator.is_aimed_at(event):
                narrator.tell_damage(event, told)
            elif isinstance(event, Struck) and crowded and actors == {event.source}:
                told.append(hits.line(replace(event, source="")))  # The card's first line says whose doing it is.
            else:
                told += _told(event, telling, dice_room)
            previous, subject = event, event.who.id if isinstance(event, Personal) else subject
    assumed = dict.fromkeys(event.assumed for event in events if isinstance(event, Struck) and event.assumed)
    told += [f"ℹ️ {hits.ASSUMPTIONS[each]}" for each in assumed]
    return _spaced(told, brief=brief)


def _closing_rank(event: Event) -> int:
    """What is left to do comes last but for a warning."""
    return 2 if isinstance(event, Warned) else isinstance(event, SwingsLeft)


def _telling(events: Sequence[Event], *, brief: bool) -> Telling:
    # An attacker is not one of those whom the card is about.
    concerned = {e.who.id for e in events if isinstance(e, Personal) and not isinstance(e, _OF_THE_ACTOR)}
    halving = [event.check for event in events if _is_for_half(event)]
    return Telling(
        brief=brief,
        terse=brief or any(isinstance(event, DaysPassed) for event in events),
        several=len(concerned) > 1,
        one_save=len(halving) > 1 and len(set(halving)) == 1,
        many_strikes=len({event.strike for event in events if isinstance(event, AttackRolled)}) > 1,
        many_attackers=sum(isinstance(event, Attacked) for event in events) > 1,
    )


def _is_for_half(event: Event) -> TypeGuard[Saved]:
    return isinstance(event, Saved) and event.check.kind is SaveKind.FOR_HALF


def _told(event: Event, telling: Telling, dice_room: int) -> Iterator[str]:
    if isinstance(event, InjuryEvent):
        return injury_story.told(event, telling)
    if isinstance(event, AttackEvent):
        return attack_story.told(event, telling)
    if isinstance(event, PowerEvent):
        return power_story.told(event, telling)
    if isinstance(event, CombatEvent):
        return combat_story.told(event)
    if isinstance(event, RosterEvent):
        return roster_story.told(event)
    if isinstance(event, CraftingEvent):
        return crafting_story.told(event, telling)
    if isinstance(event, TreasureEvent):
        return treasure_story.told(event, telling)
    return table_story.told(event, telling, dice_room)


def _spaced(told: list[str], *, brief: bool) -> list[str]:
    """A gap stands only between two lines, and the log has no room for any."""
    paragraphs = [list(run) for is_gap, run in groupby(told, lambda line: line == GAP) if not is_gap]
    return [line for index, run in enumerate(paragraphs) for line in [GAP] * (index > 0 and not brief) + run]

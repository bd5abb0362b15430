"""Events as lines of text, a file for each feature. Each match is exhaustive, so no event can go untold."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.model.events import Event
from bot.model.events.base import Personal
from bot.model.events.combat import CombatEvent
from bot.model.events.crafting import CraftingEvent
from bot.model.events.goods import GoodsEvent
from bot.model.events.injury import InjuryEvent, Saved, Struck
from bot.model.events.roster import RosterEvent
from bot.model.events.table import DaysPassed, DiceRolled, Warned
from bot.model.health import CheckKind
from bot.views import status
from bot.views.story import combat, crafting, goods, hits, injury, roster, saves, table
from bot.views.story.telling import Telling
from bot.views.text import GAP, bold


def lines(events: Sequence[Event], *, brief: bool = False) -> list[str]:
    """The events are those that a `Scene` has let through."""
    several = len({event.who.id for event in events if isinstance(event, Personal)}) > 1
    halving = [event.check for event in events if isinstance(event, Saved) and event.check.kind is CheckKind.FOR_HALF]
    one_save = len(halving) > 1 and len(set(halving)) == 1
    telling = Telling(brief, brief or any(isinstance(event, DaysPassed) for event in events), several, one_save)
    dice_room = max(40, 400 // max(1, sum(isinstance(event, DiceRolled) for event in events)))
    told: list[str] = []
    subject = None
    events = sorted(events, key=lambda event: isinstance(event, Warned))
    for saver, run in groupby(events, lambda event: event.who if saves.is_for_injury(event) else None):
        if saver:
            told += [GAP] * (not several) + [f"{bold(saver.name)}:"] * (several and saver != subject)
            told += saves.run([event for event in run if isinstance(event, Saved)], events)
            subject = saver
            continue
        for event in run:
            if one_save and isinstance(event, Saved) and event.check is halving[0]:
                told += [status.named_check(event.check), GAP]
            told += _told(event, telling, dice_room)
            subject = event.who if isinstance(event, Personal) else subject
    assumed = dict.fromkeys(event.assumed for event in events if isinstance(event, Struck) and event.assumed)
    told += [f"ℹ️ {hits.ASSUMPTIONS[each]}" for each in assumed]
    return _spaced(told, brief=brief)


def _told(event: Event, telling: Telling, dice_room: int) -> Iterator[str]:
    if isinstance(event, InjuryEvent):
        return injury.told(event, telling)
    if isinstance(event, CombatEvent):
        return combat.told(event)
    if isinstance(event, RosterEvent):
        return roster.told(event)
    if isinstance(event, CraftingEvent):
        return crafting.told(event, telling)
    if isinstance(event, GoodsEvent):
        return goods.told(event, telling)
    return table.told(event, telling, dice_room)


def _spaced(told: list[str], *, brief: bool) -> list[str]:
    """A gap stands only between two lines, and the log has no room for any."""
    paragraphs = [list(run) for is_gap, run in groupby(told, lambda line: line == GAP) if not is_gap]
    return [line for index, run in enumerate(paragraphs) for line in [GAP] * (index > 0 and not brief) + run]

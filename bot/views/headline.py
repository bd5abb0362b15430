"""What a change comes to: the deed, what became of those it touched, and whose turn it is now.

An event needs nothing here, since its first line of the story stands for the deed. One that has a shorter way to say
its result gets a function in `_DEEDS`.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple

from bot.core import names
from bot.model.events import Event, of_kind
from bot.model.events.attack import AcWanted, Attacked, AttackRolled, Result, Targeted
from bot.model.events.base import Personal
from bot.model.events.combat import TurnBegan
from bot.model.events.injury import Died, LeaveAsked, Saved, Standing, Struck
from bot.model.events.table import DiceRolled, FightEnded, FightStarted, Postponed, Restored, SettingsChanged
from bot.model.health import InjuryState, worse
from bot.model.stats import SAVES, SaveKind
from bot.model.who import Who
from bot.views import story
from bot.views.crafting.craft_headline import craft_headline
from bot.views.injury import saves, status
from bot.views.reply import NEUTRAL
from bot.views.text import clipped, dotted, plain, unbolded
from bot.views.treasure.treasure import treasure_headline

_LONGEST_DEED = 120
_Said = tuple[str, int]  # With its colour.


class Headline(NamedTuple):
    title: str  # The weightiest thing that happened.
    colour: int
    lead: str  # All of it, in one line.


def headline(events: Sequence[Event]) -> Headline:
    """The events are those that a `Scene` has let through."""
    deaths, fates, turn = _deaths(events), _fates(events), _turn(events)
    occasion = _occasion(events)
    deed = next(filter(None, (of(events) for of in _DEEDS)), None)
    if not (deed or occasion or turn):
        deed = _first_line(events)
    lingering = [] if deaths or fates else _lingering(events)
    weightiest = [*deaths, occasion, *fates, deed, *lingering, turn]
    title, colour = next(filter(None, weightiest), ("", NEUTRAL))
    if colour == NEUTRAL and not occasion and (standings := _standings(events).values()):
        colour = status.COLOURS[reduce(worse, (each.status.condition for each in standings))]
    in_order = filter(None, [deed, *deaths, *fates, *lingering, occasion, turn])
    return Headline(title, colour, dotted(text for text, _ in in_order))


def _named(whom: Sequence[Who], one: str = "", several: str = "") -> str:
    """Player characters first, since a long list is cut short."""
    each = dict.fromkeys(plain(who.name) for who in sorted(whom, key=lambda who: who.npc))
    return f"{names.listed(each, most=3)} {several if len(each) > 1 else one}".strip()


def _standings(events: Sequence[Event]) -> dict[int, Standing]:
    return {event.who.id: event for event in of_kind(Standing, events)}


def _deaths(events: Sequence[Event]) -> list[_Said]:
    if not (deaths := of_kind(Died, events)):
        return []
    fate = "destroyed" if all(each.destroyed for each in deaths) else "dead"
    dead = _named([each.who for each in deaths], f"is {fate}", f"are {fate}")
    return [(f"💀 {dead}", status.COLOURS[InjuryState.DEAD])]


def _fates(events: Sequence[Event]) -> list[_Said]:
    """Who must save, then who is newly down, the worst first."""
    buried = {each.who.id for each in of_kind(Died, events)}
    standings = [each for each in _standings(events).values() if each.who.id not in buried]
    due = [each.who for each in standings if each.status.due]
    waiting = [(f"⏳ {_named(due)} must save", status.WAITING_COLOUR)] if due else []
    return waiting + _conditions([each for each in standings if not (each.status.due or each.as_before)], "")


def _lingering(events: Sequence[Event]) -> list[_Said]:
    return _conditions([each for each in _standings(events).values() if each.as_before], "still ")


def _conditions(standings: Sequence[Standing], still: str) -> list[_Said]:
    said = []
    for state in reversed(status.ICONS):
        whom = [each.who for each in standings if each.status.condition is state is not InjuryState.HEALTHY]
        if whom:
            said.append((f"{status.ICONS[state]} {_named(whom, 'is', 'are')} {still}{state}", status.COLOURS[state]))
    return said[:2]


def _turn(events: Sequence[Event]) -> _Said | None:
    if not (turns := of_kind(TurnBegan, events)):
        return None
    first = max(index for index, turn in enumerate(turns) if not turn.sharing)
    up, others = turns[first].who, len(turns) - first - 1
    return f"▶️ {plain(up.name)}'s turn" + f", with {others} more" * bool(others), NEUTRAL


def _occasion(events: Sequence[Event]) -> _Said | None:
    """What concerns the whole table, or has a card of its own kind."""
    if special := craft_headline(events) or treasure_headline(events):
        return special
    for event in reversed(events):
        match event:
            case Postponed():
                return "⏳ Owed checks come first" if event.owed else "⏳ Saves come first", status.WAITING_COLOUR
            case FightEnded():
                return "🏁 The fight is over", NEUTRAL
            case SettingsChanged():
                return "⚙️ Settings changed", NEUTRAL
            case FightStarted() if event.surprise and not of_kind(TurnBegan, events):
                return "⚔️ Surprise!", NEUTRAL
            case Restored():
                return "📦 Table restored", NEUTRAL
    return None


def _first_line(events: Sequence[Event]) -> _Said | None:
    """Of the first event that tells of more than dice, and with a count of the others to whom the same happened."""
    for event in sorted(events, key=lambda event: isinstance(event, DiceRolled | Standing)):
        if lines := story.lines([event]):
            alike = {each.who.id for each in of_kind(Personal, events) if type(each) is type(event)}
            line = clipped(unbolded(lines[0].partition("\n")[0]).removesuffix("."), _LONGEST_DEED)
            return line + f", and {len(alike) - 1} more" * (len(alike) > 1), NEUTRAL
    return None


def _of_an_attack(events: Sequence[Event]) -> _Said | None:
    attackers, targets, made = of_kind(Attacked, events), of_kind(Targeted, events), of_kind(AttackRolled, events)
    if not (attackers and targets):
        return None
    target = plain(targets[0].who.name)
    if of_kind(AcWanted, events):
        return f"❔ What hits {target}?", status.WAITING_COLOUR
    landed = sum(each.result in (Result.HIT, Result.CRITICAL) for each in made)
    dealt = sum(each.dealt for each in of_kind(Struck, events) if each.who == targets[0].who)
    # A touch that saps Strength or carries a poison is no hit "for 0".
    amount = f" for {dealt}" * bool(dealt)
    if len(attackers) > 1:
        return f"⚔️ {landed} of {len(made)} hit {target}{amount}", NEUTRAL
    attacker = plain(attackers[0].who.name)
    return (f"⚔️ {attacker} hits {target}{amount}" if landed else f"▫️ {attacker} misses {target}"), NEUTRAL


def _of_a_request(events: Sequence[Event]) -> _Said | None:
    if (asked := of_kind(LeaveAsked, events)) and not of_kind(Standing, events):
        return f"🤝 {_named([each.who for each in asked])}: allow it?", status.WAITING_COLOUR
    return None


def _of_damage(events: Sequence[Event]) -> _Said | None:
    dealt: dict[Who, int] = {}
    for hit in of_kind(Struck, events):
        dealt[hit.who] = dealt.get(hit.who, 0) + hit.dealt
    if not dealt:
        return None
    least, most = min(dealt.values()), max(dealt.values())
    amount = f"{least} to {most}" if least < most else f"{most or 'no'}"
    each = " each" * (len(dealt) > 1 and most > 0)
    return f"💥 {_named(list(dealt), 'takes', 'take')} {amount} damage{each}", NEUTRAL


def _of_saves(events: Sequence[Event]) -> _Said | None:
    """Only where the saves are the deed, or come as a turn begins."""
    made = of_kind(Saved, events)
    first = next((each for each in events if not isinstance(each, DiceRolled | Standing)), None)
    if not made or not (first is made[0] or of_kind(TurnBegan, events)):
        return None
    save, savers = made[0], [each.who for each in made]
    kinds = {SaveKind.TRAUMA: "Trauma check", SaveKind.DYING: "dying save", SaveKind.BLEEDING: "roll to stabilise"}
    alike = all((each.check.kind, each.check.stat) == (save.check.kind, save.check.stat) for each in made)
    what = kinds.get(save.check.kind, f"{SAVES[save.check.stat]} save") if alike else "save"
    many = what.replace("roll", "rolls") if "roll" in what else f"{what}s"
    if not all(map(saves.has_a_verdict, made)):
        total = f": {save.die.total}" if len(made) == 1 and save.die and save.die.face else ""
        return f"🎲 {_named(savers, f'rolls a {what}', f'roll {many}')}{total}", NEUTRAL
    held = sum(each.margin >= 0 for each in made)
    if len(made) == 1:
        return f"{'✅' if held else '❌'} {_named(savers)} {'makes' if held else 'fails'} a {what}", NEUTRAL
    return f"🎲 {_named(savers, 'makes', 'make')} {held} of {len(made)} {many}", NEUTRAL


# The first that has something to say tells the deed.
_DEEDS: tuple[Callable[[Sequence[Event]], _Said | None], ...] = (_of_an_attack, _of_a_request, _of_damage, _of_saves)

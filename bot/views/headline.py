"""The title and colour of the card for a change."""

from collections.abc import Sequence
from functools import reduce

from bot.core import names
from bot.model.events import Event, of_kind
from bot.model.events.attack import AcWanted, Attacked, AttackRolled, Result, Targeted
from bot.model.events.combat import EffectAdded, EffectEnded, TurnBegan
from bot.model.events.injury import (
    Healed,
    LeaveAsked,
    Overridden,
    Poisoned,
    Rested,
    Saved,
    Standing,
    Strengthened,
    Struck,
    Weakened,
)
from bot.model.events.table import DiceRolled, FightEnded, FightStarted, Postponed, Restored, SettingsChanged
from bot.model.health import InjuryState, worse
from bot.model.stats import SAVES
from bot.views.crafting.craft_headline import craft_headline
from bot.views.injury import status
from bot.views.reply import NEUTRAL
from bot.views.text import plain, plural
from bot.views.treasure.treasure import treasure_headline


def headline(events: Sequence[Event]) -> tuple[str, int]:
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
    standings = {event.who: event.status for event in of_kind(Standing, events)}
    if turns := of_kind(TurnBegan, events):
        first = max(index for index, turn in enumerate(turns) if not turn.sharing)
        up, others = turns[first].who, len(turns) - first - 1
        return f"▶️ {plain(up.name)}'s turn" + f", with {others} more" * bool(others), status.colour(
            standings[up]
        ) if up in standings else NEUTRAL
    no_news = {event.who: event.as_before for event in of_kind(Standing, events)}
    unremarkable = all(
        (each.condition is InjuryState.HEALTHY or no_news[who]) and not each.due for who, each in standings.items()
    )
    if (attacked := _of_an_attack(events)) and unremarkable:
        return attacked
    if len(standings) == 1:
        [(who, standing)] = standings.items()
        if standing.due:
            return f"⏳ {plain(who.name)} must save", status.WAITING_COLOUR
        colour = status.colour(standing)
        if standing.condition is InjuryState.DEAD:
            return "", colour  # The death's own card follows, and has the headline.
        if standing.condition is not InjuryState.HEALTHY:
            still = "still " * no_news[who]
            return f"{status.ICONS[standing.condition]} {plain(who.name)} is {still}{standing.condition}", colour
        return _occasion(events, plain(who.name)), colour
    if asked := of_kind(LeaveAsked, events) if not standings else None:
        return (
            f"🤝 {names.listed(dict.fromkeys(plain(each.who.name) for each in asked), most=3)}: allow it?",
            status.WAITING_COLOUR,
        )
    if standings:
        worst = reduce(worse, (standing.condition for standing in standings.values()))
        colour = status.WAITING_COLOUR if any(each.due for each in standings.values()) else status.COLOURS[worst]
        return _occasion(events, plural(len(standings), "character")), colour
    if saved := of_kind(Saved, events):
        return f"🎲 {SAVES[saved[0].check.stat]} save{'s' * (len(saved) > 1)}", NEUTRAL
    return "", NEUTRAL


def _of_an_attack(events: Sequence[Event]) -> tuple[str, int] | None:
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


def _occasion(events: Sequence[Event], whom: str) -> str:
    if all(isinstance(event, DiceRolled | Standing) for event in events):
        return f"⏳ Saves for {whom}"
    occasions = {
        Struck: "💥 A blow to",
        Weakened: "🩸 A blow to",
        Healed: "💚 Healing for",
        Rested: "🛏️ Rest for",
        Strengthened: "💚 Healing for",
        EffectAdded: "✨ An effect on",
        EffectEnded: "⌛ An effect ends on",
        Poisoned: "☠️ Poison for",
        Overridden: "🪄 A ruling on",
    }
    return f"{next((occasions[type(e)] for e in events if type(e) in occasions), '🎲 Saves by')} {whom}"

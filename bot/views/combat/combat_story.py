"""Turns and effects, as text."""

from collections.abc import Iterator, Sequence
from typing import assert_never

from bot.core import names
from bot.model.events.combat import (
    CombatEvent,
    Delayed,
    EffectAdded,
    EffectEnded,
    Fought,
    HiddenTurn,
    Joined,
    Left,
    Readied,
    ReadyLapsed,
    ReadyTaken,
    Revealed,
    SteppedIn,
    Summoned,
    TurnBegan,
    TurnPassed,
    Vanished,
)
from bot.views.combat import effects
from bot.views.combat.fight import round_name
from bot.views.dice import check_sum
from bot.views.injury import status
from bot.views.text import GAP, bold, plain


def told(event: CombatEvent) -> Iterator[str]:
    name = bold(event.who.name)
    match event:
        case Joined() | TurnBegan() if event.sharing:
            yield sharing([event])
        case Joined():
            count = check_sum(event.die) if event.die else f"**{event.count}**"
            verb = "moves to initiative" if event.moved else "initiative:"
            yield f"{name} {verb} {count}{' · surprised' * event.surprised}"
        case Left():
            yield f"{name} leaves the fight."
        case TurnBegan():
            yield from (GAP, f"▶️ {round_name(event.round)}: {name} is up.")
        case TurnPassed():
            yield f"⏭️ {name} can do nothing ({plain(event.because)}), and is passed over."
        case Delayed():
            yield f"⏸️ {name} delays. The button steps back in after whoever is up."
        case SteppedIn():
            yield f"⏯️ {name} steps in at **{event.count}**, and acts next."
        case Readied():
            yield f"⏱️ {name} readies an action" + (f": {plain(event.comment)}" if event.comment else ".")
            yield "Press **Readied** when it goes off."
        case ReadyTaken():
            yield f"⚡ {name} takes the readied action now."
            instead = " It replaces this round's turn." * event.costs_a_turn
            yield f"From here on they act at **{event.count}**, just ahead of whoever is up.{instead}"
        case ReadyLapsed():
            yield f"⌛ {name}'s readied action was not taken, and lapses."
        case HiddenTurn():
            yield f"🕵️ {name}'s turn {'is over' if event.over else 'comes, unseen'}."
        case Revealed():
            yield f"👁️ {name} appears" + ("!" if event.count is None else f", at initiative **{event.count}**!")
            yield from ["Their turn is still to take, so they act next."] * event.acts_next
        case Summoned():
            stay = f" for {effects.duration(event.rounds, event.unit)}" * bool(event.rounds)
            yield f"🌀 {name} is summoned{stay}{', one a level' * event.by_level}."
        case Vanished():
            yield f"💨 {name} {'falls and ' * event.fell}is gone."
        case Fought():
            took = f" · took {event.damage_taken}" if event.damage_taken else ""
            heading, _, gauge = status.glance(event.who.name, event.status).partition("\n")
            yield f"{heading}{took}\n{gauge}".strip()
        case EffectAdded():
            yield from effects.added(event)
        case EffectEnded():
            yield effects.ended(event)
        case _:
            assert_never(event)


def sharing(events: Sequence[Joined | TurnBegan]) -> str:
    """One line for those who share the count, or the turn, of the character on the line above."""
    named = (
        plain(event.who.name) + " (surprised)" * (isinstance(event, Joined) and event.surprised) for event in events
    )
    if isinstance(events[0], Joined):
        return f"↳ {names.listed(named)} share{'s' * (len(events) == 1)} the turn at **{events[0].count}**"
    return f"↳ with {names.listed(named)}"

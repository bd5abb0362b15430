"""Turns and effects, as text."""

from collections.abc import Iterator
from typing import assert_never

from bot.model.events.combat import CombatEvent, EffectAdded, EffectEnded, Fought, Joined, Left, TurnBegan
from bot.views import effects, status
from bot.views.dice import check_sum
from bot.views.text import GAP, bold


def told(event: CombatEvent) -> Iterator[str]:
    name = bold(event.who.name)
    match event:
        case Joined() if event.die:
            yield f"{name} initiative: {check_sum(event.die)}"
        case Joined():
            yield f"{name} {'moves to initiative' if event.moved else 'initiative:'} **{event.count}**"
        case Left():
            yield f"{name} leaves the fight."
        case TurnBegan():
            yield from (GAP, f"▶️ Round {event.round}: {name} is up.")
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

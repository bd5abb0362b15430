"""The GM's screen: everyone's numbers, in the order of the fight."""

from collections.abc import Sequence

from bot.views.combat import fight, hidden_turn
from bot.views.combat.figures import described
from bot.views.components import Button, Page
from bot.views.injury import status
from bot.views.reply import NEUTRAL, Reply, paged
from bot.views.table.settings_panel import OpenSettings
from bot.views.visibility import Scene

_SIZE = 4_600


class ScreenPage(Page, frozen=True, tag="screen"):
    pass


def screen(scene: Scene, cues: Sequence[hidden_turn.Cue], page: int = 0) -> Reply:
    """`scene` must be the GM's."""
    order = scene.order
    places = fight.marked_places(order) if order else []
    fighting = {place.character.id for place, _ in places}
    others = sorted(
        (each for each in scene.characters if each.id not in fighting), key=lambda each: (each.dead, each.npc)
    )
    lines = described(scene.settings, [(place.character, place) for place, _ in places])
    lines = [above + line for (_, above), line in zip(places, lines, strict=True)]
    lines += ["### Not in the fight"] * bool(places and others)
    lines += described(scene.settings, [(each, None) for each in others])
    title = f"🛡️ {fight.round_name(order.round) if order else f'Day {scene.day}'}"
    reply = paged(title, lines or ["Nobody is here yet."], NEUTRAL, ScreenPage(0, page), _SIZE)
    reply.private = True
    controls = [*hidden_turn.open_button(cues), *fight.next_turn_button(scene), Button("Settings", OpenSettings())]
    reply.buttons = status.saves_before([*controls, *reply.buttons], scene.characters)
    return reply

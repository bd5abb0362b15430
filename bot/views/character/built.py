"""The card of /character build."""

from collections.abc import Sequence

from bot.model.events import Event, of_kind
from bot.model.events.roster import Assumed
from bot.views.character import active, sheet
from bot.views.reply import Reply
from bot.views.text import fitted, plain
from bot.views.visibility import Scene, Seen


def card(scene: Scene, character: Seen, events: Sequence[Event]) -> Reply:
    embed = sheet.sheet(scene, character, compact=True)
    if notes := [plain(note) for each in of_kind(Assumed, scene.events(events)) for note in each.notes]:
        embed.add_field(name="Notes", value=fitted(notes, 1_000), inline=False)
    reply = sheet.with_pages(Reply([embed], private=scene.revealed), character)
    active.offer_to_switch(reply, scene, character)
    return reply

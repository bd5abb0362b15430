"""The card for an undo."""

from bot.model.events import Entry
from bot.views import fight, status, story
from bot.views.reply import MOST_BUTTONS, Reply, card, notice
from bot.views.text import fitted
from bot.views.visibility import Scene


def still_damaged() -> Reply:
    return notice("↩️ Undone", "The table still cannot be read. `/undo` again goes further back.")


def undone(before: Scene, after: Scene, entry: Entry) -> Reply:
    taken_back = "\n".join(story.lines(after.events(entry.events), brief=True)).splitlines()
    changed = after.changed_since(before)
    embed = card("↩️ Undone", f"Taken back:\n{fitted([f'> {line}' for line in taken_back], 1_800)}")
    if changed:
        embed.add_field(name="Now", value=fitted([status.glance(each.name, each.status) for each in changed], 1_000))
    reply = Reply([embed], status.save_buttons(changed, named=len(changed) > 1)[: MOST_BUTTONS - 1])
    if after.order and before.turn != after.turn:
        reply.embeds.append(fight.tracker(after.order))
        reply.buttons += fight.next_turn_button(after)
    return reply

"""The whole party at a glance."""

from bot.views import job_lines, status
from bot.views.effects import effect_line
from bot.views.reply import MOST_BUTTONS, NEUTRAL, Press, Reply, notice, paged
from bot.views.text import GAP, bold, clipped, plain, since
from bot.views.visibility import Scene, Seen


def party(scene: Scene, page: int = 0) -> Reply:
    ordered = sorted(scene.characters, key=lambda each: (each.npc, each.dead or each.away))
    if not ordered:
        return notice("Nobody is here yet", "`/character create` makes the first character. `/help` shows the way.")
    lines = [_at_a_glance(character) for character in ordered]
    if (order := scene.order) and order.acting:
        lines.insert(0, f"▶️ {bold(order.acting.name)}'s turn began {since(order.turn)}.\n{GAP}")
    reply = paged(f"The party · day {scene.day}", lines, NEUTRAL, (Press.PARTY_PAGE, 0), page)
    reply.buttons[:0] = status.save_buttons(ordered, named=True)[: MOST_BUTTONS - len(reply.buttons)]
    return reply


def _at_a_glance(character: Seen) -> str:
    heading, *gauge = status.glance(character.name, character.status).splitlines()
    lines = [heading + " · NPC" * character.npc + " · away" * character.away, *gauge]
    lines += [f"⏳ Waiting since {since(character.stamp)}"] * character.waiting
    if character.effects:
        lines.append(clipped("✨ " + ", ".join(map(effect_line, character.effects)), 200))
    if character.jobs and not character.dead:
        job = job_lines.in_hand(character.jobs)
        state = "stalled" if job.stall else job_lines.days_done(job)
        lines.append(f"⚒️ {plain(job_lines.item(job.plan))}, {state}")
    return "\n".join(lines)
